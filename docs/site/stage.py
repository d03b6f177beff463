"""Usage: stage.py DIRECTORY

Gathers the sources of the site there: the manual's pages, the files that they link to, and the
reference of both languages. Fails if a public name has no contract.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import cpp_reference
import python_reference
from entries import heading, lacking_contracts

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include" / "ecmath"
README = ROOT / "README.md"
LINK = re.compile(r"```.*?```|`[^`]*`|(?<=\]\()(?!\w+:)([^)#\s]+)", re.DOTALL)
LANGUAGES = {".cpp": "cpp", ".hpp": "cpp", ".py": "python", ".sh": "bash", ".json": "json"}

# The navigation's sections, by the folder of their pages.
SECTIONS = {
    "docs": "Start",
    "docs/how-to": "How to",
    "docs/reference": "Reference",
    "docs/explanation": "Explanation",
}
BACK_PAGES = ["docs/benchmarks.md", "docs/bibliography.md", "CHANGELOG.md"]


def targets(page: Path) -> list[Path]:
    links = LINK.findall(page.read_text())
    return [Path(os.path.normpath(page.parent / link)) for link in links if link]


def manual_pages() -> list[Path]:
    """All of them, in the order in which the README links to them."""
    pages = {*ROOT.glob("docs/**/*.md"), ROOT / "CHANGELOG.md"}
    in_tables = targets(README)[::-1]
    order = {page: -in_tables.index(page) for page in pages if page in in_tables}
    return sorted(pages, key=lambda page: (order.get(page, 1), page))


def is_public_header(path: Path) -> bool:
    return path.is_file() and LIBRARY in path.parents and "detail" not in path.parts[-4:]


def staged_name(path: Path) -> str:
    """Where a link to this file of the repository leads on the site."""
    if path == README:
        return "index.md"
    if is_public_header(path):
        return cpp_reference.page_of(str(path.relative_to(LIBRARY))) + ".rst"
    name = str(path.relative_to(ROOT))
    return name if path.suffix in (".md", ".svg") or not path.exists() else f"files/{name}.rst"


def with_staged_links(page: Path) -> str:
    def staged(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        target = staged_name(Path(os.path.normpath(page.parent / found[1])))
        return os.path.relpath(target, Path(staged_name(page)).parent)

    return LINK.sub(staged, page.read_text())


def file_pages(path: Path) -> Iterator[tuple[str, str]]:
    """A file is shown whole, and a folder as a list. Only the examples' folders are entered."""
    name = str(path.relative_to(ROOT))
    parts = [":orphan:\n:nosearch:", heading(name)]
    if path.is_file():
        code = "".join(f"   {line}" for line in path.read_text().splitlines(keepends=True))
        parts += [f".. code-block:: {LANGUAGES.get(path.suffix, 'text')}", code]
    for child in sorted(path.iterdir()) if path.is_dir() else []:
        if not name.startswith("examples"):
            parts.append(f"- ``{child.name}``")
        elif child.name != "__pycache__":
            parts.append(f"- :doc:`{child.name} </files/{name}/{child.name}>`")
            yield from file_pages(child)
    yield staged_name(path), "\n\n".join(parts)


def navigation(pages: list[Path], python_pages: list[str], folders: list[str]) -> str:
    """A page in a folder that has no section is left out, and Sphinx then refuses it."""
    names = [staged_name(page) for page in pages if staged_name(page) not in BACK_PAGES]
    sections = {
        title: [name for name in names if os.path.dirname(name) == folder]
        for folder, title in SECTIONS.items()
    }
    sections |= {"C++ API": folders, "Python API": python_pages, "Project": BACK_PAGES}
    return "".join(
        f"\n```{{toctree}}\n:hidden:\n:caption: {title}\n\n" + "\n".join(listed) + "\n```\n"
        for title, listed in sections.items()
    )


def main(directory: Path) -> int:
    headers = cpp_reference.read_headers(LIBRARY)
    modules = python_reference.read_package(ROOT / "python" / "ecmath")
    groups = [
        *(group for spaces in headers.values() for group in spaces.values()),
        *modules.values(),
    ]
    if lacking := [line for group in groups for line in lacking_contracts(group)]:
        print(*lacking, "Write each one's contract, or make it private.", sep="\n", file=sys.stderr)
        return 1

    cpp = {f"{name}.rst": text for name, text in cpp_reference.pages(LIBRARY, headers)}
    python = {f"{name}.rst": text for name, text in python_reference.pages(modules)}
    pages = manual_pages()
    files = cpp | python | {staged_name(page): with_staged_links(page) for page in [README, *pages]}
    folders = [name for name in cpp if name.endswith("/index.rst")]
    files["index.md"] += navigation(pages, sorted(python), folders)
    for target in {target for page in [README, *pages] for target in targets(page)}:
        if target.suffix == ".svg" and target.exists():
            files[staged_name(target)] = target.read_text()
        elif staged_name(target).startswith("files/"):
            files |= file_pages(target)

    shutil.rmtree(directory, ignore_errors=True)
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text + "\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
