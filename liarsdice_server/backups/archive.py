"""A backup's file: a tar archive of the database, the secret key and any added languages."""

import hashlib
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zlib
from dataclasses import dataclass
from gzip import BadGzipFile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection

from liarsdice_server.backups import postgres, sqlite
from liarsdice_server.backups.faults import Damaged, Foreign

KEY = "secret_key"
PART = re.compile(rf"{re.escape(sqlite.FILE)}|{re.escape(postgres.FILE)}|{KEY}|languages/[^/]+\.po")
# Every tar passes over a comment in silence. The first two releases wrote no checksums.
CHECKSUM = "comment"
END = bytes(2 * tarfile.BLOCKSIZE)
COMPRESSED = (b"\x1f\x8b", b"\xfd7zXZ", b"BZh")
UNREADABLE = (tarfile.TarError, EOFError, BadGzipFile, lzma.LZMAError, zlib.error)


@dataclass(frozen=True)
class Contents:
    database: Path
    key: Path
    languages: list[Path]
    migrations: set[tuple[str, ...]]


def save(file: Path, draft_prefix: str = ".unfinished-backup-") -> None:
    """Write a backup that takes its name only once it is whole, on disk and known to open."""
    with tempfile.TemporaryDirectory(prefix=draft_prefix, dir=file.parent) as folder:
        draft = Path(folder) / "archive"
        draft.touch(mode=0o600)
        with draft.open("wb") as stream:
            write(stream, scratch=Path(folder))
            os.fsync(stream.fileno())
        unpack(draft, Path(folder))
        draft.rename(file)
    flush_to_disk(file.parent)


def write(stream: IO[bytes], scratch: Path) -> None:
    on_sqlite = connection.vendor == "sqlite"
    database, key = scratch / (sqlite.FILE if on_sqlite else postgres.FILE), scratch / KEY
    (sqlite.dump if on_sqlite else postgres.dump)(database)
    key.write_text(settings.SECRET_KEY)
    languages = sorted(filter(Path.is_file, settings.LANGUAGES_DIR.glob("*.po")))
    parts = {database.name: database, KEY: key} | {f"languages/{po.name}": po for po in languages}
    with tarfile.open(fileobj=stream, mode="w|", dereference=True) as archive:
        for name, path in parts.items():
            member = archive.gettarinfo(path, name)
            member.mode, member.pax_headers = 0o600, {CHECKSUM: _checksum(path)}
            with path.open("rb") as content:
                archive.addfile(member, content)
    stream.flush()


def unpack(file: Path, folder: Path) -> Contents:
    """Unpack a backup, which may be compressed, and check every part of it."""
    try:
        with tarfile.open(file) as archive:
            names = {_extract(archive, each, folder) for each in archive if not each.isdir()}
            _read_to_the_end(archive)
    except UNREADABLE as error:
        with file.open("rb") as stream:
            start = stream.read(tarfile.BLOCKSIZE)
        if start.startswith(COMPRESSED) or b"ustar" in start:
            raise Damaged(str(error).partition(":\n")[0]) from None
        raise Foreign("it is no tar archive" if start else "it is empty") from None
    databases = names & {sqlite.FILE, postgres.FILE}
    if len(databases) != 1 or KEY not in names or not (folder / KEY).read_bytes().strip():
        raise Foreign("it must hold one database and a secret key")
    database = folder / databases.pop()
    check = sqlite.check if database.name == sqlite.FILE else postgres.check
    languages = [folder / name for name in sorted(names - {database.name, KEY})]
    return Contents(database, folder / KEY, languages, check(database))


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _extract(archive: tarfile.TarFile, member: tarfile.TarInfo, folder: Path) -> str:
    name = member.name.removeprefix("./")
    content = archive.extractfile(member) if member.isfile() and PART.fullmatch(name) else None
    if content is None:
        raise Foreign(f"it holds {name[:80]!r}, which this version does not know")
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as copy:
        path.chmod(0o600)
        shutil.copyfileobj(content, copy)
    if CHECKSUM in member.pax_headers and member.pax_headers[CHECKSUM] != _checksum(path):
        raise Damaged(f"{name!r} does not match its checksum")
    return name


def _read_to_the_end(archive: tarfile.TarFile) -> None:
    """tarfile takes a cut between two members for the end, and stops short of gzip's checksum."""
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(len(END)) != END:
        raise Damaged("its end is missing")
    while archive.fileobj.read(tarfile.RECORDSIZE):
        pass


def _checksum(path: Path) -> str:
    with path.open("rb") as content:
        return f"sha256:{hashlib.file_digest(content, 'sha256').hexdigest()}"
