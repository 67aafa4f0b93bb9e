"""The product's settings, pointed at throwaway storage and never at a developer's own."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.support.services import Postgres

_data_dir = Path(tempfile.mkdtemp(prefix="liarsdice-tests-"))
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in list(os.environ):
    if _name in ("DATABASE_URL", "REDIS_URL") or _name.startswith("LIARSDICE_"):
        del os.environ[_name]
os.environ["LIARSDICE_DATA_DIR"] = str(_data_dir)
os.environ["LIARSDICE_RATE_LIMITS"] = "off"

if os.environ.get("TEST_DATABASE") != "sqlite" and Postgres.available():
    # Each xdist worker makes its own database in the server that the main process started.
    if not {"PYTEST_XDIST_WORKER", "_THROWAWAY_POSTGRES_URL"} <= os.environ.keys():
        _postgres = Postgres()
        atexit.register(_postgres.close)
        os.environ["_THROWAWAY_POSTGRES_URL"] = _postgres.start().url
    os.environ["DATABASE_URL"] = os.environ["_THROWAWAY_POSTGRES_URL"]

os.environ["LIARSDICE_LOG_LEVEL"] = "warning"

from liarsdice_server.settings import *  # noqa: E402, F403
from liarsdice_server.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would first index every static file.
WHITENOISE_AUTOREFRESH = True

if "DATABASE_URL" not in os.environ:
    # Threads cannot wait for each other's locks in an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(_data_dir / "test.sqlite3")}
