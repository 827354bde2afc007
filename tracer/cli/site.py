"""`tracer site`."""

from pathlib import Path
from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.destinations import is_stream
from tracer.cli.terminal import Terminal
from tracer.errors import InputError
from tracer.options import Options
from tracer.site import course
from tracer.site.build import site_files
from tracer.site.folder import write_site
from tracer.workbench.bundled import paths


def site(sources: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    options = Options().with_values(values)
    output = options.output
    if not output or is_stream(output) or Path(output).is_file():
        raise InputError("site.build.no-folder")
    problems = course.checked(sources or list(paths().values()))
    with terminal.progress():
        files = site_files(problems, options.lang or ())
        inputs = [path for problem in problems for path in problem.files]
        write_site(files, Path(output), inputs, terminal.consent.force)
    terminal.say("site.build.done", folder=output, count=len(problems))
    return 0


COMMAND = Command("site", "[PROBLEM...]", site, examples=["-o site", "-o site week1.toml sake"])
