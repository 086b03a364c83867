#!/usr/bin/env python3
"""Sends the server good and bad requests and cancels, over HTTP and WebSocket, and drops some connections.

It fails unless each request on a connection that stays gets exactly one last reply of the right kind, nothing
is left running, the memory stops growing, and SIGTERM ends the server cleanly.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import OUTFLANK, Record
from serving import Client, Server, metrics_of, midgame_positions, serving

GOOD: list[Record] = [
    {}, {"moves": 3, "progress": True}, {"op": "move", "settings": {"level": 2}}, {"op": "legal"},
    {"op": "version"}, {"settings": {"strategy": "sirius", "depth": 2}}, {"op": "move", "position": "Tiger"},
    {"op": "analyze", "position": "f5d6", "settings": {"book": False}},
    {"op": "play", "position": "f5", "move": "d6"}, {"op": "opening", "position": "Tiger"}, {"op": "games"},
    {"op": "book", "position": "f5d6"}, {"op": "games", "position": "f5", "player": "Ann", "as": "black"},
    {"position": "f5d6", "only": ["c3", "c7"], "priority": 5}, {"priority": -5},
    {"op": "analyze", "position": "Tiger", "turns": [2, 5], "progress": True},
    {"op": "move", "clock": {"seconds": 60, "increment": 1}}]
RARE: list[Record] = [{"settings": {"strategy": "pointy"}}, {"settings": {"threads": 2, "depth": 9}},
                      {"settings": {"hash": 1}}]
BAD: list[Record] = [
    {"position": "f5f5"}, {"op": "x\x1b\n"}, {"depth": 3}, {"settings": {"book": "a.book"}}, {"moves": -1},
    {"settings": {"hash": 4096}}, {"op": "analyze", "position": "(;GM[Othello]B[z9"},
    {"op": "play", "move": "d4"}, {"only": ["d4"]}, {"op": "analyze", "turns": [64]}, {"priority": 1e30},
    {"op": "move", "clock": {"seconds": -1}}, {"op": "games", "player": "Nobody"},
    {"op": "games", "settings": {"database": "other.db"}}]
NAMELESS = ["{", "[]", "[" * 100, '{"id":{}}']
ROUTES = {"hint", "move", "analyze", "legal", "play", "opening", "book", "games"}
BATCH = 40


class Soak:
    def __init__(self, server: Server, requests: int) -> None:
        self.server, self.requests = server, requests
        self.generator = random.Random(1)
        self.positions = midgame_positions(50)
        self.sent: Counter[str] = Counter()
        self.memory: list[float] = []

    def request(self, number: int) -> tuple[str, Record]:
        kind = "bad" if self.generator.random() < 0.2 else "good"
        choices = BAD if kind == "bad" else RARE if self.generator.random() < 0.002 else GOOD
        self.sent[kind] += 1
        position = self.generator.choice(self.positions)
        return kind, {"id": number, "position": position, **self.generator.choice(choices)}

    @staticmethod
    def check(kind: str | None, reply: Record) -> None:
        found = "bad" if "error" in reply else "cancelled" if "stopped" in reply else "good"
        if found != kind:
            sys.exit(f"a request that was {kind or 'answered already'} got {reply}")

    async def by_http(self, client: Client) -> None:
        for number in range(BATCH):
            kind, request = self.request(number)
            # Every other request goes to its operation's own route.
            has_route = number % 2 and request.get("op", "hint") in ROUTES
            route = request.pop("op", "hint") if has_route else "query"
            reply = await client.query(request, f"/v1/{route}")
            self.check(kind if reply["id"] == number else None, reply)
        client.send_http("/v1/query", '{"op":"solve"}')

    async def by_websocket(self, client: Client) -> None:
        await client.upgrade()
        for first in range(0, 5 * BATCH, BATCH):
            slow, cancel = f"slow {first}", f"cancel {first}"
            due: dict[int | str | None, str] = {None: "bad", slow: "cancelled", cancel: "good"}
            self.sent.update(due.values())
            client.send_message(json.dumps({"id": slow, "op": "solve"}))
            client.send_message(self.generator.choice(NAMELESS))
            client.send_message(json.dumps({"id": cancel, "op": "cancel", "target": slow}))
            for number in range(first, first + BATCH):
                due[number], request = self.request(number)
                client.send_message(json.dumps(request))
            while due:
                reply = await client.receive_message()
                if "partial" not in reply:
                    self.check(due.pop(reply.get("id"), None), reply)
                elif reply["id"] not in due:
                    sys.exit(f"{reply} came after its last reply")
        await self.cancel_all(client)
        client.send_message('{"op":"solve","progress":true}')

    async def cancel_all(self, client: Client) -> None:
        """If this reached other connections, their good requests would come back as stopped."""
        count = 3
        for priority in range(count):
            client.send_message(json.dumps({"op": "solve", "priority": priority}))
        client.send_message('{"op":"cancel_all"}')
        self.sent.update(cancelled=count, good=1)
        replies = [await client.receive_message() for _ in range(count + 1)]
        if {"cancelled": count} not in replies or sum("stopped" in reply for reply in replies) != count:
            sys.exit(f"cancel_all got {replies}")

    async def keep_asking(self) -> None:
        """Each connection ends by asking for an endless search, and leaving."""
        while self.sent.total() < self.requests:
            client = await Client.open(self.server.port)
            await asyncio.wait_for(self.generator.choice([self.by_http, self.by_websocket])(client), 120)
            self.sent["abandoned"] += 1
            client.writer.transport.abort()
            self.memory.append(self.server.engine.resident_mebibytes())

    async def run(self) -> None:
        await asyncio.gather(*(self.keep_asking() for _ in range(8)))
        for _ in range(600):
            metrics = await metrics_of(self.server.port)
            if metrics["requests_running"] + metrics["requests_waiting"] == 0 and metrics["connections"] == 1:
                return
            await asyncio.sleep(0.1)
        sys.exit(f"the server is not idle: {metrics}")


def small_database(folder: str) -> Path:
    database = Path(folder) / "games.db"
    games = "black,white,moves\nAnn,Ben,f5d6c3d3c4\nBen,Ann,f5f6e6f4\n"
    command = [str(OUTFLANK), "db", "import", "-", "--no-config", "--database", str(database)]
    subprocess.run(command, input=games, text=True, stdout=subprocess.DEVNULL, check=True)
    return database


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=1_000_000)
    parser.add_argument("--any-memory", action="store_true", help="for a sanitizer, which holds freed memory")
    options = parser.parse_args()
    limits = ["--threads", 2, "--hash", 4, "--depth", 2, "--max-time", 600, "--timeout", 120]
    with TemporaryDirectory() as folder, serving(*limits, "--database", small_database(folder)) as server:
        soak = Soak(server, options.requests)
        asyncio.run(soak.run())
        server.engine.process.terminate()
        if server.engine.process.wait() != 0:
            sys.exit("the server failed")
    half = len(soak.memory) // 2
    early, late = max(soak.memory[:half]), max(soak.memory[half:])
    print(f"{dict(soak.sent)}: at most {early:.1f} MiB in the first half, and {late:.1f} in the second")
    if late > early + 2 and not options.any_memory:
        sys.exit("the memory grows")


if __name__ == "__main__":
    main()
