"""From a reader's draft to one DAG: aliases, retired terms, undeclared parents and cycles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from operator import itemgetter

import numpy as np

from ontomeasure.errors import ReadError
from ontomeasure.ontology.dag import CycleError, Dag, cycle_labels
from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A, PART_OF
from ontomeasure.ontology.model import Ontology
from ontomeasure.ontology.names import Names
from ontomeasure.ontology.relations import choose_relations, edges_by_name
from ontomeasure.ragged import Ints, Mask, Ragged

ROOT_ID = "ontomeasure:root"


def build(draft: Draft, relations: Iterable[str] | None = None, root: bool = False) -> Ontology:
    """Make the ontology. Concepts are numbered in the order of their ids, whatever the file's order."""
    chosen = [IS_A] if relations is None else choose_relations(draft, relations)
    stated = edges_by_name(draft)
    declared = set(draft.concepts) - draft.obsolete
    former = _former_ids(draft, declared)
    links = chain(*(stated.get(name, []) for name in chosen), draft.equivalents)
    linked = set(chain.from_iterable(link for link in links if link[0] not in draft.obsolete))
    undeclared = linked - declared - former.keys() - draft.obsolete
    if not declared and not undeclared:
        raise ReadError.at(draft.source, f"this {draft.format} file has no concepts")
    ids = sorted(declared | undeclared | ({ROOT_ID} if root else set()))

    number = dict(zip(ids, range(len(ids)), strict=True))
    number |= {old: number[new] for old, new in former.items() if new in number}
    live = _without(number, draft.obsolete)  # a retired term hands its id to its heir, but nothing else
    edges = {name: _numbered(facts, live, number) for name, facts in stated.items()}
    namespaces = Names.from_pairs(draft.namespaces, live).first(len(ids))
    hierarchy = np.hstack([edges.get(name, _NO_EDGES) for name in chosen])
    if relations is None and PART_OF in edges:
        parts = edges[PART_OF][:, _within_go_branch(edges[PART_OF], ids, namespaces)]
        if parts.size:
            chosen, hierarchy = [IS_A, PART_OF], np.hstack([hierarchy, parts])

    equal = _numbered(draft.equivalents, live, number)
    primary = _primaries(np.hstack([hierarchy, equal, equal[::-1]]), ids, undeclared)
    kept = np.flatnonzero(primary == np.arange(len(ids)))
    final = np.searchsorted(kept, primary)
    merged: defaultdict[str, list[str]] = defaultdict(list)
    if len(kept) < len(ids):
        for member in np.flatnonzero(primary != np.arange(len(ids))).tolist():
            merged[ids[primary[member]]].append(ids[member])
        number = dict(zip(number, final[list(number.values())].tolist(), strict=True))
        live = _without(number, draft.obsolete)
        ids, namespaces = [ids[i] for i in kept], [namespaces[i] for i in kept]
    hierarchy = _distinct(final[hierarchy], len(ids))
    edges = {name: _distinct(final[pairs], len(ids)) for name, pairs in edges.items() if pairs.size}
    if root:
        tops = np.setdiff1d(np.arange(len(ids)), np.append(hierarchy[0], number[ROOT_ID]))
        crown = np.stack([tops, np.full(len(tops), number[ROOT_ID])])
        hierarchy, edges[IS_A] = np.hstack([hierarchy, crown]), np.hstack([edges.get(IS_A, _NO_EDGES), crown])

    def names(facts: Facts) -> Names:
        """A merged concept shows the label of its primary id, so those come first."""
        return Names.from_pairs(
            sorted(facts, key=lambda fact: fact[0] not in merged) if merged else facts, live
        )

    notes = {
        "merged concepts": [" = ".join([first, *others]) for first, others in merged.items()],
        "undeclared concepts": sorted(undeclared),
        "links to obsolete terms, dropped": sorted(linked & draft.obsolete - number.keys()),
    }
    namespace_names = sorted(set(namespaces))
    codes = {name: code for code, name in enumerate(namespace_names)}
    return Ontology(
        source=draft.source,
        format=draft.format,
        release=draft.release,
        ids=tuple(ids),
        relations=tuple(chosen),
        hierarchy=hierarchy,
        edges=edges,
        namespace_names=tuple(namespace_names),
        namespace_codes=np.fromiter(map(codes.__getitem__, namespaces), np.int32, len(ids)),
        former_ids=Names.from_pairs([(old, old) for old in chain(former, *merged.values())], number),
        labels=names(draft.labels),
        synonyms=names(draft.synonyms),
        words=names(draft.words),
        definitions=names(draft.definitions),
        obsolete=_obsolete(draft, number),
        prefixes=draft.prefixes,
        notes={heading: found for heading, found in (draft.notes | notes).items() if found},
    )


_NO_EDGES = np.empty((2, 0), np.int32)


def _former_ids(draft: Draft, live: set[str]) -> dict[str, str]:
    """Where each id that is not live leads: by alt_id, else by a single replaced_by, through any chain."""
    step: dict[str, str] = {}
    for facts in (draft.replaced_by, [(old, new) for new, old in draft.alt_ids]):
        single = {old: new for old, new in facts if old not in live and old != new}
        for old, new in facts:
            if old != new and single.get(old, new) != new:
                del single[old]
        step |= single
    ends = {old: new for old, new in step.items() if new not in step}
    for start in step.keys() - ends.keys():
        trail: dict[str, None] = {}
        while start in step and start not in trail and start not in ends:
            trail[start], start = None, step[start]
        ends |= dict.fromkeys(trail, ends.get(start, start))
    return dict(sorted(ends.items()))


def _without(number: dict[str, int], retired: set[str]) -> dict[str, int]:
    return number | dict.fromkeys(retired, -1) if retired else number


def _numbered(facts: Facts, subjects: Mapping[str, int], targets: Mapping[str, int]) -> Ints:
    """The edges whose ends both have a number, as (2, n)."""
    ends = [
        np.fromiter(map(number.get, map(itemgetter(end), facts), repeat(-1)), np.int32, len(facts))
        for end, number in enumerate([subjects, targets])
    ]
    return np.compress(np.minimum(*ends) >= 0, ends, axis=1)


def _distinct(edges: Ints, count: int) -> Ints:
    child, parent = edges[:, edges[0] != edges[1]]
    rows = Ragged.from_pairs(child, parent, count)
    return np.stack([rows.owners(), rows.indices])


def _within_go_branch(edges: Ints, ids: list[str], namespaces: list[str]) -> Mask:
    def branch(term: int) -> str:
        return namespaces[term] if ids[term].startswith("GO:") else ""

    return np.array([branch(part) == branch(whole) != "" for part, whole in edges.T.tolist()], bool)


def _primaries(edges: Ints, ids: list[str], undeclared: set[str]) -> Ints:
    """Who stands for each concept: the first declared id on its cycle, so itself if it is on none."""
    try:
        Dag(edges, len(ids))
    except CycleError:
        cycle = cycle_labels(edges, len(ids))
        order = np.argsort([name in undeclared for name in ids], kind="stable")
        first: Ints = order[np.unique(cycle[order], return_index=True)[1]]
        return first[cycle]
    return np.arange(len(ids))


def _obsolete(draft: Draft, number: Mapping[str, int]) -> dict[str, list[str]]:
    """The retired ids that do not resolve, with the replacements that the file offers."""
    retired: dict[str, list[str]] = {old: [] for old in sorted(draft.obsolete - number.keys())}
    for old, new in dict.fromkeys(draft.replaced_by):
        if old in retired:
            retired[old].append(new)
    return retired
