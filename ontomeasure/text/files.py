"""Files of texts, whose commas, quotes and hash signs may all be part of a sentence."""

from collections.abc import Sequence

from ontomeasure.readers.cells import is_workbook
from ontomeasure.readers.headings import is_heading
from ontomeasure.readers.lists import PairTable, read_pairs
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import read_table


def _is_hashtag(cell: str) -> bool:
    """Any cell may be a text. The table reader need only be told which of them are no comments."""
    return cell.startswith("#") and cell[1:2].isalnum() and not is_heading(cell)


def read_document(source: Source) -> str:
    _ = source.head  # refuses an empty file and a failed download
    return source.text()


def read_text_pairs(source: Source, columns: Sequence[str] | None = None) -> PairTable:
    return read_pairs(source, _is_hashtag, columns)


def read_texts(source: Source, column: str | None = None) -> list[str]:
    """A text to a line, or a column of a table: a workbook, a .csv or .tsv file, or any file with tabs."""
    named_as_table = not {".csv", ".tsv"}.isdisjoint(map(str.lower, source.path.suffixes))
    if column is None and not named_as_table and not is_workbook(source):
        lines = list(filter(None, map(str.strip, read_document(source).split("\n"))))
        if 2 * sum("\t" in line for line in lines) <= len(lines):
            return lines
    table = read_table(source, _is_hashtag, [] if column is None else [column], several=False)
    table.check_widths()
    places = [place for place in table.filled if not table.is_numeric(place)] or table.filled
    if column is None and len(places) > 1:
        raise table.error(f"any of columns {table.describe(places)} may hold the texts: choose with --column")
    return list(filter(None, table.cells(places[0] if column is None else table.find(column))))
