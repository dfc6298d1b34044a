"""Opens and makes the zip in which Formex is delivered."""

import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from regwatch.law.document import UnreadableDocument
from regwatch.law.readers.markup import check_size

MAX_FILES = 5000


def unzip(data: bytes) -> list[bytes]:
    """The XML files in a zip."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [info for info in archive.infolist() if _is_xml(Path(info.filename))]
            _check([info.file_size for info in members])
            if any(info.compress_type > ZIP_DEFLATED for info in members):
                raise UnreadableDocument("the zip is compressed in a way that no publisher uses")
            files = []
            for info in members:
                with archive.open(info) as file:
                    files.append(file.read(info.file_size))  # however much it really holds
            return files
    except UnreadableDocument:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise UnreadableDocument(f"the zip is cut off, damaged or locked: {error}") from error


def zip_folder(folder: Path) -> bytes:
    """A folder's XML files as a zip. The same files always give the same bytes."""
    files = sorted(path for path in folder.iterdir() if _is_xml(path) and path.is_file())
    _check([path.stat().st_size for path in files])
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in files:
            archive.writestr(ZipInfo(path.name), path.read_bytes())
    return packed.getvalue()


def _is_xml(path: Path) -> bool:
    # A Mac leaves a "._" companion beside each file.
    return path.suffix.lower() == ".xml" and not path.name.startswith(".")


def _check(sizes: list[int]) -> None:
    if not sizes:
        raise UnreadableDocument("the zip or folder holds no Formex files")
    if len(sizes) > MAX_FILES:
        raise UnreadableDocument(f"the zip or folder holds more than {MAX_FILES:,} XML files")
    check_size(sum(sizes))
