"""Threads, callbacks, signals, fork and exit. What could hang or abort runs in a child."""

import sys
import textwrap
import threading
import warnings

import ecmath
from support import ToolTest, linux_only

PRELUDE = """
import gc, os, signal, threading, time, warnings
import ecmath
warnings.simplefilter("ignore")

def threads():
    return len(os.listdir("/proc/self/task"))

def settles():
    while threads() > 1:
        time.sleep(0.01)

def endless(**options):
    return ecmath.generate_curves("2^163", seed="x", threads=2, **options)
"""

# Each would run for minutes.
LONG_CALLS = [
    'ecmath.count_points(ecmath.Curve("2^1024-105", -3, 7), cache=False, **options)',
    "ecmath.generate_curve(bits=512, twist_secure=True, cache=False, **options)",
    'ecmath.generate_curve("2^163", accept=lambda curve: False, **options)',
    "ecmath.class_polynomial(100000007, **options)",
    "ecmath.prove_prime(2**3217 - 1, **options)",
    "ecmath.factor((2**521 - 1) * (2**607 - 1), **options)",
    "sum(a for _, a in ecmath.traces([1, 1], 2, 2**40, **options))",
    'ecmath.audit_curve("brainpoolP512r1", "safecurves", factor_time=600, **options)',
]


class Running(ToolTest):
    def script(self, body):
        done = self.execute(sys.executable, "-c", PRELUDE + textwrap.dedent(body))
        self.assertEqual(done.stderr, "")
        return done.stdout

    @linux_only
    def test_ctrl_c_stops_each_long_call(self):
        for call in LONG_CALLS:
            body = f"""
                signal.signal(signal.SIGINT, signal.default_int_handler)
                options = {{}}
                threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
                try:
                    {call}
                except KeyboardInterrupt:
                    settles()
                    print(ecmath.count_points(ecmath.Curve(5, 0, 1)).points)
            """
            with self.subTest(call):
                self.assertEqual(self.script(body), "6\n")

    @linux_only
    def test_dropping_or_closing_a_search_stops_its_threads(self):
        body = """
            gc.disable()
            search = endless()
            print(threads())
            next(search)
            print(threads())
            del search
            settles()
            with endless() as search:
                next(search)
            settles()
            print(list(search))
            search = endless(count=1, accept=bool)
            next(search)
            settles()
        """
        self.assertEqual(self.script(body), "1\n4\n[]\n")

    def test_exit_while_work_runs(self):
        body = """
            def count():
                while True:
                    ecmath.count_points("B-163")

            for work in count, lambda: list(endless()), lambda: ecmath.prove_prime(2**3217 - 1):
                threading.Thread(target=work, daemon=True).start()
            search = endless()
            next(search)
        """
        for _ in range(3):
            self.script(body)

    def test_fork_while_a_search_runs(self):
        body = """
            import multiprocessing
            search = ecmath.generate_curves(bits=80, seed="x")
            first = next(search)
            if os.fork() == 0:
                print(ecmath.generate_curve(bits=80, seed="x") == first)
                try:
                    next(search)
                except ecmath.Error as problem:
                    print("fork" in str(problem))
                raise SystemExit
            print(os.wait()[1], next(search).index > first.index)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                counts = pool.map(ecmath.count_points, [first] * 4)
            print({count.points for count in counts} == {first.order})
        """
        self.assertEqual(self.script(body), "True\nTrue\n0 True\nTrue\n")

    def test_callbacks_run_on_the_caller_s_thread_and_may_raise(self):
        seen = []

        def on_progress(progress):
            seen.append((threading.current_thread(), progress))
            raise ZeroDivisionError

        for call in LONG_CALLS:
            with self.subTest(call), self.assertRaises(ZeroDivisionError):
                eval(call, {"ecmath": ecmath, "options": {"on_progress": on_progress}})
        self.assertEqual({thread for thread, _ in seen}, {threading.current_thread()})
        self.assertEqual({type(progress) for _, progress in seen}, {ecmath.Progress})
        with self.assertRaises(ZeroDivisionError):
            ecmath.generate_curve("2^163", accept=lambda curve: 1 / 0)

    def test_a_predicate_may_call_the_library(self):
        def has_prime_twist(curve):
            points = ecmath.count_points(curve).twist_points
            return pow(2, points, points) == 2

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            found = ecmath.generate_curve(bits=40, seed="x", accept=has_prime_twist)
            self.assertEqual(found, ecmath.generate_curve(bits=40, seed="x", twist_secure=True))

    def test_other_threads_run_during_a_call(self):
        """With this interval, only a call that releases the GIL lets the other thread in."""
        body = """
            import sys
            curve, gate, ran = ecmath.Curve("2^571", 1, 43), threading.Lock(), []
            sys.setswitchinterval(1000)
            gate.acquire()
            threading.Thread(target=lambda: ran.append(gate.acquire())).start()
            gate.release()
            for _ in range(1000):
                if not ran:
                    ecmath.count_points(curve)
            print(ran)
        """
        self.assertEqual(self.script(body), "[True]\n")

    @linux_only
    def test_a_quick_call_starts_no_thread(self):
        """The C library keeps the stack of a thread that has ended, so one would show here."""
        body = """
            def megabytes():
                return int(open("/proc/self/statm").read().split()[0]) * 4096 >> 20

            before = megabytes()
            curve = ecmath.Curve(2**61 - 1, -3, 7)
            point = curve.random_point()
            assert not curve.cardinality() * point and point.order() and point.xy()[0].is_square
            assert ecmath.factor(2**32 + 1) and dict(ecmath.traces([1, 1], 2, 1000))
            print(megabytes() - before < 8)
        """
        self.assertEqual(self.script(body), "True\n")

    @linux_only
    def test_running_out_of_memory_is_a_memory_error(self):
        for call in [
            "ecmath.count_points(ecmath.Curve('2^1024-105', -3, 7), cache=False)",
            "ecmath.find_isogenies('P-256', 401, cache=False)",
            "ecmath.class_polynomial(100000007)",
            "ecmath.is_prime(huge)",
            "ecmath.polygen(101) ** 1000000",
        ]:
            body = f"""
                import resource
                huge = 5 << (1 << 27) | 1
                size = int(open("/proc/self/statm").read().split()[0]) * 4096 + (44 << 20)
                resource.setrlimit(resource.RLIMIT_AS, (size, size))
                try:
                    {call}
                except MemoryError:
                    print(ecmath.Curve(5, 0, 1).cardinality())
            """
            with self.subTest(call):
                self.assertEqual(self.script(body), "6\n")
        with self.assertRaises(MemoryError) as caught:
            ecmath.class_polynomial(100000007, memory_limit=1 << 20)
        self.assertIsInstance(caught.exception, ecmath.LimitExceeded)
