"""What users have stored, as each version wrote it. Add to these texts, and never change them."""

import pytest
from sympy import Rational

import tracer
from tracer.reading.problem import load
from tracer.reading.reading import read

PROBLEM = '''version = 1
method = "complete"
metric = "manhattan"
clusters = 2
prefer = [["B", "C"]]
data = """
,x,y
A,0,0
B,1,1
C,2,2
"""

[title]
ja = "三つの点"
'''
SET_PROBLEM = '''version = 2
data_format = "squared-distances"
method = "ward"
scale = "root-ward"
questions = ["update", "dendrogram", "cophenetic", "ward-scales", "cut"]

data = """
,A,B,C,D,E
A,0,11.03,98,233,29
B,11.03,0,52.823,145.853,14.089
C,98,52.823,0,51,85
D,233,145.853,51,0,146
E,29,14.089,85,146,0
"""

[handout]
name = "gaps"
problem = "gaps"
code = "K9V8-M8V3"
part = 1
measured = true
prepared = ["imputed", "nominal"]
table = [["", "x", "y"], ["A", "1", "9"], ["B", "4", ""],
  ["C", "8", "2"], ["D", "15", "3"], ["E", "6", "11"]]
categories = { g = ["u", "v", "u", "v", "u"] }
'''
RECORD = r"""{"format": 1, "name": "quiz-5", "record": 1, "sheets": [{"id": "1", "points": 13,
"questions": [
{"kind": "distance", "code": "K7N5-K3R7", "points": 1, "parts": [
 {"id": "1", "answer": "6.40", "points": 1.0}]},
{"kind": "update", "code": "K7N5-K3R7", "points": 2, "parts": [
 {"id": "2", "answer": "②", "points": 2.0}]},
{"kind": "dendrogram", "code": "K7N5-K3R7", "points": 7, "parts": [
 {"id": "3a", "answer": "{A}, {C}", "points": 1.0}, {"id": "3b", "answer": "2.83", "points": 1.0},
 {"id": "3c", "answer": "{B}, {D}", "points": 1.0}, {"id": "3d", "answer": "6.40", "points": 1.0},
 {"id": "3e", "answer": "{A, C}, {B, D}", "points": 1.0},
 {"id": "3f", "answer": "8.75", "points": 1.0},
 {"id": "3g", "answer": "A, C, B, D", "points": 1.0}]},
{"kind": "cut", "code": "K7N5-K3R7", "points": 3, "parts": [
 {"id": "4a", "answer": "2", "points": 1.0},
 {"id": "4b", "answer": "{A, C}, {B, D}", "points": 2.0}]}]}],
"problem_files": {"quiz-5.toml": "FILE"}}""".replace(
    "FILE",
    r'version = 2\ndata_format = \"table\"\nmethod = \"ward\"\nscale = \"distance\"\n'
    r'questions = [\"distance\", \"update\", \"dendrogram\", \"cut\"]\nseed = 5\n\n'
    r'data = \"\"\"\n,x,y\nA,7,4\nB,4,1\nC,9,6\nD,0,6\n\"\"\"\n\n'
    r'[title]\nen = \"Practice problem\"\nja = \"練習問題\"\nko = \"연습 문제\"\n\n'
    r'[handout]\nname = \"quiz-5\"\nproblem = \"quiz-5\"\ncode = \"K7N5-K3R7\"\n'
    r'fresh = true\npart = 1\n'
)  # fmt: skip
DISTANCES = "\ufeff,'=A,'001,東京\r\n'=A,0,√2,5\r\n'001,√2,0,√13\r\n東京,5,√13,0\r\n"
MERGES = "\r\n2,1.4142135623731,'=A,'001\r\n1,4.96655480858378,'=A,東京\r\n"
HEADINGS = [
    "クラスターの数,距離,結合先,結合者",
    "군집 수,거리,리더,결합자",
    "Number of Clusters,Distance,Leader,Joiner",
]

# A variant of a handout from 0.1.0, and the tables that it saved of that problem.
VARIANT = '''version = 1
data_format = "table"
method = "ward"
seed = 1

data = """
,x,y
A,1,6
B,3,6
C,7,9
D,9,7
E,7,2
"""

[title]
en = "Practice problem quiz-1-07"
ja = "練習問題 quiz-1-07"
ko = "연습 문제 quiz-1-07"
'''
SAVED = {
    "cophenetic": "\ufeff,A,B,C,D,E\r\n"
    "A,0,2,8.77876225140348,8.77876225140348,8.77876225140348\r\n"
    "B,2,0,8.77876225140348,8.77876225140348,8.77876225140348\r\n"
    "C,8.77876225140348,8.77876225140348,0,2.82842712474619,7.02376916856849\r\n"
    "D,8.77876225140348,8.77876225140348,2.82842712474619,0,7.02376916856849\r\n"
    "E,8.77876225140348,8.77876225140348,7.02376916856849,7.02376916856849,0\r\n",
    "clusters": "\ufeffLabel,Cluster\r\nA,1\r\nB,1\r\nC,2\r\nD,2\r\nE,2\r\n",
}
# Commands from the guides of 0.1.0, in the forms that today's guides no longer show.
COMMANDS = [
    "solve data.csv --method 群平均法 --detail",
    "solve data.csv --method 평균연결법 --metric manhattan",
    "solve data.csv --label k --exclude 全国 --standardize columns -k 3 -o clusters.csv",
    "solve data.csv --standardize columns -k 2 --table clusters -o 군집.csv",
    "solve sake --scale ward",
    "kmeans data.csv --start A,B",
    "worksheet towns",
    "worksheet --method 最長距離法 --size 6",
    "worksheet --method 최장연결법 --questions dendrogram,cophenetic,cut",
    "worksheet data.csv --method 群平均法 --questions dendrogram,cophenetic --title 小テスト",
]


def stored(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_a_handouts_record(tmp_path):
    record = stored(tmp_path, "quiz-5.handout.json", RECORD)
    [marked] = tracer.check(record, [{"name": "Kim", "1": "√41", "2": "②", "3b": "9"}]).document()
    assert (marked["score"], marked["out_of"]) == (3, 13)


@pytest.mark.parametrize("table", SAVED)
def test_a_handout_without_a_record_marks_its_saved_tables(table, tmp_path, cli):
    (old := tmp_path / "old").mkdir()
    stored(old, "quiz-1-06.toml", VARIANT.replace("E,7,2", "E,0,5"))
    stored(old, "quiz-1-07.toml", VARIANT)
    assert cli("check", old, stored(tmp_path, "kim_quiz-1-07.csv", SAVED[table])).status == 0
    assert cli("check", old, stored(tmp_path, "lee_quiz-1-06.csv", SAVED[table])).status == 1


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_from_the_first_guides(command, tmp_path, cli):
    stored(tmp_path, "data.csv", POINTS + "全国,4,5")
    outcome = cli(*command.split())
    assert outcome.status == 0, outcome.err
    assert len(list(tmp_path.iterdir())) > 1


def test_a_problem_file(tmp_path):
    solution = tracer.solve(stored(tmp_path, "problem.toml", PROBLEM))
    assert (solution.hclust["height"], solution.clusters) == ([2, 4], [1, 2, 2])
    assert "三つの点" in solution.html("ja")


def test_a_handouts_problem_file_keeps_its_code(tmp_path):
    sheet = tracer.worksheet(stored(tmp_path, "set.toml", SET_PROBLEM))
    assert list(sheet.problems) == ["gaps-K9V8-M8V3.toml"]
    assert "missing values imputed" in sheet.html("en")


@pytest.mark.parametrize("headings", HEADINGS)
def test_saved_distances_and_history(tmp_path, headings):
    history = stored(tmp_path, "history.csv", "\ufeff" + headings + MERGES)
    solution = tracer.solve(stored(tmp_path, "distances.csv", DISTANCES), history=history)
    assert solution.labels == ("=A", "001", "東京")
    assert [merge.ward for merge in solution.merges] == [1, Rational(37, 3)]


SIMILAR = 'data-format = "similarities"\ncut = 0.2\ndata = ",A,B,C\\nA,1\\nB,0.9,1\\nC,0.5,0.4,1"'
SQUARED = 'metric = "sqeuclidean"\ncut = 3\ndata = ",x\\nA,0\\nB,2\\nC,9"'


@pytest.mark.parametrize(("text", "now"), [(SIMILAR, [1, 1, 1]), (SQUARED, [1, 2, 3])])
def test_a_cut_of_version_1_is_still_a_distance(text, now, tmp_path):
    def clusters(version):
        (tmp_path / "p.toml").write_text(f"{version}\n{text}")
        return tracer.solve(tmp_path / "p.toml").clusters

    assert clusters("") == clusters("version = 1") == [1, 1, 2]
    assert clusters("version = 2") == now


def test_version_1_keeps_its_scale_without_a_cut(tmp_path):
    problem = stored(tmp_path, "p.toml", 'metric = "sqeuclidean"\n' + VARIANT)
    assert tracer.solve(problem).hclust["height"][0] == 2


POINTS = "k,u,v\nA,1,3\nB,2,2\nC,7,9\nD,8,7\n"


def beside(name, cells, pattern="{line},{cell}\n"):
    lines = zip(POINTS.split(), [name, *cells], strict=True)
    return "".join(pattern.format(line=line, cell=cell) for line, cell in lines)


# Each table, with the numbers of objects and variables that version 1 found in it.
@pytest.mark.parametrize(
    ("data", "shape"),
    [
        (POINTS + "全国,4,5", (5, 2)),
        (POINTS + "合計,18,21\n平均,4.5,5.25", (5, 2)),
        (POINTS + "全体,4.5,5.25", (5, 2)),
        (beside("合計", [4, 4, 16, 15]), (4, 3)),
        (beside("ID", [9, 3, 5, 1]), (4, 3)),
        (beside("順位", [1, 4, 3, 2]), (4, 3)),
        (beside("ID", [9, 3, 5, 1], "{cell},{line}\n"), (4, 2)),
        (beside("顧客ID", [9, 3, 5, 1], "{cell},{line}\n"), (4, 3)),
        (beside("組", [1, 1, 2, 2], "{cell},{line}\n"), (4, 3)),
    ],
    ids=range(9),
)
def test_version_1_keeps_its_objects_and_variables(data, shape, tmp_path):
    problem = stored(tmp_path, "p.toml", f'version = 1\ndata = """\n{data}"""')
    assert read(load(problem))[0].objects.cells.shape == shape


def test_version_1_says_what_it_keeps(tmp_path):
    def notes(text):
        return {
            note.key: note.facts for note in read(load(stored(tmp_path, "p.toml", text)))[0].notes
        }

    text = f'data = """\n{POINTS}平均,4.5,5.25"""'
    assert notes(text) == {"read.note.version-1": {"names": ["平均"]}}
    assert notes('keep = ["平均"]\n' + text) == {}
    assert list(notes("version = 2\n" + text)) == ["read.note.total"]


def test_version_1_keeps_a_column_that_it_transposed(tmp_path):
    text = f'transpose = true\ndata = """\n{beside("ID", [9, 3, 5, 1])}"""'
    assert tracer.solve(stored(tmp_path, "p.toml", text)).labels == ("u", "v", "ID")


def test_a_kept_row_goes_on_into_a_handouts_problem_file(tmp_path):
    text = f'data = """\n{POINTS}全国,4,5"""'
    assert len(tracer.solve(stored(tmp_path, "p.toml", "version = 2\n" + text)).labels) == 4
    ((name, written),) = tracer.worksheet(stored(tmp_path, "p.toml", text)).problems.items()
    assert tracer.solve(stored(tmp_path, name, written)).labels == (*"ABCD", "全国")


def test_a_history_keeps_the_rows_that_it_merges(tmp_path):
    data = stored(tmp_path, "data.csv", ",u\n全国,4\nA,1\nB,2\nC,9\n合計,16")
    history = stored(tmp_path, "h.csv", HEADINGS[0] + "\n3,1,A,B\n2,2,全国,A\n1,5,全国,C\n")
    assert tracer.solve(data, history=history, method="single").labels == ("全国", *"ABC")


@pytest.mark.parametrize("labels", [["a;b", "c"], ["a|b", "c|d", "e"], ["合計", "Max", "NA", "1"]])
def test_saved_distances_with_awkward_labels(labels, tmp_path):
    solution = tracer.solve(
        {"k": labels, "u": [1, 2, 7, 20][: len(labels)]}, label="k", keep=labels
    )
    saved = stored(tmp_path, "d.csv", solution.csv("distances"))
    assert tracer.solve(saved).labels == tuple(labels)
