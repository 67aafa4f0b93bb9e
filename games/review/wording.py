"""The sentence for each reason that `why` gives. A stored review keeps only the reasons."""

from collections.abc import Mapping
from typing import Any

from games.review.shapes import Why
from games.words import advice, bids
from languages.messages import because, because_n, t

# Stored reviews name these reasons, so taking one away needs a migration.
SENTENCES = {
    sentence.reason: sentence
    for sentence in (
        because("bid_in_hand", "With {held} in hand, a bid of {bid} was sure to be true."),
        because_n(
            "bid_out_of_reach",
            "This hand was {short} short of {bid}, and there was only {count} other die.",
            "This hand was {short} short of {bid}, and there were only {count} other dice.",
        ),
        because_n(
            "dice_needed",
            "With {held} in hand, {count} of the other {unseen} dice had to match.",
            "With {held} in hand, {count} of the other {unseen} dice had to match.",
        ),
        because_n(
            "none_held",
            "With no {faces} in hand, {count} of the other {unseen} dice had to match.",
            "With no {faces} in hand, {count} of the other {unseen} dice had to match.",
        ),
        because("last_die_needed", "To reach {bid}, the one other die had to match."),
        because("bid_chance", "Going by this hand, the chance of {bid} was {chance}."),
        because(
            "bids_pointed_to",
            "The bidding pointed to {faces}, which raised the chance of {bid} to about {chance}.",
        ),
        because(
            "bids_pointed_away",
            "The bidding pointed away from {faces}, which cut the chance of {bid} to about"
            " {chance}.",
        ),
        because(
            "raise_was_better",
            "A call wins about {chance} of the time here, and raising to {better} does better.",
        ),
        because(
            "missed_sure_call",
            "A call was sure to win, as there were too few other dice to reach {bid}.",
        ),
        because_n(
            "missed_call",
            "It was time to call: to reach {bid}, {count} of the other {unseen} dice had to match.",
            "It was time to call: to reach {bid}, {count} of the other {unseen} dice had to match.",
        ),
        because(
            "missed_call_by_bids",
            "It was time to call: going by the bidding, a bid of {bid} is false about {chance} of"
            " the time.",
        ),
        because(
            "no_good_raise",
            "A call wins only about {chance} of the time here, but this raise does even worse.",
        ),
        because("stronger_face", "With {held} in hand, {better} was a stronger bid than {bid}."),
        because(
            "too_safe",
            "Bidding {bid} was safe but made the next player's turn easy, while {better} puts them"
            " to a guess.",
        ),
        because(
            "poor_follow_up",
            "The likely answers to {bid} are harder on this hand than the answers to {better}.",
        ),
        because(
            "exact_chance",
            "Going by the bidding, the chance of exactly {bid} was about {chance}.",
        ),
        because("exact_impossible", "With this hand, the count could not be exactly {bid}."),
        because(
            "missed_exact",
            "It was time to say exact: the chance of exactly {bid} was about {chance}.",
        ),
    )
}


def sentence(why: Why) -> str:
    """Word it in the current language."""
    values = dict(why["values"])
    bid = values["bid"]
    values["faces"] = advice.STARS if bid.get("stars") else advice.FACE_NAMES[bid["face"]]
    values |= {name: _dice(values[name]) for name in ("bid", "held", "better") if name in values}
    if "chance" in values:
        # It is an estimate, so it is never called certain.
        values["chance"] = f"{min(max(values['chance'], 0.01), 0.99):.0%}"
    return str(SENTENCES[why["reason"]](**values))


def _dice(data: Mapping[str, Any]) -> str:
    words = bids.bid(data["quantity"], data["face"], pure="pure" in data, stars="stars" in data)
    return t("{dice} (counting wild dice)", dice=words) if data.get("wild") else str(words)
