"""How the admin draws dice, states, times, links and audit entries."""

from collections.abc import Iterable
from datetime import datetime
from urllib.parse import urlsplit
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from dashboard import wording
from dashboard.times import duration, relative
from players.models import Player
from players.selectors import PlayerCard, card

register = template.Library()
register.filter(duration)
register.filter(wording.deed)
register.filter(wording.particulars)
register.filter(wording.plain)
register.filter(wording.tournament_of)
register.filter(wording.club_of)
register.filter(wording.app_of)

# Places on a grid of three by three.
PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
TONES = {
    **dict.fromkeys(("active", "running", "delivered", "working", "winner", "approved"), "good"),
    **dict.fromkeys(
        ("waiting", "pending", "open", "paused", "away", "vacation", "maintenance"), "wary"
    ),
    **dict.fromkeys(("suspended", "failed", "failing", "overdue", "hidden", "disabled"), "bad"),
    "not approved": "wary",
    "owner suspended": "bad",
    **dict.fromkeys(("finished", "to move", "established"), "note"),
    **dict.fromkeys(("operator", "viewer", "moderator", "administrator", "superuser"), "note"),
}


@register.filter
def die(face: int, counts: bool | None = None) -> SafeString:
    """Draw a die. `counts` says whether it matched the bid, if there was one."""
    spots = ((6 + 6 * (place % 3), 6 + 6 * (place // 3)) for place in PIPS[face])
    return format_html(
        '<svg class="ld-die {}" viewBox="0 0 24 24" role="img" aria-label="{}">{}</svg>',
        {True: "ld-counts", False: "ld-idle", None: ""}[counts],
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="2.2"/>', spots),
    )


@register.filter
def cup(count: int) -> SafeString:
    """Draw dice whose faces are hidden."""
    blanks: Iterable[tuple[str]] = [("?",)] * count
    return format_html(
        '<span class="ld-dice" role="img" aria-label="{} hidden">{}</span>',
        count,
        format_html_join("", '<span class="ld-die ld-blank">{}</span>', blanks),
    )


@register.filter
def badge(word: str) -> SafeString:
    return format_html('<span class="ld-badge ld-{}">{}</span>', TONES.get(word, "plain"), word)


@register.filter
def when(moment: datetime | None) -> str:
    if moment is None:
        return "never"
    return format_html(
        '<time datetime="{}" title="{} UTC">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{moment:%Y-%m-%d %H:%M:%S}",
        relative(moment),
    )


@register.filter
def player_link(player: Player | PlayerCard) -> SafeString:
    """Link to a player, and say so if they are a program or belong to an app."""
    if isinstance(player, Player):
        link = _named_link("players_player", player.id, player.username)
        player = card(player)
    else:
        link = _named_link("players_player", player["id"], player["username"])
    if "app" in player:
        link = format_html('{} <bdi class="ld-faint">via {}</bdi>', link, player["app"]["name"])
    return format_html("{} {}", link, badge("program")) if player["automated"] else link


@register.filter
def tournament_link(tournament_id: UUID | str, name: str = "") -> SafeString:
    return _named_link("tournaments_tournament", tournament_id, name or str(tournament_id)[:8])


@register.filter
def club_link(club_id: UUID, name: str = "") -> SafeString:
    return _named_link("clubs_club", club_id, name or str(club_id)[:8])


@register.filter
def app_link(app_id: UUID | str, name: str = "") -> SafeString:
    return _named_link("players_serviceapp", app_id, name or str(app_id)[:8])


def _named_link(page: str, row_id: UUID | str, name: str) -> SafeString:
    address = reverse(f"admin:{page}_change", args=[row_id])
    return format_html('<a class="ld-link" href="{}"><bdi>{}</bdi></a>', address, name)


@register.filter
def game_link(game_id: UUID) -> SafeString:
    address = reverse("admin:games_game_change", args=[game_id])
    return format_html('<a class="ld-link ld-id" href="{}">{}</a>', address, str(game_id)[:8])


@register.filter
def host(url: str) -> str:
    """Return only the host, since the rest of a webhook's or push address is often a secret."""
    return urlsplit(url).hostname or ""


@register.filter
def with_code(text: str) -> SafeString:
    """Set the parts between backticks as code."""
    parts = [*text.split("`"), ""]
    pairs = zip(parts[::2], parts[1::2], strict=False)
    return format_html_join(
        "",
        "{}{}",
        ((plain, code and format_html("<code>{}</code>", code)) for plain, code in pairs),
    )
