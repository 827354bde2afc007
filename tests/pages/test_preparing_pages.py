"""The sections on preparing, on the cut and on two-way clustering."""

import re

import numpy as np
import pytest

from tests.prepare.support import analysed, tenths
from tests.support.equations import check_equations, visible_text
from tests.support.layout import layout_faults, print_faults
from tracer.pages.figures.colour_map import ColourScale
from tracer.pages.solution.graph import HeightGraph
from tracer.pages.solution.page import solution_page
from tracer.pages.solution.two_way import TwoWayView
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.problem import load


def holed(n, p):
    table = tenths(n, n, p) - 20
    table[1, 0] = table[3, 1] = np.nan
    return table


SHIRTS = ",x,size,colour\nA,1,S,<b>\nB,1.5,L,<b>\nC,4,NA,blue\nD,4.25,L,NA\nE,9,M,blue\n"
ROLES = {"ordinal": "size=S/M/L", "nominal": "colour", "missing": "impute", "k": 2}
ALL_MEASURES = "attributes=0.1,angle,radius,streak-angle,streak-position,shot,shot-position"
PAGES = {
    "columns": (tenths(1, 5, 3), {"standardize": "columns", "two_way": True, "k": 2}),
    "rows": (tenths(1, 5, 3), {"standardize": "rows", "ddof": 0, "order_by": "PC1"}),
    "both": (
        tenths(1, 5, 3),
        {"standardize": "both", "metric": "manhattan", "method": "single", "k": 3},
    ),
    "robust": (tenths(1, 5, 3), {"standardize": "both", "robust": True, "k": 5}),
    "overall": (tenths(1, 5, 3), {"robust": True, "k": 1, "digits": 0}),
    "normal": (holed(9, 3), {"missing": "impute", "order_by": "v2", "k": 3}),
    "means": (holed(5, 9), {"missing": "impute"}),
    "svd": (holed(5, 60), {"missing": "impute", "two_way": True, "k": 2}),
    "roles": (SHIRTS, ROLES),
    "alike": (np.ones((4, 2)), {"two_way": True, "k": 2, "order_by": "PC1"}),
    "pair": (tenths(1, 2, 2), {"two_way": True, "k": 2, "standardize": "columns"}),
    "floats": (
        holed(1200, 3),
        {"missing": "impute", "standardize": "rows", "two_way": True, "k": 25},
    ),
}


def hierarchy_of(name):
    if name == "wafers":
        return cluster_problem(load("wafers", {"spatial": ALL_MEASURES, "shot_size": "4x4"}))[0]
    data, options = PAGES[name]
    return analysed(data, **options)


@pytest.mark.parametrize("name", [*PAGES, "wafers"])
def test_every_equation_is_true_and_each_language_is_its_own(name):
    hierarchy = hierarchy_of(name)
    pages = {lang: solution_page([hierarchy], lang) for lang in ("en", "ja", "ko")}
    assert check_equations(pages["en"]) > 0
    assert not re.search("[ぁ-ヿ]", visible_text(pages["ko"] + pages["en"]))
    assert not re.search("[가-힣]", visible_text(pages["ja"] + pages["en"]))


@pytest.mark.parametrize("name", ["columns", "svd", "floats", "wafers"])
def test_nothing_collides_or_overflows(show, name):
    page = show(solution_page([hierarchy_of(name)], "ko"), width=390)
    assert layout_faults(page) + print_faults(page) == []


def test_imputed_cells_are_marked_and_the_assumptions_stated():
    page = solution_page([hierarchy_of("normal")], "en")
    assert page.count('class="number marked"') == 2
    assert "missing completely at random" in page


def test_levels_stay_text():
    page = solution_page([hierarchy_of("roles")], "en")
    assert "&lt;b&gt;" in page
    assert "<b></" not in page


def test_a_large_page_is_small_and_says_that_it_sampled():
    page = solution_page([hierarchy_of("floats")], "en")
    assert len(page.encode()) < 1_000_000
    assert "random sample" in page


def test_the_largest_jump_is_named_only_if_one_stands_out():
    assert (
        HeightGraph(analysed([[0], [1], [20], [22], [45]], method="single")).largest_jump()["k"]
        == 3
    )
    assert HeightGraph(analysed([[0], [1], [3], [6]], method="single")).largest_jump() is None


def test_the_colour_map_puts_each_value_under_its_row_and_column():
    table = tenths(2, 6, 4)
    table[4, 2] = 999
    view = TwoWayView(analysed(table, two_way=True))
    x, y = view.columns.names.index("v2"), view.rows.names.index("s4")
    assert view.patches[-1] == (view.scale.colours[-1], f"M{x} {y}h1v1h-1z")


def test_the_colours_darken_steadily():
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in ColourScale(0, 1).colours])
    assert (np.diff((channels / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]) < 0).all()
