"""Cut the bundled slice of GO and its human annotations from the full files.

    python ontologies/cut_example.py go.obo.gz goa_human.gaf.gz

It keeps the genes annotated to a few well-studied processes, all their annotations that rest on
more than an automatic pipeline, and those terms with all their ancestors. Kept lines are unchanged.
"""

import gzip
import sys
from pathlib import Path

import ontomeasure as om

TOPICS = [
    "DNA damage checkpoint",
    "double-strand break repair via homologous recombination",
    "intrinsic apoptotic signaling pathway in response to DNA damage",
    "execution phase of apoptosis",
    "canonical glycolysis",
    "tricarboxylic acid cycle",
    "insulin receptor signaling pathway",
    "phototransduction, visible light",
]
TAGS = (
    "[Term]",
    "id:",
    "name:",
    "namespace:",
    "alt_id:",
    "def:",
    "synonym:",
    "is_a:",
    "relationship: part_of",
)
CREDIT = "A slice of Gene Ontology Consortium data, CC BY 4.0, https://geneontology.org"


def write(name, lines):
    (Path(__file__).parent / name).write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))


def main(obo, gaf):
    go = om.load(obo, relations=["is_a", "part_of"])
    with gzip.open(gaf, "rt", encoding="utf-8") as file:
        lines = file.read().rstrip("\n").split("\n")
    rows = [row for row in (line.split("\t") for line in lines if line[0] != "!") if row[6] != "IEA"]
    topics = {term for topic in TOPICS for term in go.descendants(topic)}
    genes = {row[1] for row in rows if row[4] in topics and "NOT" not in row[3]}
    kept = {(row[1], row[3], row[4], row[6]): row for row in rows if row[1] in genes}.values()
    header = [line for line in lines if line.startswith(("!gaf-version", "!Generated", "!GO-version"))]
    write("genes.gaf.gz", [*header, f"!{CREDIT}", *map("\t".join, kept)])

    terms = {ancestor for term in {row[4] for row in kept} for ancestor in go.ancestors(term)}
    with gzip.open(obo, "rt", encoding="utf-8") as file:
        stanzas = [stanza.split("\n") for stanza in file.read().split("\n\n")]
    lines = ["format-version: 1.2", f"data-version: {go.release}", f"remark: {CREDIT}", "ontology: go"]
    for stanza in stanzas:
        if stanza[0] == "[Term]" and stanza[1].removeprefix("id: ") in terms:
            lines += ["", *(line for line in stanza if line.startswith(TAGS))]
    write("go.obo.gz", [*lines, "", "[Typedef]", "id: part_of", "name: part of", "xref: BFO:0000050"])


if __name__ == "__main__":
    main(*sys.argv[1:])
