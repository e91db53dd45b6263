"""An ontology's terms as formulas see them: arrays with one value for each term."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ontomeasure.ontology.dag import Dag
from ontomeasure.ontology.model import Ontology
from ontomeasure.ragged import Floats, Ints

PerTerm = Any
"""An array with a value for each term. NumPy's annotations lose the type in most arithmetic."""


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

    @cached_property
    def max_min_depth(self) -> Floats:
        """The same for the shortest paths from a root."""
        return np.maximum(self.largest(self.dag.min_depth), 1)

    def log_at_root(self, logs: Floats) -> Floats:
        """For each term, the log of the sum over its branch's roots, for counts too large to hold."""
        whole = np.full(self.ontology.branches.max() + 1, -np.inf)
        np.logaddexp.at(whole, self.ontology.branches[self.dag.is_root], logs[self.dag.is_root])
        return np.take(whole, self.ontology.branches)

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

    @property
    def leaves_below(self) -> Floats:
        """The same, but 0 for a leaf."""
        return np.subtract(self.leaves, self.dag.is_leaf)


def quotient(numerator: Floats, denominator: Floats) -> Floats:
    """Division for arrays over terms, with 0 where the denominator is, as in a branch of one term."""
    return np.divide(numerator, np.where(denominator == 0, np.inf, denominator))


def log_share(part: Floats, whole: Floats) -> Floats:
    """log(part) / log(whole)."""
    return quotient(np.log(part), np.log(whole))
