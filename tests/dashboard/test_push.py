"""An operator sees that push goes out, and to which service."""

from players.models import Player as Account
from tests.support.admin_rows import fill_queues
from tests.support.operators import operator


def test_a_players_page_and_the_deliveries_name_the_push_service_alone(game):
    fill_queues(game)
    host, page = Account.objects.get(id=game.players[0].id), operator("superuser")
    for path in (f"player/{host.id}/change/", f"delivery/?q={host.id}&channel__exact=push"):
        text = page.get(f"/admin/players/{path}").text
        assert "push.example" in text
        assert str(host.push_subscriptions.get().sign_in) not in text
