"""Runs the server on loopback, and sends it requests."""
import json
from http.client import HTTPConnection

from .processes import Process


class Server(Process):
    """`outflank serve` on a free port of this machine. `token` is sent with each request."""

    def __init__(self, flags="", token=None, **options):
        super().__init__("outflank serve --port 0", flags, stderr=None, **options)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def __enter__(self):
        self.address, _, port = self.read().rpartition(":")
        self.port = int(port)
        return self

    def ask(self, target, body=None):
        """Sends a request, which is a POST if it has a body, and returns its connection."""
        connection = HTTPConnection("127.0.0.1", self.port)
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, target, text, headers=self.headers | {"Connection": "close"})
        return connection

    def get(self, target):
        return self.ask(target).getresponse().read().decode()
