import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from tests.prepare.support import analysed, problem, tenths
from tests.support.tables import saved_table
from tracer.engine.linkages import METHODS
from tracer.errors import InputError
from tracer.pipeline.hierarchical import cluster_problem

LINE = ",x\nA,0\nB,1\nC,2\nD,10\n"
HEADER = "Number of Clusters,Distance,Leader,Joiner\n"


@pytest.fixture
def file(tmp_path):
    def written(text, encoding="utf-8"):
        (tmp_path / "history.csv").write_bytes(text.encode(encoding))
        return tmp_path / "history.csv"

    return written


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_history_gives_its_tree_without_being_told_the_method(file, method):
    table = tenths(1, 9, 3)
    original = analysed(table, method=method, scale="squared")
    again = analysed(table, history=file(saved_table([original], "history")), scale="squared")
    assert again.options.method == method
    assert (again.linkage == original.linkage).all()


@pytest.mark.parametrize("lang", ["en", "ja", "ko"])
def test_the_branch_taken_at_a_tie_is_kept(file, lang):
    text = ",x\n=A,0\n001,1\n1-2,2\nD,10\n"
    original = analysed(text, prefer="001,1-2", lang=lang)
    again = analysed(text, history=file(saved_table([original], "history")))
    assert again.tree.children.tolist() == [[1, 2], [0, 4], [3, 5]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        # JMP prints √d_ward, lets either cluster lead, and may have been sorted since.
        (HEADER + "3,0.707106781,C,B\n2,1.224744871,C,A\n1,7.794228634,D,C\n", "utf-8"),
        ("クラスターの数,距離,結合先,結合者\n1,7.79,A,D\n2,1.22,A,B\n3,0.71,B,C\n", "cp932"),
        ("Nombre de clusters,Distance,Meneur,Suiveur\n3,,2,3\n2,,1,2\n1,,1,4\n", "utf-8"),
    ],
)
def test_jmps_four_columns_are_read(file, text, encoding):
    hierarchy = analysed(LINE, history=file(text, encoding))
    assert hierarchy.tree.children.tolist() == [[1, 2], [0, 4], [3, 5]]
    assert hierarchy.working.astype(float).tolist() == [0.5, 1.5, 60.75]


@pytest.mark.parametrize(
    ("text", "key", "line"),
    [
        ("a,b\n1,2\n", "columns", None),
        (HEADER + "2,,A,B\n1,,A,C\n", "length", None),
        (HEADER + "3,,A,B\n3,,A,C\n1,,A,D\n", "numbering", None),
        (HEADER + "3,,A,B\n2,,A,Z\n1,,A,D\n", "unknown-label", 3),
        (HEADER + "3,,A,B\n2,,B,C\n1,,A,D\n", "already-merged", 3),
        (HEADER + "3,,A,A\n2,,B,C\n1,,A,D\n", "already-merged", 2),
        (HEADER + "3,far,A,B\n2,,A,C\n1,,A,D\n", "not-a-number", 2),
        (HEADER + "3,,A,D\n2,,A,B\n1,,A,C\n", "not-nearest", 2),
        (HEADER + "3,1,A,B\n2,1.732,A,C\n1,12.5,A,D\n", "other-distance", 4),
    ],
)
def test_a_history_that_does_not_fit_is_refused(file, text, key, line):
    with pytest.raises(InputError) as refusal:
        analysed(LINE, history=file(text))
    assert (refusal.value.cause.key, refusal.value.place.line) == (f"history.{key}", line)
    assert len({refusal.value.text(lang) for lang in ("en", "ja", "ko")}) == 3


def test_a_method_that_was_asked_for_is_not_exchanged(file):
    saved = file(saved_table([analysed(LINE, method="single")], "history"))
    with pytest.raises(InputError, match="does not fit"):
        analysed(LINE, history=saved, method="complete")


def test_each_group_takes_its_own_rows(file):
    text = ",g,x\nA,01,0\nB,01,1\nC,01,2\nD,b,5\nE,b,9\nF,b,10\n"
    saved = saved_table(cluster_problem(problem(text, by="g", prefer="B,C")), "history")
    trees = [
        a.tree.children.tolist()
        for a in cluster_problem(problem(text, by="g", history=file(saved)))
    ]
    assert trees == [[[1, 2], [0, 3]]] * 2


@pytest.mark.parametrize("method", ["ward", "hybrid-ward", "average", "single"])
def test_on_the_floating_point_path(file, method):
    table = np.random.default_rng(2).normal(size=(600, 3))
    original = analysed(table, method=method)
    saved = file(saved_table([original], "history"))
    assert analysed(table, method=method, history=saved).linkage == pytest.approx(original.linkage)
    table[5] += 1
    with pytest.raises(InputError, match="does not fit"):
        analysed(table, method=method, history=saved)


def test_single_linkages_ties_may_come_in_scipys_order(file):
    table = np.random.default_rng(3).integers(1, 30, (500, 2)) / 10
    theirs, leaders, lines = linkage(table, "single"), list(range(1, 501)), []
    for left, (a, b, height, _) in zip(range(499, 0, -1), theirs.tolist(), strict=True):
        leader, joiner = sorted((leaders[int(a)], leaders[int(b)]))
        leaders.append(leader)
        lines.append(f"{left},{height},{leader},{joiner}\n")
    assert analysed(table, method="single").linkage != pytest.approx(theirs)
    followed = analysed(table, method="single", history=file(HEADER + "".join(lines)))
    assert followed.linkage == pytest.approx(theirs)
    table[0] += 9
    with pytest.raises(InputError, match="does not fit"):
        analysed(table, method="single", history=file(HEADER + "".join(lines)))


def test_ties_in_floating_point_do_not_become_inversions(file):
    table = np.random.default_rng(3).integers(1, 6, (500, 3)) / 10
    saved = file(saved_table([analysed(table)], "history"))
    assert analysed(table, history=saved).inversions == []


@pytest.mark.parametrize("mark", ["```", "```py", "a\tb", "a|b", "a;b"])
@pytest.mark.parametrize("table", ["history", "distances", "cophenetic", "clusters"])
def test_saved_tables_read_back_whatever_their_labels_hold(file, table, mark):
    data = ",x\n" + "".join(f'"{mark}{label}",{3**i}\n' for i, label in enumerate("ABCD"))
    original = analysed(data, method="single", k=2)
    saved = saved_table([original], table)
    again = analysed(data, history=file(saved)) if table == "history" else analysed(saved)
    assert again.labels == original.labels
