"""The annotations that users hold."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ontomeasure.errors import MissingItemError, listing, warn
from ontomeasure.ontology.model import ALL_NAMESPACES, Ontology
from ontomeasure.ontology.names import Names, find, find_plain, suggestion
from ontomeasure.ragged import Floats, Ints, Ragged

UNRESOLVED = "term not in the ontology"


@dataclass(frozen=True, eq=False, repr=False)
class Annotations:
    """Entities, such as genes or diseases, with their terms. Make them with `ontomeasure.load_annotations`.

    Wherever a method takes an entity, its id, symbol or name will do. Inside the package an entity is its
    number: its place in `ids`, which are sorted. Entities with no term left get the numbers after those.
    """

    ontology: Ontology
    source: str
    format: str
    release: str
    namespace: str
    ids: tuple[str, ...]
    """The entities that have a term in the namespace."""
    sets: Ragged
    """Their direct terms."""
    frequency: Floats
    """For each entry of `sets`, the share of cases that show the term; NaN where none is stated."""
    absent: Ragged
    """The terms that are stated not to apply to them."""
    background: Ragged
    """The direct terms of all entities, in all namespaces."""
    term_rows: Ints
    """For each term, the rows that state it, repeats included, in the namespaces that are `counted`."""
    all_ids: Names
    pooled_ids: Names
    symbols: Names
    names: Names
    other_ids: Names
    """Ids with their database's prefix, or without it."""
    row_count: int
    dropped: dict[str, int]
    unresolved: list[str]
    """The terms that are not in the ontology."""
    doubts: list[str]
    """What else the user is warned about."""
    files: dict[str, str] = field(default_factory=dict)
    """The files that were read, each with its SHA-256."""
    options: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, entity: object) -> bool:
        return isinstance(entity, str) and any(number < len(self) for number in self.candidates(entity))

    def __repr__(self) -> str:
        return f"<Annotations {self.source}: {len(self):,} entities, namespace {self.namespace}>"

    def resolve(self, entity: str) -> str:
        """The id. Raises `MissingItemError` if the entity is unknown, ambiguous or has no term left."""
        return self.ids[self.number(entity)]

    def label(self, entity: str) -> str:
        """The symbol, else the name, else ""."""
        return self.shown_labels[self.number(entity)]

    def terms(self, entity: str) -> list[str]:
        """The ids of the terms that the entity is directly annotated with."""
        return self.ontology.ids_of(self.sets[self.number(entity)])

    def frequencies(self, entity: str) -> dict[str, float]:
        """The entity's terms that have a stated frequency, with the share of cases that show each."""
        entries = self.sets.positions(np.array([self.number(entity)]))
        entries = entries[~np.isnan(self.frequency[entries])]
        terms = self.ontology.ids_of(self.sets.indices[entries])
        return dict(zip(terms, self.frequency[entries].tolist(), strict=True))

    def excluded(self, entity: str) -> list[str]:
        """The terms that are negated, excluded or of zero frequency, and that no other row asserts."""
        return self.ontology.ids_of(self.absent[self.number(entity)])

    def info(self) -> dict[str, str | int]:
        """What was read, and how many rows were dropped for each reason."""
        return {
            "annotations": self.source,
            "annotation format": self.format,
            "annotation release": self.release,
            "namespace": self.namespace,
            "entities": len(self),
            "entities with no term left": len(self.background) - len(self),
            "rows": self.row_count,
            "rows kept": len(self.sets.indices),
            **{f"rows dropped: {reason}": count for reason, count in self.dropped.items()},
        }

    # The rest serves the package: entities by number.

    def warn(self) -> None:
        """Give the warnings that loading calls for."""
        if self.unresolved:
            warn(
                f"{self.source} (release {self.release or 'not stated'}): dropped "
                f"{self.dropped[UNRESOLVED]:,} rows whose terms are not in {self.ontology.source} "
                f"(release {self.ontology.release or 'not stated'}): {listing(self.unresolved)}"
            )
        for doubt in self.doubts:
            warn(f"{self.source}: {doubt}")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def shown_labels(self) -> list[str]:
        symbols, names = (kind.first(len(self.background)) for kind in (self.symbols, self.names))
        return [symbol or name for symbol, name in zip(symbols, names, strict=True)]

    @property
    def _kinds(self) -> list[Names]:
        return [self.all_ids, self.pooled_ids, self.symbols, self.names, self.other_ids]

    def candidates(self, entity: str) -> list[int]:
        """Every entity the text may mean. Of ids that share a symbol, those with no term do not count."""
        found = find(entity, self._kinds)
        return [number for number in found if number < len(self)] or found

    def plain_numbers(self, entities: Sequence[Hashable]) -> Ints:
        """The number of each annotated entity that is named exactly and without doubt; otherwise -1."""
        numbers = find_plain(entities, self._kinds)
        return np.where(numbers < len(self), numbers, -1)

    def number(self, entity: str) -> int:
        found = self.candidates(str(entity))
        if len(found) != 1 or found[0] >= len(self):
            raise MissingItemError(self.why_missing(str(entity)))
        return found[0]

    def why_missing(self, entity: str) -> str:
        """Why the text is not exactly one annotated entity."""
        found = self.candidates(entity)
        if not found:
            return f"unknown entity {entity!r}{suggestion(entity, self._kinds)}"
        if found[0] >= len(self):
            scope = "" if self.namespace == ALL_NAMESPACES else f" {self.namespace}"
            return f"{entity!r} has no{scope} annotation that counts in {self.source}"
        advice = "; key='symbol' pools them" if find(entity, [self.symbols]) == found else ""
        return f"{entity!r} is ambiguous: it names {listing((self.ids[n] for n in found), 8)}{advice}"

    @cached_property
    def counted(self) -> Ragged:
        """The direct terms that information content is counted from.

        Branches that never meet cannot affect each other's counts, so all of them are counted, and term
        measures get an IC in every branch.
        """
        return self.background if self.ontology.branches.any() else self.sets

    @cached_property
    def counts(self) -> Ints:
        """For each term, the number of entities annotated to it or to a descendant."""
        return self.counted.through(self.ontology.dag.ancestors).counts(len(self.ontology))

    @cached_property
    def totals(self) -> Ints:
        """For each term, the number of entities with any term in its branch."""
        branches = self.ontology.branches
        sizes: Ints = self.counted.through(Ragged.singletons(branches)).counts(int(branches.max()) + 1)
        return np.take(sizes, branches)
