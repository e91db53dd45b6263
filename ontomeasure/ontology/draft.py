"""What a reader hands to the builder."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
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
    language_ranks: dict[tuple[str, str], int] = field(default_factory=dict)
    """How well the labels and definitions that state a language suit, so that files can be merged."""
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
    shorthands: dict[str, str] = field(default_factory=dict)
    """A relation's id to its OBO name, such as `capable_of`. Edges under either are kept under the name."""
    subrelations: Facts = field(default_factory=list)
    """(relation, a broader relation that includes it)."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """Things to report in `info`, under their heading."""
    iris: list[str] = field(default_factory=list)
    """What this ontology is called in the imports of others."""
    imports: list[str] = field(default_factory=list)
    """IRIs or paths, as the file writes them."""
    dependencies: list[Path] = field(default_factory=list)
    """Every import and catalog that was read, or looked for and absent."""


def merge(drafts: Sequence[Draft], untagged_rank: int) -> Draft:
    """All statements in one draft, with the first one's source, format and release.

    The label shown is the one in the best language, and among those the earliest draft's.
    """
    if len(drafts) == 1:
        return drafts[0]
    whole = Draft(drafts[0].source, drafts[0].format, drafts[0].release)
    for draft in drafts:
        for name in (part.name for part in fields(Draft)):
            kept, more = getattr(whole, name), getattr(draft, name)
            if name in ("edges", "implied", "notes"):
                for key, items in more.items():
                    kept.setdefault(key, []).extend(items)
            elif isinstance(kept, list):
                kept.extend(more)
            elif not isinstance(kept, str):
                setattr(whole, name, more | kept)
    if whole.language_ranks:
        for facts in (whole.labels, whole.definitions):
            facts.sort(key=lambda fact: whole.language_ranks.get(fact, untagged_rank))
    return whole
