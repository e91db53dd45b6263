"""Information content from the shape of the hierarchy alone."""

import numpy as np

from ontomeasure.measures.declaration import POSITIVE, UNIT, declare
from ontomeasure.measures.information import Information
from ontomeasure.measures.terms import Terms, quotient


@declare("ic", range=UNIT, reference="Seco 2004")
def seco(terms: Terms) -> Information:
    """1 − log(descendants) / log N.

    Its probability is descendants / N.
    """
    rarity = np.log(terms.count / terms.descendants)
    return Information(quotient(rarity, np.log(terms.count)), terms.descendants / terms.count)


@declare("ic", range=POSITIVE, reference="Sánchez 2011")
def sanchez(terms: Terms) -> Information:
    """−ln((leaves strictly below / ancestors + 1) / (NL + 1))."""
    below = terms.leaves - terms.dag.is_leaf
    return Information.of_probability((below / terms.ancestors + 1) / (terms.leaf_count + 1))
