import numpy as np
from scipy.cluster import hierarchy

from tests.support.data import random_table
from tracer.engine.tree import Tree

LINKAGE = hierarchy.linkage(random_table(40), "ward")
TREE = Tree.from_linkage(LINKAGE)


def test_order_and_cuts_agree_with_scipy():
    assert TREE.order.tolist() == hierarchy.leaves_list(LINKAGE).tolist()
    for k in range(1, 40):
        assert TREE.cut(k).tolist() == (hierarchy.cut_tree(LINKAGE, k).ravel() + 1).tolist()


def test_the_top_of_a_tree_numbers_a_cut_as_the_whole_tree_does():
    nodes, top = TREE.above(9)
    assert top.cut(4).tolist() == [TREE.cut(4)[TREE.members(node)[0]] for node in nodes]


def test_a_chain_deeper_than_the_recursion_limit():
    chain = Tree.from_rows([(0, row) for row in range(1, 100_000)])
    assert np.bincount(chain.cut(3)).tolist() == [0, 99_998, 1, 1]
    assert chain.order[:2].tolist() == [99_999, 99_998]
