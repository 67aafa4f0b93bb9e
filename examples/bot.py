"""A bot that plays one game against the server's own: python examples/bot.py [SERVER_URL]"""

import json
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
headers = {"Content-Type": "application/json"}


def api(method, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    key = {"Idempotency-Key": secrets.token_hex(16)}  # The same for every try of this request.
    request = Request(f"{SERVER}/api/v1{path}", data, headers | key, method=method)
    for pause in (1, 2, 4, 8, 0):
        try:
            with urlopen(request, timeout=45) as answer:
                return json.load(answer)
        except OSError as error:
            fault = error
        if isinstance(fault, HTTPError) and fault.code == 409 and path.endswith("/moves"):
            return api("GET", path.removesuffix("/moves"))  # Play moved on: look again.
        if isinstance(fault, HTTPError) and fault.code < 500 and fault.code != 429:
            sys.exit(f"{method} {path}: {fault.read().decode()}")
        time.sleep(pause)
    sys.exit(f"Cannot reach {SERVER}: {fault}")


def choose(view):
    hand, legal, now = view["you"]["dice"], view["you"]["legal"], view["round"]

    def margin(quantity, face):  # How many more of this face we expect than the bid needs.
        faces = {face, 1} if now["ones_wild"] else {face}
        unseen = now["dice_in_play"] - len(hand)
        return sum(die in faces for die in hand) + unseen * len(faces) / 6 - quantity

    best = max(legal["bids"], key=lambda bid: margin(bid["min"], bid["face"]), default=None)
    if legal["call"] and (best is None or margin(best["min"], best["face"]) < -0.5):
        return {"type": "call"}
    return {"type": "bid", "quantity": best["min"], "face": best["face"]}


headers["Authorization"] = "Bearer " + api("POST", "/guests", {})["token"]
game = "/games/" + api("POST", "/games", {})["id"]
api("PUT", f"{game}/entropy", {"entropy": secrets.token_hex(16)})
view = api("POST", f"{game}/bots", {"level": "easy"})
while view["status"] == "active":
    if view["you"]["legal"]:
        view = api("POST", f"{game}/moves", choose(view) | {"turn": view["turn"]["number"]})
    else:
        api("GET", f"{game}/events?after={view['version']}&wait=30")
        view = api("GET", game)
print(
    f"{SERVER}/#{game}?code={view['invite_code']}",
    "won" if view["winner"] == view["you"]["seat"] else "lost",
)
