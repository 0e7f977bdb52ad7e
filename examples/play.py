#!/usr/bin/env python3
"""Two new players play a match to its end. Prints its replay.

examples/play.py [SERVER [PRESET]] > replay.json
"""

import json
import secrets
import sys
import time
import urllib.error
import urllib.request
from typing import Any

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8080"
PRESET = sys.argv[2] if len(sys.argv) > 2 else "classic"


def call(path: str, token: str | None = None, body: dict[str, Any] | None = None) -> Any:
    """GETs, or POSTs a body. The server knows a retry when it sees one, so sending again is safe."""
    request = urllib.request.Request(SERVER + path, None if body is None else json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    request.add_header("Idempotency-Key", secrets.token_hex(16))
    if token:
        request.add_header("Authorization", f"Bearer {token}")
    for _ in range(5):
        try:
            with urllib.request.urlopen(request, timeout=10) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as error:
            if error.code not in (429, 503):
                sys.exit(f"{path}: {json.load(error)['detail']}")
            time.sleep(int(error.headers["Retry-After"]))
        except OSError:
            time.sleep(1)
    sys.exit(f"{SERVER} does not answer")


def register(name: str) -> str:
    account = {"name": f"{name}-{secrets.token_hex(3)}", "password": secrets.token_urlsafe()}
    return str(call("/v1/auth/register", body=account)["access_token"])


def main() -> None:
    tokens = [register("amna"), register("bilal")]
    match = call("/v1/matches", tokens[0], {"rules": {"preset": PRESET}, "entropy": secrets.token_urlsafe()})
    url = f"/v1/matches/{match['id']}"
    match = call(f"{url}/join", tokens[1], {"entropy": secrets.token_urlsafe()})

    while match["status"] == "playing":
        token, seen = tokens[match["waiting_for"]], {"version": match["version"]}
        if match["position"]["phase"] == "roll":
            match = call(f"{url}/roll", token, seen)
        else:
            # A client needs no rules: it picks from the legal moves.
            move = max(match["legal_moves"], key=lambda move: (len(move["captures"]), move["to"] - move["from"]))
            choice = {field: move[field] for field in ("token", "die", "backward", "pair")}
            match = call(f"{url}/moves", token, choice | seen)

    print(f"Places by seat: {match['position']['places']}. Watch it: {SERVER}/#/replay/{match['id']}", file=sys.stderr)
    print(json.dumps(call(f"/v1/replays/{match['id']}")))


if __name__ == "__main__":
    main()
