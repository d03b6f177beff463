"""The package as pip builds it from git, and the repaired wheel. Each compiles the library."""

import os
import sys
import zipfile
from unittest import mock

from support import ROOT, ToolTest, linux_only

PROGRAM = """
import ecmath
print(ecmath.count_points("K-163").points)
print(*{line.split()[-1] for line in open("/proc/self/maps")})
"""


@linux_only
@mock.patch("support.TIMEOUT", 3600)
@mock.patch.dict(os.environ, PYTHONPATH="")
class Wheel(ToolTest):
    def libraries_after_installing(self, source):
        self.execute(sys.executable, "-m", "venv", "fresh")
        self.execute("fresh/bin/pip", "install", source)
        points, mapped = self.execute("fresh/bin/python", "-c", PROGRAM).stdout.splitlines()
        self.assertEqual(int(points), 2 * 0x4000000000000000000020108A2E0CC0D99F8A5EF)
        return mapped.split()

    def test_pip_installs_from_git(self):
        self.libraries_after_installing(f"git+{ROOT.as_uri()}")

    def test_the_repaired_wheel_needs_no_library_of_the_system(self):
        self.need("dpkg-query")
        self.execute(ROOT / "scripts" / "wheel", "dist")
        (wheel,) = (self.dir / "dist").iterdir()
        mapped = self.libraries_after_installing(wheel)
        with zipfile.ZipFile(wheel) as archive:
            licences = [name for name in archive.namelist() if "/licenses/" in name]
        for library in ["libgmp", "libntl", "libecm", "libmpfr"]:
            (path,) = [path for path in mapped if library in path]
            self.assertIn("/ecmath.libs/", path)
            self.assertTrue(any(library in name for name in licences), library)
