"""One server for all the client's tests."""

import os

import pytest

from liarsdice_client import Client
from tests.support.clients import Player
from tests.support.processes import CHEAP_PASSWORDS, Deployment
from tests.support.terminal import Terminal


@pytest.fixture(scope="package")
def shared(tmp_path_factory):
    env = {"LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on"}
    with Deployment(tmp_path_factory.mktemp("client"), env=env) as deployment:
        deployment.prelude = CHEAP_PASSWORDS
        yield deployment


@pytest.fixture(scope="package")
def url(shared):
    return shared.serve().url


@pytest.fixture
def approved(shared, url):
    """The owner of a service app that the operator has approved, and its card."""
    with Client(url, Player.registered(url=url).token) as owner:
        card = owner.register_app("Dice Room", service=True)
        shared.run("approve_app", card.client_id)
        yield owner, card


@pytest.fixture
def terminal(url, tmp_path):
    terminal = Terminal(url, tmp_path)
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.fd)
