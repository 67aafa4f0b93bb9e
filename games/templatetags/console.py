"""How the admin draws dice, states, times and links."""

from collections.abc import Iterable
from datetime import datetime
from urllib.parse import urlsplit
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from players.models import Player

register = template.Library()

# Places on a grid of three by three.
PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))
TONES = {
    **dict.fromkeys(("active", "delivered", "working", "winner"), "good"),
    **dict.fromkeys(("waiting", "pending", "open", "paused", "away"), "wary"),
    **dict.fromkeys(("suspended", "failed", "overdue", "hidden", "disabled"), "bad"),
    **dict.fromkeys(("finished", "operator", "to move"), "note"),
}


@register.filter
def die(face: int, counts: bool | None = None) -> SafeString:
    """`counts` says whether it matched the bid, where there was one to match."""
    spots = ((6 + 6 * (place % 3), 6 + 6 * (place // 3)) for place in PIPS[face])
    return format_html(
        '<svg class="ld-die {}" viewBox="0 0 24 24" role="img" aria-label="{}">{}</svg>',
        {True: "ld-counts", False: "ld-idle", None: ""}[counts],
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="2.2"/>', spots),
    )


@register.filter
def cup(count: int) -> SafeString:
    """Dice whose faces are not known."""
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
def duration(seconds: float) -> str:
    """In its two largest units."""
    parts: list[str] = []
    left = max(round(seconds), 0)
    for unit, size in UNITS:
        amount, left = divmod(left, size)
        if amount or parts:
            parts.append(f"{amount} {unit}" if amount else "")
    return " ".join(parts[:2]).strip() or "0 s"


@register.filter
def when(moment: datetime | None) -> str:
    if moment is None:
        return "never"
    seconds = (moment - timezone.now()).total_seconds()
    span = " ".join(duration(abs(seconds)).split()[:2])
    return format_html(
        '<time datetime="{}" title="{} UTC">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{moment:%Y-%m-%d %H:%M:%S}",
        f"in {span}" if seconds > 0 else f"{span} ago",
    )


@register.filter
def player_link(player: Player) -> SafeString:
    address = reverse("admin:players_player_change", args=[player.id])
    return format_html('<a class="ld-link" href="{}"><bdi>{}</bdi></a>', address, player.username)


@register.filter
def game_link(game_id: UUID) -> SafeString:
    address = reverse("admin:games_game_change", args=[game_id])
    return format_html('<a class="ld-link ld-id" href="{}">{}</a>', address, str(game_id)[:8])


@register.filter
def host(url: str) -> str:
    """The rest of a webhook's address is often a secret."""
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
