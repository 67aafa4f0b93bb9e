"""Backups that the server makes by itself, and so may delete: files named for their moment."""

import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from liarsdice_server import timekeeping
from liarsdice_server.backups import archive
from liarsdice_server.backups.faults import BackupError

STAMP = "%Y-%m-%dT%H%M%SZ"

log = logging.getLogger("liarsdice.backups")


@dataclass(frozen=True)
class Series:
    folder: Path
    name: str

    def files(self) -> dict[Path, datetime]:
        """Return the files whose names are exactly those that `add` gives, the newest first."""
        found = {}
        with suppress(OSError):
            for file in sorted(self.folder.glob(f"{self.name}-*.tar"), reverse=True):
                with suppress(ValueError):
                    stamp = file.stem.removeprefix(f"{self.name}-")
                    moment = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
                    if file == self._file_of(moment) and file.is_file():
                        found[file] = moment
        return found

    def add(self, keep: int) -> Path:
        """Make a backup. Only when it is good, delete the oldest of those beyond `keep`."""
        file, drafts = self._file_of(timekeeping.now()), f".unfinished-{self.name}-"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for abandoned in self.folder.glob(f"{drafts}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            archive.save(file, drafts)
        except OSError as error:
            raise BackupError(f"{self.folder} cannot be written: {error.strerror}.") from None
        delete([other for other in self.files() if other != file][keep - 1 :])
        return file

    def _file_of(self, moment: datetime) -> Path:
        return self.folder / f"{self.name}-{moment.astimezone(UTC):{STAMP}}.tar"


def delete(files: list[Path]) -> None:
    """A file that stays fails no backup, or each new try would add another to the disk."""
    for file in files:
        try:
            file.unlink(missing_ok=True)
        except OSError:
            log.exception("An old backup could not be deleted")
