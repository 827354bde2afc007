"""Lists as a Japanese keyboard types them."""

import pytest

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
