"""Measures on two sets' ancestors: I is the weight of those they share, and U of those that either has."""

from ontomeasure.measures.declaration import UNIT, declare
from ontomeasure.measures.pair import Number, Pair


@declare("set", range=UNIT, reference="Gentleman 2005", aliases=("simui",))
def sim_ui(pair: Pair) -> Number:
    """I / U, counting ancestors."""
    ancestors = pair.overlap()
    return ancestors.shared / ancestors.union


@declare("set", range=UNIT, reference="Pesquita 2007", aliases=("simgic",))
def sim_gic(pair: Pair) -> Number:
    """I / U, weighing ancestors by IC."""
    ancestors = pair.overlap(pair.ic)
    return ancestors.shared / ancestors.union
