"""The product's settings, pointed at throwaway storage and never at a developer's own."""

import atexit
import os
import shutil
import tempfile
import warnings
from pathlib import Path

import tests.support.once  # noqa: F401 - makes the folder that workers will share
from tests.support.services import CANNOT_START, Postgres

_data_dir = Path(tempfile.mkdtemp(prefix="liarsdice-tests-"))
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in list(os.environ):
    if _name in ("DATABASE_URL", "REDIS_URL") or _name.startswith("LIARSDICE_"):
        del os.environ[_name]
os.environ["LIARSDICE_DATA_DIR"] = str(_data_dir)
os.environ["LIARSDICE_RATE_LIMITS"] = "off"


def _start_postgres():
    """Its URL, or nothing if it will not start, which leaves the tests on SQLite."""
    postgres = Postgres()
    atexit.register(postgres.close)
    try:
        return postgres.start().url
    except CANNOT_START as error:
        warnings.warn(f"NOT TESTED on Postgres, so SQLite stands in: {error}", stacklevel=1)
        return ""


if os.environ.get("TEST_DATABASE") != "sqlite":
    # Each xdist worker makes its own database in the server that the main process started.
    if not {"PYTEST_XDIST_WORKER", "_THROWAWAY_POSTGRES_URL"} <= os.environ.keys():
        os.environ["_THROWAWAY_POSTGRES_URL"] = _start_postgres()
    if os.environ["_THROWAWAY_POSTGRES_URL"]:
        os.environ["DATABASE_URL"] = os.environ["_THROWAWAY_POSTGRES_URL"]

os.environ["LIARSDICE_LOG_LEVEL"] = "warning"

from liarsdice_server.settings import *  # noqa: E402, F403
from liarsdice_server.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Django's test runner puts a mailbox in memory in the mail server's place.
SENDS_MAIL = True
# Or each test client would first index every static file.
WHITENOISE_AUTOREFRESH = True

if "DATABASE_URL" not in os.environ:
    # Threads cannot wait for each other's locks in an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(_data_dir / "test.sqlite3")}
