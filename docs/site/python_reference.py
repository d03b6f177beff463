"""The pages of the Python reference, one for each module. Griffe reads the package's source and
the stub of its extension module, so nothing has to be compiled."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import griffe
from entries import Entry, heading, rendered

Modules = dict[str, list[Entry]]


def signatures(function: griffe.Function, name: str) -> list[str]:
    written = (
        str(form.signature(name="")).removeprefix(form.name)
        for form in function.overloads or [function]
    )
    return [name + re.sub(r"\(self(, /)?(, )?|\b_\w+\.", first_mark, text) for text in written]


def first_mark(found: re.Match[str]) -> str:
    return "(" if found[0].startswith("(") else ""


def docstring(thing: griffe.Object) -> tuple[str, dict[str, str]]:
    """Its text, and what its section "Attributes:" says of each."""
    text: list[str] = []
    attributes: dict[str, str] = {}
    for section in thing.docstring.parse("google", warnings=False) if thing.docstring else []:
        if isinstance(section, griffe.DocstringSectionAttributes):
            attributes |= {item.name: item.description for item in section.value}
        else:
            text.append(str(section.value))
    return "\n\n".join(text), attributes


def entry(thing: griffe.Object, name: str) -> Entry:
    contract, described = docstring(thing)
    found = Entry("py:attribute", name, [name], contract, thing.path, thing.lineno or 0)
    if isinstance(thing, griffe.Class):
        return replace(class_entry(thing, found), members=members(thing, described))
    if isinstance(thing, griffe.Function):
        directive = "py:method" if thing.parent and thing.parent.is_class else "py:function"
        return replace(found, directive=directive, signatures=signatures(thing, name))
    assert isinstance(thing, griffe.Attribute) and thing.parent
    if str(thing.annotation) == "TypeAlias":
        value = str(thing.value).strip("'")
        return replace(found, directive="py:type", definition=f"{name} = {value}")
    if thing.annotation:
        return replace(found, signatures=[f"{name}\n   :type: {thing.annotation}"])
    if search := re.fullmatch(r"first_of\((\w+),.*", str(thing.value)):
        whole = entry(thing.parent[search[1]], name)
        single = [re.sub(r"Search\[(.*)\]$", r"\1", line) for line in whole.signatures]
        first = f"The first result of `{search[1]}`. Raises NoSuchCurve if there is none."
        return replace(whole, signatures=single, contract=first)
    other = str(thing.value).rpartition(".")[2]
    if thing.parent.is_class and other != name and other in thing.parent.all_members:
        same = thing.parent.all_members[other]
        target = same.final_target if isinstance(same, griffe.Alias) else same
        return replace(entry(target, name), contract=f"The same as `{other}`.")
    return found


def class_entry(kind: griffe.Class, found: Entry) -> Entry:
    """Only a constructor of its own is shown: a user has no need to make a result."""
    bases = [base.name for base in kind.resolved_bases if base.name in (kind.package.exports or ())]
    maker = kind.members.get("__init__")
    if isinstance(maker, griffe.Function) and maker.lineno and kind.name not in MADE_BY_CALLS:
        found.signatures = [line.removesuffix(" -> None") for line in signatures(maker, kind.name)]
    names = [str(base) for base in kind.bases if str(base) in bases or str(base).endswith("Error")]
    if shown := [name for name in names if name != kind.name]:
        found.contract += (
            f"\n\nIt derives from {' and '.join(f'`{name}`' for name in shown)}."
            * bool(found.contract)
        )
    return replace(found, directive="py:class")


MADE_BY_CALLS = {"Search", "CurveIsogeny"}


def members(kind: griffe.Class, described: dict[str, str]) -> list[Entry]:
    """Its own, and those that it has from private bases. A special method is listed if it has a
    docstring."""
    entries = []
    for name, given in {**kind.members, **kind.all_members}.items():
        thing = given.final_target if isinstance(given, griffe.Alias) else given
        owner = thing.parent.name if thing.parent else ""
        is_inherited = owner != kind.name and owner in (kind.package.exports or ())
        is_special = name.endswith("__") and name != "__init__" and thing.has_docstring
        if not is_inherited and (is_special or not name.startswith("_")):
            found = entry(thing, name)
            entries.append(replace(found, contract=found.contract or described.get(name, "")))
    return sorted(entries, key=lambda entry: entry.directive != "py:attribute")


def read_package(folder: Path) -> Modules:
    """The names of __all__ under the first line of their module's docstring, and the aliases that
    their signatures use."""
    package = griffe.load(folder.name, search_paths=[folder.parent], allow_inspection=False)
    assert isinstance(package, griffe.Module)
    things = [package[str(name)].final_target for name in package.exports or ()]
    modules: Modules = defaultdict(list)
    for thing in sorted(things, key=lambda thing: (thing.module.name, thing.lineno)):
        modules[docstring(thing.module)[0].partition("\n")[0]].append(entry(thing, thing.name))
    used = set(re.findall(r"\w+", " ".join(rendered(e) for es in modules.values() for e in es)))
    for module in package.modules.values():
        for name, thing in module.members.items():
            is_alias = isinstance(thing, griffe.Attribute) and str(thing.annotation) == "TypeAlias"
            if is_alias and name in used and not name.startswith("_"):
                modules["Types in signatures."].append(entry(module[name], name))
    return modules


def pages(modules: Modules) -> Iterator[tuple[str, str]]:
    """The name and the text of each page."""
    for summary, entries in modules.items():
        title = re.split(r"[.:]", summary)[0]
        parts = [heading(title), ".. py:currentmodule:: ecmath", *map(rendered, entries)]
        yield "python/" + re.sub(r"\W+", "-", title.lower()), "\n\n".join(parts)
