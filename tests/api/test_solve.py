import numpy as np
import pandas as pd
import pytest
import sympy
from scipy.cluster import hierarchy

import tracer

ROWS = [[0.1, 2.0], [0.4, 6.0], [5.0, 5.0]]


@pytest.mark.parametrize("source", [ROWS, np.array(ROWS), pd.DataFrame(ROWS, columns=["x", "y"])])
def test_floats_count_as_the_decimals_they_show(source):
    assert tracer.solve(source).merges[0].ward == sympy.Rational(1609, 200)


def test_results_are_sympy_values_and_scipy_arrays():
    solution = tracer.solve("scores", k=2)
    assert isinstance(solution.cophenetic, sympy.Matrix)
    assert solution.cophenetic[0, 3] == 2 * sympy.sqrt(2)
    assert solution.merges[0].ward is None
    assert hierarchy.is_valid_linkage(solution.linkage)
    assert solution.clusters == [1, 1, 1, 2, 2]


def test_bad_input_carries_its_place_and_cause():
    with pytest.raises(tracer.InputError) as raised:
        tracer.solve("sake", method="wood")
    assert raised.value.place.source == "--method"
    assert raised.value.cause.facts["given"] == "wood"
    assert "選んでください" in raised.value.text("ja")
    with pytest.raises(tracer.InputError, match="Did you mean metric"):
        tracer.solve("sake", metrik="manhattan")
    with pytest.raises(tracer.InputError, match="does not take --method"):
        tracer.kmeans("sake", 2, method="single")
    with pytest.raises(tracer.InputError, match="fr"):
        tracer.solve("sake").html("fr")
