"""Measures that count ancestors. I is the number that two terms share and U the number that either has."""

import numpy as np

from ontomeasure.measures.declaration import UNIT, declare
from ontomeasure.measures.pair import Number, Pair


@declare(
    "term",
    range=UNIT,
    reference="Batet, Valls and Gibert 2010",
    is_distance=True,
    is_metric=True,
    is_euclidean=True,
)
def scd(pair: Pair) -> Number:
    """√((U − I) / U).

    The Superconcept-based Distance, equation 4 of its paper.
    """
    ancestors = pair.overlap()
    return np.sqrt((ancestors.union - ancestors.shared) / ancestors.union)
