"""Published tables that name their columns: HPOA, HPO's gene files and gene2go."""

import re
from collections.abc import Callable

from ontomeasure.annotations.filters import several_species
from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.annotations.vocabulary import taxon_id
from ontomeasure.readers.columns import read_columns, read_rows_where
from ontomeasure.readers.formats import ANNOTATIONS
from ontomeasure.readers.headings import plain
from ontomeasure.readers.source import Source

ROLES = {
    "entities": ["databaseid", "ncbigeneid", "entrezgeneid", "geneid"],
    "terms": ["hpoid", "hpotermid", "goid"],
    "symbols": ["genesymbol", "entrezgenesymbol", "symbol", "dbobjectsymbol"],
    "names": ["diseasename", "dbobjectname", "name"],
    "qualifiers": ["qualifier", "qualifiers"],
    "evidence": ["evidence", "evidencecode", "gotermevidencecode"],
    "frequencies": ["frequency", "frequencyhpo"],
    "aspects": ["aspect"],
    "taxa": ["taxid", "taxon", "taxonid"],
}
"""The fields of `Rows`, with the headings that fill them."""

_VERSION = re.compile(r"^#(?:version|date): *([^\t\n]+)", re.MULTILINE)


def roles(header: list[str]) -> dict[str, int]:
    """The place of each column that has a known heading."""
    places = {plain(heading): place for place, heading in enumerate(header)}
    return {role: places[name] for role, names in ROLES.items() for name in names[::-1] if name in places}


def _header(source: Source) -> list[str]:
    """The line that names the columns: the first that is no comment, or the comment above it."""
    lines = re.findall(r"[^\n]+", source.head[: 1 << 14])
    first = next((number for number, line in enumerate(lines) if not line.startswith("#")), 0)
    for line in lines[max(first - 1, 0) : first + 1]:
        line = re.sub(r"^#(?:Format: *)?| \(tab is used.*", "", line)  # older files describe their columns
        header = re.split(r"\t|<tab>", line) if re.search(r"\t|<tab>", line) else line.split()
        if '"' not in line and {"entities", "terms"} <= roles(header).keys():
            return header if "\t" in source.head else []
    return []


def _has(*headings: str) -> Callable[[Source], bool]:
    """Recognises a header by patterns for its headings. With chosen `columns` a file is a plain table."""

    def recognises(source: Source) -> bool:
        found = " ".join(map(plain, _header(source)))
        return source.options.columns is None and all(re.search(rf"\b{name}\b", found) for name in headings)

    return recognises


def _read(source: Source, format: str, database: str = "", taxa: set[str] | None = None) -> Rows:
    header = _header(source)
    places = roles(header)
    wanted, fields = list(places.values()), max(places.values()) + 1
    if "frequencies" in places and "aspects" not in places:
        fields = max(places["entities"], places["terms"]) + 1  # an empty last column may have been trimmed
    comment = rf"(?:#|{re.escape(header[0].strip() or '#')} *\t)"
    if taxa:
        found, others = read_rows_where(source, wanted, places["taxa"], taxa, fields=fields, comment=comment)
    else:
        found, others = read_columns(source, wanted, fields=fields, comment=comment), 0
    columns = dict(zip(places, found, strict=True))
    version = _VERSION.search(source.head)
    rows = Rows(
        source.name, format, columns.pop("entities"), columns.pop("terms"), version[1] if version else ""
    )
    vars(rows).update(columns)
    if database:
        rows.databases = Column.constant(database, len(rows.entities))
    if taxa:
        rows.left_out["other taxon"] = others
    return rows


@ANNOTATIONS.reader("HPOA", _has("databaseid", "qualifier", "hpoid", "aspect"))
def read_hpoa(source: Source) -> Rows:
    return _read(source, "HPOA")


@ANNOTATIONS.reader(
    "HPO genes", _has("(ncbi|entrez)geneid", r"\w*genesymbol", "hpo(term)?id", "hpo(term)?(name|label)")
)
def read_hpo_genes(source: Source) -> Rows:
    return _read(source, "HPO genes", "NCBIGene")


@ANNOTATIONS.reader("gene2go", _has("^taxid", "geneid", "goid", "evidence", "qualifier"))
def read_gene2go(source: Source) -> Rows:
    """NCBI's file covers all species, so only the rows of the chosen ones are held in memory."""
    taxa = set(map(taxon_id, source.options.taxa or []))
    if not taxa and len(seen := dict.fromkeys(re.findall(r"(?m)^(\d+)\t", source.head))) > 1:
        raise several_species(source.name, seen)
    rows = _read(source, "gene2go", "NCBIGene", taxa)
    if taxa and not len(rows.entities):
        raise source.error(
            f"no row has the taxon {' or '.join(sorted(taxa))}; give NCBI's number, such as 9606"
        )
    rows.all_species = True
    return rows
