"""Sphinx's settings, and the links from names in any page to their contracts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.cpp import CPPDomain
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

project = "ecmath"
extensions = ["myst_parser"]
myst_heading_anchors = 4
smartquotes = False  # it would turn an option's -- into a dash
highlight_language = "text"

add_module_names = False
add_function_parentheses = False
maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"
cpp_index_common_prefix = ["ecmath::"]

html_theme = "furo"
html_title = "ecmath"
html_static_path = ["style.css"]
html_css_files = ["style.css"]
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False

PYTHON_PAGES = ("python/", "docs/how-to/python", "docs/how-to/from-sage")
CPP_GUIDES = "algebra analysis api counting curves files generating genus2 ladders tasks".split()
CPP_PAGES = ("cpp/", *(f"docs/reference/{name}" for name in CPP_GUIDES))
TYPES = {"class", "concept", "enum", "type"}


class WithoutParameters(CPPDomain):
    """Keeps the names of parameters out of the search."""

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        return (found for found in super().get_objects() if not found[2].endswith("Param"))


@cache
def places(env: BuildEnvironment, language: str) -> dict[str, dict[str, tuple[str, str]]]:
    """For each name below ecmath and each page that declares it, its kind and its first anchor."""
    found: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for name, _, kind, page, anchor, _ in env.get_domain(language).get_objects():
        found[name.removeprefix("ecmath").lstrip(":.")].setdefault(page, (kind, anchor))
    return found


def destination(env: BuildEnvironment, page: str, name: str) -> tuple[str, str] | None:
    """A plain word may be a parameter or an option, so it is a link only if it names a type and
    the page is about the library. An overloaded name is one only on a page that declares it."""
    if name.endswith(".hpp"):
        header = "cpp/" + name.removeprefix("ecmath/").removesuffix(".hpp")
        return (header, "") if header in env.all_docs else None
    is_python = page.startswith(PYTHON_PAGES)
    known = places(env, "py" if is_python else "cpp")
    homes = known.get(name.removeprefix("ecmath").lstrip(":.").split("(")[0].split("<")[0], {})
    home = page if page in homes else next(iter(homes)) if len(homes) == 1 else None
    if home is None:
        return None
    kind, anchor = homes[home]
    is_word = name.isalnum() and name.islower()
    is_clear = not is_word or (kind in TYPES and page.startswith(CPP_PAGES))
    is_clear = is_clear or (is_python and kind == "function" and not page.startswith("python/"))
    return (home, anchor) if is_clear else None


def link_names(app: Sphinx, tree: nodes.document, page: str) -> None:
    for code in list(tree.findall(nodes.literal)):
        if isinstance(code.parent, nodes.reference | nodes.title):
            continue
        if found := destination(app.env, page, code.astext()):
            link = make_refnode(app.builder, page, found[0], found[1], code.deepcopy())
            code.replace_self(link)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_domain(WithoutParameters, override=True)
    app.connect("doctree-resolved", link_names)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
