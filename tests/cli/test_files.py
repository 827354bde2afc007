"""No command loses a file."""

import io
import os
import stat
from pathlib import Path

import pytest

from tests.support.answers import matrix_text, sake_cells
from tracer.export import pdf
from tracer.formats.seal import is_sealed, sealed

TABLE = ",x,y\nA,0,0\nB,3,4\nC,9,12\n"
PDF = b"%PDF-1.4\n1 0 obj\n%%EOF\n"
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def inputs(cli, monkeypatch):
    monkeypatch.setattr(pdf, "to_pdf", lambda html: PDF + str(len(html)).encode())
    Path("x").mkdir()
    Path("x/d.csv").write_text(TABLE)
    for name in ("x/a.csv", "x/b.csv"):
        Path(name).write_text(matrix_text(sake_cells(1)), "utf-8")
    for suffix in ("csv", "html"):
        Path(f"x/{suffix}.toml").write_text(f'output = "theirs.{suffix}"\ndata = """{TABLE}"""')
    return contents()


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("solve sake", "sake.ko.html"),
        ("solve sake -o page.html", "page.ko.html"),
        ("solve sake --format pdf", "sake.ko.pdf"),
        ("solve x/d.csv --format csv -o ./", "d.csv"),
        ("solve x/d.csv --format json -o .", "d.json"),
        ("solve x/csv.toml", "theirs.csv"),
        ("solve x/html.toml --lang ja", "theirs.html"),
        ("check sake x/a.csv", "a.feedback.ko.html"),
        ("check sake x/a.csv x/b.csv --lang ja", "sake.class.csv"),
        ("kmeans x/d.csv -k 2", "d.kmeans.ko.html"),
        ("compare x/d.csv", "d.compare.ko.html"),
        ("worksheet --seed 2 -o exam.html", "exam.toml"),
        ("generate --seed 2 -o .", "quiz-2.toml"),
        ("generate --seed 2 --variants 2 -o a.toml", "a-02.toml"),
    ],
)
def test_a_file_that_the_user_did_not_name_is_kept_unless_forced(cli, inputs, words, taken):
    Path(taken).write_text("mine")
    outcome = cli(*words.split())
    assert (outcome.status, contents()) == (2, inputs | {taken: b"mine"})
    assert taken in outcome.err
    assert "--force" in outcome.err
    assert cli(*words.split(), "--force").status == 0
    assert Path(taken).read_bytes() != b"mine"
    assert cli(*words.split()).status == 0  # the same content again


def test_a_file_that_the_user_named_is_replaced(cli):
    Path("tree.json").write_text("mine")
    assert cli("solve", "sake", "-o", "./tree.json").status == 0
    assert "hclust" in Path("tree.json").read_text("utf-8")


def test_a_second_handout_leaves_the_first_whole(cli):
    words = ("worksheet", "--variants", 2, "--lang", "en", "-o", "exam.html", "--seed")
    cli(*words, 1)
    first = contents()
    outcome = cli(*words, 2)
    assert (outcome.status, contents()) == (2, first)
    assert "exam-01.toml, exam-02.toml" in outcome.err


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_our_own_page_is_replaced_until_someone_edits_it(cli, inputs, format):
    words, page = ("solve", "sake", "--lang", "ja", "--format", format), Path(f"sake.ja.{format}")
    cli(*words)
    first = page.read_bytes()
    assert cli(*words, "--method", "single").status == 0
    second = page.read_bytes()
    assert second != first
    for edited in (second.replace(b"1", b"2", 1), second + b"a note\n", second[:-1], b""):
        page.write_bytes(edited)
        assert (cli(*words).status, page.read_bytes()) == (2, edited)


def test_a_page_without_a_seal_is_replaced_only_by_the_same_page(cli):
    words = ("solve", "sake", "--lang", "ja")
    Path("sake.ja.html").write_bytes(cli(*words, "-o", "-").out.encode())
    assert cli(*words, "--method", "single").status == 2
    assert cli(*words).status == 0
    assert cli(*words, "--method", "single").status == 0


def test_data_has_no_seal():
    for data in (b"", b'{"format": 1}\n', b"version = 1\n", "\ufeffa,b\r\n".encode()):
        assert (sealed(data), is_sealed(data)) == (data, False)


def test_not_even_force_replaces_an_input(cli, inputs, monkeypatch):
    assert cli("solve", "x/d.csv", "--format", "csv", "-o", "x/", "--force").status == 2
    for words in ("solve - -o x/d.csv", "check sake - -o x/a.csv"):
        with Path(words.split()[-1]).open() as redirected:
            monkeypatch.setattr("sys.stdin", redirected)
            outcome = cli(*words.split(), "--force")
        assert (outcome.status, "is an input" in outcome.err) == (2, True)
    assert contents() == inputs


def test_a_file_that_was_piped_in_is_an_input_too(cli, inputs, monkeypatch):
    def piped(*words):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("x/d.csv").read_bytes())))
        return cli("solve", "-", "--table", *words)

    outcome = piped("history", "-o", "x/d.csv", "--force")
    assert (outcome.status, "is an input" in outcome.err, contents()) == (2, True, inputs)
    assert [piped(table, "-o", "t.csv").status for table in ("history", "distances")] == [0, 0]


def test_an_input_that_would_not_change_is_left_alone(cli, inputs):
    cli("solve", "x/d.csv", "--table", "distances", "-o", "d.csv")
    before = Path("d.csv").stat()
    assert cli("solve", "d.csv", "--table", "distances", "-o", "d.csv").status == 0
    assert os.path.samestat(Path("d.csv").stat(), before)


def test_a_problem_file_cannot_force(cli):
    Path("p.toml").write_text(f'force = true\noutput = "mine.html"\ndata = """{TABLE}"""')
    Path("mine.html").write_text("mine")
    assert cli("solve", "p.toml", "--lang", "ja").status == 2
    assert Path("mine.html").read_text() == "mine"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions_and_a_link_stays(cli, mode):
    Path("key.json").touch()
    Path("key.json").chmod(mode)
    Path("link.json").symlink_to("key.json")
    assert cli("solve", "sake", "-o", "link.json").status == 0
    status = Path("key.json").stat()
    assert (stat.S_IMODE(status.st_mode), status.st_size > 0) == (mode, True)
    assert Path("link.json").is_symlink()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("solve sake -o a.hwp", ".hwp"),
        ("solve sake --format csv -o a.xlsx --force", ".xlsx"),
        ("check sake x/a.csv -o a.odt", ".odt"),
        ("compare x/d.csv -o km.csv", "html, json, pdf"),
        ("compare sake -o a.CSV", ".csv"),
        ("worksheet sake -o a.csv", "html, json, pdf"),
        ("generate -o a.html", "toml"),
        ("solve sake --format json -o a.html", "contradicts"),
        ("solve x/html.toml --format pdf", "contradicts"),
        ("compare x/csv.toml", "asks for csv"),
        ("worksheet x/csv.toml", "asks for csv"),
        (f"solve sake -o {'long' * 99}", "could not be written"),
    ],
)
def test_a_name_that_cannot_be_written_is_refused(cli, inputs, words, said):
    outcome = cli(*words.split())
    assert (outcome.status, said in outcome.err, contents()) == (2, True, inputs)


@pytest.mark.parametrize(
    ("words", "files"),
    [
        ("solve sake --lang ja -o out", "out"),
        ("solve sake -o quiz-1.5", "quiz-1.5.ja.html quiz-1.5.ko.html"),
        ("solve sake -o exam.v2", "exam.v2.ja.html exam.v2.ko.html"),
        ("solve sake -o a.htm", "a.ja.htm a.ko.htm"),
        ("solve sake --format HTML --lang ja -o a.HTM", "a.HTM"),
        ("solve sake --lang ja -o old.hwp/", "old.hwp/sake.ja.html"),
        (
            "worksheet --seed 2 --lang ja -o q1.5",
            "q1.5.answers.ja.xlsx q1.5.handout.json q1.5.key.html q1.5.sheet.html q1.5.toml",
        ),
        ("generate --variants 2 -o q1.5", "q1.5-01.toml q1.5-02.toml"),
    ],
)
def test_what_counts_as_a_suffix(cli, words, files):
    assert cli(*words.split()).status == 0
    assert sorted(map(Path, contents())) == list(map(Path, files.split()))


@pytest.mark.parametrize(
    "words",
    ["solve sake", "check sake x/a.csv x/b.csv", "worksheet --seed 2", "generate --variants 2"],
)
def test_the_null_device_takes_everything(cli, inputs, words):
    outcome = cli(*words.split(), "-o", os.devnull)
    assert (outcome.status, "Wrote" in outcome.err, contents()) == (0, False, inputs)


@posix
def test_a_pipe_takes_one_document(cli):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        assert cli("generate", "--variants", 2, "-o", f"/dev/fd/{writing}").status == 2
        assert cli("generate", "-o", f"/dev/fd/{writing}").status == 0
        os.close(writing)
        assert pipe.read().count(b"version = ") == 1
    assert cli("solve", "sake", "-o", "/dev/stdout").out.count("<html") == 1
