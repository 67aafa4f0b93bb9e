"""The one list of the libraries' private or undocumented names that the source leans on.

Each library here is held to a minor version. Before adding a row, look for a public way.
"""

import inspect
import pkgutil
import re
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.checkout import ROOT

# The library, its class, the names in that class, our file that uses them, and what that buys.
PRIVATE_NAMES = [
    (
        "django",
        "django.db.models.sql.query.Query",
        "get_compiler",
        "liarsdice_server/db/prepared.py",
        "Queries are compiled once. Without that, a move costs 63% more.",
    ),
    (
        "django",
        "django.db.models.sql.compiler.SQLCompiler",
        "as_sql get_converters select",
        "liarsdice_server/db/prepared.py",
        "The same.",
    ),
    (
        "django",
        "django.db.backends.postgresql.base.DatabaseWrapper",
        "_start_transaction_under_autocommit wrap_database_errors init_connection_state"
        " create_cursor is_usable",
        "liarsdice_server/db/postgres/base.py",
        "Lock waits are bounded behind a pooler too, and a failover is noticed.",
    ),
    (
        "django",
        "django.db.backends.base.base.BaseDatabaseWrapper",
        "errors_occurred make_cursor make_debug_cursor",
        "liarsdice_server/db/connections.py",
        "Postgres keeps its plans (35%), and a connection is checked with no round trip (12%).",
    ),
    (
        "drf-spectacular",
        "drf_spectacular.openapi.AutoSchema",
        "_get_request_body",
        "liarsdice_server/http/openapi.py",
        "The body of DELETE /me is documented.",
    ),
    (
        "uvicorn",
        "uvicorn.protocols.http.httptools_impl.HttpToolsProtocol",
        "_unset_keepalive_if_required _should_upgrade on_message_begin on_headers_complete"
        " parser cycle url headers",
        "liarsdice_server/http/protocol.py",
        "Slow and oversized heads are refused, and a body survives an offer of HTTP/2.",
    ),
    (
        "aiohttp",
        "aiohttp.connector.TCPConnector",
        "_factory",
        "notices/posting.py",
        "A receiver cannot hold a delivery open with an answer that never ends.",
    ),
    (
        "aiohttp",
        "aiohttp.client_proto.ResponseHandler",
        "set_response_params force_close abort",
        "notices/posting.py",
        "The same.",
    ),
]


@pytest.mark.parametrize("row", PRIVATE_NAMES, ids=lambda row: row[1].rpartition(".")[2])
def test_the_library_still_has_each_name_and_we_still_use_it(row):
    _, class_name, names, our_file, gain = row
    owner, ours = pkgutil.resolve_name(class_name), (ROOT / our_file).read_text()
    theirs = "".join(inspect.getsource(inspect.getmodule(each)) for each in owner.__mro__[:-1])
    for name in names.split():
        assert re.search(rf"(def |self\.){name}\b", theirs), f"{name} is gone. {gain}"
        assert name in ours, f"{our_file} no longer uses {name}, so take it off the list."


def test_each_of_those_libraries_is_held_to_a_minor_version():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = {each.name: each.specifier for each in map(Requirement, listed)}
    for library in {row[0] for row in PRIVATE_NAMES}:
        installed = Version(version(library))
        assert f"{installed.major}.{installed.minor + 1}" not in allowed[library], library
