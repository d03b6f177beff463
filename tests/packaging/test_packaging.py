"""Each way to adopt the library, tried from outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).resolve().parent
CXX = shlex.split(os.environ.get("CXX", "c++"))
VERSION = re.search(r"version: '(.*?)'", (ROOT / "meson.build").read_text())[1]
# The last four bytes of SHA-1("abc").
CONSUMER_OUTPUT = f"{VERSION} 0x9cd0d89d 1024\n"
HEADERS_ONLY = [
    "-Dtool=disabled",
    "-Dtests=disabled",
    "-Dbenchmarks=disabled",
    "-Dcompiled=disabled",
]
K163_POINTS = "11692013098647223345629483507196896696658237148126\n"


def run(*command, cwd, **variables):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        raise AssertionError(f"{command}\n{done.stdout}\n{done.stderr}")
    return done.stdout


class Packaging(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """Commits a copy of the sources, makes a release archive of it, and installs that."""
        if shutil.which("git") is None:
            raise unittest.SkipTest("git is not installed")
        directory = tempfile.TemporaryDirectory()
        cls.addClassCleanup(directory.cleanup)
        cls.top = Path(directory.name)
        cls.repository = cls.top / "repository"
        for part in ["include", "packaging", "src", "tool", "tests", "examples", "bench", "python"]:
            shutil.copytree(ROOT / part, cls.repository / part)
        for part in ["meson.build", "meson_options.txt", "CMakeLists.txt", "LICENSE"]:
            shutil.copy(ROOT / part, cls.repository)
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in [
            ["init", "-b", "main"],
            ["add", "."],
            [*author, "commit", "--no-gpg-sign", "-m", "Test"],
        ]:
            run("git", *step, cwd=cls.repository)

        run("meson", "setup", "dist", cls.repository, *HEADERS_ONLY, cwd=cls.top)
        run("meson", "dist", "-C", "dist", "--no-tests", "--formats=gztar", cwd=cls.top)
        with tarfile.open(cls.top / f"dist/meson-dist/ecmath-{VERSION}.tar.gz") as archive:
            archive.extractall(cls.top)
        cls.prefix = cls.top / "prefix"
        release = cls.top / f"ecmath-{VERSION}"
        run("meson", "setup", "build", f"--prefix={cls.prefix}", *HEADERS_ONLY, cwd=release)
        run("meson", "install", "-C", "build", cwd=release)
        shutil.rmtree(release)

    def setUp(self):
        self.dir = Path(tempfile.mkdtemp(dir=self.top))
        shutil.copy(HERE / "consumer.cpp", self.dir)

    def pkg_config(self, *options):
        path = self.prefix / "share" / "pkgconfig"
        printed = run("pkg-config", *options, "ecmath", cwd=self.dir, PKG_CONFIG_PATH=path)
        return shlex.split(printed)

    def test_pkg_config(self):
        self.assertEqual(self.pkg_config("--modversion"), [VERSION])
        run(
            *CXX, "-std=c++20", "consumer.cpp", *self.pkg_config("--cflags", "--libs"), cwd=self.dir
        )
        self.assertEqual(run("./a.out", cwd=self.dir), CONSUMER_OUTPUT)

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_cmake(self):
        (self.dir / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\n"
            "project(consumer CXX)\n"
            f"find_package(ecmath {VERSION} REQUIRED)\n"
            "add_executable(consumer consumer.cpp)\n"
            "target_link_libraries(consumer PRIVATE ecmath::ecmath)\n"
        )
        run("cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.dir)
        run("cmake", "--build", "b", cwd=self.dir)
        self.assertEqual(run("b/consumer", cwd=self.dir), CONSUMER_OUTPUT)

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_cmake_finds_the_headers_alone_without_the_libraries(self):
        shutil.copy(HERE / "standalone.cpp", self.dir)
        (self.dir / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\n"
            "project(consumer CXX)\n"
            "set(CMAKE_DISABLE_FIND_PACKAGE_OpenSSL TRUE)\n"
            "find_package(ecmath REQUIRED COMPONENTS headers)\n"
            "add_executable(consumer standalone.cpp)\n"
            "target_link_libraries(consumer PRIVATE ecmath::headers)\n"
        )
        run("cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.dir)
        run("cmake", "--build", "b", cwd=self.dir)
        self.assertEqual(run("b/consumer", cwd=self.dir), "ok\n")

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_cmake_refuses_a_component_that_is_not_there(self):
        for component in ["heders", "compiled"]:
            (self.dir / "CMakeLists.txt").write_text(
                "cmake_minimum_required(VERSION 3.16)\n"
                "project(consumer CXX)\n"
                f"find_package(ecmath REQUIRED COMPONENTS {component})\n"
            )
            with self.assertRaisesRegex(AssertionError, f"no component '{component}'"):
                run("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.dir)

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_cmake_fetches_it_from_git(self):
        (self.dir / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\n"
            "project(consumer CXX)\n"
            "include(FetchContent)\n"
            f"FetchContent_Declare(ecmath GIT_REPOSITORY {self.repository.as_uri()} GIT_TAG main)\n"
            "FetchContent_MakeAvailable(ecmath)\n"
            "add_executable(consumer consumer.cpp)\n"
            "target_link_libraries(consumer PRIVATE ecmath::ecmath)\n"
            "add_executable(on_the_core EXCLUDE_FROM_ALL consumer.cpp)\n"
            "target_link_libraries(on_the_core PRIVATE ecmath::compiled)\n"
        )
        run("cmake", "-G", "Ninja", "-B", "b", cwd=self.dir)
        run("cmake", "--build", "b", cwd=self.dir)
        self.assertEqual(run("b/consumer", cwd=self.dir), CONSUMER_OUTPUT)
        # Building the core a second time would take minutes.
        plan = run("ninja", "-C", "b", "-t", "commands", "on_the_core", cwd=self.dir)
        self.assertRegex(plan, r"-DECMATH_COMPILED.*src/prime_counts.cpp")

    def test_meson_wrap_builds_only_the_consumer(self):
        (self.dir / "subprojects").mkdir()
        (self.dir / "subprojects" / "ecmath.wrap").write_text(
            f"[wrap-git]\nurl = {self.repository.as_uri()}\nrevision = HEAD\n\n"
            "[provide]\ndependency_names = ecmath, ecmath-compiled\n"
        )
        (self.dir / "meson.build").write_text(
            "project('consumer', 'cpp', default_options: ['cpp_std=c++20'])\n"
            "executable('consumer', 'consumer.cpp', dependencies: dependency('ecmath'))\n"
            "executable('on_the_core', 'consumer.cpp', build_by_default: false,\n"
            "  dependencies: dependency('ecmath-compiled'))\n"
        )
        run("meson", "setup", "b", "--force-fallback-for=ecmath", cwd=self.dir)
        targets = run("meson", "introspect", "--targets", "b", cwd=self.dir)
        built = [target["name"] for target in json.loads(targets) if target["build_by_default"]]
        self.assertEqual(built, ["consumer"])
        self.assertEqual(run("meson", "introspect", "--tests", "b", cwd=self.dir).strip(), "[]")
        run("ninja", "-C", "b", cwd=self.dir)
        self.assertEqual(run("b/consumer", cwd=self.dir), CONSUMER_OUTPUT)

    def test_two_units_that_include_everything_link(self):
        include = self.prefix / "include"
        headers = sorted(path.relative_to(include) for path in include.rglob("*.hpp"))
        self.assertEqual(len(headers), len(list((ROOT / "include").rglob("*.hpp"))))
        headers.remove(Path("ecmath/bodies.hpp"))  # it is for one file only
        (self.dir / "all.cpp").write_text("".join(f"#include <{name}>\n" for name in headers))
        (self.dir / "main.cpp").write_text("int main() {}\n")
        run(*CXX, "-std=c++20", "-c", "all.cpp", *self.pkg_config("--cflags"), cwd=self.dir)
        shutil.copy(self.dir / "all.o", self.dir / "again.o")
        run(*CXX, "main.cpp", "all.o", "again.o", *self.pkg_config("--libs"), cwd=self.dir)
        run("./a.out", cwd=self.dir)

    @unittest.skipUnless(os.environ.get("ECMATH_SLOW"), "compiling every body takes minutes")
    def test_the_bodies_compile_once_in_a_file_of_the_users(self):
        (self.dir / "bodies.cpp").write_text("#include <ecmath/bodies.hpp>\n")
        flags = ["-std=c++20", "-DECMATH_COMPILED", *self.pkg_config("--cflags", "--libs")]
        run(*CXX, HERE / "task_calls.cpp", "bodies.cpp", *flags, cwd=self.dir)
        self.assertEqual(run("./a.out", cwd=self.dir), K163_POINTS)

    def test_fields_and_ladders_need_only_an_include_path(self):
        flags = ["-std=c++20", f"-I{self.prefix / 'include'}", "-MD", "-MF", "used"]
        run(*CXX, *flags, HERE / "standalone.cpp", cwd=self.dir)
        self.assertEqual(run("./a.out", cwd=self.dir), "ok\n")
        used = (self.dir / "used").read_text()
        self.assertNotRegex(used, r"/(boost|NTL|openssl|nlohmann)/|/(gmp|mpfr)\.h")

    def test_a_wrong_lifter_is_one_error_that_names_the_concept(self):
        (self.dir / "wrong.cpp").write_text(
            "#include <ecmath/count/binary.hpp>\n"
            "auto wrong(const ecmath::binary_curve<>& e) { return count_points(e, 42); }\n"
        )
        with self.assertRaises(AssertionError) as refusal:
            flags = ["-std=c++20", "-fsyntax-only", *self.pkg_config("--cflags")]
            run(*CXX, *flags, "wrong.cpp", cwd=self.dir)
        message = str(refusal.exception)
        self.assertEqual(message.count("error:"), 1)
        self.assertRegex(message, r"satisf.*count_policy")
        self.assertLess(len(message.splitlines()), 60, message)

    def test_missing_libraries_are_named_with_their_packages(self):
        wanted = r"MPFR, GMP 6.2.* (apt-get install libmpfr-dev libgmp-dev|brew install mpfr gmp)"
        with self.assertRaisesRegex(AssertionError, wanted):
            nowhere = {"PKG_CONFIG_LIBDIR": self.dir, "CMAKE": "false"}
            run("meson", "setup", "b", self.repository, cwd=self.dir, **nowhere)

    def test_an_older_standard_is_refused_by_name(self):
        with self.assertRaisesRegex(AssertionError, r"ecmath needs C\+\+20"):
            include = f"-I{self.prefix / 'include'}"
            run(*CXX, "-std=c++17", "-E", include, "consumer.cpp", "-o", "text", cwd=self.dir)


@unittest.skipUnless("ECMATH_BUILD_DIR" in os.environ, "there is no build to install")
class Installation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        directory = tempfile.TemporaryDirectory()
        cls.addClassCleanup(directory.cleanup)
        cls.top = Path(directory.name)
        build = os.environ["ECMATH_BUILD_DIR"]
        run("meson", "install", "-C", build, "--no-rebuild", "--destdir", cls.top, cwd=cls.top)
        (cls.tool,) = cls.top.rglob("bin/ecmath")
        cls.prefix = cls.tool.parents[1]

    def compiled_flags(self, option):
        words = ["pkg-config", "--define-prefix", option, "ecmath-compiled"]
        path = self.prefix / "share" / "pkgconfig"
        return shlex.split(run(*words, cwd=self.top, PKG_CONFIG_PATH=path))

    def test_the_tool_comes_with_its_manual_and_completions(self):
        self.assertIn(f"ecmath {VERSION} ", run(self.tool, "--version", cwd=self.top))
        for name in [
            "man1/ecmath.1",
            "bash-completion/completions/ecmath.bash",
            "zsh/site-functions/_ecmath",
            "fish/vendor_completions.d/ecmath.fish",
        ]:
            (found,) = self.top.rglob(name)
            self.assertIn("generate", found.read_text())

    def test_the_compiled_core_with_a_precompiled_header(self):
        cxx = [*CXX, "-std=c++20", *self.compiled_flags("--cflags")]
        (self.top / "pch.hpp").write_text("#include <ecmath/tasks.hpp>\n")
        run(*cxx, "-x", "c++-header", "pch.hpp", cwd=self.top)
        if "clang" not in run(*CXX, "--version", cwd=self.top):  # clang would notice the change
            (self.top / "pch.hpp").write_text("#error the precompiled header was not used\n")
        libraries = self.compiled_flags("--libs")
        run(*cxx, "-include", "pch.hpp", HERE / "task_calls.cpp", *libraries, cwd=self.top)
        self.assertEqual(run("./a.out", cwd=self.top), K163_POINTS)

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_cmake_finds_the_compiled_core_and_links_only_what_is_used(self):
        source = self.top / "consumer"
        source.mkdir()
        (source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\n"
            "project(consumer CXX)\n"
            "find_package(ecmath REQUIRED COMPONENTS compiled)\n"
            f"add_executable(consumer {ROOT / 'examples' / 'count_points.cpp'})\n"
            "target_link_libraries(consumer PRIVATE ecmath::compiled)\n"
        )
        run("cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=source)
        run("cmake", "--build", "b", cwd=source)
        self.assertIn("points, trace", run("b/consumer", cwd=source))
        lister = ["otool", "-L"] if sys.platform == "darwin" else ["readelf", "--dynamic"]
        needed = run(*lister, "b/consumer", cwd=source)
        self.assertIn("libgmp", needed)
        self.assertNotRegex(needed, "libntl|libecm|libmpfr")
