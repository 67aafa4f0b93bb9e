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
    "clubs": because_n(
        "quota_of_clubs",
        "You may own at most {limit} club. Close one or hand it over first.",
        "You may own at most {limit} clubs. Close one or hand it over first.",
        quota="clubs",
    ),
    "club_memberships": because_n(
        "quota_of_club_memberships",
        "You may be in at most {limit} club. Leave one first.",
        "You may be in at most {limit} clubs. Leave one first.",
        quota="club_memberships",
    ),
    "club_members": because_n(
        "quota_of_club_members",
        "A club may have at most {limit} member. This one is full.",
        "A club may have at most {limit} members. This one is full.",
        quota="club_members",
    ),
    "club_requests": because_n(
        "quota_of_club_requests",
        "A club may have at most {limit} request waiting. Ask again later.",
        "A club may have at most {limit} requests waiting. Ask again later.",
        quota="club_requests",
    ),
    "club_bars": because_n(
        "quota_of_club_bars",
        "A club may bar at most {limit} player. Lift a bar first.",
        "A club may bar at most {limit} players. Lift a bar first.",
        quota="club_bars",
    ),
    "club_seasons": because_n(
        "quota_of_club_seasons",
        "A club may have at most {limit} unfinished season. End one first.",
        "A club may have at most {limit} unfinished seasons. End one first.",
        quota="club_seasons",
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
