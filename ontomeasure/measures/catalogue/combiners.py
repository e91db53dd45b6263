"""From a term measure to one on sets. r and c are the best matches of the terms of the first and second set.

For a distance, the best match is the lowest.
"""

from ontomeasure.measures.declaration import declare
from ontomeasure.measures.matches import BestMatches
from ontomeasure.measures.pair import Number


@declare("combiner", reference="Schlicker 2006", aliases=("bma", "funsimavg"))
def best_match_mean(r: BestMatches, c: BestMatches) -> Number:
    """(mean r + mean c) / 2.

    The BMA of SML and simona.
    """
    return (r.mean() + c.mean()) / 2


@declare("combiner", reference="Azuaje 2005")
def best_match_pooled(r: BestMatches, c: BestMatches) -> Number:
    """The mean of all of r and c together.

    The BMA of GOSemSim, GO3 and hpo3.
    """
    return (r.sum() + c.sum()) / (r.count + c.count)


@declare("combiner", reference="Köhler 2009", is_symmetric=False)
def best_match_directed(r: BestMatches, c: BestMatches) -> Number:
    """mean r: from the query to the candidate."""
    return r.mean()


@declare("combiner", reference="Sevilla 2005")
def max_(r: BestMatches, c: BestMatches) -> Number:
    """The score of the best pair of terms."""
    return r.best()


@declare("combiner", reference="Lord 2003", aliases=("avg",))
def average(r: BestMatches, c: BestMatches) -> Number:
    """The mean score of all pairs of terms."""
    return r.sum_of_all_pairs() / (r.count * c.count)
