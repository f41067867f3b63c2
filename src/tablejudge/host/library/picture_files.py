"""Reading uploaded pictures: unzipping, matching to names and resizing. It runs in a worker process."""

import io
import re
import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.parts import Contents
from tablejudge.match.setup import Setup

UPLOAD_MB = 50
MOST_FILES = 2_000
FILE_MB = 20
UNPACKED_MB = 200
MEGAPIXELS = 25
SIZE = 400, 560
FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP"
_TOO_MUCH = f"a zip may hold {MOST_FILES:,} files and {UNPACKED_MB} MB; choose its folder instead"
_ZIP_ENTRY = b"PK\x01\x02"
_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\.[^/]+$|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_SET_NUMBER = re.compile(r"^[A-Za-z]{0,4}[-_ ]?\d+[a-z]?[-_ .]+")

Files: TypeAlias = Sequence[tuple[str, bytes]]


class Unused(Struct, frozen=True):
    file: str
    cause: str


def read_pictures(setup: Setup, files: Files) -> tuple[dict[str, bytes], list[Unused]]:
    """Small WebP pictures, by the names of the cards or figures that the files are named after."""
    contents, pictures, unused = setup.rules().contents, dict[str, bytes](), []
    names = {fold(name): name for name in contents.glossary()}
    for file, read in _unpacked(files):
        try:
            name = _named(contents, names, PurePosixPath(file).stem[:200])
            if name in pictures:
                raise BadInput(f"an earlier file was already used for {name}")
            pictures[name] = _resized(read())
        except BadInput as error:
            unused.append(Unused(file[-200:], str(error)))
    return pictures, unused


def _unpacked(files: Files) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """The limits are checked before anything is unpacked."""
    found: list[tuple[str, Callable[[], bytes]]] = []
    size = 0
    for name, data in files:
        if not name.lower().endswith(".zip"):
            found.append((name, partial(bytes, data)))
            continue
        if data.count(_ZIP_ENTRY) > 3 * MOST_FILES:  # a Mac adds a second entry for each file
            raise BadInput(_TOO_MUCH)
        try:
            archive = ZipFile(io.BytesIO(data))
        except (BadZipFile, NotImplementedError, ValueError):
            raise BadInput(f"{quote(name)} cannot be read as a zip") from None
        members = [member for member in archive.infolist() if not member.is_dir()]
        size += sum(member.file_size for member in members)
        found += ((m.filename.replace("\\", "/"), partial(_member, archive, m)) for m in members)
    found = [(name, read) for name, read in found if not _SYSTEM_FILE.search(name)]
    if len(found) > MOST_FILES or size > UNPACKED_MB * 10**6:
        raise BadInput(_TOO_MUCH)
    yield from found


def _member(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be read up to a limit
        raise BadInput("it is packed in an unusual way; unpack the zip, and choose its folder")
    try:
        with archive.open(member) as file:
            return file.read(FILE_MB * 10**6 + 1)
    except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error):
        raise BadInput("it is damaged, or locked with a password") from None


def _named(contents: Contents, names: dict[str, str], stem: str) -> str:
    """As a list would read the name, so a file may leave out whatever a list may."""
    spaced, suggestions = stem.replace("_", " "), tuple[str, ...]()
    for spelling in dict.fromkeys((spaced, _SET_NUMBER.sub("", spaced))):
        if name := names.get(fold(spelling)):
            return name
        with suppress(BadInput):
            for entry in contents.check_list(f"1 {spelling}").entries[:1]:
                if entry.known and (name := names.get(fold(entry.name))):
                    return name
                suggestions = suggestions or entry.suggestions
    hint = f"; did you mean {either(map(quote, suggestions))}?" if suggestions else ""
    raise BadInput(f"nothing has that name{hint}")


def _resized(data: bytes) -> bytes:
    """Drawn afresh, so that nothing of the file is passed on, such as where a photo was taken."""
    from PIL import Image, ImageOps

    if len(data) > FILE_MB * 10**6:
        raise BadInput(f"it is larger than {FILE_MB} MB")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            image.draft("RGB", (max(SIZE), max(SIZE)))  # a large JPEG is decoded at a fraction of its size
            if image.width * image.height > MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise BadInput(f"it has more than {MEGAPIXELS} million pixels") from None
    except (OSError, ValueError, SyntaxError, TypeError, AttributeError, struct.error):  # bad EXIF too
        raise BadInput("it cannot be read as a JPEG, PNG, WebP, GIF or BMP picture") from None
    picture.thumbnail(SIZE)
    picture.info.clear()
    picture.save(small := io.BytesIO(), "WEBP", quality=75, method=1)
    return small.getvalue()
