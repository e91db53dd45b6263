"""A file of pairs of any length, read a piece at a time. The first piece settles the layout."""

import lzma
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from typing import IO, Any

from ontomeasure.errors import ReadError
from ontomeasure.readers.cells import Known, find_separator, split_text
from ontomeasure.readers.lists import PairTable, find_pairs, pair_table, read_pairs
from ontomeasure.readers.source import _DECOMPRESSORS, Source, _IsalError
from ontomeasure.readers.table import Table

PIECE_BYTES = 1 << 22
_LONGEST_RECORD = 1 << 20
"""A quote that stays open for longer was never meant to be closed."""


@contextmanager
def open_pairs(
    source: Source,
    known: Known,
    columns: Sequence[str] | None = None,
    look: Callable[[PairTable], None] = lambda piece: None,
) -> Iterator[Iterator[PairTable]]:
    """`read_pairs` in pieces. All are first checked and shown to `look`, so no bad row comes late."""
    with _rewindable(source) as file:
        source.stored = file.read(PIECE_BYTES)
        is_book = source.stored.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
        if is_book or len(list(islice(_texts(source, file), 2))) < 2:
            file.seek(0)
            source.stored = file.read()
            look(whole := read_pairs(source, known, columns))
            yield iter([whole])
            return
        first, pair, mark = _first_piece(source, file, known, columns)
        width = first.width
        for table in _tables(source, file, first, mark, known):
            table.check_widths()
            width = max(width, table.width) if table.rows.sizes.max() > width else width
            look(pair_table(table, pair, 0))
        yield (pair_table(table, pair, width) for table in _tables(source, file, first, mark, known))


@contextmanager
def _rewindable(source: Source) -> Iterator[IO[bytes]]:
    """A pipe is copied to a temporary file."""
    with ExitStack() as stack:
        if source.is_folder:
            raise source.error("this is a folder, not a table")
        try:
            file: IO[bytes] = (
                sys.stdin.buffer if source.name == "-" else stack.enter_context(source.path.open("rb"))
            )
            if not file.seekable() or file.tell():
                shutil.copyfileobj(file, copy := stack.enter_context(tempfile.TemporaryFile()))
                (file := copy).seek(0)
        except OSError as error:
            raise source.error((error.strerror or str(error)).lower()) from None
        yield file


def _chunks(source: Source, file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    openers: list[Any] = [
        opener for magic, opener in _DECOMPRESSORS.items() if source.stored.startswith(magic)
    ]
    stream = openers[0](file) if openers else file
    try:
        yield from iter(lambda: stream.read(PIECE_BYTES), b"")
    except (EOFError, OSError, _IsalError, lzma.LZMAError) as error:
        raise source.error(f"the file is cut off or damaged ({error})") from None


def _texts(source: Source, file: IO[bytes]) -> Iterator[str]:
    """The content in runs of whole lines."""
    rest, line = b"", 1
    for chunk in _chunks(source, file):
        data = rest + chunk
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1  # a last CR may be half of CRLF
        end = end if len(chunk) == PIECE_BYTES else len(data)
        if len(rest := data[end:]) > _LONGEST_RECORD:
            raise source.error("a line is over a megabyte long, so this is no table of pairs")
        yield (text := source.decode(data[:end], line))
        line += text.count("\n")
    if rest:
        yield source.decode(rest, line)


def _records(source: Source, file: IO[bytes], mark: str) -> Iterator[str]:
    """The same, but never cut inside a quoted cell."""
    cell = rf'(?: *+"(?>[^"]++|"")*+"|(?! *+"))[^\n{mark}]*+'
    whole, rest = re.compile(rf"(?>{cell}(?>[{mark}]{cell})*+\n)*+"), ""
    for text in _texts(source, file):
        text = rest + text
        end = found.end() if '"' in text and (found := whole.match(text)) else len(text)
        end = end if len(text) - end < min(_LONGEST_RECORD, PIECE_BYTES // 2) else len(text)
        rest = text[end:]
        yield text[:end]
    yield rest


def _first_piece(
    source: Source, file: IO[bytes], known: Known, columns: Sequence[str] | None
) -> tuple[Table, tuple[int, int], str]:
    piece, mark = Source(source.name), find_separator(next(_texts(source, file)), known, several=True)
    piece.stored = next(_records(source, file, mark)).encode()
    table, pair = find_pairs(piece, known, columns)
    return table, pair, mark


def _tables(source: Source, file: IO[bytes], first: Table, mark: str, known: Known) -> Iterator[Table]:
    texts, later = _records(source, file, mark), _Later(source.name)
    later.lines = next(texts).count("\n")
    yield first
    for text in texts:
        rows = split_text(later, text.rstrip("\n"), first.rows.separator).without_blanks(known)[0]
        if len(rows):
            yield replace(first, rows=replace(rows, lines=rows.lines + later.lines), known=known)
        later.lines += text.count("\n")


class _Later(Source):
    """A piece that starts after so many lines."""

    lines = 0

    def error(self, cause: str, line: int | None = None) -> ReadError:
        return super().error(cause, line and line + self.lines)
