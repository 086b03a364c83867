#!/usr/bin/env python3
"""Times the server with 64 clients against `hint --threads 2`, in turns, and then a book move."""

import argparse
import asyncio
import itertools
import json
import selectors
import socket
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack

from harness import Record, print_table
from serving import Client, check_same, hints_of, hints_through, http_request, midgame_positions, serving


def hints_by_sockets(port: int, positions: list[str], clients: int) -> list[Record]:
    """As `hints_through`, but without asyncio, whose own work competes with the server for the cores."""
    waiting = iter(enumerate(positions))
    replies: dict[int, Record] = {}
    selector = selectors.DefaultSelector()
    asked: dict[socket.socket, int] = {}
    received: dict[socket.socket, bytes] = {}

    def ask_next(connection: socket.socket) -> None:
        for number, position in itertools.islice(waiting, 1):
            asked[connection] = number
            connection.sendall(http_request("/v1/query", json.dumps({"position": position})))

    with ExitStack() as stack:
        for _ in range(clients):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            selector.register(connection, selectors.EVENT_READ, connection)
            ask_next(connection)
        while len(replies) < len(positions):
            for key, _ in selector.select():
                connection = key.data
                data = connection.recv(65536)
                if not data:
                    raise SystemExit("the server closed a connection")
                response = received.pop(connection, b"") + data
                if response.endswith(b"}\n"):
                    replies[asked[connection]] = json.loads(response.partition(b"\r\n\r\n")[2].decode())
                    ask_next(connection)
                else:
                    received[connection] = response
    return [replies[number] for number in range(len(positions))]


def hints_by_asyncio(port: int, positions: list[str], clients: int) -> list[Record]:
    return asyncio.run(hints_through(port, positions, clients))


def race(positions: list[str], depth: int, turns: int) -> list[object]:
    flags = ["--threads", 2, "--depth", depth]
    by_hint = []
    by_server: dict[Callable[..., list[Record]], list[float]] = {hints_by_sockets: [], hints_by_asyncio: []}
    for _ in range(turns):
        start = time.perf_counter()
        expected = hints_of(positions, *flags)
        by_hint.append(time.perf_counter() - start)
        for ask, times in by_server.items():
            start = time.perf_counter()
            with serving(*flags) as server:
                replies = ask(server.port, positions, clients=64)
                times.append(time.perf_counter() - start)
            check_same(replies, expected)
    row: list[object] = [depth, f"{len(positions) / statistics.median(by_hint):.0f}"]
    for times in by_server.values():
        ratio = statistics.median(hint / served for hint, served in zip(by_hint, times))
        row += [f"{len(positions) / statistics.median(times):.0f}", f"{ratio:.2f}"]
    return row


async def time_book_moves(port: int) -> None:
    client = await Client.open(port)
    seconds = []
    for position in ["start", "f5", "f5d6", "Tiger", "Diagonal"] * 400:
        start = time.perf_counter()
        reply = await client.query({"position": position})
        seconds.append(time.perf_counter() - start)
        if reply["moves"][0]["kind"] != "book":
            raise SystemExit(f"{position} was not answered from the book")
    client.close()
    print(f"A book move takes {1000 * statistics.median(seconds):.2f} ms at the median, "
          f"and {1000 * statistics.quantiles(seconds, n=100)[-1]:.2f} at the 99th percentile.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--depths", type=int, nargs="+", default=[8, 12, 16])
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    positions = midgame_positions(options.positions)
    print_table(["Depth", "`hint`, positions a second", "The server, plain sockets", "Ratio",
                 "The server, asyncio", "Ratio"],
                (race(positions, depth, options.turns) for depth in options.depths))
    # A deeper search than the book's own would not take its moves from it.
    with serving("--depth", 12) as server:
        asyncio.run(time_book_moves(server.port))


if __name__ == "__main__":
    main()
