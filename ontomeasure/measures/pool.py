"""Numbered items, each a set of terms."""

from functools import cached_property

import numpy as np

from ontomeasure.engine.matching import Side
from ontomeasure.ontology.dag import Dag
from ontomeasure.ragged import Ints, Ragged


class Pool:
    """With no `sets`, the terms themselves, each a set of one."""

    def __init__(self, dag: Dag, sets: Ragged | None = None) -> None:
        self.dag, self.is_terms = dag, sets is None
        self.sets = Ragged.singletons(np.arange(len(dag))) if sets is None else sets

    @cached_property
    def closure(self) -> Ragged:
        """Each item's terms with all their ancestors."""
        return self.dag.ancestors if self.is_terms else self.sets.through(self.dag.ancestors)

    @cached_property
    def roots(self) -> Ragged:
        return self.sets.through(self.dag.roots_above)

    @cached_property
    def keys(self) -> Ints:
        return self.sets.fingerprints()

    @cached_property
    def side(self) -> Side:
        return Side(self.sets)
