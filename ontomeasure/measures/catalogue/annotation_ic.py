"""Information content from how often terms are used."""

from typing import Annotated

from ontomeasure.measures.declaration import POSITIVE, Between, declare
from ontomeasure.measures.information import Evidence, Information
from ontomeasure.measures.terms import quotient


@declare("ic", range=POSITIVE, reference="Resnik 1995; Lord 2003", aliases=("annotations",))
def annotation(terms: Evidence, *, smoothing: Annotated[float, Between(0)] = 0.0) -> Information:
    """−ln(G(t) / G): the entities annotated to t or below it, of all in its branch.

    A term with no entity has no IC. `smoothing` gives every term that many entities of its own instead.
    """
    under = terms.annotations.counts + smoothing * terms.descendants
    return Information.of_probability(quotient(under, terms.annotations.totals + smoothing * terms.count))
