"""An ontology's terms as formulas see them: arrays with one value for each term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontomeasure.ontology.dag import Dag
from ontomeasure.ontology.model import Ontology
from ontomeasure.ragged import Floats, Ints


@dataclass(frozen=True)
class Terms:
    """Totals are taken over each term's own branch: its namespace, if the hierarchy never leaves it."""

    ontology: Ontology

    @property
    def dag(self) -> Dag:
        return self.ontology.dag

    def total(self, values: Floats) -> Floats:
        """For each term, the sum of `values` over its branch."""
        return np.take(np.bincount(self.ontology.branches, values), self.ontology.branches)

    def largest(self, values: Floats) -> Floats:
        """For each term, the largest of `values` in its branch, NaN aside."""
        most = np.full(self.ontology.branches.max() + 1, -np.inf)
        np.fmax.at(most, self.ontology.branches, values.astype(float))
        return np.take(most, self.ontology.branches)

    @cached_property
    def count(self) -> Floats:
        """N, the number of terms."""
        return self.total(np.ones(len(self.dag)))

    @cached_property
    def leaf_count(self) -> Floats:
        """NL, the number of leaves."""
        return self.total(self.dag.is_leaf)

    @cached_property
    def max_depth(self) -> Floats:
        """D, the depth of the deepest term; at least 1, since formulas divide by it."""
        return np.maximum(self.largest(self.dag.depth), 1)

    @property
    def ancestors(self) -> Ints:
        """How many, the term included."""
        return self.dag.ancestors.sizes

    @property
    def descendants(self) -> Ints:
        """How many, the term included."""
        return self.dag.descendant_count

    @cached_property
    def leaves(self) -> Floats:
        """How many leaves are among the descendants; a leaf counts itself."""
        return self.dag.sum_below(self.dag.is_leaf)


def quotient(numerator: Floats, denominator: Floats) -> Floats:
    """Division for arrays over terms, with 0 where the denominator is, as in a branch of one term."""
    return np.divide(numerator, np.where(denominator == 0, np.inf, denominator))
