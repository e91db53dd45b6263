"""Measures that count edges. L is the fewest between two terms through a common ancestor."""

from typing import Literal

import numpy as np

from ontomeasure.measures.declaration import ANY, POSITIVE, UNIT, declare
from ontomeasure.measures.pair import Number, TermPair


@declare("term", range=POSITIVE, reference="Rada 1989", is_distance=True)
def rada(pair: TermPair) -> Number:
    """L.

    No metric: two terms may be far apart although each is a parent of the same child.
    """
    return pair.path_length


@declare("term", range=UNIT, reference="Pedersen 2007")
def path(pair: TermPair) -> Number:
    """1 / (1 + L)."""
    return 1 / (1 + pair.path_length)


@declare("term", range=UNIT, reference="Resnik 1995")
def resnik_edge(pair: TermPair) -> Number:
    """1 − L / 2D."""
    return np.maximum(1 - pair.path_length / pair.total(2 * pair.terms.max_depth), 0)


@declare("term", range=ANY, reference="Leacock and Chodorow 1998", aliases=("lch",))
def leacock_chodorow(pair: TermPair) -> Number:
    """−ln((L + 1) / 2D).

    Terms with no common ancestor score as the longest possible path does, L = 2D, which is just below 0.
    """
    longest = pair.total(2 * pair.terms.max_depth)
    return np.log(longest / (np.minimum(pair.path_length, longest) + 1))


@declare("term", range=UNIT, reference="Wu and Palmer 1994", aliases=("wup",))
def wu_palmer(pair: TermPair, *, convention: Literal["best", "batet"] = "best") -> Number:
    """2k / (2k + L), with k the depth of a common ancestor and L the path through it.

    By default the best value over all common ancestors, with k the nodes on the longest path from the root.
    `batet` is the SCD paper's reading: the ancestor on the shortest path (of several, the deepest), with k
    its fewest edges to the root.
    """
    dag = pair.dag
    if convention == "best":
        return 2 / (2 + pair.least(dag.steps_up / pair.per_ancestor(dag.depth + 1)))
    deepest = dag.min_depth.max()
    length, height = pair.first_ancestor(dag.steps_up, pair.per_ancestor(deepest - dag.min_depth) / 2)
    depth = np.maximum(deepest - height, 0)
    return 2 * depth / (2 * depth + length)
