import io
import time

from rich.console import Console

from tracer.cli import progress


def test_short_work_is_silent():
    console = Console(file=io.StringIO())
    with progress.progress_bar(console, "Working") as report:
        report(1, 2)
    assert console.file.getvalue() == ""


def test_long_work_shows_a_bar_even_before_its_first_report(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    console = Console(file=io.StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
    with progress.progress_bar(console, "Working") as report:
        for _ in range(1000):
            if "Working" in (so_far := console.file.getvalue()):
                break
            time.sleep(0.01)
        report(1, 2)
    assert "Working" in so_far
    assert "50%" in console.file.getvalue()
