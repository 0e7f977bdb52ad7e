"""How the two files beside this one were made: `DATABASE_URL=<an empty database> make.py <the first release>`.

It is kept as a record, and as a start for the golden data of a later format.
"""

import json
import os
import subprocess
import sys
import threading
import time
import unicodedata
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

PROGRAM, HERE = sys.argv[1], Path(__file__).parent
PSQL = ["psql", "--no-psqlrc", "--quiet", "--tuples-only", "--no-align", os.environ["DATABASE_URL"]]
NAMES = [
    "राहुल", "क्\u200dषमा", "ilker", "İlker", "Işık", "علی\u200cرضا", "عائشہ", "李小龙", "さくら", "김민준", "Дмитрий",
    "Nguyễn Thị Hà", "José", "Straße", "ΟΔΥΣΣΕΥΣ", "🎲🎲", "👨\u200d👩\u200d👧", "❤\ufe0f Ludo", "தமிழ்", "রহিম",
]
TYPED_OTHERWISE = ["STRASSE", "οδυσσευς", "дмитрий", "ILKER", unicodedata.normalize("NFD", "nguyễn thị hà")]
QUICK_MATCHES = [
    {},
    {"rules": {"preset": "modern"}, "clock": {"seconds_per_turn": 30}},
    {"rules": {"preset": "quick"}, "rated": True},
    {"rules": {"preset": "quick"}},
    {"players": 4, "rules": {"preset": "pakistan"}, "clock": None},
    {"rules": {"preset": "india", "capture_roll": True, "entry_faces": [1, 5, 6], "capture_steps": 20}},
    {"players": 6, "rules": {"preset": "mensch_six"}, "clock": {"seconds_per_turn": 86400, "on_timeout": "resign"}},
    {"rules": {"preset": "denmark"}, "rated": True, "clock": {"seconds_per_turn": 600}},
]
RATED, HOURLY = {"rules": {"preset": "quick"}, "rated": True}, {"clock": {"seconds_per_turn": 3600}}
sessions, notices = {}, {}


class Receiver(BaseHTTPRequestHandler):
    """Refuses every notice, so that it stays queued."""

    def do_POST(self):
        notices[self.headers["webhook-id"]] = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_error(500)


def serve():
    flags = ["--listen=127.0.0.1:0", "--rate-limit=off", "--webhook-allow-private", "--log=error"]
    process = subprocess.Popen([PROGRAM, *flags], stdout=subprocess.PIPE, text=True)
    return process, process.stdout.readline().split()[-1]


def sql(statement):
    return subprocess.check_output([*PSQL, "--command", statement], text=True).strip()


def wait_until(done):
    while not done():
        time.sleep(0.1)


def call(name, path, body=None, method=None, key=None):
    headers = {"content-type": "application/json"} | ({"idempotency-key": key} if key else {})
    headers |= {"authorization": f"Bearer {sessions[name]['access_token']}"} if name else {}
    request = Request(url + path, None if body is None else json.dumps(body).encode(), headers, method=method)
    return json.loads(build_opener(ProxyHandler({})).open(request).read() or "null")


def enter(path, body):
    session = call(None, path, body)
    sessions[session["player"]["name"]] = session
    return session["player"]["name"]


def short(preset):
    return {"rules": {"preset": preset, "roll_limit": 60}}


class Match:
    def __init__(self, names, settings):
        self.names, self.game = names, call(names[0], "/v1/matches", settings)
        self.path = f"/v1/matches/{self.game['id']}"
        for name in names[1:]:
            self.game = call(name, f"{self.path}/join", {"entropy": "joined"})

    def look(self):
        self.game = call(self.names[0], self.path)
        return self.game

    def play_until(self, done):
        while True:
            wait_until(lambda: self.look()["waiting_for"] is not None or self.game["status"] == "finished")
            if done(self.game):
                return self
            self.step()

    def step(self):
        name, moves = self.names[self.game["waiting_for"]], self.game["legal_moves"]
        path, body = f"{self.path}/{'moves' if moves else 'roll'}", {"version": self.game["version"]}
        body |= {field: moves[0][field] for field in ("token", "die", "backward", "pair")} if moves else {}
        return {"player": name, "path": path, "body": body, "events": call(name, path, body)["events"]}

    def time_out(self, seat):
        version = self.play_until(lambda game: game["waiting_for"] == seat).game["version"]
        sql("UPDATE heartbeat SET downtime_ms = downtime_ms - 3601000")
        wait_until(lambda: self.look()["version"] > version)
        return self.play_until(lambda game: True)


def under_way(game):
    return game["version"] > 24


def ended(game):
    return game["status"] == "finished"


server, url = serve()
receiver = HTTPServer(("127.0.0.1", 0), Receiver)
threading.Thread(target=receiver.serve_forever, daemon=True).start()
accounts = [{"name": name, "password": "correct horse battery"} for name in NAMES]
people = [enter("/v1/auth/register", account) for account in accounts]
guests = [enter("/v1/auth/guest", {}) for _ in range(3)]

# Running matches. Those that time out come first, since time passes for all.
away = Match(people[2:4], short("classic") | HOURLY)
while not away.game["seats"][1]["away"]:
    away.time_out(1)
Match(people[4:6], RATED | HOURLY).time_out(1)
Match([people[0], people[6]], RATED | {"visibility": "public"}).play_until(lambda g: under_way(g) and g["legal_moves"])
Match([people[7], guests[0]], short("pakistan")).play_until(lambda game: len(game["position"]["dice"]) == 1)
Match(people[8:9], short("modern") | {"bots": ["random", "casual", "strong"], "clock": None}).play_until(under_way)
Match([people[9], people[11]], short("india") | {"autoplay": "routine"}).play_until(under_way)
of_three = Match(people[12:15], short("mensch_six") | {"players": 3}).play_until(under_way)
call(people[13], f"{of_three.path}/resign", {})
retry = of_three.play_until(lambda game: game["legal_moves"]).step()

# Waiting matches.
call(people[0], Match([people[0], people[15]], RATED).play_until(ended).path + "/rematch", {})
quick = [{"body": body, "id": call(people[18], "/v1/matches/quick", body)["id"]} for body in QUICK_MATCHES]
keyed = [
    {"path": "/v1/matches", "key": "made", "body": {"players": 3, "invite": [people[8]]}},
    {"path": "/v1/matches/quick", "key": "found", "body": {"rules": {"preset": "vietnam"}}},
]
for request in keyed:
    made = call(people[12], request["path"], request["body"], key=request["key"])
    request |= {"player": people[12], "id": made["id"]}

# Tokens: one whose successor has not been used yet, and one that was given up.
before, logged_out = (call(None, "/v1/auth/login", accounts[0])["refresh_token"] for _ in range(2))
rotated = {"before": before, "after": call(None, "/v1/auth/refresh", {"refresh_token": before})["refresh_token"]}
call(None, "/v1/auth/logout", {"refresh_token": logged_out})

# Work left undone: refused deliveries, then a result and notices that locks hold back, and a bot's turn.
webhook = call(people[1], "/v1/me/webhooks", {"url": f"http://127.0.0.1:{receiver.server_port}/hook"})
for name in (people[10], guests[1]):
    call(name, "/v1/matches", {"invite": [people[1]]})
unsettled = Match([people[17], people[19]], RATED).play_until(under_way)
wait_until(lambda: len(notices) == 2 and sql("SELECT count(*) FROM settlements") == "0")
locks = subprocess.Popen(PSQL, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
print("BEGIN; LOCK packed_logs IN SHARE MODE; SELECT pg_advisory_lock(hashtext('ludo notices'));", file=locks.stdin)
locks.stdin.flush()
locks.stdout.readline()
call(people[17], f"{unsettled.path}/resign", {})
call(people[16], "/v1/matches", {"invite": [people[1]]})
unattended = Match(guests[2:], short("classic") | {"bots": ["casual"] * 3, "autoplay": "all"}).game["id"]
server.kill()
server.wait()
locks.communicate()
subprocess.run([PROGRAM, "backup", HERE / "database.dump"], check=True)

# What the release itself answers on that data, once it has done that work.
server, url = serve()
wait_until(lambda: len(notices) == 3 and sql("SELECT count(*) FROM settlements") == "0")
answers = {name: {path: call(name, path) for path in ("/v1/me", "/v1/me/matches")} for name in people + guests[:2]}
shared = ["/v1/leaderboard", "/v1/matches", f"/v1/players/{quote(people[0])}/matches", "/v1/me/matches?invited=true"]
shared += [f"/v1/players/{quote(name)}" for name in people + TYPED_OTHERWISE]
answers[people[1]] |= {path: call(people[1], path) for path in shared}
server.kill()

record = {
    "refresh_tokens": [session["refresh_token"] for session in sessions.values()],
    "names": NAMES, "rotated": rotated, "logged_out": logged_out, "retry": retry, "quick_matches": quick,
    "keyed_requests": keyed, "unattended_match": unattended, "answers": answers,
    "webhook": {"player": people[1], "secret": webhook["secret"], "notices": list(notices.values())},
}
lines = (f"{json.dumps(name)}: {json.dumps(part, ensure_ascii=False)}" for name, part in record.items())
(HERE / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
