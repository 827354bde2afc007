import json


def test_pages_do_not_take_the_place_of_the_solve_pages(cli, tmp_path):
    status, out, err = cli("kmeans", "sake", "--start", "高知,大阪")
    assert status == 0
    assert "261.115" in out
    assert "--algorithm hartigan" in err
    assert sorted(p.name for p in tmp_path.iterdir()) == [
        "sake.kmeans.ja.html",
        "sake.kmeans.ko.html",
    ]


def test_json_logs_every_round(cli):
    document = json.loads(cli("kmeans", "apartments", "--start", "A,B", "--format", "json").out)
    first, last = document["iterations"][0], document["iterations"][-1]
    assert [d["exact"] for d in first["squared_distances"][3]] == ["72", "74"]
    assert (last["moved"], last["clusters"]) == ([], document["clusters"])
    assert document["within_ss"]["exact"] == "26/3"


def test_another_metric_is_refused_with_the_reason(cli, tmp_path):
    status, _, err = cli("kmeans", "sake", "-k", 2, "--metric", "manhattan")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "squared Euclidean" in err
