"""Push in the browser: asking, subscribing, showing, and stopping."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.push_service import PushService, encode
from tests.support.tabs import PHONE
from tests.web.workers import (
    TRAY,
    deliver,
    fire,
    notifications,
    until,
    worker_of,
)

STAND_IN = Path(__file__).with_name("push-manager.js").read_text().rstrip().removesuffix(";")
# A browser with no screen cannot show its question, so this one answers as `window.answer` says.
QUESTION = """
Object.defineProperty(Notification, "permission", { get: () => localStorage.answer ?? "default" });
Notification.requestPermission = async () => {
    localStorage.asked = navigator.userActivation.isActive ? "after a tap" : "unbidden";
    return (localStorage.answer = window.answer ?? "granted");
};
"""
IPHONE = """
Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone; iOS 18)" });
delete window.PushManager;
"""
SHOW = """(shown) => {
    Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture
def me(site):
    return Player.registered(url=site)


@pytest.fixture
def game(site, me):
    """A slow game in which the rival is to move."""
    game = Game(me, Player.registered(url=site))
    if game.mover is me:
        ok(game.bid(1, 2))
    return game


@pytest.fixture
def device(open_tab, service, me):
    """Opens a phone's tab, whose subscriptions will be `tab.inboxes`, in order."""

    def device(path, script="", inboxes=4):
        key = ok(me.get("/push-key"))["public_key"]
        inboxes = [service.browser(key) for _ in range(inboxes)]
        subscriptions = json.dumps([inbox.to_json() for inbox in inboxes])
        script = f"({STAND_IN})({subscriptions});({TRAY})();{QUESTION}{script}"
        tab = open_tab(path, me, viewport=PHONE, script=script, service_worker=True)
        tab.context.grant_permissions(["notifications"])
        tab.inboxes = inboxes
        return tab

    return device


@pytest.fixture
def subscribed(device):
    """Only such a tab may be sent a push. With push off, the app clears the tray at any moment."""
    tab = device("/settings")
    tab.press("Turn on push")
    tab.sees("Push is on")
    return tab


def endpoints(player):
    return [row["endpoint"] for row in player.everything("/me/push-subscriptions")]


def only(tab, number):
    return [tab.inboxes[number].to_json()["endpoint"]]


def key_held(tab):
    return json.loads(tab.page.evaluate("localStorage.pushManager"))["key"]


def push(tab, body, game_id="a"):
    url = f"/#/games/{game_id}"
    text = json.dumps({"title": "Dice", "body": body, "tag": game_id, "url": url, "waiting": 3})
    show(tab, text, body)


def show(tab, text, body):
    deliver(tab, text)
    until(tab, lambda: body in notifications(tab))


def test_push_is_offered_on_waiting_in_a_slow_game_and_asked_for_after_a_tap(
    device, site, me, game
):
    quick = Game(me, Player.registered(url=site), clock={"turn_seconds": 300})
    if quick.mover is me:
        ok(quick.bid(1, 2))
    ok(game.bid(2, 2))
    tab = device("/")
    for path, text in (("/", "My games"), (quick.path, "Waiting for"), (game.path, "Your turn")):
        tab.visit(path).sees(text)
        expect(tab.button("Notify me")).to_be_hidden()

    ok(game.bid(3, 2))
    tab.sees("No need to wait here")
    assert tab.layout_faults() == []
    tab.audit()
    assert tab.page.evaluate("localStorage.asked") is None
    tab.button("Notify me").dblclick()
    expect(tab.button("Notify me")).to_be_hidden()
    assert tab.page.evaluate("localStorage.asked") == "after a tap"
    assert endpoints(me) == only(tab, 0)
    assert key_held(tab) == ok(me.get("/push-key"))["public_key"]


def test_not_now_is_remembered_and_settings_can_still_turn_push_on_and_off(device, me, game):
    tab = device(game.path)
    tab.press("Not now")
    tab.page.reload()
    tab.sees("Waiting for")
    ok(game.bid(2, 2))
    tab.sees("Your turn")
    ok(game.bid(3, 2))
    tab.catch_up(tab.heading("Waiting for"))
    expect(tab.button("Notify me")).to_be_hidden()

    tab.visit("/settings").press("Turn on push")
    tab.press("Turn off push")
    tab.sees("Push is off")
    until(tab, lambda: endpoints(me) == [])
    assert key_held(tab) is None


@pytest.mark.parametrize(
    ("script", "tap", "why"),
    [
        ("window.answer = 'denied'", True, "Notifications are blocked for this site"),
        (IPHONE, False, "Add to Home Screen"),
        (
            "Object.defineProperty(window, 'isSecureContext', { value: false });"
            "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks",
            False,
            "only over HTTPS",
        ),
    ],
    ids=["denied", "iphone", "plain http"],
)
def test_what_stands_in_the_way_of_push_is_explained(device, me, game, script, tap, why):
    tab = device(game.path, script)
    if tap:
        tab.press("Notify me")
    tab.sees(why)
    assert tab.layout_faults() == []
    tab.press("Got it")
    expect(tab.page.get_by_text(why)).to_be_hidden()
    tab.visit("/settings").sees(why)
    expect(tab.button("Turn on push")).to_be_hidden()
    assert endpoints(me) == []


def test_a_browser_that_cannot_subscribe_does_not_claim_that_push_is_on(device):
    tab = device("/settings", inboxes=0)
    tab.press("Turn on push")
    tab.sees("could not reach its push service")
    tab.sees("Push is off")


def test_settings_says_so_when_the_push_service_refuses_the_servers_pushes(subscribed, me, game):
    tab = subscribed
    tab.inboxes[0].answers = [403] * 3
    ok(game.resign(game.mover))
    until(tab, lambda: me.everything("/me/push-subscriptions")[0]["problem"])
    tab.page.reload()
    tab.sees("Push is not working on this device. The last push failed (HTTP 403).")
    assert tab.layout_faults() == []
    tab.press("Turn off push")
    tab.sees("Push is off")


def test_a_notification_too_new_for_safari_to_close_is_closed_later(subscribed, game):
    tab = subscribed
    push(tab, "4 fives to you", game.id)
    tab.install_clock()
    tab.page.evaluate("""() => {
        const close = TrayNotification.prototype.close, shownAt = Date.now();
        TrayNotification.prototype.close = function () {
            if (Date.now() - shownAt >= 30_000) close.call(this);
            else window.refused = true;
        };
    }""")
    tab.visit(game.path)
    until(tab, lambda: tab.page.evaluate("window.refused"))
    tab.page.clock.fast_forward(32_000)
    until(tab, lambda: notifications(tab) == [])


def test_every_push_is_shown_in_place_of_its_games_last_and_a_tap_leads_to_the_table(
    subscribed, game
):
    tab = subscribed
    push(tab, "2 twos to you")
    push(tab, "Another table", "b")
    push(tab, "4 fives to you")
    until(tab, lambda: notifications(tab) == ["4 fives to you", "Another table"])
    until(tab, lambda: worker_of(tab).evaluate("self.badge") == 3)
    show(tab, "not JSON", "There is news of your games.")

    worker = worker_of(tab)
    # Only a real tap lets a worker do these two things.
    worker.evaluate("""() => {
        WindowClient.prototype.focus = async () => (self.did = "focus");
        clients.openWindow = async (url) => (self.did = url);
    }""")
    tap = """Object.assign(new ExtendableEvent("notificationclick"), {
        notification: (await registration.getNotifications({ tag: "%s" }))[0],
    })""".replace("%s", game.id)
    push(tab, "3 fives to you", game.id)
    fire(tab, tap)
    tab.sees("Bids this round")
    assert (tab.game_path(), worker.evaluate("self.did")) == (game.path, "focus")

    tab.page.goto(f"{tab.url}/account/reset")
    push(tab, "5 fives to you", game.id)
    fire(tab, tap)
    assert worker.evaluate("self.did") == f"{tab.url}/#{game.path}"
    until(tab, lambda: "5 fives to you" not in notifications(tab))


def test_a_hidden_table_gives_up_its_stream_and_the_servers_push_is_shown(subscribed, game):
    tab, inbox = subscribed, subscribed.inboxes[0]

    def stream(request):
        return f"{game.path}/stream" in request.url

    with tab.page.expect_response(stream):
        tab.visit(game.path)
    with tab.page.expect_event("requestfailed", stream):
        tab.page.evaluate(SHOW, False)
    ok(game.bid(4, 5))
    [sent] = until(tab, lambda: [data for data in inbox.shown if "4 fives" in data["body"]])
    deliver(tab, json.dumps(sent))
    until(tab, lambda: notifications(tab) == [sent["body"]])
    expect(tab.page).to_have_title("(1) Your turn · Table · Liar's Dice")

    with tab.page.expect_response(stream):
        tab.page.evaluate(SHOW, True)
    until(tab, lambda: notifications(tab) == [])


def test_a_subscription_is_made_anew_if_the_key_changes_or_either_side_drops_it(subscribed, me):
    tab = subscribed
    stale = json.dumps({"made": 1, "key": encode(b"\4" * 65)})
    tab.page.evaluate("(state) => { localStorage.pushManager = state; }", stale)
    tab.page.reload()
    until(tab, lambda: endpoints(me) == only(tab, 1))
    assert key_held(tab) == ok(me.get("/push-key"))["public_key"]

    ok(me.delete(f"/me/push-subscriptions/{tab.stored('push')['id']}"), 204)
    tab.page.reload()
    until(tab, lambda: endpoints(me) == only(tab, 2))

    worker = worker_of(tab)
    worker.evaluate(
        """(json) => {
            PushManager.prototype.subscribe = async (options) => (self.options = options) && json;
        }""",
        tab.inboxes[3].to_json(),
    )
    fire(tab, "new ExtendableEvent('pushsubscriptionchange')")
    assert endpoints(me)[:1] == only(tab, 3)
    assert worker.evaluate("options.applicationServerKey") == key_held(tab)


def test_signing_out_even_offline_leaves_nothing_for_the_next_person(subscribed, site, me):
    tab, other = subscribed, Player.registered(url=site)
    elsewhere = Player(site).signed_in(
        ok(Player(site).post("/tokens", {"username": me.username, "password": PASSWORD}), 201)
    )
    push(tab, "4 fives to you")
    tab.context.set_offline(True)
    tab.press("Sign out")
    until(tab, lambda: key_held(tab) is None and notifications(tab) == [])
    tab.context.set_offline(False)
    until(tab, lambda: endpoints(elsewhere) == [])

    tab.field("Username").fill(other.username)
    tab.field("Password").fill(PASSWORD)
    tab.press("Sign in")
    tab.sees("My games")
    tab.visit("/settings").sees("Push is off")
    assert endpoints(other) == []
    tab.forgive("net::ERR_INTERNET_DISCONNECTED|status of 401")
