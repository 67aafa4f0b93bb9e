"""The notices about an account itself. Each goes to its owner, by mail."""

from typing import TypedDict

from django.template.loader import render_to_string

from languages.messages import Message, mark
from liarsdice_server.models import Site
from liarsdice_server.network import own_address
from notices.kinds import NoticeKind, Words
from notices.models import Delivery
from players import links
from players.contact import whom_to_ask


def _mail(name: str, title: Message, row: Delivery, *, link: str) -> Words:
    site = Site.current()
    context = {
        **row.data,
        "username": row.player.username,
        "link": link,
        "site": site.shown_name,
        "whom_to_ask": whom_to_ask(site),
    }
    body = render_to_string(f"players/mail/{name}.txt", context)
    return Words(str(title(site=site.shown_name)), body)


class AddressVersion(TypedDict):
    email_version: int


class LinkMail(NoticeKind):
    """Its link is made when it is sent, so the outbox never holds one."""

    shape = AddressVersion
    channels = (Delivery.Channel.EMAIL,)
    title: Message
    link: links.Link

    def words(self, row: Delivery) -> Words:
        return _mail(self.name, self.title, row, link=self.link.url_for(row.player))

    def stale(self, row: Delivery) -> str | None:
        changed = row.data["email_version"] != row.player.email_version
        return "The address has changed" if changed else None


class Confirmation(LinkMail):
    name = "confirmation"
    title = mark("Confirm your address for {site}")
    summary = title.text
    link = links.CONFIRM

    def address(self, row: Delivery) -> str | None:
        return row.player.email

    def stale(self, row: Delivery) -> str | None:
        done = "The address is already confirmed" if row.player.email_confirmed else None
        return super().stale(row) or done


class PasswordReset(LinkMail):
    name = "password_reset"
    title = mark("Reset your {site} password")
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
        return _mail(self.name, self.title, row, link=f"{own_address.url()}/#/settings")


class AddressChanged(AccountNews):
    """Never stale, or a second change would silence the news of the first."""

    name = "address_changed"
    title = mark("The address of your {site} account was changed")
    summary = title.text
    shape = OldAddress

    def address(self, row: Delivery) -> str | None:
        return str(row.data["address"])


class NoData(TypedDict):
    pass


class NameReset(AccountNews):
    name = "name_reset"
    title = mark("Your {site} name was reset")
    summary = title.text
    shape = NoData


KINDS = (Confirmation(), PasswordReset(), AddressChanged(), NameReset())
