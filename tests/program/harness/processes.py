"""Runs programs, with no shell in between.

Every function here takes its arguments in one way. A string is split into words, at the spaces that are not
in quotes. A path or a number is one word, and a list gives one word for each item. So
`outflank("convert", path, "--to moves")` has four arguments, whatever the path holds.
"""
import contextlib
import functools
import json
import math
import os
import pty
import re
import resource
import select
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .files import as_bytes, as_text

# How many seconds a test waits for something that should come at once.
PATIENCE = 300


def words_of(arguments):
    words = []
    for argument in arguments:
        if isinstance(argument, str):
            words += shlex.split(argument)
        elif isinstance(argument, list):
            words += map(str, argument)
        else:
            words.append(str(argument))
    return words


@dataclass
class Result:
    status: int  # As in `subprocess`, it is negative if a signal ended the program.
    raw: bytes  # The bytes of stdout.
    err: str

    @property
    def out(self):
        return as_text(self.raw)

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def records(self):
        """Each line of stdout, parsed as JSON."""
        return [json.loads(line) for line in self.lines]

    @property
    def json(self):
        """The JSON of a program that prints one line."""
        [record] = self.records
        return record


class Process(subprocess.Popen):
    """A program that runs beside the test. Leaving its `with` block kills it and its process group.

    By default stdin and stdout are pipes, for `send` and `read`, and stderr is merged into stdout.
    """

    def __init__(self, *arguments, env=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        super().__init__(
            words_of(arguments), env=os.environ | (env or {}), bufsize=0, start_new_session=True,
            **pipes | options)

    def __exit__(self, *exception):
        if self.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
        super().__exit__(*exception)

    def send(self, *lines):
        self.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def read(self):
        """The next line, without its end."""
        assert select.select([self.stdout], [], [], PATIENCE)[0], "the program has not answered"
        line = as_text(self.stdout.readline())
        assert line, "the program has closed its output"
        return line.removesuffix("\n")

    def read_until(self, prefix):
        """The lines up to and including the first that starts with `prefix`."""
        lines = [self.read()]
        while not lines[-1].startswith(prefix):
            lines.append(self.read())
        return lines

    def finish(self):
        """Closes stdin, waits for the end, and gives what has not been read."""
        out, err = self.communicate(timeout=PATIENCE)
        return Result(self.returncode, out or b"", as_text(err or b""))

    def user_seconds(self):
        """The processor time that the program's own code has used."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) / os.sysconf("SC_CLK_TCK")


class Terminal(Process):
    """A program whose stdin, stdout and stderr are a terminal. `screen` is all that it has printed."""

    def __init__(self, *arguments):
        self.screen = ""
        self._master, slave = pty.openpty()
        super().__init__(*arguments, stdin=slave, stdout=slave, env={"TERM": "xterm"})
        os.close(slave)

    def __exit__(self, *exception):
        super().__exit__(*exception)
        os.close(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def watch_until(self, condition):
        """Reads until `condition(screen)` is true."""
        deadline = time.monotonic() + PATIENCE
        while not condition(self.screen):
            seconds_left = deadline - time.monotonic()
            assert seconds_left > 0 and select.select([self._master], [], [], seconds_left)[0], self.screen
            self.screen += as_text(os.read(self._master, 4096))


def run(*arguments, input="", pipe=None, status=0, timeout=None, **options):
    """Runs any program to its end, which must come with `status` unless that is None.

    `input` is text or bytes that reach stdin as a file, and `pipe` is the same through a pipe. `env` adds to
    the environment. Other options, such as `stdin=FILE`, `stdout=FILE` and `cwd`, go to `subprocess.Popen`.
    """
    __tracebackhide__ = True
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        stdin.write(as_bytes(input))
        stdin.seek(0)
        files = {"stdin": stdin if pipe is None else subprocess.PIPE, "stdout": out, "stderr": err}
        with Process(*arguments, **files | options) as process:
            process.communicate(None if pipe is None else as_bytes(pipe), timeout)
        out.seek(0)
        err.seek(0)
        result = Result(process.returncode, out.read(), as_text(err.read()))
    # pytest shows this if the test fails. It may hold control characters, or be binary.
    report = f"$ {shlex.join(process.args)}\n{result.out[:2000]}{result.err[:4000]}"
    print(re.sub(r"[^\n -~]", "?", report))
    assert status in (None, result.status), f"the status is {result.status}, not {status}:\n{result.err}"
    return result


def outflank(*arguments, **options):
    """Runs the program under test, as `run` does."""
    __tracebackhide__ = True
    return run("outflank", *arguments, **options)


def refused(*arguments, saying, status=1, **options):
    """Runs the program under test, which must fail with a message that holds `saying`."""
    __tracebackhide__ = True
    result = outflank(*arguments, status=status, **options)
    assert saying in result.err
    return result


def start(*arguments, **options):
    """Starts the program under test beside the test, as `Process` does."""
    return Process("outflank", *arguments, **options)


def gtp(*commands, flags="--depth 2 --book off"):
    """The engine's replies to GTP commands, without the white space after each."""
    result = outflank(flags, input="".join(f"{command}\n" for command in commands))
    *replies, rest = result.out.split("\n\n")
    assert (result.err, rest) == ("", "")
    return [reply.strip() for reply in replies]


def moves_in(path):
    """The transcript of each game in a file."""
    return outflank("convert", Path(path), "--to moves").lines


def wait_until(condition, interval=0.01, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the awaited condition never came true"
        time.sleep(interval)


def is_running(pid):
    """False also for a process that has ended but has not been waited for."""
    try:
        return not re.search(r"^State:\s+Z", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)
    except (FileNotFoundError, ProcessLookupError):
        return False


def file_size_limit(kibibytes, kills=True):
    """For `preexec_fn`. A write beyond the limit kills the program, or else fails as on a full disk."""
    def apply():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024 * kibibytes, 1024 * kibibytes))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if kills else signal.SIG_IGN)
    return apply


@contextlib.contextmanager
def closed_pipe():
    """For `stdout` or `stderr`: a pipe whose reader has gone."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as file:
        yield file


@functools.cache
def private_network():
    """The words that make a command run where it can reach no other host, or none if this system cannot."""
    words = ["unshare", "-rn"]
    return words if shutil.which("unshare") and run(words, "true", status=None).status == 0 else []


@functools.cache
def core_count():
    """The cores that a program may use here, within any quota of this process's control groups."""
    limits = [len(os.sched_getaffinity(0))]
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, group = line.split(":", 2)
        for ancestor in [Path(group), *Path(group).parents]:
            folder = Path(f"/sys/fs/cgroup/{controllers}{ancestor}")
            files = [folder / name for name in ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
            numbers = [word for file in files if file.exists() for word in file.read_text().split()]
            if numbers and numbers[0].isdigit():
                limits.append(math.ceil(int(numbers[0]) / int(numbers[1])))
    return min(limits)
