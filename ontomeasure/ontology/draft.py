"""What a reader hands to the builder."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

Facts: TypeAlias = list[tuple[str, str]]


@dataclass
class Draft:
    """The statements of a file, in any order and with repeats. Each fact is (concept id, value).

    A reader adds what the file says. Aliases, retired terms, undeclared parents, cycles and the choice of
    relations are the builder's work.
    """

    source: str
    format: str
    release: str = ""
    concepts: list[str] = field(default_factory=list)
    edges: defaultdict[str, Facts] = field(default_factory=lambda: defaultdict(list))
    """For each relation, (child, parent) or (subject, object). The hierarchy's own is `IS_A`."""
    implied: defaultdict[str, Facts] = field(default_factory=lambda: defaultdict(list))
    """Edges that follow from a logical definition, such as the one to its genus.

    They count only where `edges` do not lead there already. In a reasoned release they would be shortcuts.
    """
    equivalents: Facts = field(default_factory=list)
    labels: Facts = field(default_factory=list)
    """A concept's first label is the one shown; all of them resolve."""
    synonyms: Facts = field(default_factory=list)
    """Exact synonyms only."""
    words: Facts = field(default_factory=list)
    """(sense, word). Only a wordnet has them: a word stands for all of its senses."""
    definitions: Facts = field(default_factory=list)
    namespaces: Facts = field(default_factory=list)
    alt_ids: Facts = field(default_factory=list)
    obsolete: set[str] = field(default_factory=set)
    replaced_by: Facts = field(default_factory=list)
    prefixes: dict[str, str] = field(default_factory=dict)
    """Prefix to IRI, so that prefixed names resolve."""
    relation_names: Facts = field(default_factory=list)
    """(relation as in `edges`, another id or name of it)."""
    subrelations: Facts = field(default_factory=list)
    """(relation, a broader relation that includes it)."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """Things to report in `info`, under their heading."""
