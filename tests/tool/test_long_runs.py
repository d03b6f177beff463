"""Output files, failures, interrupts and shards: what a long search must not lose."""

import os
import pty
import resource
import select
import shlex
import signal
import subprocess
import time
from pathlib import Path

from support import ECMATH, ROOT, TIMEOUT, ToolTest, json_lines, linux_only

OPTIONS = ["--field", "2^163", "--seed", "it's a seed"]
SEARCH = ["generate", *OPTIONS, "--format", "json"]
RECIPES = ROOT / "examples" / "clusters"


class LongRun(ToolTest):
    def start(self, *args, **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
        process = subprocess.Popen([ECMATH, *map(str, args)], cwd=self.dir, text=True, **settings)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_for_curves(self, pattern, lines):
        deadline = time.monotonic() + TIMEOUT
        while sum(f.read_text().count("\n") for f in self.dir.glob(pattern)) < lines:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def plain(self, count):
        return self.ecmath(*SEARCH, "--count", count).stdout

    def files(self):
        return {path.name: path.read_text() for path in self.dir.iterdir()}


class Output(LongRun):
    def test_a_failed_run_touches_nothing(self):
        (self.dir / "old").write_text("precious")
        for name in ["old", "new"]:
            self.refused("generate", "--field", "2^3", "-o", name, cause="too small", status=1)
        self.assertEqual(self.files(), {"old": "precious"})

    def test_a_file_is_replaced_through_its_link_with_its_mode(self):
        (self.dir / "file").write_text("x" * 10000)
        (self.dir / "file").chmod(0o640)
        (self.dir / "link").symlink_to("file")
        (self.dir / "dangling").symlink_to("later")
        for name in ["link", "dangling"]:
            self.ecmath(*SEARCH, "-o", name)
            self.assertTrue((self.dir / name).is_symlink())
        names = ["file", "link", "dangling", "later"]
        self.assertEqual(self.files(), dict.fromkeys(names, self.plain(1)))
        self.assertEqual((self.dir / "file").stat().st_mode & 0o777, 0o640)

    def test_dev_stdout_writes_where_standard_output_does(self):
        self.assertEqual(self.ecmath(*SEARCH, "-o", "/dev/stdout").stdout, self.plain(1))
        (self.dir / "log").write_text("before\n")
        with open(self.dir / "log", "a") as log:
            self.assertEqual(self.start(*SEARCH, "-o", "/dev/stdout", stdout=log).wait(), 0)
        self.assertEqual(self.files(), {"log": "before\n" + self.plain(1)})

    def test_a_fifo_stays_a_fifo(self):
        os.mkfifo(self.dir / "fifo")
        self.start(*SEARCH, "-o", "fifo")
        self.assertEqual((self.dir / "fifo").read_text(), self.plain(1))
        self.assertTrue((self.dir / "fifo").is_fifo())

    @linux_only
    def test_a_bad_destination_is_refused_before_the_search(self):
        for name, cause in [("no/file", "No such file"), (".", "Is a directory")]:
            self.refused("generate", "--field", "2^8009", "-o", name, cause=cause, status=3)
        self.refused(*SEARCH, "-o", "/dev/full", cause="No space left", status=3)

    def fill_disk(self, *args, **settings):
        """Runs with room for two and a half curves in any file."""
        room = len(self.plain(2)) + 100
        limit = (resource.RLIMIT_FSIZE, (room, room))
        process = self.start(
            *SEARCH, "--count", 9, *args, preexec_fn=lambda: resource.setrlimit(*limit), **settings
        )
        messages = process.stderr.read()
        self.assertEqual(process.wait(), 3)
        self.assertRegex(messages, "--count 7\n.*File too large")
        return messages

    def test_a_full_disk_leaves_whole_results(self):
        self.fill_disk("-o", "new")
        with open(self.dir / "redirected", "w") as file:
            self.fill_disk(stdout=file)
        self.assertEqual(self.files(), dict.fromkeys(["new", "redirected"], self.plain(2)))

    def test_a_full_disk_spares_the_old_file_and_the_new_curves(self):
        (self.dir / "old").write_text("precious")
        messages = self.fill_disk("-o", "old")
        partial = Path(messages.split("are in ")[1].splitlines()[0])
        self.assertEqual(self.files(), {"old": "precious", partial.name: self.plain(2)})

    def test_a_closed_pipe_ends_the_search(self):
        reader, writer = os.pipe()
        process = self.start(*SEARCH, "--count", 10**9, stdout=writer)
        os.close(writer)
        with open(reader) as pipe:
            self.assertEqual(pipe.readline(), self.plain(1))
        self.assertIn("Broken pipe", process.stderr.read())
        self.assertEqual(process.wait(), 3)

    def test_progress_appears_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(*SEARCH, "--count", 10**9, "--threads", 1, "-o", "out", stderr=terminal)
        os.close(terminal)
        self.assertTrue(select.select([screen], [], [], TIMEOUT)[0])
        self.assertRegex(os.read(screen, 100).decode(), r"^candidates: \d+")


class Interrupts(LongRun):
    def test_the_printed_options_resume_the_search(self):
        for threads, number in [(1, signal.SIGINT), (3, signal.SIGTERM)]:
            file = self.dir / f"out{threads}"
            process = self.start(*SEARCH, "--count", 10**6, "--threads", threads, "-o", file)
            self.wait_for_curves(file.name, 3)
            process.send_signal(number)
            advice = shlex.split(process.stderr.read().split("same command:")[1])
            self.assertEqual(process.wait(), 128 + number)

            found = len(json_lines(file.read_text()))
            count = advice.index("--count") + 1
            self.assertEqual(int(advice[count]), 10**6 - found)
            advice[count] = 2
            self.ecmath(*SEARCH, "--count", 10**6, "-o", file, *advice)
            self.assertEqual(file.read_text(), self.plain(found + 2))

    def test_an_interrupted_run_leaves_the_old_file(self):
        (self.dir / "old").write_text("precious")
        process = self.start(*SEARCH, "--count", 10**6, "-o", "old")
        self.wait_for_curves("ecmath-partial-*", 2)
        process.send_signal(signal.SIGINT)
        messages = process.stderr.read()
        self.assertEqual(process.wait(), 128 + signal.SIGINT)
        (partial,) = self.dir.glob("ecmath-partial-*")
        self.assertIn(f"{partial.name}' --append", messages)
        self.assertEqual((self.dir / "old").read_text(), "precious")

    def test_a_killed_run_leaves_the_old_file(self):
        (self.dir / "old").write_text("precious")
        process = self.start(*SEARCH, "--count", 10**6, "-o", "old")
        self.wait_for_curves("ecmath-partial-*", 2)
        process.kill()
        process.wait()
        self.assertEqual((self.dir / "old").read_text(), "precious")


class Shards(LongRun):
    END = ["--end", 3000]

    def assert_merge_is_the_plain_search(self, shards):
        files = list(self.dir.glob("shard-*.json"))
        self.assertEqual(len(files), shards)
        expected = self.ecmath(*SEARCH, *self.END).stdout
        self.assertGreater(len(expected.splitlines()), 5)
        self.assertEqual(self.execute(RECIPES / "merge.py", *files).stdout, expected)

    def recipe(self, *command):
        path = f"PATH={Path(ECMATH).parent}:{os.environ['PATH']}"
        self.execute("env", path, f"HOME={self.dir}", *command, *OPTIONS, *self.END)

    def test_start_resumes_within_a_shard(self):
        whole = self.results("generate", *OPTIONS, "--shard", "2/3", "--count", 3)
        start = int(whole[0]["characteristics"]["index"]) + 1
        rest = self.results("generate", *OPTIONS, "--shard", "2/3", "--count", 2, "--start", start)
        self.assertEqual(rest, whole[1:])

    def test_mpirun(self):
        self.need("mpirun")
        local = [
            "OMPI_ALLOW_RUN_AS_ROOT=1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
            "OMPI_MCA_rmaps_base_oversubscribe=1",
            "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
        ]
        self.recipe(*local, "mpirun", "-n", 3, RECIPES / "mpi.sh")
        self.assert_merge_is_the_plain_search(3)

    def test_gnu_parallel(self):
        self.need("parallel")
        self.recipe(RECIPES / "parallel.sh", 4)
        self.assert_merge_is_the_plain_search(4)

    def test_the_slurm_script_with_the_variables_that_slurm_sets(self):
        for task in range(64):
            self.recipe(
                f"SLURM_ARRAY_TASK_ID={task}", "SLURM_CPUS_PER_TASK=1", RECIPES / "slurm.sh"
            )
        self.assert_merge_is_the_plain_search(64)
