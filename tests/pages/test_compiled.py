"""Compiled templates are used again, never when stale, and never at the cost of a run."""

import pytest
from jinja2 import DictLoader, Environment

import tracer
from tracer.pages import page
from tracer.pages.compiled import cache_in


def rendered(folder, source="{{ x }}", **settings):
    loader = DictLoader({"a.html": source})
    environment = Environment(loader=loader, bytecode_cache=cache_in(folder), **settings)
    return environment.get_template("a.html").render(x="<")


def test_a_changed_template_or_setting_is_compiled_again(tmp_path):
    assert rendered(tmp_path) == "<"
    assert rendered(tmp_path, "{{ x }}!") == "<!"
    assert rendered(tmp_path, autoescape=True) == "&lt;"


def test_a_missing_folder_fails_no_run(tmp_path):
    assert rendered(tmp_path / "missing") == "<"


@pytest.mark.parametrize("length", [0, 15, 20, 100])
def test_a_file_cut_short_is_replaced(tmp_path, length):
    rendered(tmp_path)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert rendered(tmp_path) == "<"
    assert file.stat().st_size > 100


def test_a_folder_filled_beforehand_serves_from_another_place(tmp_path, monkeypatch):
    expected = tracer.solve("sake").html("ja")
    page.compile_all(tmp_path / "built")
    monkeypatch.setattr(Environment, "compile", lambda *_: pytest.fail("compiled again"))
    page._environment.cache_clear()
    try:
        page.keep_compiled_in((tmp_path / "built").rename(tmp_path / "served"))
        assert tracer.solve("sake").html("ja") == expected
    finally:
        page._environment.cache_clear()
