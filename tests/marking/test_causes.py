"""Mistakes that no list holds. The answers come from a plain loop in floats, not the engine."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from benchmarks.causes import outcomes
from tests.support.answers import SAKE_STUDENT, marked, matrix_text
from tests.support.equations import check_equations, visible_text
from tracer.marking.causes import Causes
from tracer.marking.heights import height_mistakes
from tracer.marking.search import BUDGET
from tracer.pages.feedback.answer import feedback_page
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.problem import load
from tracer.ties.branches import Replay
from tracer.wording import LANGUAGES, lookup

X = np.array(SAKE_STUDENT.rows, float)
D = squareform(pdist(X))


def work(between, height=float, skip=None):
    """`sake` by any distance between clusters. At step `skip` the nearest pair is overlooked."""
    clusters, cells = [[row] for row in range(len(X))], {}
    for step in range(len(X) - 1):
        p, q = sorted(combinations(clusters, 2), key=lambda pair: between(*pair))[step == skip]
        text = f"{height(between(p, q)):.2f}"
        cells |= {(min(a, b), max(a, b)): text for a in p for b in q}
        clusters = sorted([c for c in clusters if c not in (p, q)] + [p + q])
    return cells


def over(d, summary=np.mean):
    return lambda p, q: summary(d[np.ix_(p, q)])


def measured(distance, x=X):
    return over(squareform(pdist(x, distance)))


def updated(rule, start):
    """`rule` takes the three sizes and the three entries. A cluster lists its parts in order."""
    parts, order = {}, {}

    def between(one, other):
        for cluster in (one, other):
            order.setdefault(tuple(cluster), len(order) if len(cluster) > 1 else -1)
        parts[tuple(one + other)] = one, other
        newer, r = sorted((one, other), key=lambda c: -order[tuple(c)])
        if len(newer) == 1:
            return start[one[0], other[0]]
        p, q = parts[tuple(newer)]
        return rule(len(p), len(q), len(r), between(p, r), between(q, r), between(p, q))

    return between


def gap(p, q):
    return np.linalg.norm(X[p].mean(axis=0) - X[q].mean(axis=0))


def squares(rows):
    return ((X[rows] - X[rows].mean(axis=0)) ** 2).sum()


def ward(p, q):
    return squares(p + q) - squares(p) - squares(q)


def changed(row, column, value):
    x = X.copy()
    x[row, column] = value
    return x


def root_of_twice(value):
    return (2 * value) ** 0.5


WARD, AVERAGE = {"scale": "ward"}, {"method": "average"}
MISTAKES = {
    "no half": (work(lambda p, q: 2 * ward(p, q), root_of_twice), {}, "first-matrix", "divide by"),
    "no factor": (work(lambda p, q: gap(p, q) ** 2), WARD, "definition-formula", "It lacks"),
    "the total": (work(lambda p, q: squares(p + q)), WARD, "definition-formula", "in place of"),
    "Ward's denominator": (
        work(
            updated(
                lambda p, q, r, pr, qr, pq: ((p + r) * pr + (q + r) * qr - r * pq) / (p + q),
                D**2 / 2,
            )
        ),
        WARD,
        "update-formula",
        "It lacks n r",
    ),
    "sizes added": (
        work(lambda p, q: over(D, np.sum)(p, q) / (len(p + q) if p[1:] or q[1:] else 1)),
        AVERAGE,
        "definition-formula",
        "n 1 + n 2 in place of",
    ),
    "weights exchanged": (
        work(updated(lambda p, q, r, pr, qr, pq: (q * pr + p * qr) / (p + q), D)),
        AVERAGE,
        "update-formula",
        "each other's places",
    ),
    "a median": (work(over(D, np.median)), AVERAGE, "other-definition", "the median"),
    "no absolute value": (
        work(measured(lambda x, y: abs(sum(x - y)))),
        {**AVERAGE, "metric": "manhattan"},
        "distance-formula",
        "in place of",
    ),
    "squares subtracted": (
        work(measured(lambda x, y: sum(abs(x**2 - y**2)) ** 0.5)),
        AVERAGE,
        "distance-formula",
        "the other places",
    ),
    "a variable left out": (work(measured("euclidean", X[:, 1:])), AVERAGE, "other-data", "“Beer”"),
    "digits exchanged": (
        work(measured("euclidean", changed(1, 0, 54.5))),
        AVERAGE,
        "miscopied-data",
        "54.5 for 45.5",
    ),
    "over the variance": (
        work(measured("euclidean", X / X.var(axis=0, ddof=1))),
        {**AVERAGE, "standardize": "columns"},
        "other-standardization",
        "by its variance",
    ),
    "labels exchanged": (
        work(measured("euclidean", X[[3, 1, 2, 0, 4, 5]])),
        AVERAGE,
        "labels-mixed",
        "“Tokyo” and “Niigata”",
    ),
    "heights doubled": (work(over(D), lambda h: 2 * h), AVERAGE, "other-heights", "2 h"),
    "with rounding": (
        work(over(D.round(1), lambda d: (d.min() + d.max()) / 2)),
        AVERAGE,
        "other-definition",
        "also rounded",
    ),
    "two settings": (
        work(over(squareform(pdist(X, "cityblock")), np.max)),
        AVERAGE,
        "other-metric",
        "a second mistake has to be made too: Another method",
    ),
    "with a pair overlooked": (
        work(measured("cityblock"), skip=2),
        AVERAGE,
        "other-metric",
        "The least value overlooked",
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_the_edit_is_found_and_worded(name):
    cells, options, cause, words = MISTAKES[name]
    marking = marked(cells, **options)
    assert (marking.verdict, marking.causes[0]) == ("incorrect", cause)
    pages = {lang: feedback_page(marking, lang) for lang in LANGUAGES}
    assert words.lower() in " ".join(visible_text(pages["en"]).split()).lower()
    for html in pages.values():
        check_equations(html)


def test_the_students_distance_stands_beside_the_right_one():
    cells, options, _, _ = MISTAKES["digits exchanged"]
    html = feedback_page(marked(cells, **options), "en")
    theirs, right = ("".join(visible_text(s).split()) for s in html.split('<div class="side')[1:])
    assert "(54.5−40.7)" in theirs
    assert "(45.5−40.7)" in right
    assert check_equations(html) >= 2


def test_a_similarity_taken_for_a_distance():
    given = matrix_text(
        {(0, 1): "0.9", (0, 2): "0.3", (0, 3): "0.2", (1, 2): "0.55", (1, 3): "0.45", (2, 3): "0.7"}
        | {(i, i): "1" for i in range(4)},
        "ABCD",
    )
    answer = "A,D,0.2\nA,C,0.5\nA,B,0.633"
    marking = marked(answer, given, data_format="similarities", method="average")
    assert marking.causes[0] == "first-matrix"


def test_a_random_wrong_answer_is_seldom_given_a_cause():
    every = list(outcomes(problems=15, seed=11))
    assert sum(bool(outcome.causes) for outcome in every) <= 1


@pytest.mark.parametrize(
    "options",
    [
        {"standardize": "columns"},
        {"method": "flexible"},
        {"method": "average", "metric": "minkowski", "power": 3},
        *({"method": "centroid", "metric": m} for m in ("cosine", "mahalanobis", "canberra")),
        *({"method": "complete", "metric": m} for m in ("correlation", "gower", "maximum")),
    ],
    ids=str,
)
def test_every_mistake_of_a_problem_can_be_replayed_and_is_worded(options):
    [hierarchy] = cluster_problem(load("sake", options))
    right = Replay.of(hierarchy)
    unlisted = Causes(hierarchy, right, BUDGET)._unlisted
    for mistake in [*unlisted.named, *unlisted.edited, *height_mistakes(right)]:
        assert len(mistake.replay.trace().merges) == 5
        assert {"name", "review", mistake.wording} <= {
            *lookup("ko", f"check.cause.{mistake.topic or mistake.cause}")
        }
