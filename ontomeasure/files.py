"""Writing a file whole or not at all."""

import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from ontomeasure.errors import OntomeasureError

PathLike: TypeAlias = str | os.PathLike[str]


@contextmanager
def atomic_path(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """A path to write to, with the same extension, which replaces `path` if the block ends without error.

    A pipe or a device such as /dev/stdout is written in place. None of the `inputs` may be overwritten.
    """
    target = Path(path).expanduser()
    try:
        if target.is_dir():
            raise OntomeasureError(f"cannot write {os.fspath(path)}: it is a folder")
        if target.is_file() and any(_same_file(target, other) for other in inputs):
            raise OntomeasureError(f"cannot write {os.fspath(path)}: it is an input; choose another name")
        if _is_stream(target):
            yield target
        else:
            with _sibling(Path(os.path.realpath(target))) as temporary:  # a link stays a link
                yield temporary
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does: no fault of the file
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise OntomeasureError(f"cannot write {os.fspath(path)}: {cause.lower()}") from None


def _same_file(target: Path, other: PathLike) -> bool:
    path = Path(other).expanduser()
    return path.exists() and target.samefile(path)


def _is_stream(path: Path) -> bool:
    """Standard output counts even when the shell has sent it to a regular file."""
    descriptor = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+", path.as_posix())
    return bool(descriptor) or (path.exists() and not path.is_file())


@contextmanager
def _sibling(target: Path) -> Iterator[Path]:
    if target.exists():
        target.open("ab").close()  # a rename would pass over a file's write protection
    temporary = target.with_name(f".{uuid.uuid4().hex[:12]}.part{target.suffix}")
    temporary.touch(exist_ok=False)
    try:
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
