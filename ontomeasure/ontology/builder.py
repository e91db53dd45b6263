"""From a reader's draft to one DAG: aliases, retired terms, undeclared parents and cycles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import numpy as np

from ontomeasure.errors import ReadError
from ontomeasure.ontology.converted import declared_hierarchy, restored
from ontomeasure.ontology.dag import CycleError, Dag, cycle_labels
from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A, PART_OF
from ontomeasure.ontology.model import Ontology
from ontomeasure.ontology.names import Names
from ontomeasure.ontology.register import Register
from ontomeasure.ontology.relations import choose_relations, edges_by_name
from ontomeasure.ragged import Ints, Ragged, compact

ROOT_ID = "ontomeasure:root"
NO_EDGES = np.empty((2, 0), np.int32)


def build(draft: Draft, relations: Iterable[str] | None = None, root: bool = False) -> Ontology:
    """Make the ontology. Concepts are numbered in the order of their ids, whatever the file's order."""
    draft = restored(draft)
    asked = declared_hierarchy(draft) if relations is None else choose_relations(draft, relations)
    chosen = asked or [IS_A]
    stated = edges_by_name(draft)
    register = Register(draft)
    *followed, equal = register.admit([*(stated.get(name, []) for name in chosen), draft.equivalents])
    if not register.ids:
        raise ReadError.at(draft.source, f"this {draft.format} file has no concepts")
    edges = dict(zip(chosen, followed, strict=True))
    edges |= {name: register.edges(facts) for name, facts in stated.items() if name not in edges}
    top = register.add(ROOT_ID) if root else None
    namespace_names, namespaces = _namespaces(register.names(draft.namespaces), len(register.ids))
    if not asked and (parts := go_parts(edges, register.ids, namespace_names, namespaces)).size:
        chosen, followed = [IS_A, PART_OF], [*followed, parts]

    # So far a concept's number was its place in the file. `final` gives the one that it keeps.
    order = np.fromiter(sorted(range(len(register.ids)), key=register.ids.__getitem__), np.int64)
    primary = _primaries(np.hstack([*followed, equal, equal[::-1]]), order, register.declared)
    kept = order[primary[order] == order]
    final = np.empty(len(order), np.int32)
    final[kept] = np.arange(len(kept))
    final = final[primary]
    absorbed = order[primary[order] != order].tolist()

    hierarchy = final[np.hstack(followed)]
    edges = {name: final[pairs] for name, pairs in edges.items()}
    if top is not None:
        roots = np.setdiff1d(final, hierarchy[0, hierarchy[0] != hierarchy[1]])
        crown = np.stack([roots, np.full_like(roots, final[top])])
        hierarchy, edges[IS_A] = np.hstack([hierarchy, crown]), np.hstack([edges.get(IS_A, NO_EDGES), crown])

    def names(facts: Facts) -> Names:
        """A merged concept shows the label of its primary id, so those come first."""
        found = register.names(facts)
        if absorbed:
            found = found.take(np.argsort(primary[found.numbers] != found.numbers, kind="stable"))
        return found.renumbered(final)

    merged: defaultdict[str, list[str]] = defaultdict(list)
    for member in absorbed:
        merged[register.ids[primary[member]]].append(register.ids[member])
    notes = {
        "merged concepts": [" = ".join([first, *others]) for first, others in merged.items()],
        "undeclared concepts": sorted(register.undeclared),
        "links to obsolete terms, dropped": sorted(register.dead_ends),
    }
    former = [*register.former, *chain.from_iterable(merged.values())]
    used, namespace_codes = compact(namespaces[kept])
    return Ontology(
        source=draft.source,
        format=draft.format,
        release=draft.release,
        ids=tuple(map(register.ids.__getitem__, kept.tolist())),
        relations=tuple(chosen),
        hierarchy=distinct(hierarchy, len(kept)),
        edges={name: distinct(pairs, len(kept)) for name, pairs in edges.items() if pairs.size},
        namespace_names=tuple(namespace_names[code] for code in used),
        namespace_codes=namespace_codes,
        former_ids=Names(former, register.targets(former)).renumbered(final),
        labels=names(draft.labels),
        synonyms=names(draft.synonyms),
        words=names(draft.words),
        definitions=names(draft.definitions),
        obsolete=register.without_heir(),
        prefixes=draft.prefixes,
        notes={heading: found for heading, found in (draft.notes | notes).items() if found},
    )


def distinct(edges: Ints, count: int) -> Ints:
    """The (2, n) edges in order, without loops and repeats."""
    child, parent = edges[:, edges[0] != edges[1]]
    rows = Ragged.from_pairs(child, parent, count)
    return np.stack([rows.owners(), rows.indices])


def go_parts(edges: dict[str, Ints], ids: Sequence[str], names: Sequence[str], namespaces: Ints) -> Ints:
    """The part_of edges that join the hierarchy by default: those between GO terms of one namespace."""
    if not (parts := edges.get(PART_OF, NO_EDGES)).size:
        return parts
    is_go = np.fromiter(map(str.startswith, ids, repeat("GO:")), bool, len(ids))
    is_go &= np.array(list(map(bool, names)))[namespaces]
    return parts[:, is_go[parts].all(axis=0) & np.equal(*namespaces[parts])]


def _namespaces(stated: Names, concepts: int) -> tuple[list[str], Ints]:
    """The namespaces in order, "" first, and each concept's place among them."""
    names = sorted({"", *stated.texts})
    if not len(stated):
        return names, np.zeros(concepts, np.int32)
    codes = {name: code for code, name in enumerate(names)}
    return names, np.fromiter(map(codes.__getitem__, stated.first(concepts)), np.int32, concepts)


def _primaries(edges: Ints, order: Ints, declared: int) -> Ints:
    """Who stands for each concept: the first declared one in `order` on its cycle, so itself if on none."""
    try:
        Dag(edges, len(order))
    except CycleError:
        cycle = cycle_labels(edges, len(order))
        order = order[np.argsort(order >= declared, kind="stable")]
        first: Ints = order[np.unique(cycle[order], return_index=True)[1]]
        return first[cycle]
    return np.arange(len(order))
