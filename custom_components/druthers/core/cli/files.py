"""Reading a file, so that whatever is wrong with it is told with its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import DruthersError

MEGABYTE = 1_000_000
MAX_BYTES = 10 * MEGABYTE


class FileError(DruthersError):
    """A file cannot be used."""

    key = "bad_file"
    template = "{path}: {problem}"


class UnreadableError(DruthersError):
    """Text that is not in the format expected."""

    key = "unreadable"
    template = "{problem}"


@contextmanager
def opened(path: Path, max_bytes: int = MAX_BYTES) -> Iterator[str]:
    """Yield the text of a UTF-8 file, and put its name before any error in the block."""
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise UnreadableError(problem=f"larger than {max_bytes // MEGABYTE} MB")
        yield content.decode("utf-8-sig")
    except OSError as error:
        raise FileError(path=path, problem=error.strerror) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path=path, problem=f"line {line}: not UTF-8; save it as that") from None
    except DruthersError as error:
        raise FileError(path=path, problem=error) from None
