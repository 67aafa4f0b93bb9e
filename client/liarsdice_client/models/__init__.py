"""The server's answers, named as in its OpenAPI document."""

# ruff: noqa: F403
from liarsdice_client.models.apps import *
from liarsdice_client.models.clubs import *
from liarsdice_client.models.events import *
from liarsdice_client.models.games import *
from liarsdice_client.models.news import *
from liarsdice_client.models.opponents import *
from liarsdice_client.models.players import *
from liarsdice_client.models.progress import *
from liarsdice_client.models.puzzles import *
from liarsdice_client.models.reviews import *
from liarsdice_client.models.rounds import *
from liarsdice_client.models.rules import *
from liarsdice_client.models.seasons import *
from liarsdice_client.models.tournaments import *
