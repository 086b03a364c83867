#!/usr/bin/env python3
"""Times the server with 64 clients against `hint --threads 2`, in turns, and then a book move."""

import argparse
import asyncio
import statistics
import time

from harness import print_table
from serving import Client, check_same, hints_of, hints_through, midgame_positions, serving


def race(positions: list[str], depth: int, turns: int) -> list[object]:
    flags = ["--threads", 2, "--depth", depth]
    by_hint, by_server = [], []
    for _ in range(turns):
        start = time.perf_counter()
        expected = hints_of(positions, *flags)
        by_hint.append(time.perf_counter() - start)
        start = time.perf_counter()
        with serving(*flags) as server:
            replies = asyncio.run(hints_through(server.port, positions, clients=64))
            by_server.append(time.perf_counter() - start)
        check_same(replies, expected)
    ratio = statistics.median(hint / served for hint, served in zip(by_hint, by_server))
    rates = [f"{len(positions) / statistics.median(times):.0f}" for times in (by_hint, by_server)]
    return [depth, *rates, f"{ratio:.2f}"]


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
    print_table(["Depth", "`hint`, positions a second", "The server", "Ratio"],
                (race(positions, depth, options.turns) for depth in options.depths))
    # A deeper search than the book's own would not take its moves from it.
    with serving("--depth", 12) as server:
        asyncio.run(time_book_moves(server.port))


if __name__ == "__main__":
    main()
