"""A server on loopback, and clients that are light enough to leave it most of two cores."""

import asyncio
import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from harness import OUTFLANK, Engine, Record, records


class Server(NamedTuple):
    engine: Engine
    port: int


@contextmanager
def serving(*flags: object) -> Iterator[Server]:
    engine = Engine([OUTFLANK, "serve", "--no-config", "--port", "0", *map(str, flags)])
    try:
        yield Server(engine, int(engine.read_to("listening")[-1].rsplit(":", 1)[1]))
    finally:
        engine.close()


def midgame_positions(count: int) -> list[str]:
    """The same boards every time, from quick games out of random openings."""
    generator = random.Random(1)
    engine = Engine([OUTFLANK, "--no-config", "--level", "3", "--seed", "1"])
    boards = []
    for _ in range(count):
        engine.send("clear_board\n" + "step\n" * generator.randint(14, 30) + "1 getboard")
        boards.append(engine.read_to("=1")[-1][3:])
    engine.close()
    return boards


def hints_of(positions: list[str], *flags: object) -> list[Record]:
    return records("hint", "--no-config", *flags, stdin="\n".join(positions))


def http_request(target: str, body: str = "", headers: str = "") -> bytes:
    head = f"{'POST' if body else 'GET'} {target} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"
    return f"{head}Content-Length: {len(body.encode())}\r\n\r\n{body}".encode()


class Client:
    """One connection, which speaks HTTP until `upgrade` makes it a WebSocket."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def send_http(self, target: str, body: str = "", headers: str = "") -> None:
        self.writer.write(http_request(target, body, headers))

    async def receive_http(self) -> tuple[int, str]:
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        length = head.partition("Content-Length: ")[2].partition("\r")[0]
        return int(head.split()[1]), (await self.reader.readexactly(int(length or 0))).decode()

    async def query(self, request: Record, target: str = "/v1/query") -> Record:
        self.send_http(target, json.dumps(request))
        reply: Record = json.loads((await self.receive_http())[1])
        return reply

    async def upgrade(self) -> None:
        self.send_http("/v1/ws", headers="Upgrade: websocket\r\nConnection: Upgrade\r\n"
                       "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n")
        if (await self.receive_http())[0] != 101:
            raise SystemExit("the WebSocket was refused")

    def send_message(self, text: str) -> None:
        payload = text.encode()
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
        self.writer.write(b"\x81" + length + bytes(4) + payload)

    async def receive_message(self) -> Record:
        size = (await self.reader.readexactly(2))[1]
        if size >= 126:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8), "big")
        reply: Record = json.loads(await self.reader.readexactly(size))
        return reply

    def close(self) -> None:
        self.writer.close()


async def metrics_of(port: int) -> dict[str, float]:
    client = await Client.open(port)
    client.send_http("/metrics")
    lines = [line.split() for line in (await client.receive_http())[1].splitlines() if line[0] != "#"]
    client.close()
    return {name.removeprefix("outflank_"): float(value) for name, value in lines}


async def hints_through(port: int, positions: list[str], clients: int) -> list[Record]:
    """Each client takes the next position as soon as it has its last answer."""
    waiting = iter(enumerate(positions))
    replies: dict[int, Record] = {}

    async def work() -> None:
        client = await Client.open(port)
        for number, position in waiting:
            replies[number] = await client.query({"position": position})
        client.close()

    await asyncio.gather(*(work() for _ in range(clients)))
    return [replies[number] for number in range(len(positions))]


def check_same(replies: list[Record], expected: list[Record]) -> None:
    for reply, hint in zip(replies, expected, strict=True):
        if any(reply.get(field) != hint[field] for field in ("board", "moves", "nodes")):
            raise SystemExit(f"the server said {reply}, and hint said {hint}")
