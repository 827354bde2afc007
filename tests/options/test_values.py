"""Lists as a Japanese keyboard types them."""

import pytest

from tracer.errors import InputError
from tracer.metrics import METRICS
from tracer.options import Options


@pytest.mark.parametrize(
    ("name", "given", "parsed"),
    [
        ("methods", "single、ward", ("single", "ward")),
        ("steps", "１，３", (1, 3)),
        ("prefer", "東京、大阪", (("東京", "大阪"),)),
        ("prefer", ["A、B", "C，D"], (("A", "B"), ("C", "D"))),
        # A label keeps its own wide comma.
        ("prefer", "農業、林業,漁業", (("農業、林業", "漁業"),)),
        ("prefer", ["農業、林業", "漁業"], (("農業、林業", "漁業"),)),
        ("exclude", "農業、林業", ("農業、林業",)),
    ],
)
def test_a_wide_comma_separates(name, given, parsed):
    assert getattr(Options().with_values({name: given}), name) == parsed


NAMES = {
    "single": "最短距離法 最近隣法 単連結法 最小距離法 最短法 최단연결법 단일연결법 최단거리법",
    "complete": "最長距離法 最遠隣法 完全連結法 最大距離法 最長法 최장연결법 완전연결법 최장거리법",
    "average": "群平均法 群平均 平均距離法 평균연결법 평균연결",
    "mcquitty": "重み付き群平均法 McQuitty法 가중평균연결법 가중쌍그룹방법",
    "centroid": "重心法 重心 중심연결법",
    "median": "メディアン法 중앙연결법 중위수연결법",
    "ward": "ウォード法 ウォード Ward法 와드연결법 워드방법 워드 Ward법 Ward방법 와드의방법",
    "euclidean": "ユークリッド距離 ユークリッド 유클리드거리 유클리드 유클리디안거리",
    "sqeuclidean": "ユークリッド平方距離 2乗距離 제곱유클리드거리 유클리드거리제곱",
    "manhattan": "マンハッタン シティブロック距離 市街地距離 맨해튼 맨하탄거리 맨하튼거리 시가거리",
    "maximum": "チェビシェフ距離 체비셰프 chebyshev",
}


@pytest.mark.parametrize(("name", "spellings"), NAMES.items())
def test_the_textbooks_names_for_methods_and_metrics(name, spellings):
    option = "metric" if name in METRICS else "method"
    for spelling in spellings.split():
        assert getattr(Options().with_values({option: spelling}), option) == name


@pytest.mark.parametrize("name", ["kmeans", "K-means法", "k-평균"])
def test_k_means_as_a_method_is_refused_with_the_way_to_ask_for_it(name):
    with pytest.raises(InputError, match="start = "):
        Options().with_values({"method": name})
