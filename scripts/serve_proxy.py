#!/usr/bin/env python3
"""Runs two servers behind nginx on loopback, configured as in the manual, and kills one under load.

It fails unless both had been answering, and every request still gets the answer that `hint` gives.
"""

import argparse
import asyncio
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Record
from serving import (Client, Server, check_same, hints_of, hints_through, metrics_of, midgame_positions,
                     serving)

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "services.md"
FLAGS = ["--depth", 8]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def start_nginx(folder: str, ports: list[int]) -> subprocess.Popen[bytes]:
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or sys.exit("install nginx")
    text = MANUAL.read_text().split("```nginx\n")[1].split("```")[0]
    for written, port in zip((8064, 8065, 8066), ports):
        text = text.replace(f":{written};", f":{port};")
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


async def load_and_kill(port: int, victim: Server, positions: list[str]) -> list[Record]:
    client = await open_when_ready(port)
    await client.upgrade()
    client.send_message('{"op":"legal"}')
    if "legal" not in await client.receive_message():
        sys.exit("a WebSocket does not work through the proxy")
    client.close()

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
    with serving(*FLAGS) as victim, serving(*FLAGS) as survivor, tempfile.TemporaryDirectory() as folder:
        port = free_port()
        nginx = start_nginx(folder, [port, victim.port, survivor.port])
        try:
            replies = asyncio.run(load_and_kill(port, victim, positions))
        finally:
            nginx.terminate()
            nginx.wait()
    check_same(replies, hints_of(positions, *FLAGS))
    print(f"all {len(replies)} requests got the right answer")


if __name__ == "__main__":
    main()
