"""The files that Pickpost keeps for itself in a project's folder. Each is one zip, so that it changes all at once."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from sender.core.errors import PickpostError

Files = dict[str, bytes]  # by path within the project

# The project as the release made it. Whatever differs from it is the user's edit.
ORIGINAL = ".pickpost/original.zip"
# Every file that an upgrade changes, under before/ and after/. It takes the second name once all are written.
UNFINISHED, FINISHED = ".pickpost/unfinished-upgrade.zip", ".pickpost/last-upgrade.zip"


def pack(files: Files) -> bytes:
    """The same files always give the same bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def unpack(path: Path) -> Files:
    try:
        with ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except BadZipFile:
        raise PickpostError(f"{path} is damaged; take it from a backup.") from None
    if any(Path(name).is_absolute() or ".." in Path(name).parts for name in files):
        raise PickpostError(f"{path} names files outside the project; take it from a backup.")
    return files
