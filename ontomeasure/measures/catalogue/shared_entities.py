"""Measures on the entities annotated to a term or below it: X and Y of the two terms, I of both."""

import numpy as np

from ontomeasure.measures.declaration import UNIT, declare
from ontomeasure.measures.pair import Number, Overlap
from ontomeasure.measures.term_pair import TermPair


def _entities(pair: TermPair) -> Overlap:
    entities = pair.terms.annotations.counted.through(pair.dag.ancestors).transpose(len(pair.dag))
    pair.undefined |= entities.sizes == 0
    return pair.overlap_of(entities, entities)


@declare("term", range=UNIT, reference="simona")
def annotation_jaccard(pair: TermPair) -> Number:
    """I / (X + Y − I)."""
    i, _, _, u = _entities(pair)
    return i / u


@declare("term", range=UNIT, reference="simona")
def annotation_dice(pair: TermPair) -> Number:
    """2I / (X + Y)."""
    i, x, y, _ = _entities(pair)
    return 2 * i / (x + y)


@declare("term", range=UNIT, reference="simona")
def annotation_overlap(pair: TermPair) -> Number:
    """I / min(X, Y)."""
    i, x, y, _ = _entities(pair)
    return i / np.minimum(x, y)


@declare("term", range=(-1, 1), reference="Cohen 1960; simona")
def annotation_kappa(pair: TermPair) -> Number:
    """Cohen's kappa of the two terms over all n annotated entities: 2(nI − XY) / (X(n − Y) + Y(n − X))."""
    i, x, y, _ = _entities(pair)
    n = np.count_nonzero(pair.terms.annotations.counted.sizes)
    return 2 * (n * i - x * y) / (x * (n - y) + y * (n - x))
