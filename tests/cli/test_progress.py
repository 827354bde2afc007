import io
import sys
import time

import pytest

from tracer.cli import progress


class Screen(io.StringIO):
    def isatty(self):
        return True


def test_short_work_is_silent(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with progress.progress_bar("Working", pytest.fail) as report:
        report(1, 2)
    assert screen.getvalue() == ""


def test_long_work_shows_a_bar_even_before_its_first_report(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar("Working", pytest.fail) as report:
        for _ in range(1000):
            if "Working" in (so_far := screen.getvalue()):
                break
            time.sleep(0.01)
        report(1, 2)
    assert "Working" in so_far
    assert "50%" in screen.getvalue()
