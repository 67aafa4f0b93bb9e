"""A bot that plays one game against the server's own: python examples/bot.py [SERVER_URL]"""

import json
import secrets
import sys
import time
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
headers = {"Content-Type": "application/json"}


def api(method, path, **body):
    key = {"Idempotency-Key": secrets.token_hex(16)}  # The same for every try of this request.
    request = Request(f"{SERVER}/api/v1{path}", json.dumps(body).encode(), headers | key)
    request.method = method
    for pause in (1, 2, 4, 8):
        try:
            return json.load(urlopen(request, timeout=45))
        except OSError as fault:
            status = getattr(fault, "code", 503)
            if status == 409:  # Play moved on, so look again.
                return None
            if status < 500 and status != 429:
                sys.exit(fault.read().decode())
            time.sleep(pause)
    sys.exit(f"Cannot reach {SERVER}.")


def choose(hand, legal, dice_in_play):
    def spare(bid):  # How many more of this face we expect than the bid needs. Ones are wild.
        held = sum(die in (1, bid["face"]) for die in hand)
        return held + (dice_in_play - len(hand)) / 3 - bid["min"]

    best = max(legal["bids"], key=spare, default=None)
    if legal["call"] and (best is None or spare(best) < -0.5):
        return {"type": "call"}
    return {"type": "bid", "quantity": best["min"], "face": best["face"]}


headers["Authorization"] = "Bearer " + api("POST", "/guests")["token"]
game = "/games/" + api("POST", "/games")["id"]
api("PUT", f"{game}/entropy", entropy=secrets.token_hex(16))
api("POST", f"{game}/bots", level="easy")
while (view := api("GET", game))["status"] == "active":
    if legal := view["you"]["legal"]:
        move = choose(view["you"]["dice"], legal, view["round"]["dice_in_play"])
        api("POST", f"{game}/moves", **move, turn=view["turn"]["number"])
    else:
        api("GET", f"{game}/events?after={view['version']}&wait=30")
print(f"{SERVER}/#{game}?code={view['invite_code']}", "won" if view["winner"] == 0 else "lost")
