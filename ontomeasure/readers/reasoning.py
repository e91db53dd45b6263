"""The inferred hierarchy, from the HermiT reasoner that owlready2 ships and runs in Java."""

import io
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from urllib.parse import quote

from ontomeasure.errors import OntomeasureError, OptionError, ReadError, require
from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A, shorten
from ontomeasure.ontology.relations import without_shortcuts
from ontomeasure.readers.live import as_document, owlready_document
from ontomeasure.readers.ontologies.owl_functional import parse_functional
from ontomeasure.readers.ontologies.owl_xml import parse_owl_xml
from ontomeasure.readers.ontologies.rdf import RECOGNISERS
from ontomeasure.readers.owl.axioms import Text
from ontomeasure.readers.owl.mapping import Triple, as_triples
from ontomeasure.readers.owl.quads import Document
from ontomeasure.readers.owl.rules import ANNOTATION_PROPERTIES
from ontomeasure.readers.owl.vocabulary import BLANK, OWL, RDF, RDFS
from ontomeasure.readers.source import Source

_TREE_PARSERS = {"OWL (functional)": parse_functional, "OWL (OWL/XML)": parse_owl_xml}
_AXIOM_NOTES = {OWL + name for name in ("Axiom", "annotatedSource", "annotatedProperty", "annotatedTarget")}


def add_inferences(whole: Draft, parts: Sequence[tuple[object, Draft]]) -> list[str]:
    """Replace the is-a edges by the direct ones that follow from all axioms of the parts.

    Returns the unsatisfiable classes. Logically they lie below everything, so nothing is inferred for them.
    """
    iris: dict[str, str] = {}
    lines = [
        line
        for number, part in enumerate(parts)
        for line in _lines(_triples(*part), f"_:part{number}n", iris)
    ]
    concepts = {*whole.concepts, *chain(*whole.edges[IS_A], *whole.implied[IS_A], *whole.equivalents)}
    ids = {written: shorten(iri) for iri, written in iris.items()}
    below, equal = (
        [(ids.get(a, a), ids.get(b, b)) for a, b in pairs]
        for pairs in _classify(whole.source, "".join(lines))
    )
    empty = {name for name, other in [*below, *equal] if other == OWL + "Nothing"} & concepts
    usable = concepts - empty - whole.obsolete
    whole.equivalents += [pair for pair in equal if usable.issuperset(pair)]
    edges = [*whole.edges[IS_A], *(pair for pair in below if usable.issuperset(pair))]
    # The builder drops or redirects the links of retired classes, so those make no other link redundant.
    retired = [edge for edge in edges if not whole.obsolete.isdisjoint(edge)]
    whole.edges[IS_A] = retired + without_shortcuts(sorted({*edges} - {*retired}), whole.equivalents)
    whole.format += ", reasoned"
    return sorted(empty)


def _triples(part: object, draft: Draft) -> Iterable[Triple]:
    syntax = draft.format.partition("(")[2].removesuffix(")")
    if draft.format.startswith("OWL ("):
        if not isinstance(part, Source):
            return _from_document(as_document(part))
        if draft.format in _TREE_PARSERS:
            return as_triples(_TREE_PARSERS[draft.format](part))
        if syntax in RECOGNISERS:
            return _from_document(Document(part, syntax))
    raise OptionError(
        f"{draft.source} is {draft.format}; reasoning needs OWL as RDF, OWL/XML or functional syntax"
    )


def _from_document(document: Document) -> Iterator[Triple]:
    from pyoxigraph import BlankNode, Literal, NamedNode

    for quad in document.quads():
        subject, value = (
            BLANK + node.value if isinstance(node, BlankNode) else getattr(node, "value", "")
            for node in (quad.subject, quad.object)
        )
        if isinstance(quad.object, Literal):
            yield (
                subject,
                quad.predicate.value,
                Text(value, quad.object.language or "", quad.object.datatype.value),
            )
        elif isinstance(quad.object, BlankNode | NamedNode):
            yield subject, quad.predicate.value, value


def _lines(triples: Iterable[Triple], blank: str, iris: dict[str, str]) -> Iterator[str]:
    """N-Triples with nothing that would make owlready2 or the reasoner fetch or import something.

    `iris` gains the way each IRI was written.
    """
    blanks: dict[str, int] = {}

    def term(node: str | Text) -> str:
        if isinstance(node, Text):
            text = json.dumps(node.value, ensure_ascii=False)
            if node.language:
                return f"{text}@{quote(node.language).replace('_', '-')}"
            return f"{text}^^{term(node.datatype)}" if node.datatype else text
        if node.startswith(BLANK):
            return f"{blank}{blanks.setdefault(node, len(blanks))}"
        if node not in iris:
            iris[node] = quote(node, safe=":/#?&=+,;@$!*'")
        return f"<{iris[node]}>"

    for subject, predicate, value in triples:
        is_note = predicate in ANNOTATION_PROPERTIES or predicate in _AXIOM_NOTES or value in _AXIOM_NOTES
        if not is_note and not predicate.endswith(("#imports", "#python_module")):
            yield f"{term(subject)} {term(predicate)} {term(value)} .\n"
            if predicate == RDFS + "subClassOf" or (predicate, value) == (RDF + "type", RDFS + "Class"):
                for node in (subject, value):  # plain RDFS does not say that they are classes of OWL
                    if isinstance(node, str) and not node.startswith((BLANK, RDFS, OWL)):
                        yield f"{term(node)} <{RDF}type> <{OWL}Class> .\n"


def _classify(name: str, triples: str) -> list[Facts]:
    """The subclass pairs and the equivalent pairs that the reasoner adds."""
    owlready2 = require("owlready2", "reason")
    if shutil.which(owlready2.JAVA_EXE) is None:
        raise OntomeasureError("reasoning needs Java: install a Java runtime, so that the java command runs")
    world = owlready2.World()
    try:
        # Unlike `load`, this only fills the store. It acts on nothing that the triples say.
        world.get_ontology("urn:stated#").graph.parse(io.BytesIO(triples.encode()), format="ntriples")
        inferred = world.get_ontology("urn:inferred#")
        with inferred:
            owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        table = owlready_document(inferred).select([RDFS + "subClassOf", OWL + "equivalentClass"])
    except owlready2.OwlReadyInconsistentOntologyError:
        raise ReadError.at(name, "the ontology is inconsistent, so no hierarchy can be inferred") from None
    except (owlready2.OwlReadyJavaError, owlready2.OwlReadyOntologyParsingError) as error:
        cause = next((line for line in str(error).splitlines()[1:] if line.strip()), str(error))
        raise ReadError.at(name, f"the reasoner failed ({cause.strip()[:300]})") from None
    finally:
        world.close()
    return [[(left, right) for left, right, _ in values] for values in table.values()]
