"""The notices about an account itself. Each goes to its owner, by mail."""

from typing import TypedDict

from django.template.loader import render_to_string

from languages.messages import Message, mark
from liarsdice_server.network import own_address
from notices.kinds import NoticeKind, Words
from notices.models import Delivery
from players import links
from players.contact import whom_to_ask


class AddressVersion(TypedDict):
    email_version: int


class LinkMail(NoticeKind):
    """Its link is made when it is sent, so the outbox never holds one."""

    shape = AddressVersion
    channels = (Delivery.Channel.EMAIL,)
    title: Message
    link: links.Link

    def words(self, row: Delivery) -> Words:
        context = {"username": row.player.username, "link": self.link.url_for(row.player)}
        return Words(str(self.title), render_to_string(f"players/mail/{self.name}.txt", context))

    def stale(self, row: Delivery) -> str | None:
        changed = row.data["email_version"] != row.player.email_version
        return "The address has changed" if changed else None


class Confirmation(LinkMail):
    name = "confirmation"
    title = mark("Confirm your address for Liar's Dice")
    summary = title.text
    link = links.CONFIRM

    def address(self, row: Delivery) -> str | None:
        return row.player.email

    def stale(self, row: Delivery) -> str | None:
        done = "The address is already confirmed" if row.player.email_confirmed else None
        return super().stale(row) or done


class PasswordReset(LinkMail):
    name = "password_reset"
    title = mark("Reset your Liar's Dice password")
    summary = title.text
    link = links.RESET


class OldAddress(TypedDict):
    address: str
    removed: bool


class AccountNews(NoticeKind):
    """It leads to Settings, and holds no link that opens the account."""

    channels = (Delivery.Channel.EMAIL,)
    title: Message

    def words(self, row: Delivery) -> Words:
        context = {
            **row.data,
            "username": row.player.username,
            "link": f"{own_address.url()}/#/settings",
            "whom_to_ask": whom_to_ask(),
        }
        return Words(str(self.title), render_to_string(f"players/mail/{self.name}.txt", context))


class AddressChanged(AccountNews):
    """Never stale, or a second change would silence the news of the first."""

    name = "address_changed"
    title = mark("The address of your Liar's Dice account was changed")
    summary = title.text
    shape = OldAddress

    def address(self, row: Delivery) -> str | None:
        return str(row.data["address"])


class NoData(TypedDict):
    pass


class NameReset(AccountNews):
    name = "name_reset"
    title = mark("Your Liar's Dice name was reset")
    summary = title.text
    shape = NoData


KINDS = (Confirmation(), PasswordReset(), AddressChanged(), NameReset())
