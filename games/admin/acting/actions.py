"""Every operator action: who may take it, when it applies, what it says and what it calls."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from games.admin.acting.forms import ExtensionForm, ReasonForm, RoleForm, TurnForm
from games.admin.acting.standing import Standing
from games.models import Game, Message, Report, Seat, Status
from games.services import moderation, refereeing
from players.models import Delivery, Kind, Player
from players.services import roles

MODERATE, REFEREE, OPERATE = "players.moderate", "players.referee", "players.operate"


@dataclass(frozen=True, kw_only=True)
class Action:
    name: str
    label: str
    icon: str
    permission: str
    # None for an action on the whole server.
    model: type[Model] | None
    applies: Callable[[Any, Standing], bool]
    # Completes "This is only for ...".
    only_for: str
    effect: str
    done: str
    service: Callable[..., object]
    # The service's arguments that name the subject.
    naming: Callable[[Any], dict[str, Any]]
    form: type[ReasonForm] = ReasonForm
    drastic: bool = False

    @property
    def needs_turn(self) -> bool:
        return issubclass(self.form, TurnForm)


def _open_to(game: Game, standing: Standing) -> bool:
    return not game.over and game.id not in standing.live_games


def _has_turn(game: Game, standing: Standing) -> bool:
    return game.status == Status.ACTIVE and _open_to(game, standing)


def _within_reach(player: Player, standing: Standing) -> bool:
    return (
        player.kind in (Kind.PERSON, Kind.GUEST)
        and player.id != standing.operator.id
        and (standing.operator.is_superuser or not player.is_staff)
        and player.id not in standing.opponents
    )


def _may_be_given_a_role(player: Player, standing: Standing) -> bool:
    return (
        player.kind == Kind.PERSON
        and player.id != standing.operator.id
        and (standing.operator.is_superuser or player.id not in standing.administrators)
    )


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
        " deadline. Later turns keep their usual length.",
        done="The deadline is extended.",
        service=refereeing.extend_deadline,
        naming=lambda game: {"game_id": game.id},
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
        naming=lambda game: {"game_id": game.id},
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
        naming=lambda game: {"game_id": game.id},
        drastic=True,
    ),
    Action(
        name="remove_player",
        label="Remove from game",
        icon="person_remove",
        permission=REFEREE,
        model=Seat,
        applies=lambda seat, standing: seat.place is None and _open_to(seat.game, standing),
        only_for=f"a player who is still in a game, {_NOT_YOURS}",
        effect="At a waiting table the seat is freed. In play the player is out, as if they had"
        " resigned, and if only one is left, that one wins. This cannot be undone.",
        done="The player is removed from the game.",
        service=refereeing.remove_player,
        naming=lambda seat: {"game_id": seat.game_id, "player_id": seat.player_id},
        drastic=True,
    ),
    Action(
        name="suspend",
        label="Suspend",
        icon="block",
        permission=MODERATE,
        model=Player,
        applies=lambda player, standing: player.is_active and _within_reach(player, standing),
        only_for=f"a player in good standing {_REACH}",
        effect="Their tokens and open streams stop at once, they cannot sign in, and they leave"
        " the quick match queue. Their games go on, and they miss their turns.",
        done="The player is suspended.",
        service=moderation.suspend,
        naming=lambda player: {"player_id": player.id},
        drastic=True,
    ),
    Action(
        name="reinstate",
        label="Reinstate",
        icon="undo",
        permission=MODERATE,
        model=Player,
        applies=lambda player, standing: not player.is_active and _within_reach(player, standing),
        only_for=f"a suspended player {_REACH}",
        effect="They can sign in again, and the tokens that they had work again.",
        done="The player is reinstated.",
        service=moderation.reinstate,
        naming=lambda player: {"player_id": player.id},
    ),
    Action(
        name="revoke_tokens",
        label="Revoke tokens",
        icon="key_off",
        permission=MODERATE,
        model=Player,
        applies=_within_reach,
        only_for=f"a player {_REACH}",
        effect="Every token of theirs, and of the apps that they approved, stops for good. A"
        " person can sign in again. A guest has no password, and so loses the account.",
        done="The player's tokens are revoked.",
        service=moderation.revoke_tokens,
        naming=lambda player: {"player_id": player.id},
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
        naming=lambda player: {"player_id": player.id},
        form=RoleForm,
    ),
    Action(
        name="hide_message",
        label="Hide message",
        icon="visibility_off",
        permission=MODERATE,
        model=Message,
        applies=lambda message, standing: (
            not message.hidden and message.game_id not in standing.games_with_talk
        ),
        only_for=f"a message that is still shown, from a game {_NOT_YOURS}",
        effect="The server stops showing this message to players, and every report on it is"
        " closed. This cannot be undone.",
        done="The message is hidden.",
        service=moderation.hide_message,
        naming=lambda message: {"message_id": message.id},
        drastic=True,
    ),
    Action(
        name="dismiss_report",
        label="Dismiss report",
        icon="done",
        permission=MODERATE,
        model=Report,
        applies=lambda report, standing: (
            report.handled_at is None and report.message.game_id not in standing.games_with_talk
        ),
        only_for=f"an open report, from a game {_NOT_YOURS}",
        effect="The message stays as it is, and every report on it is closed.",
        done="The report is dismissed.",
        service=moderation.dismiss_reports,
        naming=lambda report: {"message_id": report.message_id},
    ),
    Action(
        name="retry_delivery",
        label="Retry delivery",
        icon="replay",
        permission=OPERATE,
        model=Delivery,
        applies=lambda delivery, _: delivery.status == Delivery.Status.FAILED,
        only_for="a delivery that has failed",
        effect="It goes back into the outbox and is tried now. If its webhook was switched off"
        " for failing, that is switched on again.",
        done="The delivery is queued again.",
        service=moderation.retry_delivery,
        naming=lambda delivery: {"delivery_id": delivery.id},
    ),
    Action(
        name="pause_clocks",
        label="Pause all clocks",
        icon="pause",
        permission=OPERATE,
        model=None,
        applies=lambda _, standing: not standing.clocks_paused,
        only_for="clocks that are running",
        effect="Nobody runs out of time in any game until the clocks are resumed. Players can"
        " still move, and each table is told of the pause.",
        done="All clocks are paused.",
        service=refereeing.pause_clocks,
        naming=lambda _: {},
        drastic=True,
    ),
    Action(
        name="resume_clocks",
        label="Resume all clocks",
        icon="play_arrow",
        permission=OPERATE,
        model=None,
        applies=lambda _, standing: standing.clocks_paused,
        only_for="clocks that are paused",
        effect="Every clock runs again, and no player is charged for the pause.",
        done="All clocks are running.",
        service=refereeing.resume_clocks,
        naming=lambda _: {},
    ),
)


def offered(subject: Model | None, standing: Standing) -> list[Action]:
    return [
        action
        for action in ACTIONS
        if (isinstance(subject, action.model) if action.model else subject is None)
        and standing.operator.has_perm(action.permission)
        and action.applies(subject, standing)
    ]
