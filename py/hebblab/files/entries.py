"""The files that someone chose, with any zip among them opened."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from hebblab import limits
from hebblab.core.attachment import Attachment
from hebblab.files.readers.npy import ZIP_ERRORS

LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|Thumbs\.db$|desktop\.ini$)")  # left by the system
KEPT_BYTES = 30_000_000  # a set this small is unpacked only once
SAYS_UTF8 = 0x800


class Entry(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def entries_of(files: list[tuple[str, Attachment]]) -> list[Entry]:
    """Only a zip's directory is read here, so one that is too large is refused unopened."""
    check_total(sum(file.size for _, file in files))
    found = [
        entry._replace(path=unicodedata.normalize("NFC", entry.path))  # macOS parts é into e and ´
        for path, file in files
        for entry in (
            unzipped(path, file)
            if path.lower().endswith(".zip")
            else [Entry(path, file.size, file.read)]
        )
        if not LITTER.search(entry.path)
    ]
    if len(found) > limits.IMAGE_FILES:
        raise ValueError(f"There are {len(found):,} files, and {limits.IMAGE_FILES:,} would fit.")
    check_total(total := sum(entry.size for entry in found))
    if total <= KEPT_BYTES:
        found = [entry._replace(read=cache(entry.read)) for entry in found]
    return sorted(found, key=lambda entry: entry.path)


def unzipped(path: str, file: Attachment) -> list[Entry]:
    if file.size > limits.ARCHIVE_BYTES:
        raise ValueError(
            f"{path}: The zip has {file.size / 1e6:,.0f} MB, and "
            f"{limits.ARCHIVE_BYTES / 1e6:,.0f} MB would fit. Unpack it and choose the folder."
        )
    try:
        archive = ZipFile(file.open())
    except ZIP_ERRORS:
        raise ValueError(f"{path}: The zip is cut short or damaged.") from None
    items = [item for item in archive.filelist if not item.is_dir()]
    return [Entry(path_of(item), item.file_size, partial(archive.read, item)) for item in items]


def path_of(item: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    path = item.filename
    if not item.flag_bits & SAYS_UTF8:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/")


def check_total(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise ValueError(
            f"The files come to {size / 1e6:,.0f} MB, "
            f"and {limits.UNPACKED_BYTES / 1e6:,.0f} MB would fit."
        )
