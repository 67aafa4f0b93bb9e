"""Audit entries, and the codes that games hold, in an operator's words."""

import re
from uuid import UUID

from django.utils.dateparse import parse_duration

from dashboard.times import duration
from games.models.game import Unrated
from players.models import AuditEntry
from tournaments.models import Withdrawal

# Each follows the operator's name. An entry cannot be edited, so its detail is worded on reading.
DEEDS = {
    "extend_deadline": "extended the deadline",
    "resolve_turn": "resolved the turn",
    "remove_player": "removed the player from the game",
    "cancel_game": "cancelled the game",
    "cancel_tournament": "cancelled the tournament",
    "reset_tournament_name": "reset the tournament's name",
    "reset_club_name": "reset the club's name",
    "dismiss_club_report": "dismissed the reports on the club",
    "close_club": "closed the club",
    "suspend": "suspended the player",
    "reinstate": "reinstated the player",
    "revoke_tokens": "revoked the player's tokens",
    "recover": "recovered the account",
    "set_password": "set the player's password",
    "reset_name": "reset the player's name",
    "assign_role": "changed the player's role",
    "approve_app": "approved the app",
    "withdraw_app": "withdrew approval of the app",
    "hide_message": "hid the message",
    "dismiss_tournament_report": "dismissed the reports on the tournament",
    "dismiss_report": "dismissed the report",
    "retry_delivery": "retried the delivery",
    "dismiss_delivery": "dismissed the delivery",
    "make_link": "made an invitation link",
    "revoke_link": "revoked the invitation link",
    "add_player": "added a player",
    "describe_site": "set the site's name and contact",
    "post_notice": "posted a notice",
    "end_notice": "ended the notice",
    "write_privacy": "edited the privacy page",
    "write_terms": "edited the terms",
    "pause_clocks": "paused all clocks",
    "resume_clocks": "resumed all clocks",
    "enrol_totp": "turned on two-step sign-in",
    "remove_totp": "turned off two-step sign-in",
    "reset_totp": "reset the player's two-step sign-in",
}
UNRATED = {
    Unrated.NOT_ASKED: "It was not set up as a rated game",
    Unrated.GUEST: "A guest has a seat",
    Unrated.BOT: "A bot has a seat",
    Unrated.PROGRAM: "People and programs share the table",
    Unrated.APP: "A service app's player has a seat",
    Unrated.SAME_OPPONENTS: "These players have met too often lately",
    Unrated.CANCELLED: "It was cancelled",
    Unrated.SAT_OUT: "A player never moved",
}
WAYS_OUT = {
    "no_dice": "lost their last die",
    "no_lives": "lost their last life",
    "resigned": "resigned",
    "forfeited": "ran out of time",
    "removed": "was removed by an operator",
    "removed_in_tournament": "was removed by the organiser or an operator",
}
CANCELLATIONS = {
    "unfilled": "The table did not fill in time",
    "deserted": "Everyone left",
    "unplayed": "Nobody was playing",
    "operator": "An operator cancelled it",
    "host": "Its host called it off",
    "manager": "Its organiser called it off",
    "tournament": "Its tournament was cancelled",
}
WITHDRAWALS: dict[str, str] = {
    Withdrawal.WITHDREW: "Withdrew",
    Withdrawal.REMOVED: "Removed by the organiser",
    Withdrawal.NO_SHOW: "Withdrawn for not turning up",
    Withdrawal.SUSPENDED: "Withdrawn while suspended",
    Withdrawal.CLOSED: "Closed their account",
    Withdrawal.OPERATOR: "Removed by an operator",
    Withdrawal.APP_WITHDRAWN: "Their app was withdrawn",
}
CLUB_DEEDS = ("reset_club_name", "dismiss_club_report", "close_club")
APP_DEEDS = ("approve_app", "withdraw_app")
# An entry about a tournament has this and then its id for a detail.
TOURNAMENT = "Tournament "


def plain(code: str) -> str:
    return code.replace("_", " ")


def deed(action: str) -> str:
    return DEEDS.get(action, plain(action))


def tournament_detail(tournament_id: UUID) -> str:
    return f"{TOURNAMENT}{tournament_id}"


def tournament_of(entry: AuditEntry) -> UUID | None:
    named = entry.detail.startswith(TOURNAMENT)
    return UUID(entry.detail.removeprefix(TOURNAMENT)) if named else None


def club_of(entry: AuditEntry) -> UUID | None:
    return UUID(entry.detail.split()[-1]) if entry.action in CLUB_DEEDS else None


def app_of(entry: AuditEntry) -> UUID | None:
    return UUID(entry.detail.split()[-1]) if entry.action in APP_DEEDS else None


def particulars(entry: AuditEntry) -> str:
    """Return the entry's detail without the ids that only tie it to its subject."""
    match entry.action, entry.detail.split():
        case "extend_deadline", _ if found := re.fullmatch(r"(Turn \d+), by (.+)", entry.detail):
            by = parse_duration(found[2])
            return f"{found[1]}, by {duration(by.total_seconds()) if by else found[2]}"
        case "retry_delivery" | "dismiss_delivery", [channel, kind, *_]:
            return f"{plain(kind).capitalize()}, by {channel}"
        case "make_link" | "revoke_link", [_, link_id]:
            return f"Link {link_id[:8]}"
        case "remove_player" | "cancel_tournament" | "reset_tournament_name", _:
            return ""
        case "dismiss_tournament_report", _:
            return ""
        case action, _ if action in APP_DEEDS + CLUB_DEEDS:
            return ""
    return entry.detail
