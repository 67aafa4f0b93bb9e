"""Every operator action: who may take it, when it applies, what it says and what it calls."""

from django.db.models import Model

from clubs.models import Club, ClubReport
from clubs.services import moderation as club_moderation
from dashboard.actions.action import MODERATE, OPERATE, REFEREE, Action
from dashboard.actions.forms import (
    CancelTournamentForm,
    ExtensionForm,
    RoleForm,
    TurnForm,
)
from dashboard.actions.operator import Operator
from dashboard.actions.site_actions import SITE_ACTIONS
from games.models import Game, Message, Report, Seat, Status
from games.services import moderation, refereeing
from games.store.loading import open_maintenance
from liarsdice_server import timekeeping
from notices.models import Delivery
from players import links
from players.models import Kind, Player, ServiceApp
from players.services import roles, service_apps
from tournaments.models import Tournament, TournamentReport
from tournaments.services import moderation as tournament_moderation


def ids_of(subject: Model | None) -> dict[str, object]:
    """Return the arguments by which a service is told its subject, such as `game_id`."""
    if isinstance(subject, Seat):
        return {"game_id": subject.game_id, "player_id": subject.player_id}
    if isinstance(subject, ServiceApp):
        return {"app_id": subject.id}
    return {f"{subject._meta.model_name}_id": subject.pk} if subject else {}


def _open_to(game: Game, operator: Operator) -> bool:
    return not game.over and game.id not in operator.live_games


def _has_turn(game: Game, operator: Operator) -> bool:
    return game.status == Status.ACTIVE and _open_to(game, operator)


def _within_reach(player: Player, operator: Operator) -> bool:
    return (
        player.kind in (Kind.PERSON, Kind.GUEST, Kind.MEMBER)
        and player.id != operator.account.id
        and (operator.account.is_superuser or not player.is_staff)
        and player.id not in operator.opponents
    )


def _may_be_given_a_role(player: Player, operator: Operator) -> bool:
    return (
        player.kind == Kind.PERSON
        and player.id != operator.account.id
        and (operator.account.is_superuser or player.id not in operator.administrators)
    )


def _can_be_hurried(delivery: Delivery, operator: Operator) -> bool:
    if delivery.due_at is None:
        return delivery.status == Delivery.Status.FAILED
    waiting = delivery.lease == Delivery.Lease.NONE and delivery.due_at > timekeeping.now()
    return waiting and delivery.attempts > 0


_NOT_YOURS = "in which you have no seat"
_REACH = "who is not you, your opponent or, unless you are a superuser, an operator"

ACTIONS = (
    Action(
        name="extend_deadline",
        label="Extend deadline",
        icon="more_time",
        permission=REFEREE,
        model=Game,
        applies=_has_turn,
        only_for=f"a game in play, {_NOT_YOURS}",
        effect="The player to move gets more time for this turn. The table is told of the new"
        " deadline. Later turns keep their usual length. A limit on the game is put off if it"
        " would cut the turn short.",
        done="The deadline is extended.",
        service=refereeing.extend_deadline,
        form=ExtensionForm,
    ),
    Action(
        name="resolve_turn",
        label="Resolve turn now",
        icon="skip_next",
        permission=REFEREE,
        model=Game,
        applies=_has_turn,
        only_for=f"a game in play, {_NOT_YOURS}",
        effect="The turn ends as if its time had run out. It counts as missed, so the stand-in"
        " moves, or the player is out if they have missed too many. A bot simply moves.",
        done="The turn is resolved.",
        service=refereeing.resolve_turn,
        form=TurnForm,
    ),
    Action(
        name="cancel_game",
        label="Cancel game",
        icon="cancel",
        permission=REFEREE,
        model=Game,
        applies=_open_to,
        only_for=f"a game that is not over, {_NOT_YOURS}",
        effect="The game ends now, with no winner and no change to any rating. Its history is"
        " kept. This cannot be undone.",
        done="The game is cancelled.",
        service=refereeing.cancel_game,
        settled=lambda game: game.status == Status.CANCELLED,
        drastic=True,
    ),
    Action(
        name="remove_player",
        label="Remove from game",
        icon="person_remove",
        permission=REFEREE,
        model=Seat,
        applies=lambda seat, operator: seat.place is None and _open_to(seat.game, operator),
        only_for=f"a player who is still in a game, {_NOT_YOURS}",
        effect="At a waiting table the seat is freed. In play the player is out, as if they had"
        " resigned, and if only one is left, that one wins. This cannot be undone.",
        done="The player is removed from the game.",
        service=refereeing.remove_player,
        settled=lambda seat: seat.place is not None,
        drastic=True,
    ),
    Action(
        name="cancel_tournament",
        label="Cancel tournament",
        icon="cancel",
        permission=REFEREE,
        model=Tournament,
        applies=lambda row, operator: not row.over and row.id not in operator.tournaments,
        only_for="a tournament that is not over, and that you have not entered",
        effect="It ends now, with no winner, and its entrants and organiser are told. The standings"
        " stay as they are. Its games are cancelled, except rated ones, which are played out."
        " Unless you keep its name, it loses its description and is called “Unnamed tournament”"
        " everywhere, notices and games included. This cannot be undone.",
        done="The tournament is cancelled.",
        service=tournament_moderation.cancel,
        form=CancelTournamentForm,
        settled=lambda tournament: tournament.over,
        drastic=True,
    ),
    Action(
        name="reset_tournament_name",
        label="Reset name",
        icon="edit_off",
        permission=MODERATE,
        model=Tournament,
        applies=lambda tournament, _: bool(tournament.name or tournament.description),
        only_for="a tournament that still has a name or a description",
        effect="It is called “Unnamed tournament” everywhere, its games included, and loses its"
        " description. Reports on it are closed, and play goes on. The old words are not kept,"
        " so this cannot be undone.",
        done="The tournament's name is reset.",
        service=tournament_moderation.reset_words,
        settled=lambda tournament: not (tournament.name or tournament.description),
        drastic=True,
    ),
    Action(
        name="dismiss_tournament_report",
        label="Dismiss report",
        icon="done",
        permission=MODERATE,
        model=TournamentReport,
        applies=lambda report, _: report.handled_at is None,
        only_for="an open report",
        effect="The tournament stays as it is, and every report on it is closed.",
        done="The report is dismissed.",
        service=tournament_moderation.dismiss_report,
        settled=lambda report: report.handled_at is not None,
    ),
    Action(
        name="reset_club_name",
        label="Reset name",
        icon="edit_off",
        permission=MODERATE,
        model=Club,
        applies=lambda club, _: club.closed_at is None,
        only_for="a club that is not closed",
        effect="It is called “Unnamed club”, and loses its description and its seasons' names."
        " Reports on it are closed, and its organisers can name it again. This cannot be undone.",
        done="The club's name is reset.",
        service=club_moderation.reset_words,
        drastic=True,
    ),
    Action(
        name="close_club",
        label="Close club",
        icon="group_off",
        permission=MODERATE,
        model=Club,
        applies=lambda club, _: club.closed_at is None,
        only_for="a club that is not closed",
        effect="It loses its members, name and description. Its seasons end, and its tournaments"
        " and waiting tables are cancelled. This cannot be undone.",
        done="The club is closed.",
        service=club_moderation.close,
        settled=lambda club: club.closed_at is not None,
        drastic=True,
    ),
    Action(
        name="dismiss_club_report",
        label="Dismiss report",
        icon="done",
        permission=MODERATE,
        model=ClubReport,
        applies=lambda report, _: report.handled_at is None,
        only_for="an open report",
        effect="The club stays as it is, and every report on it is closed.",
        done="The report is dismissed.",
        service=club_moderation.dismiss_report,
        settled=lambda report: report.handled_at is not None,
    ),
    Action(
        name="suspend",
        label="Suspend",
        icon="block",
        permission=MODERATE,
        model=Player,
        applies=lambda player, operator: player.is_active and _within_reach(player, operator),
        only_for=f"a player who is not suspended, and {_REACH}",
        effect="Their tokens and open streams stop at once, they cannot sign in, and they leave"
        " the quick match queue. Their games go on, and they miss their turns. Their service apps"
        " stop too.",
        done="The player is suspended.",
        service=moderation.suspend,
        settled=lambda player: not player.is_active,
        drastic=True,
    ),
    Action(
        name="reinstate",
        label="Reinstate",
        icon="undo",
        permission=MODERATE,
        model=Player,
        applies=lambda player, operator: not player.is_active and _within_reach(player, operator),
        only_for=f"a suspended player {_REACH}",
        effect="They can sign in again, and the tokens that they had work again. If the account"
        " was stolen, recover it first.",
        done="The player is reinstated.",
        service=moderation.reinstate,
        settled=lambda player: player.is_active,
    ),
    Action(
        name="revoke_tokens",
        label="Revoke tokens",
        icon="key_off",
        permission=MODERATE,
        model=Player,
        applies=_within_reach,
        only_for=f"a player {_REACH}",
        effect="Their tokens, sessions, apps' sign-ins, webhooks, push, pending links and service"
        " apps' secrets end for good. The password and address stay, so for a stolen account use"
        " Recover account. A guest has no password, and cannot get back in without that.",
        done="The player's tokens are revoked.",
        service=moderation.revoke_tokens,
        drastic=True,
    ),
    Action(
        name="recover",
        label="Recover account",
        icon="lock_reset",
        permission=OPERATE,
        model=Player,
        applies=lambda player, operator: (
            player.kind != Kind.MEMBER and _within_reach(player, operator)
        ),
        only_for=f"a person or guest {_REACH}",
        effect="Their password, address, authenticator, tokens, sessions, apps, webhooks, push and"
        " pending links are removed, and they may change their name at once. You get a one-time"
        " link. Whoever opens it owns the account, so first make sure who is asking.",
        done="Nobody can get into the account now. Give this link to its owner, who chooses a"
        f" password there. It works once, within {links.RECOVERY.lasts.days} days, and not while"
        " they are suspended. It is not shown again.",
        service=moderation.recover,
        drastic=True,
        gives_link=True,
    ),
    Action(
        name="reset_name",
        label="Reset name",
        icon="edit_off",
        permission=MODERATE,
        model=Player,
        applies=_within_reach,
        only_for=f"a player {_REACH}",
        effect="Their name becomes one like player-123456 everywhere, past games included, and"
        " they cannot change it for 30 days. Nobody can take the old name, though they can still"
        " sign in with it. They are told, but not why. This cannot be undone.",
        done="The player's name is reset.",
        service=moderation.reset_name,
        drastic=True,
    ),
    Action(
        name="assign_role",
        label="Assign role",
        icon="badge",
        permission=OPERATE,
        model=Player,
        applies=_may_be_given_a_role,
        only_for="a registered player who is not you or, unless you are a superuser,"
        " an administrator",
        effect="The new role replaces whatever access they have, from their next request. They"
        " sign in to the admin with their own username and password.",
        done="The role is assigned.",
        service=roles.assign,
        form=RoleForm,
    ),
    Action(
        name="approve_app",
        label="Approve",
        icon="verified",
        permission=OPERATE,
        model=ServiceApp,
        applies=lambda app, _: not app.approved_at and service_apps.owner_of(app).is_active,
        only_for="a service app that is not approved, and whose owner is not suspended",
        effect="It can sign in, make players of its own without the limits on one address, and"
        " play as them. Its name is shown beside each of them.",
        done="The app is approved.",
        service=service_apps.approve,
        settled=lambda app: app.approved_at is not None,
    ),
    Action(
        name="withdraw_app",
        label="Withdraw approval",
        icon="block",
        permission=MODERATE,
        model=ServiceApp,
        applies=lambda app, _: app.approved_at is not None,
        only_for="a service app that is approved",
        effect="Its tokens, streams and webhooks end at once, and its players resign their games."
        " Approving it again gives it back its players, but not those games.",
        done="The app's approval is withdrawn.",
        service=service_apps.withdraw_approval,
        settled=lambda app: app.approved_at is None,
        drastic=True,
    ),
    Action(
        name="hide_message",
        label="Hide message",
        icon="visibility_off",
        permission=MODERATE,
        model=Message,
        applies=lambda message, operator: (
            not message.hidden and message.game_id not in operator.games_with_talk
        ),
        only_for=f"a message that is still shown, from a game {_NOT_YOURS}",
        effect="The message leaves the table, even where that is open now, and every report on it"
        " is closed. This cannot be undone.",
        done="The message is hidden.",
        service=moderation.hide_message,
        settled=lambda message: message.hidden,
        drastic=True,
    ),
    Action(
        name="dismiss_report",
        label="Dismiss report",
        icon="done",
        permission=MODERATE,
        model=Report,
        applies=lambda report, operator: (
            report.handled_at is None and report.table_id not in operator.games_with_talk
        ),
        only_for=f"an open report, from a game {_NOT_YOURS}",
        effect="The message stays as it is, and every report on it is closed.",
        done="The report is dismissed.",
        service=moderation.dismiss_report,
        settled=lambda report: report.handled_at is not None,
    ),
    Action(
        name="retry_delivery",
        label="Retry now",
        icon="replay",
        permission=OPERATE,
        model=Delivery,
        applies=_can_be_hurried,
        only_for="a delivery that has failed, or is waiting to be tried again",
        effect="It is tried now. If its webhook was switched off for failing, that is switched on"
        " again.",
        done="The delivery is queued again.",
        service=moderation.retry_delivery,
        check=lambda delivery: moderation.rehearse_retry(delivery.id),
    ),
    Action(
        name="dismiss_delivery",
        label="Dismiss",
        icon="done",
        permission=OPERATE,
        model=Delivery,
        applies=lambda delivery, _: delivery.status == Delivery.Status.FAILED,
        only_for="a delivery that has failed",
        effect="It is marked as dropped, leaves the queue and the warnings, and can no longer be"
        " retried. Its webhook stays as it is.",
        done="The delivery is dismissed.",
        service=moderation.dismiss_delivery,
    ),
    Action(
        name="pause_clocks",
        label="Pause all clocks",
        icon="pause",
        permission=OPERATE,
        model=None,
        applies=lambda _, operator: not operator.clocks_paused,
        only_for="clocks that are running",
        effect="Nobody runs out of time in any game until the clocks are resumed. Players can"
        " still move, and each table is told of the pause.",
        done="All clocks are paused.",
        service=refereeing.pause_clocks,
        settled=lambda _: open_maintenance().exists(),
        drastic=True,
    ),
    Action(
        name="resume_clocks",
        label="Resume all clocks",
        icon="play_arrow",
        permission=OPERATE,
        model=None,
        applies=lambda _, operator: operator.clocks_paused,
        only_for="clocks that are paused",
        effect="Every clock runs again, and no player is charged for the pause.",
        done="All clocks are running.",
        service=refereeing.resume_clocks,
        settled=lambda _: not open_maintenance().exists(),
    ),
    *SITE_ACTIONS,
)


def offered(subject: Model | None, operator: Operator, place: str = "") -> list[Action]:
    return [
        action
        for action in ACTIONS
        if (isinstance(subject, action.model) if action.model else subject is None)
        and action.place == place
        and operator.account.has_perm(action.permission)
        and action.applies(subject, operator)
    ]
