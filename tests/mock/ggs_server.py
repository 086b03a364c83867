"""Serves a recorded GGS dialogue to `outflank ggs`, and exits with the client's status.

Usage, in a network namespace of its own: ggs_server.py DIALOGUE [FLAGS OF THE CLIENT...]
A line `!` cuts the connection, and `^` interrupts the client.
"""
import fcntl
import signal
import socket
import struct
import subprocess
import sys

SIOCSIFFLAGS = 0x8914
IFF_UP = 1

fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
socket.setdefaulttimeout(120)
listener = socket.create_server(("127.0.0.1", 5000))
client = subprocess.Popen(["outflank", "ggs", "--host", "127.0.0.1", *sys.argv[2:]])


def accept():
    with listener.accept()[0] as connection:
        return connection.makefile("rw", newline="")


try:
    stream = accept()
    for line in open(sys.argv[1]).read().splitlines():
        if line[0] == ">":
            stream.write(line[2:] + "\r\n")
        elif line[0] == "<":
            stream.flush()
            expected = "open sesame" if line == "< (the password)" else line[2:]
            heard = stream.readline()
            # On a busy machine the client has time to prod the server, or to repeat an offer.
            while heard.strip() != expected and (heard == "\n" or heard.startswith("tell /os ask ")):
                heard = stream.readline()
            assert heard.split()[:4] == expected.split()[:4], (heard, expected)
        elif line[0] == "!":
            stream.close()
            stream = accept()
        elif line[0] == "^":
            client.send_signal(signal.SIGINT)
    stream.close()
    sys.exit(client.wait(120))
finally:
    client.kill()
