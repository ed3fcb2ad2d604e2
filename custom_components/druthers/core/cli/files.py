"""Reading a file, so that whatever is wrong with it is told with its name."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import DruthersError

MEGABYTE = 1_000_000
MAX_BYTES = 10 * MEGABYTE
_GZIP = b"\x1f\x8b"


class InputError(DruthersError):
    """A file or an option cannot be used. The command line speaks only English."""

    key = "bad_input"
    template = "{problem}"

    def __init__(self, problem: object) -> None:
        super().__init__(problem=problem)


@contextmanager
def opened(path: Path, max_bytes: int = MAX_BYTES) -> Iterator[str]:
    """Yield the text of a UTF-8 file, gzipped or not, and put its name before any error."""
    try:
        yield _read(path, max_bytes)
    except DruthersError as error:
        raise InputError(f"{path}: {error}") from None


def _read(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file
            content = stream.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise InputError(f"larger than {max_bytes // MEGABYTE} MB of text")
        return content.decode("utf-8-sig")
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise InputError("the archive is damaged") from None
    except OSError as error:
        raise InputError(error.strerror) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: not UTF-8; save it as that") from None
