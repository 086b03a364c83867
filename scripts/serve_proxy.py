#!/usr/bin/env python3
"""Runs two servers behind nginx on loopback, configured as in the manual, and kills one under load.

It fails unless both had been answering, and every request still gets the answer that `hint` gives. It also
checks that the proxy holds many WebSockets, recovers at once from a 503, and logs no token.
"""

import argparse
import asyncio
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Record
from serving import (Client, Server, check_same, hints_of, hints_through, metrics_of, midgame_positions,
                     serving)

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "server.md"
FLAGS = ["--depth", 8]
SERVER_FLAGS = [*FLAGS, "--max-connections", 200]
TOKEN = "not-for-the-log"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def start_nginx(folder: str, ports: list[int]) -> subprocess.Popen[bytes]:
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or sys.exit("install nginx")
    text = MANUAL.read_text().split("```nginx\n")[1].split("```")[0]
    text = re.sub(r":806([456])\b", lambda found: f":{ports[int(found[1]) - 4]}", text)
    # Nothing is to be written outside the folder, so that any user can run this.
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    text = text.replace("http {", "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds), 1)
    Path(folder, "nginx.conf").write_text(text)
    return subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log",
                             "-g", "daemon off; pid nginx.pid; error_log error.log;"])


async def open_when_ready(port: int) -> Client:
    for _ in range(300):
        try:
            return await Client.open(port)
        except ConnectionRefusedError:
            await asyncio.sleep(0.1)
    sys.exit("nginx did not start")


async def check_full_servers(port: int) -> None:
    """Takes every connection of both servers with WebSockets, and frees them after a 503."""
    sockets = [await open_when_ready(port) for _ in range(400)]
    for client in sockets:
        await client.upgrade()
        client.send_message('{"op":"legal"}')
        if "legal" not in await client.receive_message():
            sys.exit("a WebSocket does not work through the proxy")
    if (status := await status_of(port, f"/v1/ws?access_token={TOKEN}")) != 503:
        sys.exit(f"two full servers gave {status}, and not 503")
    for client in sockets:
        client.close()
    for _ in range(300):
        if (status := await status_of(port, "/v1/legal")) != 503:
            break
        await asyncio.sleep(0.1)
    if status != 200:
        sys.exit(f"after a 503 the proxy gave {status}")


async def status_of(port: int, target: str) -> int:
    client = await Client.open(port)
    client.send_http(target)
    status = (await client.receive_http())[0]
    client.close()
    return status


async def load_and_kill(port: int, victim: Server, positions: list[str]) -> list[Record]:
    load = asyncio.create_task(hints_through(port, positions, clients=32))
    while not load.done():
        metrics = await metrics_of(victim.port)
        answered = metrics["request_seconds_count"]
        in_hand = metrics["requests_running"] + metrics["requests_waiting"]
        if answered >= len(positions) / 8 and in_hand > 0:
            victim.engine.close()
            print(f"killed a server that had answered {answered:.0f} requests, and had {in_hand:.0f} in hand")
            return await load
        await asyncio.sleep(0.01)
    sys.exit(f"the load ended before the kill: {load.exception() or 'give more --positions'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    positions = midgame_positions(parser.parse_args().positions)
    with (serving(*SERVER_FLAGS) as victim, serving(*SERVER_FLAGS) as survivor,
          tempfile.TemporaryDirectory() as folder):
        port = free_port()
        nginx = start_nginx(folder, [port, victim.port, survivor.port])
        try:
            asyncio.run(check_full_servers(port))
            replies = asyncio.run(load_and_kill(port, victim, positions))
            # Each server gets a turn, so one of these meets the dead one.
            for _ in range(4):
                asyncio.run(status_of(port, f"/v1/ws?access_token={TOKEN}"))
        finally:
            nginx.terminate()
            nginx.wait()
        if TOKEN in Path(folder, "error.log").read_text():
            sys.exit("nginx wrote the token into its error log")
    check_same(replies, hints_of(positions, *FLAGS))
    print(f"all {len(replies)} requests got the right answer")


if __name__ == "__main__":
    main()
