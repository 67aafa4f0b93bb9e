"""Playing whole games: waiting for each turn, through whatever happens to the server."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from liarsdice_client._async.connection import FOR_EVER, POLL_SECONDS
from liarsdice_client._async.opponents import OpponentRoutes
from liarsdice_client._async.play import PlayRoutes
from liarsdice_client._async.runtime import Items, Returned, aclosing, settled, sleep
from liarsdice_client._async.tables import TableRoutes
from liarsdice_client.addresses import path
from liarsdice_client.errors import Refused, SignedOut, Unreachable
from liarsdice_client.models import GameSummary, GameView, InvitationCard, LegalMoves
from liarsdice_client.moves import Bid, Call, Exact, Move, Pass, Resign
from liarsdice_client.retries import FIRST_PAUSE, LONGEST_PAUSE, MAYBE_DONE, NOT_DONE, log

MOVED_ON = ("stale_turn", "not_your_turn", "game_not_active")


def _open_moves(game: GameView) -> LegalMoves | None:
    """Return what you may do now, on your turn or out of it, if there is anything."""
    if game.you is None:
        return None
    said = game.you.out_of_turn
    if game.you.legal or not (said.call or said.exact):
        return game.you.legal
    nothing_else = {"bids": [], "pure_bids": [], "pass": False, "show": False, "direction": False}
    return LegalMoves.model_validate(nothing_else | said.model_dump())


class AsyncTurn:
    """Your turn in one game. Each move gives True, or False if play had moved on without it.

    If `out_of_turn`, the turn is another player's, and `legal` is what you may say meanwhile.
    """

    def __init__(self, routes: PlayRoutes, game: GameView) -> None:
        if not (game.turn and game.round and game.you and (legal := _open_moves(game))):
            raise ValueError("It is not your turn in this game.")
        self._routes, self.game = routes, game
        self.number, self.deadline = game.turn.number, game.turn.deadline
        self.seat, self.dice, self.legal = game.you.seat, game.you.dice, legal
        self.blind, self.out_of_turn = game.you.blind, game.you.legal is None
        self.round = game.round
        self.standing_bid = game.round.bids[-1] if game.round.bids else None
        self._tried = False
        self._after: GameView | None = None

    async def bid(
        self,
        quantity: int,
        face: int,
        *,
        pure: bool = False,
        direction: str | None = None,
        show: Sequence[int] = (),
    ) -> bool:
        return await self.play(Bid(quantity, face, pure=pure, direction=direction, show=show))

    async def call(self) -> bool:
        return await self.play(Call())

    async def exact(self) -> bool:
        return await self.play(Exact())

    async def paso(self) -> bool:
        return await self.play(Pass())

    async def resign(self) -> bool:
        return await self.play(Resign())

    async def play(self, move: Move) -> bool:
        self._tried = True
        try:
            self._after = await self._routes._move(self.game.id, move, self.number, FOR_EVER)
        except Refused as refusal:
            # A second move in one turn is the program's mistake, and not a race.
            # So is a move that cannot be made out of turn.
            mistaken = self._after or (self.out_of_turn and refusal.code == "not_your_turn")
            if refusal.code not in MOVED_ON or mistaken:
                raise
            return False
        return True


# It gives a move, or makes one itself through the turn.
Strategy: TypeAlias = Callable[[AsyncTurn], Returned[Move | bool | None]]
Acceptance: TypeAlias = Callable[[InvitationCard], Returned[bool]]


class Playing(PlayRoutes, TableRoutes, OpponentRoutes):
    async def turns(self, game_id: str, *, out_of_turn: bool = False) -> Items[AsyncTurn]:
        """Yield each of your turns until the game ends, waiting through any outage.

        A turn comes again if your move was refused, but not if you let it pass. With
        `out_of_turn`, it also yields each turn of another player in which you may speak.
        """
        view, skipped = await self._look(game_id), None
        while not view.over:
            if view.you is None:
                detail = "You have no seat in this game, or your token lacks the play scope."
                raise Refused({"status": 403, "code": "not_a_player", "detail": detail})
            legal = _open_moves(view) if out_of_turn else view.you.legal
            if legal and (turn := AsyncTurn(self, view)).number != skipped:
                yield turn
                if not turn._tried:
                    skipped = turn.number
                elif not turn._after:
                    await sleep(FIRST_PAUSE)
                view = turn._after or await self._look(game_id)
            else:
                route = path("games", game_id, "events")
                query = {"after": view.version, "wait": POLL_SECONDS, "limit": 1}
                await self._api.send("GET", route, query=query, patience=FOR_EVER)
                view = await self._look(game_id)

    async def _look(self, game_id: str) -> GameView:
        return await self._api.ask(GameView, "GET", path("games", game_id), patience=FOR_EVER)

    async def play(
        self,
        strategy: Strategy,
        *,
        accept: bool | Acceptance = True,
        forever: bool = True,
        out_of_turn: bool = False,
    ) -> None:
        """Play all your games, one turn at a time, with a function from a turn to a move.

        It accepts invitations, or leaves them alone if `accept` is False, or declines those that
        an `accept` function turns down. Unless `forever`, it returns once you have no game left.
        With `out_of_turn`, the function is also asked whenever you may speak in another player's
        turn, and gives None to stay silent.
        """
        while True:
            try:
                return await self._play(strategy, accept, forever, out_of_turn)
            except (Refused, Unreachable) as error:
                passing = isinstance(error, Unreachable) or error.status in NOT_DONE + MAYBE_DONE
                if not (passing and self._api.line.has_answered):
                    raise
                log.warning("%s Trying again...", error)
                await sleep(LONGEST_PAUSE)

    async def _play(
        self, strategy: Strategy, accept: bool | Acceptance, forever: bool, out_of_turn: bool
    ) -> None:
        if not forever and await self._idle(accept):
            return
        # A summary older than the view that we last had says nothing new.
        versions: dict[str, int] = {}
        async with aclosing(self.updates()) as updates:
            async for update in updates:
                match update.data:
                    case InvitationCard() as invitation:
                        await self._answer(invitation, accept)
                    case GameSummary(your_turn=True) as game:
                        if game.version >= versions.get(game.id, 0):
                            versions[game.id] = await self._take_turn(
                                game.id, strategy, out_of_turn
                            )
                    case GameSummary(status="active") as game:
                        anyone_speaks = {game.rules.callers, game.rules.exact_callers} != {"next"}
                        fresh = game.version > versions.get(game.id, 0)
                        if out_of_turn and anyone_speaks and fresh:
                            versions[game.id] = await self._take_turn(
                                game.id, strategy, out_of_turn
                            )
                    case GameSummary() as game:
                        versions.pop(game.id, None)
                        if not forever and await self._idle(accept):
                            return

    async def _take_turn(self, game_id: str, strategy: Strategy, out_of_turn: bool) -> int:
        """Play the turn if it is still ours, and return the version that the game has reached."""
        view = await self._look(game_id)
        if view.you is None:
            detail = "Playing needs a token with the play scope."
            raise Refused({"status": 403, "code": "insufficient_scope", "detail": detail})
        if not (_open_moves(view) if out_of_turn else view.you.legal):
            return view.version
        turn = AsyncTurn(self, view)
        move = await settled(strategy(turn))
        silent = turn.out_of_turn and move is None
        if not (turn._tried or silent):
            await turn.play(move)  # type: ignore[arg-type]  # Anything else gets a TypeError.
        return (turn._after or view).version

    async def _answer(self, invitation: InvitationCard, accept: bool | Acceptance) -> None:
        if accept is False:
            return
        wanted = accept is True or await settled(accept(invitation))
        try:
            await (self.join(invitation.game_id) if wanted else self.decline(invitation.game_id))
        except Refused as refusal:
            if isinstance(refusal, SignedOut) or refusal.status >= 500:
                raise
            # The table may have filled or closed, which is no reason to stop other games.
            log.warning("The invitation to %s was not answered: %s", invitation.game_id, refusal)

    async def _idle(self, accept: bool | Acceptance) -> bool:
        """Answer every invitation, and then say whether no game is left."""
        for invitation in [each async for each in self.invitations()]:
            await self._answer(invitation, accept)
        # In this order, so that a game which starts meanwhile is not missed.
        for status in ("waiting", "active"):
            async with aclosing(self.my_games(status=status)) as games:
                if await anext(games, None):
                    return False
        return True
