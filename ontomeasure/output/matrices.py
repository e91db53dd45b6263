"""Writing a matrix a panel of rows at a time, so that it need not fit in memory."""

import csv
import io
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np

from ontomeasure.engine.machine import usable_memory
from ontomeasure.engine.runner import Runner, blocks, even_blocks
from ontomeasure.errors import LimitError, OptionError
from ontomeasure.files import atomic_path
from ontomeasure.measures.measure import Items, Measure
from ontomeasure.output.tables import (
    Table,
    choose_format,
    one_line,
    spreadsheet_text,
    text_output,
    write_table,
)
from ontomeasure.ragged import Floats
from ontomeasure.readers.source import PathLike

_PIECE_CELLS = 1 << 20
_SMALL_CELLS = 20_000
"""Up to here, Python writes the text sooner than the table library is imported."""


@dataclass(frozen=True)
class _Result:
    measure: str
    rows: list[str]
    columns: list[str]
    pieces: Iterator[tuple[slice, Floats]]
    """Runs of rows with their scores, computed as they are asked for."""
    threads: int


def write_matrix(
    measure: Measure,
    path: PathLike | None,
    rows: Items | None = None,
    columns: Items | None = None,
    *,
    missing: Literal["warn", "error", "drop"] = "warn",
    format: str | None = None,
    memory: float = 2e9,
    inputs: Iterable[PathLike] = (),
) -> None:
    """Write `measure.matrix(rows, columns)` to a file, or to standard output if `path` is None.

    The extension gives the format: .tsv, .csv, .json, .parquet (a row for each pair) or .npy, whose labels go
    beside it in NAME.rows.txt and NAME.columns.txt. At most `memory` bytes of scores are held at once.
    """
    format, inputs = choose_format(path, format, ["table", "tsv", "csv", "json", *_BINARY]), list(inputs)
    if format in _BINARY and path is None:
        raise OptionError(f"{format} is a binary format: name an output file")
    a, b = measure.axes(rows, columns, missing)
    if not len(a) or not len(b):
        raise OptionError("the matrix has no items")
    cells = len(a) * len(b)
    if format == "table" and (len(b) > 12 or cells > _SMALL_CELLS):
        format = "tsv"
    if format in ("table", "json") or (format not in _BINARY and cells <= _SMALL_CELLS):
        values = np.empty((len(a), len(b)), np.float32)
        measure.fill(values, a, b, Runner())
        scores = values.astype(str).astype(float).T  # the fewest digits that give the same float32
        return write_table(Table([measure.name, *b.labels], [a.labels, *scores]), path, format, inputs)

    def pieces(runner: Runner) -> Iterator[tuple[slice, Floats]]:
        for panel in even_blocks(len(a), int(min(memory, usable_memory() / 4)) // (4 * len(b))):
            values = np.empty((panel.stop - panel.start, len(b)), np.float32)
            measure.fill(values, a, b, runner.part(computing * len(values) / len(a)), panel)
            for piece in blocks(len(values), max(_PIECE_CELLS // len(b), 1)):
                yield slice(panel.start + piece.start, panel.start + piece.stop), values[piece]
                runner.part((1 - computing) * len(values[piece]) / len(a)).done()

    computing = 0.6 if format == "npy" else 0.15
    with ExitStack() as stack:
        if path is not None and format in _BINARY:
            target = stack.enter_context(atomic_path(path, inputs))
            stream: IO[bytes] = stack.enter_context(target.open("wb"))
        else:
            stream = stack.enter_context(text_output(path, inputs)).buffer
        if path is not None:
            _check_room(Path(path), cells * (4 if format == "npy" else 2))
        if path is not None and format == "npy" and target != Path(path):
            for axis, labels in {"rows": a.labels, "columns": b.labels}.items():
                side = stack.enter_context(text_output(Path(path).with_suffix(f".{axis}.txt"), inputs))
                side.writelines(f"{label}\n" for label in one_line(labels))
        runner = stack.enter_context(measure.execution.runner(measure.name))
        result = _Result(measure.name, a.labels, b.labels, pieces(runner), runner.threads)
        return (_BINARY.get(format) or (_write_tsv if format == "tsv" else _write_csv))(result, stream)


def _check_room(path: Path, least: int) -> None:
    if path.expanduser().is_file() or not path.expanduser().exists():
        free = shutil.disk_usage(path.expanduser().resolve().parent).free
        if least > free:
            raise LimitError(
                f"{path} would take {least / 1e9:,.1f} GB or more, and {free / 1e9:,.1f} GB are free: "
                "list fewer items, or keep only each item's nearest ones"
            )


def _write_npy(result: _Result, stream: IO[bytes]) -> None:
    shape = len(result.rows), len(result.columns)
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    for _, values in result.pieces:
        stream.write(values.data)


def _write_parquet(result: _Result, stream: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(
        [*((name, pa.dictionary(pa.int32(), pa.string())) for name in "ab"), (result.measure, pa.float32())]
    )
    columns = pa.array(result.columns)
    with pq.ParquetWriter(stream, schema, use_dictionary=["a", "b"], write_statistics=False) as writer:
        for at, values in result.pieces:
            a, b = np.indices(values.shape, np.int32).reshape(2, -1)
            labels = map(pa.DictionaryArray.from_arrays, (a, b), (pa.array(result.rows[at]), columns))
            writer.write_table(pa.table([*labels, values.ravel()], schema=schema))


def _write_tsv(result: _Result, stream: IO[bytes]) -> None:
    _write_text(result, stream, "\t", one_line)


def _write_csv(result: _Result, stream: IO[bytes]) -> None:
    def quoted(text: str) -> str:
        cell = io.StringIO()
        csv.writer(cell).writerow([spreadsheet_text(text)])
        return cell.getvalue().removesuffix("\r\n")

    _write_text(result, stream, ",", lambda texts: list(map(quoted, texts)))


def _write_text(
    result: _Result, stream: IO[bytes], separator: str, cells: Callable[[list[str]], list[str]]
) -> None:
    import pyarrow as pa
    import pyarrow.compute as pc

    def lines(at: slice, values: Floats) -> bytes:
        numbers = pa.array(values.ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(
            np.arange(0, values.size + 1, values.shape[1], dtype=np.int32), numbers
        )
        texts = pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()
        if np.isnan(values).any():
            texts = [text.replace(b"nan", b"NaN") for text in texts]
        labels = cells(result.rows[at])
        return b"".join(
            b"%s%s\n" % ((label + separator).encode(), text)
            for label, text in zip(labels, texts, strict=True)
        )

    stream.write((separator.join(cells([result.measure, *result.columns])) + "\n").encode())
    with ThreadPoolExecutor(result.threads) as pool:
        waiting: list[Any] = []
        for piece in result.pieces:
            waiting.append(pool.submit(lines, *piece))
            if len(waiting) > result.threads:
                stream.write(waiting.pop(0).result())
        stream.writelines(job.result() for job in waiting)


_BINARY = {"npy": _write_npy, "parquet": _write_parquet}
