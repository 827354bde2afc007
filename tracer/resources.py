"""Where the templates and the bundled problems are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
PROBLEMS = _ROOT / "problems"
