"""Imports run one way."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import tracer
from tracer.metrics import METRICS
from tracer.resources import TEMPLATES

PACKAGE = Path(tracer.__file__).parent
# A module may import from its own layer and from those before it.
LAYERS = """resources wording errors progress browser exact formula dataset metrics engine
    options reading prepare results pipeline ties marking questions tutor handouts export
    pages formats api workbench site cli"""
RANK = {name: rank for rank, name in enumerate(LAYERS.split())}
OUTSIDE = {
    "scipy": {"engine"},
    "flask": {"workbench"},
    "click": {"cli"},
    "rich": {"cli"},
    "jinja2": {"pages"},
    "resvg_py": {"export"},
}


def imports():
    """(a layer, the dotted parts of a name that it imports)."""
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if layer.startswith("__"):
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((layer, (prefix + alias.name).split(".")) for alias in node.names)


def test_imports_run_one_way():
    ours = {(layer, name[1]) for layer, name in imports() if name[0] == "tracer"}
    assert [pair for pair in ours if RANK[pair[1]] > RANK[pair[0]]] == []
    assert {imported for layer, imported in ours if layer == "exact"} == {"exact"}


def test_libraries_stay_in_their_layers():
    used = {(layer, name[0]) for layer, name in imports() if name[0] in OUTSIDE}
    assert [(layer, library) for layer, library in used if layer not in OUTSIDE[library]] == []


def test_pages_run_no_algorithm():
    used = {".".join(name) for layer, name in imports() if layer == "pages"}
    algorithms = ("pipeline", "engine.loop", "engine.large", "engine.components", "ties.branches")
    assert [name for name in used if name.removeprefix("tracer.").startswith(algorithms)] == []


def test_a_small_problem_imports_no_scipy():
    code = "import sys, tracer; tracer.solve('sake', k=2).html(); sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_only_its_own_module_knows_a_metric_by_name():
    names = "|".join(METRICS.keys() - {"correlation"})  # which is a word for other things too
    naming = {
        path.relative_to(PACKAGE.parent).as_posix()
        for path in [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.html")]
        if re.search(f'"({names})"', path.read_text("utf-8")) and path.parent.name != "metrics"
    }
    # The default, and an argument for SciPy.
    assert naming == {"tracer/options/__init__.py", "tracer/engine/large/endgame.py"}


def test_a_plain_solution_imports_nothing_that_only_other_work_needs(tmp_path):
    code = "import sys, tracer.cli; tracer.cli.run(['solve', 'sake']); print(*sys.modules)"
    env = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env).split()
    others = rb"rich\.console|tracer\.(marking|questions|export\.documents|pages\.solution\.cut)\b"
    assert b"tracer.pages.solution.working" in loaded
    assert [name for name in loaded if re.match(others, name)] == []
