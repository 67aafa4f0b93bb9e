"""A thousand receivers that hang take no threads, and hold up nobody else."""

import asyncio
import threading
from uuid import uuid4

import aiodns
import pytest

from liarsdice_server.network import outgoing
from liarsdice_server.network.outgoing import resolve
from liarsdice_server.process import open_files
from notices import courier, posting
from notices.channels.webhook import WebhookTest
from notices.models import Delivery, PushSubscription, Webhook
from tests.support.clients import Game
from tests.support.crowd import Crowd
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite]


class Names(asyncio.DatagramProtocol):
    """A name server that says that `quick` is on loopback, and never answers for another name."""

    def connection_made(self, transport):
        self.transport, self.ignored = transport, set()

    def datagram_received(self, query, sender):
        question = query[12 : query.index(b"\0", 12) + 5]
        if not question.lower().startswith(b"\x05quick"):
            self.ignored.add(question[:-4].lower())
            return
        ipv4 = question.endswith(b"\0\1\0\1")
        record = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4\x7f\0\0\1" if ipv4 else b""
        head = query[:2] + b"\x81\x80\0\1\0" + bytes([ipv4]) + bytes(4)
        self.transport.sendto(head + question + record, sender)


def run(work):
    return outgoing.start(work).result()


@pytest.fixture
def crowd(settings, transactional_db):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    crowd = run(Crowd().open())
    yield crowd
    run(crowd.close())
    courier.drain()


@pytest.fixture
def names(monkeypatch):
    async def start():
        loop = asyncio.get_running_loop()
        link, server = await loop.create_datagram_endpoint(Names, ("127.0.0.1", 0))
        address = f"127.0.0.1:{link.get_extra_info('sockname')[1]}"
        # c-ares caps the timeout of a try at a few seconds, so only many tries keep a name hanging.
        return server, aiodns.DNSResolver([address], tries=1000)

    async def stop():
        await resolver.close()
        server.transport.close()

    server, resolver = run(start())
    monkeypatch.setattr(outgoing, "resolve", resolve)
    monkeypatch.setattr(outgoing, "_resolver", lambda: resolver)
    yield server
    run(stop())


def send_tests(player, urls):
    hooks = (Webhook(player_id=player.id, url=url, secret="whsec_c2VzYW1l") for url in urls)
    Delivery.objects.bulk_create(
        Delivery(player_id=player.id, channel="webhook", webhook=hook, kind=WebhookTest.name)
        for hook in Webhook.objects.bulk_create(hooks)
    )
    courier.deliver()


def test_a_healthy_receiver_hears_while_a_thousand_hang(
    ann, bo, push_service, crowd, names, clock, monkeypatch
):
    monkeypatch.setattr(posting, "TOTAL_SECONDS", 3600)
    push_service.subscribe(ann)
    browser = PushSubscription.objects.get()
    for number in range(200):
        browser.id, browser.endpoint = uuid4(), f"{crowd.url}/hang/push/{number}"
        browser.save(force_insert=True)
    Game(ann, bo)
    clock.skip(seconds=3)
    threads = threading.active_count()
    send_tests(
        ann,
        [f"{crowd.url}/hang"] * 300
        + [f"{crowd.url}/drip"] * 300
        + [f"http://slow{number}.example:{crowd.port}/" for number in range(200)],
    )
    wait_until(lambda: (crowd.hanging, len(names.ignored)) == (800, 200))
    send_tests(bo, [f"http://quick.example:{crowd.port}/healthy"])
    wait_until(Delivery.objects.filter(player_id=bo.id, status="delivered").exists)
    assert (crowd.hanging, Delivery.objects.filter(lease="claimed").count()) == (800, 1000)
    assert threading.active_count() < threads + 5


def test_a_low_limit_on_open_files_leaves_fewer_places(ann, crowd, monkeypatch):
    monkeypatch.setattr(open_files, "allow_many", lambda: 40)
    send_tests(ann, [f"{crowd.url}/hang"] * 15)
    wait_until(lambda: crowd.hanging >= 10)
    assert Delivery.objects.filter(lease="claimed").count() == 10
