"""What a player is told on reaching each of settings.QUOTAS."""

from languages.messages import Message, because_n

REFUSALS = {
    "open_tables": because_n(
        "quota_of_open_tables",
        "You may have at most {limit} open table. Start, leave or cancel one first.",
        "You may have at most {limit} open tables. Start, leave or cancel one first.",
        quota="open_tables",
    ),
    "waiting_tickets": because_n(
        "quota_of_waiting_tickets",
        "You may have at most {limit} waiting ticket. Cancel one, or wait for a match.",
        "You may have at most {limit} waiting tickets. Cancel one, or wait for a match.",
        quota="waiting_tickets",
    ),
    "blocks": because_n(
        "quota_of_blocks",
        "You may have at most {limit} block. Lift one first.",
        "You may have at most {limit} blocks. Lift one first.",
        quota="blocks",
    ),
    "webhooks": because_n(
        "quota_of_webhooks",
        "You may have at most {limit} webhook. Remove one first.",
        "You may have at most {limit} webhooks. Remove one first.",
        quota="webhooks",
    ),
    "push_subscriptions": because_n(
        "quota_of_push_subscriptions",
        "You may have at most {limit} push subscription. Remove one first.",
        "You may have at most {limit} push subscriptions. Remove one first.",
        quota="push_subscriptions",
    ),
    "apps": because_n(
        "quota_of_apps",
        "You may have at most {limit} app. Delete one first.",
        "You may have at most {limit} apps. Delete one first.",
        quota="apps",
    ),
    "app_players": because_n(
        "quota_of_app_players",
        "You may have at most {limit} app player. Delete one first.",
        "You may have at most {limit} app players. Delete one first.",
        quota="app_players",
    ),
    "tournaments": because_n(
        "quota_of_tournaments",
        "You may have at most {limit} tournament. Finish or cancel one first.",
        "You may have at most {limit} tournaments. Finish or cancel one first.",
        quota="tournaments",
    ),
    "tournament_bots": because_n(
        "quota_of_tournament_bots",
        "You may have at most {limit} tournament bot. Let a tournament finish first.",
        "You may have at most {limit} tournament bots. Let a tournament finish first.",
        quota="tournament_bots",
    ),
    "waiting_connections": because_n(
        "quota_of_waiting_connections",
        "You may keep {limit} connection waiting. Close it, or use /me/stream.",
        "You may keep {limit} connections waiting. Close some, or use /me/stream.",
        quota="waiting_connections",
    ),
}


def reached(name: str, limit: int) -> Message:
    return REFUSALS[name](limit=limit, count=limit)
