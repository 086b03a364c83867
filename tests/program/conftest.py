"""Gives each test an empty folder, no user settings, and the programs under test on its PATH."""
import os
import shutil

import pytest

pytest.register_assert_rewrite("harness")

from harness import GRHINO, MOCK_ENGINE, PROGRAM, ROOT, SHARED, private_network  # noqa: E402

# The status that CTest reports as skipped.
EVERY_TEST_SKIPPED = 77


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """A folder in which `outflank` and `mock_engine` are the programs under test."""
    if not PROGRAM.exists():
        pytest.exit(f"{PROGRAM} does not exist: build it, or name another program in $OUTFLANK", 1)
    folder = tmp_path_factory.mktemp("programs")
    (folder / "outflank").symlink_to(PROGRAM)
    (folder / "mock_engine").symlink_to(MOCK_ENGINE)
    return folder


@pytest.fixture(autouse=True)
def own_folder(programs, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("test")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    monkeypatch.setenv("PATH", f"{programs}:{ROOT / 'tests/mock'}", prepend=os.pathsep)
    monkeypatch.setenv("OUTFLANK", str(PROGRAM))
    yield folder
    shutil.rmtree(folder)


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not (SHARED / "endgame").exists():
        pytest.skip("the reference data is not beside the project")
    if item.get_closest_marker("grhino") and not GRHINO.exists():
        pytest.skip(f"there is no {GRHINO}")
    if item.get_closest_marker("ggs") and not private_network():
        pytest.skip("this system gives no private network")


def pytest_sessionfinish(session, exitstatus):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    if exitstatus == pytest.ExitCode.OK and len(skipped) == session.testscollected:
        session.exitstatus = EVERY_TEST_SKIPPED
