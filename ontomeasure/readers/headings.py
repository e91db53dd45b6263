"""Telling a table's titles and header from its data. In doubt a row is data, so that none gets lost."""

import re
from collections.abc import Callable, Sequence

from ontomeasure.readers.cells import ID, Cells, Known
from ontomeasure.readers.numbers import is_blank, is_number

TOP = 20
"""The header is among this many rows."""

_WORD = re.compile(r"[A-Z]{2,}s\b|[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
_SIDES = re.compile(r"\d+|(?<![a-z])(?:[abxy]|left|right|first|second|source|target)(?![a-z])")
_NOUNS = """accession annotation candidate case child class code column concept count curie description
    diagnosis diagnose disease disorder ensembl entity entitie entrez entry evidence feature first frequency
    from gene go gold hgnc hp hpo ic id identifier individual iri item label left list locus mesh name ncbi
    node object omim ontology orf pair parent patient phenotype proband protein query querie rating right
    sample score sctid second sentence similarity snomed source subject symbol synset target taxid taxon
    term text to uniprot uniprotkb uri value weight word"""
_HEADINGS = frozenset(_NOUNS.split())
_FILLERS = frozenset(["a", "b", "x", "y", "my", "of", "interest", "official", "input", "one", "two"])
_TITLES = _HEADINGS | {"report", "table", "export", "exported", "result", "supplementary"}


def words(heading: str) -> list[str]:
    """
    >>> words("Uniprot ID1"), words("geneSymbol"), words("#hpo_id")
    (['uniprot', 'id'], ['gene', 'symbol'], ['hpo', 'id'])
    """
    return [word.lower() for word in _WORD.findall(heading)]


def plain(heading: str) -> str:
    """The form in which a heading's case, spaces and punctuation do not matter."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def stem(heading: str) -> str:
    """What the headings of a set of like columns share.

    >>> stem("Gene A"), stem("gene_2"), stem("geneB")
    ('gene', 'gene', 'gene')
    """
    return plain(_SIDES.sub("", " ".join(words(heading))))


def is_absent(heading: str) -> bool:
    """Whether a column is headed as one of terms that do not apply."""
    return not {"excluded", "absent", "negated", "negation", "negative", "not"}.isdisjoint(words(heading))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_heading(cell: str) -> bool:
    """Whether the cell is made of the words that people head columns with."""
    found = [re.sub(r"(?<=\w\w)ids?$", "", word) if word not in _HEADINGS else word for word in words(cell)]
    found = [word for word in found if word not in _FILLERS]
    return bool(found) and not ID.fullmatch(cell) and all(_among(word, _HEADINGS) for word in found)


def _among(word: str, nouns: frozenset[str]) -> bool:
    return word in nouns or word.removesuffix("s") in nouns


def find_header(rows: Cells, comments: Cells, known: Known, names: Sequence[str]) -> tuple[list[str], int]:
    """The header, or [] if there is none, and the first row of data. The header has all of `names`."""
    top = [rows.row(number) for number in range(min(len(rows), 2 * TOP))]
    for start, row in enumerate([_remark(rows, comments, 0), *top[:TOP]] if names else []):
        if set(map(plain, names)) <= set(map(plain, filter(None, row))):
            return row, start

    wide = 2 * sum(_filled(row) > 1 for row in top) >= len(top)
    header: list[str] = []
    start = 0
    for number, row in enumerate(top[:TOP]):
        signs = _header_signs(row, top[number + 1 :], known)
        if signs < 0 or (signs < 4 and _filled(header) >= _filled(row) > 1):
            break
        if signs >= 2 and (any(row[1:]) or not wide):
            header, start = row, number + 1
        elif start == number < len(top) - 1 and not header and _filled(row) == 1:
            apart = rows.lines[number + 1] > rows.lines[number] + 1
            start += _is_title(max(row), top[number + 1 :], wide, bool(apart), known)
    remark = _remark(rows, comments, start)
    if start < len(top) and len(remark) == len(top[start]) > 1:
        signs = _header_signs(remark, top[start:], known)
        header = remark if signs >= (4 if header else 2) else header
    return header, start


def _remark(rows: Cells, comments: Cells, row: int) -> list[str]:
    """The comment just above a row, which may be a header."""
    lines = [0, *rows.lines[: row + 1].tolist(), 0]
    above = comments.take((comments.lines > lines[row]) & (comments.lines < lines[row + 1]))
    first, *rest = above.row(len(above) - 1) if len(above) else [""]
    return [first.lstrip("# "), *rest]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _header_signs(row: list[str], below: list[list[str]], known: Known) -> int:
    """Signs for a header less signs for data. Two make it plain."""
    total = 0
    if (filled := list(filter(None, row))) == list(map(str, range(len(filled)))) and below:
        return -2 if is_number(below[0][-1]) else 2  # pandas numbers the columns that have no name
    for place, cell in enumerate(row[:100]):
        column = [other[place] for other in below if place < len(other) and not is_blank(other[place])]
        if is_blank(cell):
            continue
        numbers, ids = mostly(is_number, column), mostly(_starts_with_id, column)
        if is_number(cell) or (ids and _starts_with_id(cell)):
            total -= 2
        elif numbers and not cell[0].isdigit() and not (ids and mostly(known, column[:5])):
            total += 2 if not known(cell) or is_heading(cell) or place else -2
        elif is_heading(cell) and not mostly(is_heading, column):
            total += 0 if known(cell) and not ids else 2
        elif known(cell):
            total -= 2
        elif ids:
            total += 1 + any(_among(word, _TITLES) for word in words(cell))
        elif (place, cell.lower()) in [(0, "a"), (1, "b")]:
            total += 1
    return total


def _starts_with_id(cell: str) -> object:
    return ID.fullmatch(re.split(r"[,;|]", cell, maxsplit=1)[0])


def _is_title(cell: str, below: list[list[str]], wide: bool, apart: bool, known: Known) -> bool:
    """A lone cell is a title if it is a heading above several columns, or a phrase with two more signs."""
    if known(cell):
        return False
    if " " not in cell:
        return wide and is_heading(cell) and not any(is_heading(row[0]) for row in below[1:])
    unlike = not any(" " in row[0] for row in below)
    return any(_among(word, _TITLES) for word in words(cell)) + apart + (unlike or wide) + wide >= 2
