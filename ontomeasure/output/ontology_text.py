"""Writing an ontology as OBO, GraphML or an edge list."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from ontomeasure.ontology.converted import HIERARCHY, WORDNET
from ontomeasure.ontology.identifiers import IS_A
from ontomeasure.output.export import Export, spelt

_OBO_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in '\\"!{}'})
_NO_OBO_ID = re.compile(r'[\s!{}\\"]')
_NO_CELL = re.compile(r"""^[=+\-@#'"]""")  # a formula, a comment or a quotation
_FORMULA = ("=", "+", "-", "@")


def write_obo(export: Export, file: IO[bytes]) -> None:
    file.writelines(f"{line}\n".encode() for line in _obo_lines(export))


def _obo_lines(export: Export) -> Iterator[str]:
    spell = partial(spelt, unfit=_NO_OBO_ID)
    relations = {name: spell(name) for name in sorted(export.edges) if name != IS_A}
    yield "format-version: 1.4"
    if export.release:
        yield f"data-version: {export.release.translate(_OBO_ESCAPES)}"
    for concept in export.concepts(spell):
        yield f"\n[Term]\nid: {concept.id}"
        if concept.label:
            yield f"name: {concept.label.translate(_OBO_ESCAPES)}"
        if concept.namespace:
            yield "namespace: " + concept.namespace.translate(_OBO_ESCAPES).replace(" ", "\\ ")
        yield from (f"alt_id: {spell(old)}" for old in concept.former_ids)
        if concept.definition:
            yield f'def: "{concept.definition.translate(_OBO_ESCAPES)}" []'
        yield from (f'synonym: "{text.translate(_OBO_ESCAPES)}" EXACT []' for text in concept.synonyms)
        for relation, target in concept.links:
            yield f"is_a: {target}" if relation == IS_A else f"relationship: {relations[relation]} {target}"
    yield from (f"\n[Typedef]\nid: {relation}" for relation in relations.values())
    if export.declared:
        yield f"\n[Typedef]\nid: {HIERARCHY}"
        yield from (f"xref: {spell(relation)}" for relation in export.declared)
    if export.ontology.is_wordnet:
        yield f"\n[Typedef]\nid: {WORDNET}\nname: exact synonyms are words"


def write_graphml(export: Export, file: IO[bytes]) -> None:
    import networkx as nx

    graph = nx.MultiDiGraph(release=export.release, hierarchy="\n".join(map(spelt, export.declared)))
    edges = []
    for concept in export.concepts(spelt):
        attributes = {
            "label": concept.label,
            "namespace": concept.namespace,
            "definition": concept.definition,
            "words" if export.ontology.is_wordnet else "synonyms": "\n".join(concept.synonyms),
            "alt_id": "\n".join(map(spelt, concept.former_ids)),
        }
        graph.add_node(concept.id, **{name: text for name, text in attributes.items() if text})
        edges += [(concept.id, target, spelt(relation)) for relation, target in concept.links]
    for number, (subject, target, relation) in enumerate(edges):
        graph.add_edge(subject, target, f"e{number}", relation=relation)
    nx.write_graphml_xml(graph, file)


def write_edge_list(export: Export, file: IO[bytes], separator: str) -> None:
    """A row for each edge, with its child's label, and a row with no parent for each root."""
    ontology = export.ontology
    if not ontology.has_edges(IS_A, ontology.hierarchy).all():
        export.lost.append("which links of the hierarchy are not is_a")
    if ontology.branches.any():
        export.lost.append("the namespaces, within which totals are taken")
    if ontology.is_wordnet:
        export.lost.append("the words")
    export.flatten()
    spell = partial(spelt, unfit=_NO_CELL)
    text = io.StringIO()
    rows = csv.writer(text, delimiter=separator, lineterminator="\n")
    rows.writerow(["child", "parent", "relation", "label"])
    for concept in export.concepts(spell):
        label = f"'{concept.label}" if concept.label.startswith(_FORMULA) else concept.label
        if all(relation != IS_A for relation, _ in concept.links):
            rows.writerow([concept.id, "", "", label])
        rows.writerows([concept.id, target, spell(relation), label] for relation, target in concept.links)
    file.write(text.getvalue().encode())
