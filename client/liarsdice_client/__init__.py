"""A client for a Liar's Dice server. It has only the public API."""

from importlib import metadata

from liarsdice_client._async.app import AsyncApp
from liarsdice_client._async.client import AsyncClient
from liarsdice_client._async.turns import AsyncTurn
from liarsdice_client._sync.app import App
from liarsdice_client._sync.client import Client
from liarsdice_client._sync.turns import Turn
from liarsdice_client.errors import BadSignature, ClientError, Refused, SignedOut, Unreachable
from liarsdice_client.moves import Bid, Call, Exact, Move, OtherMove, Pass, Resign
from liarsdice_client.webhooks import verify_webhook

# The server carries a copy of this package. A copy that was never installed has no version.
_installed = (
    found
    for name in ("liarsdice-client", "liarsdice-server")
    for found in metadata.distributions(name=name)
)
__version__ = next((found.version for found in _installed), "0")
__all__ = [
    "App",
    "AsyncApp",
    "AsyncClient",
    "AsyncTurn",
    "BadSignature",
    "Bid",
    "Call",
    "Client",
    "ClientError",
    "Exact",
    "Move",
    "OtherMove",
    "Pass",
    "Refused",
    "Resign",
    "SignedOut",
    "Turn",
    "Unreachable",
    "verify_webhook",
]
