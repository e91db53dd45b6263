"""What is checked of an output's place before any long work."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ontomeasure.analysis.jobs import PARTIAL
from ontomeasure.errors import LimitError
from ontomeasure.files import PathLike, atomic_path


class _Probed(Exception):
    pass


def is_plain_file(path: PathLike | None, inputs: Iterable[PathLike]) -> bool:
    """As against standard output, a pipe or a device. Raises what writing there would raise."""
    if path is None or str(path) == "-":
        return False
    with suppress(_Probed), atomic_path(path, inputs) as temporary:
        raise _Probed
    return temporary != Path(path).expanduser()


def partial_folder(path: PathLike) -> Path:
    """Where a job keeps its blocks: beside the result, so that a rename can finish it."""
    target = Path(path).expanduser().resolve()
    return target.with_name(target.name + PARTIAL)


def check_room(path: Path, shape: tuple[int, int], least: float) -> None:
    if least > (free := shutil.disk_usage(path.resolve().parent).free):
        raise LimitError(
            f"{path}: a {shape[0]:,} x {shape[1]:,} matrix needs {least / 1e9:,.1f} GB or more on disk, and "
            f"{free / 1e9:,.1f} GB are free: write to another disk, list fewer items, or keep only each "
            "item's nearest ones (--top or --min-score; in Python, neighbours)"
        )
