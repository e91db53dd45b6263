"""Measures on information content: x and y of the two terms, m of their most informative common ancestor."""

import numpy as np

from ontomeasure.measures.declaration import POSITIVE, UNIT, declare
from ontomeasure.measures.pair import Number, TermPair


@declare("term", range=POSITIVE, reference="Resnik 1995")
def resnik(pair: TermPair) -> Number:
    """m."""
    return pair.best(pair.ic)


@declare("term", range=UNIT, reference="Lin 1998")
def lin(pair: TermPair) -> Number:
    """2m / (x + y).

    A root scores 1 with itself, as in goatools and simona; SML and wn give 0.
    """
    m, x, y = pair.information
    return 2 * m / (x + y)


@declare("term", range=UNIT, reference="Schlicker 2006", aliases=("rel",))
def relevance(pair: TermPair) -> Number:
    """lin · (1 − p), with p the probability of the most informative common ancestor."""
    return lin(pair) * pair.best(1 - pair.probability)


@declare("term", range=POSITIVE, reference="Jiang and Conrath 1997", is_distance=True, aliases=("jc", "jcn"))
def jiang_conrath(pair: TermPair) -> Number:
    """J = x + y − 2m.

    Terms with no common ancestor are as far apart as any can be, 2·ICmax: x + y would make two roots equal.
    """
    x, y = pair.values(pair.ic)
    return np.minimum(x + y - 2 * pair.best(pair.ic, none=-np.inf), 2 * np.nanmax(pair.ic))
