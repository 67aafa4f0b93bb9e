"""Bids as players say them: "3 fives", "tres quinas", "三个五"."""

from languages.messages import Worded, because_n, t

BIDS = {
    1: because_n("bid_of_ones", "{count} one", "{count} ones"),
    2: because_n("bid_of_twos", "{count} two", "{count} twos"),
    3: because_n("bid_of_threes", "{count} three", "{count} threes"),
    4: because_n("bid_of_fours", "{count} four", "{count} fours"),
    5: because_n("bid_of_fives", "{count} five", "{count} fives"),
    6: because_n("bid_of_sixes", "{count} six", "{count} sixes"),
}
STARS = because_n("bid_of_stars", "{count} star", "{count} stars")


class Quantity(int):
    """A number of dice, which a language may spell out."""

    def __str__(self) -> str:
        # Translators: the quantities of a bid, as players say them, with commas between.
        spelt = t("1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20").split(",")
        return spelt[self - 1].strip() if 1 <= self <= len(spelt) else f"{self:d}"


def bid(quantity: int, face: int, *, pure: bool = False, stars: bool = False) -> Worded:
    """Return a bid for a message's place. `stars` says that the table's ones are stars."""
    plain = (STARS if stars and face == 1 else BIDS[face])(count=Quantity(quantity))

    def words() -> str:
        # A bid on ones is pure without saying.
        return t("{bid} (pure)", bid=plain) if pure and face != 1 else str(plain)

    return Worded({"quantity": quantity, "face": face, "pure": pure}, words)
