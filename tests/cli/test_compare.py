import json


def test_the_terminal_names_the_first_parting(cli, tmp_path):
    status, out, _ = cli("compare", "sake", "--lang", "ja")
    assert status == 0
    assert "ステップ3" in out
    assert "{東京} + {高知, 大阪}: ウォード法" in out
    assert [path.name for path in tmp_path.iterdir()] == ["sake.compare.ja.html"]


def test_json_has_the_cut_of_each_method_for_each_group(cli, tmp_path):
    rows = [f"{g}{v},{g},{v}" for g in "ab" for v in (0, 2, 5, 9)]
    (tmp_path / "t.csv").write_text("\n".join(["name,g,v", *rows]))
    words = ("--by", "g", "--methods", "single,complete", "-k", 2, "--format", "json")
    first, second = json.loads(cli("compare", "t.csv", *words).out)
    assert (first["by"], second["by"]) == ({"g": "a"}, {"g": "b"})
    assert [m["clusters"] for m in first["methods"].values()] == [[1, 1, 1, 2], [1, 1, 2, 2]]
