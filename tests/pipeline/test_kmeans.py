"""Starting centres, refusals, and what is said of R's default."""

import random

import pytest
from sympy import Rational

import tracer
from tracer import InputError
from tracer.pipeline.kmeans import load_kmeans, run_kmeans

LINE = [["", "v"], ["A", 0], ["B", 4], ["C", 7]]
NUMBERED = [["id", "v"], ["1", 10], ["2", 20], ["3", 30], ["4", 31]]
TABLE = [["", "x", "y"], ["A", 0, 0], ["B", 1, 100], ["C", 4, 0], ["D", 5, 100]]


def refusal(source, **options):
    with pytest.raises(InputError) as raised:
        tracer.kmeans(source, **options)
    return raised.value.cause.key


def note_keys(result):
    return [note.key for note in result.run.notes]


@pytest.mark.parametrize(
    ("source", "options", "centres"),
    [
        ("scores", {"start": "2,4"}, [(10, 8), (7, 8)]),
        ("scores", {"start": [2, 4]}, [(10, 8), (7, 8)]),
        ("scores", {"start": "2;4"}, [(10, 8), (7, 8)]),
        ("scores", {"start": "2,4", "k": 1}, [(2, 4)]),
        ("scores", {"start": "1,2;3,4"}, [(1, 2), (3, 4)]),
        ("scores", {"start": "(1, 2); (-3, 1/2)"}, [(1, 2), (-3, Rational(1, 2))]),
        ("scores", {"start": [[1, 0.1], [3, 4]]}, [(1, Rational(1, 10)), (3, 4)]),
        ("scores", {"start": "１０，９；６，７"}, [(10, 9), (6, 7)]),
        (LINE, {"start": "C、A"}, [(7,), (0,)]),
        (LINE, {"start": "C;A"}, [(7,), (0,)]),
        (LINE, {"start": "4,7"}, [(4,), (7,)]),
        (LINE, {"start": "4;7"}, [(4,), (7,)]),
        (NUMBERED, {"start": "1,3", "label": "id"}, [(10,), (30,)]),
        (NUMBERED, {"start": "1;3", "label": "id"}, [(1,), (3,)]),
        (TABLE, {"start": "0,50;5,50", "standardize": "columns"}, [(0, 50), (5, 50)]),
    ],
)
def test_start_is_read_as_labels_or_coordinates(source, options, centres):
    assert tracer.kmeans(source, **options).start == centres


def test_numbers_that_could_be_either_are_noted():
    assert "kmeans.note.read-as-labels" in note_keys(
        tracer.kmeans(NUMBERED, start="1,3", label="id")
    )


def test_a_start_that_could_be_values_or_rows_stops_but_not_in_a_file_of_version_1(tmp_path):
    values = {"x": [2, 4, 10, 12, 3, 20]}
    with pytest.raises(tracer.InputError, match=r'"2;4".*"4;12"'):
        tracer.kmeans(values, start="2,4")
    assert tracer.kmeans(values, start="2;4").start == [(2,), (4,)]
    (tmp_path / "old.toml").write_text('start = "2,4"\ndata = "x\\n2\\n4\\n10\\n12\\n3\\n20"')
    assert tracer.kmeans(tmp_path / "old.toml").start == [(4,), (12,)]


def test_the_default_start_is_the_centroids_of_wards_cut():
    assert tracer.kmeans("apartments", 2).start == [(2, 3), (8, Rational(25, 3))]


def test_a_constant_column_may_keep_its_coordinate():
    table = [[*row, 7 if i else "same"] for i, row in enumerate(TABLE)]
    for start in ("0,50,7;5,50,7", "0,50;5,50"):
        assert tracer.kmeans(table, start=start, standardize="columns").start == [(0, 50), (5, 50)]


def test_standardising_changes_which_centre_is_nearest():
    assert tracer.kmeans(TABLE, start="A,D").clusters == [1, 2, 1, 2]
    scaled = tracer.kmeans(TABLE, start="A,C", standardize="columns")
    assert scaled.clusters == [1, 1, 2, 2]
    assert scaled.within_ss == 1 / Rational(17, 3) + 3


def test_a_nominal_mismatch_counts_one():
    table = [["", "x", "colour"], ["A", 0, "red"], ["B", 0, "blue"], ["C", 9, "blue"]]
    first = tracer.kmeans(table, start="A,C", nominal="colour").iterations[0]
    assert first.squared_distances[1] == (1, 81)


def test_each_group_has_its_own_run():
    table = [["", "g", "v"]] + [[f"o{v}", "ab"[v % 2], v] for v in (0, 2, 10, 1, 21, 23)]
    runs = tracer.kmeans(table, 2, by="g")
    assert [(run.by, run.clusters) for run in runs] == [
        ({"g": "a"}, [1, 1, 2]),
        ({"g": "b"}, [1, 2, 2]),
    ]


def test_one_cluster_holds_the_total_sum_of_squares_and_n_hold_none():
    assert tracer.kmeans("sake", 1, algorithm="hartigan").within_ss == Rational(142771, 300)
    assert tracer.kmeans("sake", 6, algorithm="hartigan").within_ss == 0


def test_an_empty_cluster_has_no_centre_and_a_note():
    result = tracer.kmeans(LINE, start="100;0;5")
    assert (result.clusters, result.centers[0]) == ([2, 3, 3], None)
    assert note_keys(result) == ["kmeans.note.empty"]


def test_a_new_start_or_k_overrides_both_in_a_problem_file(tmp_path):
    path = tmp_path / "p.toml"
    data = 'data = """\n,v\nA,0\nB,4\nC,7\n"""'
    path.write_text(f'version = 1\nmethod = "fast-ward"\nk = 2\nstart = "B,C"\n{data}')
    assert tracer.kmeans(path).start == tracer.kmeans(path, 2).start == [(4,), (7,)]
    assert len(tracer.kmeans(path, 3).start) == len(tracer.kmeans(path, start="A,B,C").start) == 3


@pytest.mark.parametrize(
    ("source", "options", "key"),
    [
        (LINE, {}, "kmeans.error.how-many"),
        (LINE, {"k": 4}, "pipeline.too-many-clusters"),
        (LINE, {"start": "1;2;3;4"}, "pipeline.too-many-clusters"),
        (LINE, {"k": 3, "start": "A,B"}, "kmeans.error.start-count"),
        (LINE, {"start": "A,A"}, "kmeans.error.same-centres"),
        (LINE, {"start": "0.5;1/2"}, "kmeans.error.same-centres"),
        (LINE, {"start": "A,Z"}, "pipeline.unknown-label"),
        ("scores", {"start": "2,9"}, "pipeline.unknown-label"),
        (TABLE, {"start": "1,2;3"}, "kmeans.error.coordinates"),
        (TABLE, {"start": "1,2;3,x"}, "kmeans.error.not-a-number"),
        (TABLE, {"start": "1,2;3,4", "standardize": "both"}, "kmeans.error.rescaled"),
        (TABLE, {"k": 2, "metric": "manhattan"}, "kmeans.error.metric"),
        ([*LINE, ["D", 7]], {"k": 4}, "kmeans.error.few-distinct"),
        (
            [[0, 1, 2], [1, 0, 2], [2, 2, 0]],
            {"k": 2, "data_format": "distances"},
            "kmeans.error.matrix",
        ),
        ([[i, i % 7] for i in range(301)], {"k": 2}, "kmeans.error.too-large"),
    ],
)
def test_refusals(source, options, key):
    assert refusal(source, **options) == key


def test_what_is_said_of_rs_default_is_what_r_does(rscript):
    rng, runs, code = random.Random(3), [], []
    for _ in range(80):
        n, k = rng.randint(4, 14), rng.randint(2, 4)
        points = [[rng.randrange(10**5), rng.randrange(10**5)] for _ in range(n)]
        start = points[:k] if rng.random() < 0.7 else [[x * 3, y] for x, y in points[:k]]
        runs.append(tracer.kmeans(points, start=start, label="none"))
        x, centres = (",".join(str(v) for row in m for v in row) for m in (points, start))
        call = f"kmeans(matrix(c({x}), {n}, byrow=TRUE), matrix(c({centres}), {k}, byrow=TRUE))"
        code.append(f'cat(tryCatch({call}$cluster, error=function(e) "error"), "\\n")')
    for result, line in zip(runs, rscript("\n".join(code)).splitlines(), strict=True):
        said = result.as_dict()["r_default"]
        assert line.split() == (list(map(str, said["clusters"])) if said else ["error"])
        if said:
            pairs = set(zip(said["clusters"], result.clusters, strict=True))
            differs = not len(pairs) == len(set(result.clusters)) == len(set(said["clusters"]))
            assert differs == any("elsewhere" in key for key in note_keys(result))
    assert {result.run.in_r for result in runs} == {"same", "elsewhere", "empty", "singletons"}


def test_the_search_for_a_start_reports_its_progress():
    reports = []
    run_kmeans(load_kmeans("sake", {"k": 2}), lambda done, total: reports.append(done / total))
    assert len(reports) > 2
    assert reports == sorted(reports)
    assert reports[-1] == 1
