"""Writing an ontology as OWL in RDF/XML, or as SKOS in Turtle."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO, Any, TypeAlias

from ontomeasure.ontology.converted import HIERARCHY, MINTED, WORDNET, minted
from ontomeasure.ontology.identifiers import IS_A, OBO, PART_OF, shorten
from ontomeasure.output.export import Concept, Export, spelt
from ontomeasure.readers.owl.vocabulary import BLANK, OBO_IN_OWL, OWL, RDF, RDFS, SKOS


class _Text(str):
    """A literal. Any other string is an IRI or a blank node."""


_Triples: TypeAlias = Iterator[tuple[str, str, str]]

_TYPE = RDF + "type"
_DOCUMENT = "urn:x-ontomeasure:document"
_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "skos": SKOS, "obo": OBO, "oboInOwl": OBO_IN_OWL}


def write_owl(export: Export, file: IO[bytes]) -> None:
    _write(_owl_triples(export), file, "RDF_XML")


def write_skos(export: Export, file: IO[bytes]) -> None:
    if PART_OF in export.edges or not export.ontology.has_edges(IS_A, export.ontology.hierarchy).all():
        export.lost.append("which links are is_a and which part_of, as `wang` needs")
    export.flatten()
    _write(_skos_triples(export), file, "TURTLE")


def _owl_triples(export: Export) -> _Triples:
    yield from _header(export, OWL + "Ontology")
    properties = {name: _iri("BFO:0000050" if name == PART_OF else name) for name in sorted(export.edges)}
    yield from ((iri, _TYPE, OWL + "ObjectProperty") for name, iri in properties.items() if name != IS_A)
    for number, concept in enumerate(export.concepts(_iri)):
        yield concept.id, _TYPE, OWL + "Class"
        yield from _texts(concept, RDFS + "label", OBO + "IAO_0000115", OBO_IN_OWL + "hasExactSynonym")
        restrictions = [
            (f"{BLANK}r{number}x{place}", properties[relation], target)
            for place, (relation, target) in enumerate(concept.links)
            if relation != IS_A
        ]
        parents = [target for relation, target in concept.links if relation == IS_A]
        for parent in parents + [node for node, _, _ in restrictions]:
            yield concept.id, RDFS + "subClassOf", parent
        for node, relation, target in restrictions:
            yield node, _TYPE, OWL + "Restriction"
            yield node, OWL + "onProperty", relation
            yield node, OWL + "someValuesFrom", target


def _skos_triples(export: Export) -> _Triples:
    yield from _header(export, SKOS + "ConceptScheme")
    for concept in export.concepts(_iri):
        yield concept.id, _TYPE, SKOS + "Concept"
        yield from _texts(concept, SKOS + "prefLabel", SKOS + "definition", SKOS + "altLabel")
        parents = [target for relation, target in concept.links if relation == IS_A]
        yield concept.id, SKOS + ("inScheme" if parents else "topConceptOf"), _DOCUMENT
        yield from ((concept.id, SKOS + "broader", parent) for parent in parents)


def _header(export: Export, kind: str) -> _Triples:
    yield _DOCUMENT, _TYPE, kind
    if export.release:
        yield _DOCUMENT, OWL + "versionInfo", _Text(export.release)
    words = ["exact synonyms are words"] if export.ontology.is_wordnet else []
    for marker, names in [(HIERARCHY, list(map(spelt, export.declared))), (WORDNET, words)]:
        if names:
            yield marker, _TYPE, OWL + "AnnotationProperty"
            yield from ((marker, RDFS + "label", _Text(name)) for name in names)


def _texts(concept: Concept, label: str, definition: str, synonym: str) -> _Triples:
    for predicate, texts in [
        (label, [concept.label]),
        (definition, [concept.definition]),
        (synonym, concept.synonyms),
        (OBO_IN_OWL + "hasOBONamespace", [concept.namespace]),
        (OBO_IN_OWL + "hasAlternativeId", map(spelt, concept.former_ids)),
    ]:
        yield from ((concept.id, predicate, _Text(text)) for text in texts if text)


def _iri(name: str) -> str:
    """An IRI that reads back as the id: itself, its OBO PURL, or else one made for it."""
    from pyoxigraph import NamedNode

    iri = name if "://" in name or name.startswith("urn:") else OBO + name.replace(":", "_", 1)
    if shorten(iri) == name and not name.startswith(MINTED):
        with suppress(ValueError):
            return NamedNode(iri).value
    return minted(name)


def _write(triples: _Triples, file: IO[bytes], syntax: str) -> None:
    from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

    @cache
    def node(name: str) -> Any:
        return BlankNode(name.removeprefix(BLANK)) if name.startswith(BLANK) else NamedNode(name)

    made = (
        Triple(node(subject), node(predicate), Literal(value) if isinstance(value, _Text) else node(value))
        for subject, predicate, value in triples
    )
    serialize(made, file, getattr(RdfFormat, syntax), prefixes=_PREFIXES)
