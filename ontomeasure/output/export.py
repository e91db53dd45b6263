"""An ontology as its writers see it: concept by concept, and how to rebuild its hierarchy."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ontomeasure.ontology.builder import NO_EDGES, distinct, go_parts
from ontomeasure.ontology.converted import MINTED, minted
from ontomeasure.ontology.identifiers import IS_A, shorten
from ontomeasure.ontology.model import Ontology
from ontomeasure.ontology.names import Names
from ontomeasure.ragged import Ints

_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # which XML forbids, and line ends


class Concept(NamedTuple):
    """Every text is on one line, and the ids of concepts are spelt for the format."""

    id: str
    label: str
    namespace: str
    definition: str
    synonyms: list[str]
    """In a wordnet, the words."""
    former_ids: list[str]
    links: list[tuple[str, str]]
    """(relation, target)."""


class Export:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.edges = ontology, ontology.edges
        self.release = one_line(ontology.release)
        self.lost: list[str] = []
        """What a writer could not write, though scores depend on it."""
        self.declared: list[str] = []
        """The relations that a reader must be told to follow; none if its default will do."""
        parts = go_parts(self.edges, ontology.ids, ontology.namespace_names, ontology.namespace_codes)
        if self._is_hierarchy(self.edges.get(IS_A, NO_EDGES), parts):
            return
        followed = list(ontology.relations)
        if self._is_hierarchy(*(self.edges.get(name, NO_EDGES) for name in followed)):
            self.declared = followed
        else:  # as with an artificial root, hung by is_a on a hierarchy of other relations
            self.edges, self.declared = self.edges | {IS_A: ontology.hierarchy}, [IS_A]

    def _is_hierarchy(self, *edges: Ints) -> bool:
        return np.array_equal(distinct(np.hstack(edges), len(self.ontology)), self.ontology.hierarchy)

    def flatten(self) -> None:
        """Make is_a the whole hierarchy, for a format that cannot say which relations to follow."""
        self.edges, self.declared = self.edges | {IS_A: self.ontology.hierarchy}, []

    def concepts(self, spell: Callable[[str], str]) -> Iterator[Concept]:
        """`spell` writes an id in the way that the format can hold."""
        ontology = self.ontology
        ids = list(map(spell, ontology.ids))
        links: list[list[tuple[str, str]]] = [[] for _ in ids]
        for relation in sorted(self.edges, key=lambda name: (name != IS_A, name)):
            for subject, target in self.edges[relation].T.tolist():
                links[subject].append((relation, ids[target]))

        def lines(names: Names) -> list[list[str]]:
            return Names(list(map(one_line, names.texts)), names.numbers).grouped(len(ids))

        labels, synonyms, words = lines(ontology.labels), lines(ontology.synonyms), lines(ontology.words)
        for number, former in enumerate(ontology.former_ids.grouped(len(ids))):
            label, *other_labels = labels[number] or [""]
            others = words[number] or [text for text in other_labels + synonyms[number] if text != label]
            yield Concept(
                ids[number],
                label,
                one_line(ontology.namespace_names[ontology.namespace_codes[number]]),
                one_line(ontology.shown_definitions[number]),
                list(filter(None, dict.fromkeys(others))),
                former,
                links[number],
            )


def spelt(name: str, unfit: re.Pattern[str] = _CONTROL) -> str:
    """An id as it is, unless the pattern finds something in it or a reader would change it."""
    changes = name != shorten(one_line(name)) or name.startswith(MINTED)
    return minted(name) if changes or unfit.search(name) else name


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()
