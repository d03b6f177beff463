"""What each release wrote, in tests/stored, still opens, and its seeds still give its curves.

Those files never change. A release that changes a format adds a directory of its own.
"""

import shutil

from support import ROOT, ToolTest, json_lines

RELEASES = sorted((ROOT / "tests" / "stored").iterdir())


class Stored(ToolTest):
    def assert_keeps(self, old, new):
        """JSON may gain keys, and never loses or changes one."""
        if not isinstance(old, dict):
            return self.assertEqual(new, old)
        for key, value in old.items():
            self.assert_keeps(value, new[key])

    def test_seeds_and_class_polynomials_give_the_same_curves(self):
        for release in RELEASES:
            shutil.copytree(release, self.dir, dirs_exist_ok=True)
            commands = (release / "commands.txt").read_text().splitlines()
            curves = json_lines((release / "curves.json").read_text())
            for command, curve in zip(commands, curves, strict=True):
                with self.subTest(release=release.name, command=command):
                    self.assert_keeps(curve, self.result(*command.split()))

    def test_curves_open_whole(self):
        for release in RELEASES:
            path = release / "curves.json"
            read = self.results("convert", path)
            for old, new in zip(json_lines(path.read_text()), read, strict=True):
                self.assert_keeps(old, new)

    def test_pari_confirms_the_stored_orders(self):
        for release in RELEASES:
            for line in (release / "curves.json").read_text().splitlines():
                script = self.ecmath("convert", "-", "--format", "gp", stdin=line).stdout
                check = "print([ellcard(E) == n * h, ellmul(E, G, n) == [0]])"
                self.assertEqual(self.gp(script + check), ["[1, 1]"], line)

    def test_a_cache_is_read_and_left_as_it_is(self):
        curve = ["--field", "2^61-1", "--a", 3, "--b", 7]
        expected = self.ecmath("count", *curve, "--no-cache").stdout
        for release in RELEASES:
            cache = shutil.copytree(release / "cache", self.dir / release.name)
            written = {path: path.stat().st_mtime_ns for path in cache.iterdir()}
            done = self.ecmath("count", *curve, "--cache-dir", cache, "--threads", 1)
            self.assertEqual((done.stdout, done.stderr), (expected, ""))
            self.assertEqual({path: path.stat().st_mtime_ns for path in written}, written)
