"""Progress, stops, Ctrl-C and threads. Solving the start never ends, so no test depends on speed."""

import concurrent.futures
import signal
import subprocess
import sys
import threading
import unittest

import outflank
from support import GAME, POSITIONS, run


def submit_and_await_queueing(pool, call, stop=None, **arguments):
    """A call first looks at its stop when it has a place in the engine's queue."""
    queued = threading.Event()

    class Stop:
        def is_set(self):
            queued.set()
            return stop is not None and stop.is_set()

    future = pool.submit(call, stop=Stop(), **arguments)
    queued.wait()
    return future


class Threads(unittest.TestCase):
    def test_progress_comes_on_the_callers_thread(self):
        heard = []
        found = outflank.Engine(depth=6, book=False).hint(
            "f5d6", on_progress=lambda hints: heard.append((threading.current_thread(), hints)))
        self.assertGreater(len(heard), 1)
        self.assertEqual({thread for thread, _ in heard}, {threading.current_thread()})
        self.assertEqual(heard[-1][1], found)

    def test_an_analysis_shows_each_value(self):
        heard = {}
        analysis = outflank.Engine(depth=2).analyze("f5d6c3", on_progress=heard.__setitem__)
        self.assertEqual(sorted(heard), [0, 1, 2, 3])
        self.assertEqual(heard[3], analysis.value)

    def test_other_threads_run_during_a_search_and_can_stop_it(self):
        started, stop = threading.Event(), threading.Event()
        with concurrent.futures.ThreadPoolExecutor() as pool:
            search = pool.submit(outflank.Engine().solve, "", stop=stop, on_progress=lambda _: started.set())
            started.wait()
            stop.set()
            self.assertEqual(search.result()[0].kind, "estimate")

    def test_the_gil_is_released_while_a_call_waits(self):
        # With so long an interval, the timer's thread can run only if the caller gives the GIL up.
        script = """if True:
            import outflank, sys, threading
            sys.setswitchinterval(1000)
            stop = threading.Event()
            engine = outflank.Engine()
            threading.Timer(0.2, stop.set).start()
            print(engine.solve(stop=stop)[0].kind)"""
        self.assertEqual(run(sys.executable, "-c", script), "estimate\n")

    def test_a_stopped_batch_gives_only_finished_answers(self):
        stop = threading.Event()
        threading.Timer(0.3, stop.set).start()
        found = outflank.Engine(threads=2).solve_many([GAME[:110], "", GAME[:110]], stop=stop)
        self.assertIn([hints[0].kind for hints in found], ([], ["exact"]))

    def test_cancel_all_reaches_running_and_waiting_calls_and_no_later_one(self):
        engine = outflank.Engine(workers=1)
        with concurrent.futures.ThreadPoolExecutor(3) as pool:
            searches = [submit_and_await_queueing(pool, engine.solve) for _ in range(3)]
            self.assertEqual(engine.play("f5", "d6").discs, (3, 3))
            self.assertEqual(engine.cancel_all(), 3)
            self.assertEqual([search.result()[0].kind for search in searches], 3 * ["estimate"])
        self.assertEqual(engine.cancel_all(), 0)
        self.assertEqual(engine.solve(GAME[:110])[0].kind, "exact")

    def test_on_one_worker_an_urgent_call_overtakes_a_hundred_that_wait(self):
        # The others never end, so the urgent call is answered only if it is the next to start.
        engine = outflank.Engine(workers=1, hash=1)
        with concurrent.futures.ThreadPoolExecutor(102) as pool:
            first_stop = threading.Event()
            submit_and_await_queueing(pool, engine.solve, first_stop)
            for _ in range(100):
                submit_and_await_queueing(pool, engine.solve)
            urgent = submit_and_await_queueing(pool, engine.solve, position=GAME[:110], priority=1)
            self.assertFalse(urgent.done())
            first_stop.set()
            self.assertEqual(urgent.result()[0].kind, "exact")
            self.assertEqual(engine.cancel_all(), 100)

    def test_a_listeners_exception_ends_the_search(self):
        engine = outflank.Engine()
        with self.assertRaises(ZeroDivisionError):
            engine.solve(on_progress=lambda _: 1 / 0)
        self.assertEqual(engine.solve(GAME[:110])[0].kind, "exact")

    def test_threads_share_an_engine(self):
        engine = outflank.Engine(depth=6)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(engine.hint, POSITIONS)), list(map(engine.hint, POSITIONS)))

    def test_ctrl_c_stops_a_search_and_leaves_the_engine_usable(self):
        for call in ("solve()", "solve_many(['', 'f5'] * 1000, threads=2)", f"analyze('{GAME}', depth=60)"):
            script = f"""if True:
                import os, outflank, signal, threading, time
                def announce():
                    while len(os.listdir("/proc/self/task")) < 3:
                        time.sleep(0.01)
                    print("searching", flush=True)
                signal.signal(signal.SIGINT, signal.default_int_handler)
                engine = outflank.Engine()
                threading.Thread(target=announce).start()
                try:
                    engine.{call}
                except KeyboardInterrupt:
                    print(engine.hint("f5", depth=2, book=False)[0].depth)"""
            command = [sys.executable, "-c", script]
            with self.subTest(call), subprocess.Popen(command, stdout=subprocess.PIPE) as child:
                self.assertEqual(child.stdout.readline(), b"searching\n")
                child.send_signal(signal.SIGINT)
                self.assertEqual(child.stdout.read(), b"2\n")

    def test_a_program_can_end_while_a_daemon_thread_searches(self):
        # The slow finaliser lets the daemon ask for the GIL after the interpreter has begun to exit.
        script = """if True:
            import outflank, sys, threading, time, types
            class Slow:
                def __del__(self, sleep=time.sleep):
                    sleep(0.3)
            sys.modules["slow"] = types.ModuleType("slow")
            sys.modules["slow"].slow = Slow()
            started = threading.Event()
            listener = {"on_progress": lambda _: started.set()}
            threading.Thread(target=outflank.Engine().solve, kwargs=listener, daemon=True).start()
            started.wait()
            print("done")"""
        self.assertEqual(run(sys.executable, "-c", script), "done\n")

    def test_a_forked_child_can_use_and_free_an_engine_with_threads(self):
        script = """if True:
            import os, outflank
            engine = outflank.Engine(depth=14, threads=2, book=False)
            engine.hint("f5")
            if os.fork():
                os.wait()
            print(engine.hint("f5d6")[0].depth)
            del engine"""
        self.assertEqual(run(sys.executable, "-c", script), "14\n14\n")
