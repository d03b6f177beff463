"""The help, the man page, the completions, and the manual's snippets and links."""

import os
import re
import shlex
from pathlib import Path

from support import ROOT, ToolTest

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = sorted((ROOT / "examples").glob("*.cpp"))
# This page shows whole files, which the build compiles.
POLICY_PAGE = ROOT / "docs" / "how-to" / "write-a-policy.md"
POLICY_FILES = sorted((ROOT / "examples" / "policies").iterdir())

PRELUDE = """\
#include <ecmath/ecmath.hpp>
#include <iostream>
#include <numeric>
namespace tasks = ecmath::tasks;
"""


def blocks() -> list[tuple[Path, int, str]]:
    """The page, first line and text of each block of C++."""
    return [
        (page, block.string.count("\n", 0, block.start(1)) + 1, block[1])
        for page in PAGES
        for block in re.finditer(r"^ *```cpp\n(.*?)^ *```", page.read_text(), re.M | re.S)
    ]


def snippets() -> list[tuple[Path, int, str]]:
    """The blocks that are lists of statements."""
    return [block for block in blocks() if block[0] != POLICY_PAGE]


def gathered_snippets() -> str:
    """One source with a function for each snippet. Errors point into the pages."""
    return PRELUDE + "".join(
        f'void snippet_{i}() {{\n#line {line} "{page.relative_to(ROOT)}"\n{text}}}\n'
        for i, (page, line, text) in enumerate(snippets())
    )


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def links(page: Path) -> list[str]:
    """The targets within the repository, of inline links and of definitions."""
    text = re.sub(r"`.*?`", "", prose(page), flags=re.S)
    found = re.findall(r"\]\(([^)]+)\)", text) + re.findall(r"^\[.*?\]: (\S+)", text, re.M)
    return [link for link in found if not re.match(r"https?:", link)]


def anchors(page: Path) -> list[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(ToolTest):
    def commands(self):
        listing = self.ecmath("--help").stdout.lower().split("subcommands:")[1]
        return re.findall(r"^  (\w+) ", listing, re.MULTILINE)

    def test_usage_errors(self):
        self.refused(cause="generate")
        self.refused("generat", cause="generat")
        self.refused("generate", "--feild", "2^163", cause="--feild")
        self.refused("generate", "--field", cause="--field")

    def test_the_man_page_and_the_docs_have_every_option(self):
        page = self.ecmath("manual").stdout.replace("\\-", "-")
        reference = (ROOT / "docs" / "reference" / "tool.md").read_text()
        documented = set(re.findall(r"--[a-z-]+", reference))
        self.assertIn("generate", self.commands())
        for command in self.commands():
            section = page.split(f".SS ecmath {command}\n")[1].split("\n.S")[0]
            for option in set(re.findall(r"--[a-z-]+", self.ecmath(command, "--help").stdout)):
                if option != "--help":
                    self.assertIn(option, section)
                    self.assertTrue(option in documented, f"tool.md lacks {command} {option}")

    def test_the_man_page_formats_without_a_warning(self):
        self.need("groff")
        page = self.ecmath("manual").stdout
        done = self.execute("groff", "-man", "-ww", "-Tascii", "-P-cbou", stdin=page)
        self.assertEqual(done.stderr, "")
        self.assertIn("ecmath generate --field 2^233 --format pem", done.stdout)

    def assert_completes(self, complete):
        self.assertIn("generate", complete("ecmath", "gen"))
        self.assertIn("--twist-secure", complete("ecmath", "generate", "--tw"))
        self.assertIn("pem", complete("ecmath", "generate", "--format", "p"))
        self.assertNotIn("pem", complete("ecmath", "count", "--format", "p"))

    def test_bash_completion(self):
        script = self.ecmath("completion", "bash").stdout

        def complete(*words):
            call = f"COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}\n"
            call += f'_ecmath ecmath {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}"'
            return self.execute("bash", stdin=script + call).stdout.split()

        self.assert_completes(complete)

    def test_zsh_completion(self):
        self.need("zsh")
        script = self.ecmath("completion", "zsh").stdout

        def complete(*words):
            setup = f"compadd() {{ echo $@ }}; words=({shlex.join(words)}); CURRENT={len(words)}\n"
            return self.execute("zsh", "-f", stdin=setup + script).stdout.split()

        self.assert_completes(complete)

    def test_fish_completion(self):
        self.need("fish")
        script = self.ecmath("completion", "fish").stdout

        def complete(*words):
            call = f"complete -C '{' '.join(words)}'"
            return self.execute("fish", "--no-config", stdin=script + call).stdout.split()

        self.assert_completes(complete)


class Pages(ToolTest):
    def test_snippets_are_quoted_from_the_examples(self):
        def lines(text):
            return "\n".join(line.strip() for line in text.strip().splitlines())

        examples = [lines(path.read_text()) for path in EXAMPLES]
        for page, _, snippet in snippets():
            quoted = any(lines(snippet) in example for example in examples)
            self.assertTrue(quoted, f"{page} has a snippet of its own:\n{snippet}")

    def test_the_page_on_policies_shows_each_of_its_files_whole(self):
        shown = [text for page, _, text in blocks() if page == POLICY_PAGE]
        below_headings = [path.read_text().partition("\n")[2] for path in POLICY_FILES]
        self.assertCountEqual(shown, below_headings)

    def test_each_snippet_compiles_alone(self):
        self.assertGreater(len(snippets()), 1)
        (self.dir / "snippets.cpp").write_text(gathered_snippets())
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        flags = ("-std=c++20", "-fsyntax-only", "-DECMATH_COMPILED", f"-I{ROOT / 'include'}")
        self.execute(*compiler, *flags, "snippets.cpp")

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            for link in links(page):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {link}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page}: {link}")

    def test_the_readme_links_to_every_page(self):
        listed = {ROOT / link.partition("#")[0] for link in links(README)}
        self.assertEqual(set(PAGES) - listed, {README})

    def test_named_headers_exist(self):
        for page in PAGES:
            for name in re.findall(r"`(\w+/[a-z\d_/]+\.hpp)`", page.read_text()):
                self.assertTrue((ROOT / "include" / "ecmath" / name).exists(), f"{page}: {name}")
