"""What a converted file says beyond its format's own terms, so that it reads back as the same ontology."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, repeat
from operator import itemgetter
from urllib.parse import quote, unquote

from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A

MINTED = "urn:ontomeasure:"
"""Starts an id that the format could not hold as it was, such as `dog.n.01` in OWL. It follows, encoded."""
HIERARCHY = "urn:x-ontomeasure:hierarchy"
"""A relation with no edges, whose names are the relations that the hierarchy follows, if not the default."""
WORDNET = "urn:x-ontomeasure:wordnet"
"""A relation with no edges. Where a file names it, the exact synonyms are a wordnet's words."""


def minted(name: str) -> str:
    return MINTED + quote(name, safe="")


def declared_hierarchy(draft: Draft) -> list[str]:
    names = {_original(name) for relation, name in draft.relation_names if relation == HIERARCHY}
    return sorted(names, key=lambda name: (name != IS_A, name))


def restored(draft: Draft) -> Draft:
    """The draft with the ids and the words that it had before it was converted."""
    if any(relation == WORDNET for relation, _ in draft.relation_names):
        draft = replace(draft, words=draft.words + draft.synonyms, synonyms=[])
    ids = chain(draft.concepts, draft.edges, map(itemgetter(1), draft.alt_ids))
    if not any(map(str.startswith, ids, repeat(MINTED))):
        return draft
    edges = {_original(name): _renamed(facts, _original) for name, facts in draft.edges.items()}
    return replace(
        draft,
        concepts=list(map(_original, draft.concepts)),
        edges=defaultdict(list, edges),
        labels=_renamed(draft.labels),
        synonyms=_renamed(draft.synonyms),
        words=_renamed(draft.words),
        definitions=_renamed(draft.definitions),
        namespaces=_renamed(draft.namespaces),
        alt_ids=_renamed(draft.alt_ids, _original),
        obsolete=set(map(_original, draft.obsolete)),
        replaced_by=_renamed(draft.replaced_by, _original),
    )


def _original(iri: str) -> str:
    return unquote(iri.removeprefix(MINTED)) if iri.startswith(MINTED) else iri


def _renamed(facts: Facts, rename_value: Callable[[str], str] = str) -> Facts:
    return [(_original(subject), rename_value(value)) for subject, value in facts]
