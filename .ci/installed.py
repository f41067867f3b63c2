"""Run against an installed wheel, with nothing else on PATH: load the page, and play a move in each game."""

import json
import re
import subprocess
import urllib.request

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(path: str, body: object = None, token: str = "") -> str:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url + path, data, {"Authorization": f"Bearer {token}"})
    return opener.open(request, timeout=60).read().decode()


command = ["tablejudge", "serve", "--no-browser", "--port", "0", "--data", "data"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = server.stdout.readline().split()[-1]
        assert "Tablejudge" in fetch(re.search(r'src="\./(.+?\.js)"', fetch(""))[1])
        for game in (card["name"] for card in json.loads(fetch("api/games"))["games"]):
            seats = json.loads(fetch("api/terms", {"game": game}))["seats"]
            table = json.loads(fetch("api/tables", {"game": game, "seats": dict.fromkeys(seats, "me")}))
            path, token = f"api/tables/{table['id']}", table["token"]
            for _ in range(len(seats) + 2):
                seat = json.loads(fetch(path, token=token))["waiting"][0]
                decision = json.loads(fetch(f"{path}?seat={seat}", token=token))["decision"]
                order = {"seat": seat, "decision": decision["id"], "order": decision["options"][0]["order"]}
                fetch(f"{path}/orders", order, token)
            assert json.loads(fetch(f"api/games/{game}/rules"))
            print(f"The installed wheel plays {game}.")
    finally:
        server.terminate()
