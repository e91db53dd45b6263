"""A text table or a workbook, split into rows of cells. Which row is the header is decided in `table`."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from ontomeasure.ragged import Ints, offsets
from ontomeasure.readers.source import Source

Known: TypeAlias = Callable[[str], bool]

ID = re.compile(r"(?=\S*\d{3})\S+|\w+://\S+|[A-Za-z]\w*:\w+")
"""What an id looks like, as against a label, a symbol or a heading."""

_SAMPLE = 60
_HINT = re.compile(r'"?sep=([,;|\t])"? *(?=\n)')
_QUOTED = re.compile(r' *"((?>[^"]++|"")*+)" *')
_COMMENT = re.compile(r"```|#(?!\d{1,3}\b|N/A|NAME\?|REF!|VALUE!|NUM!|DIV/0)")  # "#2" and "#N/A" are cells
_SUSPECTS = frozenset(["", *"#` \t\xa0"])  # how a blank row or a comment can start


@dataclass(frozen=True, eq=False)
class Cells:
    """Row `i` is `flat[starts[i]:starts[i] + sizes[i]]`, found on `lines[i]` of the file."""

    flat: list[str]
    starts: Ints
    sizes: Ints
    lines: Ints
    separator: str = "\t"

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], separator: str = "\t") -> "Cells":
        sizes = np.fromiter(map(len, rows), np.int64, len(rows))
        flat = list(chain.from_iterable(rows))
        return cls(flat, offsets(sizes)[:-1], sizes, np.arange(len(rows)) + 1, separator)

    def __len__(self) -> int:
        return len(self.sizes)

    def written(self, number: int) -> list[str]:
        return self.flat[self.starts[number] : self.starts[number] + self.sizes[number]]

    def row(self, number: int) -> list[str]:
        """The cells without stray spaces."""
        return list(map(str.strip, self.written(number)))

    def take(self, rows: Ints | slice) -> "Cells":
        return Cells(self.flat, self.starts[rows], self.sizes[rows], self.lines[rows], self.separator)

    def column(self, number: int) -> list[str]:
        """The cells as written; "" where a row is too short."""
        if len(self) and number < self.sizes.min() and (np.diff(self.starts) == self.sizes[0]).all():
            return self.flat[self.starts[0] + number : self.starts[-1] + number + 1 : self.sizes[0]]
        places = np.where(number < self.sizes, self.starts + number, -1).tolist()
        return [self.flat[place] if place >= 0 else "" for place in places]

    def without_blanks(self, known: Known) -> tuple["Cells", "Cells"]:
        """The rows that hold something, and the comments."""
        kept, comments = np.ones(len(self), bool), []
        first = self.column(0)
        for number in compress(count(), map(_SUSPECTS.__contains__, map(itemgetter(slice(1)), first))):
            cell = first[number].strip()
            if _COMMENT.match(cell) and not known(cell):
                comments.append(number)
            kept[number] = bool(cell) or any(self.row(number))
        kept[comments] = False
        return self.take(kept), self.take(np.array(comments, int))


def cell_text(value: object) -> str:
    """A cell of a workbook or data frame as text. A float keeps 15 digits, so a longer id shows as rounded.

    >>> [cell_text(value) for value in (7157.0, 0.25, None, 900000000000207008.0)]
    ['7157', '0.25', '', '9.00000000000207E+17']
    """
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.14E}"
    return "" if value is None or (isinstance(value, float) and np.isnan(value)) else str(value)


def is_workbook(source: Source) -> bool:
    if source.is_folder:
        return False
    zipped = source.stored.startswith(b"PK\x03\x04")
    parts = zipped and re.search(rb"xl/(?:workbook|worksheets)|opendocument\.spreadsheet", source.stored)
    return bool(parts) or source.stored.startswith(b"\xd0\xcf\x11\xe0")


def read_cells(source: Source, known: Known, *, several: bool) -> Cells:
    """Split a table. `known` says whether a cell names an item; `several`, that one column will not do."""
    if source.is_folder:
        raise source.error("this is a folder, not a table")
    if is_workbook(source):
        return _sheet(source, known)
    _ = source.head  # refuses an empty file and a failed download
    text = source.text().rstrip("\n")
    if hint := _HINT.match(text):
        return split_text(source, text[hint.end() :], hint[1])
    return split_text(source, text, find_separator(text, known, several))


def _sheet(source: Source, known: Known) -> Cells:
    """The first sheet that names an item, else the largest."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.stored))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        largest = Cells.of([])
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            margin = sheet.start[1] if sheet.start else 0
            cells = Cells.of([list(map(cell_text, row[margin:])) for row in rows])
            top = [cell for number in range(min(len(cells), _SAMPLE)) for cell in cells.row(number)]
            if any(map(known, filter(None, top))):
                return cells
            largest = max(largest, cells, key=lambda cells: len(cells.flat))
    except (CalamineError, OSError, ValueError) as error:
        raise source.error(f"the workbook is cut off, damaged, locked or too large ({error})") from None
    return largest


def find_separator(text: str, known: Known, several: bool) -> str:
    """The separator under which most of the text names items. A tab also stands for a single column."""
    top = text[: 1 << 18].split("\n")
    lines = [line.strip(" ") for line in top if line.strip(' \t,;"') and not _COMMENT.match(line)][:_SAMPLE]
    if 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"
    if not several and any(known(line) for line in lines if "," in line):
        return "\t"  # the commas belong to labels
    # Semicolons come first since commas beside them are decimal marks, or part of a label.
    splits = {mark: [_fields(line, mark) for line in lines] for mark in "\t;,| "}
    named = {
        mark: [cell for row in rows for cell in row[:_SAMPLE] if cell and known(cell)]
        for mark, rows in splits.items()
    }
    split = {mark: sum(len(row) > 1 for row in rows) for mark, rows in splits.items()}
    even = {
        mark: max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        for mark, rows in splits.items()
    }
    marks = [mark for mark in "\t;,|" if split[mark] and (several or 2 * split[mark] >= len(lines))]
    ids = bool(named[" "]) and all(map(ID.fullmatch, named[" "]))
    if not marks and (ids or (several and even[" "] >= 0.8 * split[" "] > 0)):
        marks = [" "]
    elif ids and 2 * split[" "] >= len(lines):
        marks.append(" ")
    if not several:
        marks.insert(0, "\t")

    def merit(mark: str) -> tuple[int, bool, int, bool]:
        return (
            sum(len(cell.strip(",;|")) for cell in named[mark]),
            mark != " ",
            even[mark],
            len(splits[mark][0]) > 1,
        )

    return max(marks, key=merit, default="\t")


def _fields(line: str, mark: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line[:50_000]], delimiter=mark, skipinitialspace=True))]


def split_text(source: Source, text: str, mark: str) -> Cells:
    if mark == " ":
        text = re.sub(r"(?m)^ +| +$", "", re.sub(r"[ \t\xa0]+", " ", text))
    if '"' in text and re.fullmatch(rf'(?>(?:"[^"\n{mark}]*+"|[^"\n{mark}]*+)(?:[\n{mark}]|\Z))*+', text):
        text = text.replace('"', "")  # no quote is needed, and splitting is faster without them
    quotes = '"' in text
    if quotes and mark != "\t":
        return _split_quoted(source, text, mark)
    data = np.frombuffer(f"{text}\n".encode(), np.uint8)
    ends = data[(data == ord(mark)) | (data == ord("\n"))]
    sizes = np.diff(np.flatnonzero(ends == ord("\n")), prepend=-1)
    flat = text.replace("\n", mark).split(mark)
    if quotes:
        # Many programs write tab-separated text with no quoting, where a cell may open a quote and leave it.
        opened = [place for place, cell in enumerate(flat) if cell[:1] == '"']
        closed = [_QUOTED.fullmatch(flat[place]) for place in opened]
        if all(closed):
            for place, found in zip(opened, filter(None, closed), strict=True):
                flat[place] = found[1].replace('""', '"')
        elif len(set(sizes.tolist())) > 1 and _has_long_cells(text):
            return _split_quoted(source, text, mark)
    return Cells(flat, offsets(sizes)[:-1], sizes, np.arange(len(sizes)) + 1, mark)


def _has_long_cells(text: str) -> bool:
    """Whether quotes hold tabs or line ends: read that way, the rows are of one length."""
    try:
        rows = csv.reader(io.StringIO(text), delimiter="\t", strict=True)
        return len({len(row) for row in rows if len(row) > 1}) == 1
    except csv.Error:
        return False


def _split_quoted(source: Source, text: str, mark: str) -> Cells:
    if '" ' in text:
        text = re.sub(rf'"(?<!""(?<!""")) +(?=\n|\Z{"" if mark == " " else f"|[{mark}]"})', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
    flat: list[str] = []
    sizes, ends = [], [0]
    try:
        for row in reader:
            flat += row
            sizes.append(len(row))
            ends.append(reader.line_num)
    except csv.Error as error:
        raise source.error(f"a quoted cell is not closed where it ends ({error})", ends[-1] + 1) from None
    counts = np.array(sizes, np.int64)
    return Cells(flat, offsets(counts)[:-1], counts, np.array(ends[:-1], np.int64) + 1, mark)
