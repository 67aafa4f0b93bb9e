"""Every released function and class can still be imported, and called as it was."""

import inspect
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from games.selectors import access
from games.services.changes import change
from liarsdice_server.forwards import FORWARDS
from tests.support.processes import clean_environment

LISTS = sorted(Path(__file__).parent.glob("v*/python_names.txt"))


def fault_in(line):
    path, _, listed = line.removesuffix(")").partition("(")
    try:
        found = resolve_name(path)
    except (AttributeError, ImportError):
        return f"{path} is gone"
    if "(" not in line:
        return None
    signature, names = inspect.signature(found), [name for name in listed.split(", ") if name]
    by_place = names[: next((n for n, name in enumerate(names) if name[0] == "*"), len(names))]
    named = [name for name in names if name[0] != "*"]
    try:
        signature.bind(**{name.rstrip("="): None for name in named})
        signature.bind(**{name: None for name in named if not name.endswith("=")})
    except TypeError as error:
        return f"{path}: {error}"
    if list(signature.parameters)[: len(by_place)] != [name.rstrip("=") for name in by_place]:
        return f"{path} takes its arguments in another order"
    return None


@pytest.mark.filterwarnings("ignore:.* is now :DeprecationWarning")
@pytest.mark.parametrize("names", LISTS, ids=lambda path: path.parent.name)
def test_released_names_take_their_old_arguments(names):
    assert [fault for line in names.read_text().splitlines() if (fault := fault_in(line))] == []


@pytest.mark.parametrize(
    "line",
    [
        "games.services.tables:fold(table)",
        "games.services.tables:close(table, *, why)",
        "games.services.tables:close(table, *, reason=)",
        "games.services.tables:sit(player, table)",
    ],
)
def test_a_broken_promise_is_noticed(line):
    assert fault_in(line)


@pytest.mark.parametrize("old", [old for old in FORWARDS if ":" in old and ":Table." not in old])
def test_a_moved_name_warns_of_its_new_one(old):
    with pytest.warns(DeprecationWarning, match=FORWARDS[old].replace(":", ".")):
        assert resolve_name(old) is resolve_name(FORWARDS[old])


def test_a_moved_module_is_imported_as_before():
    with pytest.warns(DeprecationWarning, match="players.services.stream_tickets.issue") as caught:
        from players.services.tickets import issue
    assert issue is resolve_name("players.services.stream_tickets:issue")
    assert caught[0].filename == __file__
    with pytest.raises(ImportError):
        from players.services.tickets import never_there  # noqa: F401


def test_the_terminal_game_is_started_by_its_old_name_without_setting_django_up():
    script = "from liarsdice_server.terminal.command import main; main(['--help'])"
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert done.stdout.startswith("usage: liarsdice play"), done.stderr
    assert "is now liarsdice_client.terminal.command.main" in done.stderr


def test_a_change_written_for_the_old_table_is_saved(game):
    def act(table):
        table.added += [table.game.messages.model(**said, created_at=table.now)]
        table.stir()
        assert len(table.topics) == 2

    said = {"game_id": game.id, "player_id": game.players[0].id, "number": 1, "text": "Hello"}
    with pytest.warns(DeprecationWarning, match="Table.* is now"):
        change(game.id, act)
    saved = access.find(game.id)
    assert saved.game.messages.get().text == "Hello"
    assert all(seat.stirred_at for seat in saved.seats)
