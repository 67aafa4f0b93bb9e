"""The sentence for each reason that the engine gives."""

from dataclasses import dataclass

from games.engine.refusals import IllegalMove, Refusal
from games.engine.rules import BadRules
from games.words.advice import advice
from games.words.bids import bid
from languages.messages import Message, Worded, because, t

SENTENCES = (
    because("no_pure_bids", "This table plays without pure bids."),
    because("no_such_face", "A die has faces 1 to 6."),
    because("quantity_out_of_range", "A quantity runs from 1 to the {dice_in_play} dice in play."),
    because("face_locked", "The face is locked for the rest of this round."),
    because("opening_too_low", "That is too low to open a round."),
    because("opening_on_ones", "A round cannot open on ones."),
    because("ones_not_biddable", "Ones are wild and cannot be bid."),
    because(
        "breaking_pure_too_low",
        "Breaking out of a pure bid needs twice its quantity, and {standing} stands.",
    ),
    because("ones_are_highest", "That does not beat {standing}: ones are the highest face."),
    because("bid_too_low", "That does not beat {standing}."),
    because("direction_fixed", "At this table the turn always passes up the seats."),
    because("direction_already_chosen", "Only the opening bid of a round chooses the direction."),
    because("no_such_direction", "The direction is up or down."),
    because("no_showing", "This table plays without showing dice."),
    because("showing_while_blind", "No dice may be shown in a blind round."),
    because("showing_every_die", "At least one of your dice must stay hidden."),
    because(
        "showing_dice_not_held", "You can show only dice that you hold and have not shown yet."
    ),
    because("no_bid_yet", "Nobody has bid yet in this round."),
    because("no_exact", "This table plays without the exact move."),
    because("exact_while_blind", "Exact is barred in a blind round."),
    because("exact_in_palifico", "Exact is barred in a palifico round."),
    because("exact_after_pass", "Exact is barred after a pass, until the next bid."),
    because("exact_only_out_of_turn", "At this table, exact is said only out of turn."),
    because("no_passing", "This table plays without passing."),
    because("pass_in_palifico", "Nobody may pass in a palifico or blind round."),
    because("pass_needs_five_dice", "Only a player who holds five dice may pass."),
    because("pass_needs_three_players", "Passing needs three or more players still in."),
    because("already_passed", "You have already passed in this round."),
    because("pass_after_pass", "A pass cannot follow a pass."),
    because("game_over", "This game is over, so it takes no more moves."),
    because("turn_has_passed", "Play is at turn {turn} now. Fetch the game and choose again."),
    because("seat_is_out", "That seat is out of this game and has no more moves."),
    because("another_seat_to_move", "Seat {seat} is to move. Wait for your turn."),
    because("turn_needed", "A move out of turn must say which turn you saw."),
    because(
        "aces_need_quantity_first",
        "Aces can be played only when the bid order is quantity first, because a bid on"
        " aces is ranked by halving or doubling the quantity.",
    ),
    because(
        "ones_need_quantity_first",
        "Stars and zhai can be played only when the bid order is quantity first, because"
        " their bids are ranked by quantity.",
    ),
    because(
        "winner_cannot_open_palifico",
        "The winner cannot be the opener at a table with palifico or obligar, because"
        " such a round is opened by the player who has just lost a die.",
    ),
    because(
        "zhai_needs_plain_last_die",
        "Zhai can be played only when a last die changes nothing, because going pure and"
        " back needs a free choice of face.",
    ),
    because(
        "lives_need_plain_last_die",
        "Lives can be played only when a last die changes nothing, because nobody loses dice.",
    ),
    because(
        "exact_callers_need_exact",
        "Exact can be said out of turn only at a table that has the exact move.",
    ),
    because(
        "reroll_with_patterns",
        "Showing dice to roll again cannot go with patterns, which need a hand that stays"
        " hidden and whole.",
    ),
    because(
        "reroll_with_paso",
        "Showing dice to roll again cannot go with paso, which claims a hand that stays"
        " hidden and whole.",
    ),
    because("unknown_preset", "Unknown preset. Choose from: {choices}."),
    because("unknown_option", "Unknown option '{option}'. Choose from: {choices}."),
    because("unknown_option_value", "{option} must be one of: {choices}."),
)
BY_REASON = {sentence.reason: sentence for sentence in SENTENCES}


@dataclass(frozen=True, slots=True, kw_only=True)
class Objection(Message):
    """Why a move is illegal, and then what to do instead. Programs read that from `legal`."""

    refusal: IllegalMove

    def __str__(self) -> str:
        instead = advice(self.refusal.legal, stars=self.refusal.rules.ones == "stars")
        return t("{objection} {advice}", objection=Message.__str__(self), advice=instead)


def explain(refusal: Refusal | BadRules) -> Message:
    said = BY_REASON[refusal.reason](**refusal.values)
    if not isinstance(refusal, IllegalMove):
        return said
    if standing := refusal.standing:
        stars = refusal.rules.ones == "stars"
        # Programs are told whether it is pure. The sentences say so themselves where it matters.
        words = bid(standing.quantity, standing.face, stars=stars).words
        data = bid(standing.quantity, standing.face, pure=standing.pure).data
        said = said(standing=Worded(data, words))
    return Objection(said.text, said.reason, said.plural, said.values, refusal=refusal)
