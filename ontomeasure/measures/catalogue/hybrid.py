"""Measures that weigh each edge."""

from typing import Annotated

import numpy as np

from ontomeasure.engine.kernels import SUM
from ontomeasure.engine.product import Product
from ontomeasure.measures.declaration import POSITIVE, UNIT, Between, declare
from ontomeasure.measures.pair import Number, TermPair
from ontomeasure.ontology.identifiers import IS_A
from ontomeasure.ragged import Floats

EdgeWeight = Annotated[float, Between(0.001, 1)]


@declare("term", range=POSITIVE, reference="Jiang and Conrath 1997", is_distance=True)
def jiang_conrath_weighted(
    pair: TermPair,
    *,
    alpha: Annotated[float, Between(0, 10)] = 0.5,
    beta: Annotated[float, Between(0, 1)] = 0.3,
    other_links: Annotated[float, Between(0)] = 1.0,
) -> Number:
    """The lightest path through a common ancestor, an edge from c up to p weighing
    (β + (1 − β)·Ē / E(p)) · ((d(p) + 1) / d(p))^α · (IC(c) − IC(p)) · T.

    E(p) counts the children of p, and Ē is its mean over the terms that have any. d is the least depth, in
    nodes. T is 1 for is_a and `other_links` for the hierarchy's other relations.
    """
    dag, terms = pair.dag, pair.terms
    child, parent = dag.edges
    mean_children = terms.total(dag.children.sizes)[parent] / terms.total(~dag.is_leaf)[parent]
    density = beta + (1 - beta) * mean_children / dag.children.sizes[parent]
    depth = dag.min_depth[parent] + 1
    link = np.where(terms.ontology.has_edges(IS_A, dag.edges), 1, other_links)
    pair.values(pair.ic)
    return pair.weighted_path(
        density * ((depth + 1) / depth) ** alpha * (pair.ic[child] - pair.ic[parent]) * link
    )


@declare("term", range=UNIT, reference="Wang 2007")
def wang(pair: TermPair, *, is_a: EdgeWeight = 0.8, part_of: EdgeWeight = 0.6) -> Number:
    """Σ (Sa(c) + Sb(c)) over common ancestors c, of the same sums over all ancestors of each.

    St(c) is the best product of edge weights from t up to c. It follows is_a, and part_of within a namespace,
    whatever the hierarchy.
    """
    ontology = pair.terms.ontology
    return _semantic_values(pair, np.where(ontology.has_edges(IS_A, ontology.part_dag.edges), is_a, part_of))


def _semantic_values(pair: TermPair, edge_weights: Floats) -> Number:
    dag = pair.terms.ontology.part_dag
    plain = dag.ancestors
    valued = plain.with_values(np.exp(-dag.cheapest_climb(-np.log(edge_weights))))
    whole = Product(SUM, valued, plain)
    total_a, total_b = pair.with_itself(whole, whole)
    return (pair.product(SUM, valued, plain) + pair.product(SUM, plain, valued)) / (total_a + total_b)
