"""The pages of the C++ reference: one for each public header, and an index for each folder."""

import re
import subprocess
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from entries import Entry, heading, inline_markup, markup, rendered

Namespaces = dict[str, list[Entry]]


def public_headers(library: Path) -> list[str]:
    names = (header.relative_to(library) for header in library.rglob("*.hpp"))
    return sorted(str(name) for name in names if "detail" not in name.parts)


def with_verbatim_comments(source: str) -> str:
    """Doxygen would read the #, *, < and \\ of formulas as markup. Lines keep their place."""

    def verbatim(found: re.Match[str]) -> str:
        text = re.sub(r"^ *///<?", "", found[0], flags=re.MULTILINE)
        return f"/**{found[1]} @verbatim{text} @endverbatim */"

    return re.sub(r"///(<?).*(?:\n *///\1(?!<).*)*", verbatim, source)


def run_doxygen(library: Path, work: Path) -> list[Element]:
    for name in public_headers(library):
        copy = work / "headers" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(with_verbatim_comments((library / name).read_text()))
    settings = Path(__file__).with_name("Doxyfile").read_text()
    settings += "INPUT = headers\nSTRIP_FROM_PATH = headers\n"
    subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=work, check=True)
    return [
        found for xml in (work / "xml").glob("*.xml") for found in parse(xml).iter("compounddef")
    ]


def text(node: Element, path: str) -> str:
    found = node.find(path)
    return "" if found is None else " ".join("".join(found.itertext()).split())


def contract(node: Element) -> str:
    blocks = (block.text or "" for block in node.findall("detaileddescription/para/verbatim"))
    return textwrap.dedent("\n\n".join(blocks)).strip()


def entry(node: Element, directive: str, name: str, signature: str) -> Entry:
    place = node.findall("location")[0].attrib
    file = place.get("declfile", place["file"])
    line = place.get("declline", place.get("bodystart", place["line"]))
    return Entry(f"cpp:{directive}", name, [signature], contract(node), file, int(line))


def template_head(node: Element) -> str:
    if node.find("templateparamlist") is None:
        return ""
    parameters = (
        f"{text(p, 'type')} {text(p, 'declname')} = {text(p, 'defval')}".removesuffix(" = ")
        for p in node.findall("templateparamlist/param")
    )
    return f"template<{', '.join(parameters)}> "


def function(node: Element, name: str) -> Entry:
    keywords = [key for key in ("static", "explicit", "constexpr") if node.get(key) == "yes"]
    keywords += ["friend"] if node.get("kind") == "friend" else []
    result = re.sub(r"\b(friend|constexpr)\b", "", text(node, "type"))
    signature = f"{' '.join(keywords)} {result} {name}{text(node, 'argsstring')}"
    if clause := text(node, "requiresclause"):
        signature += f" requires {clause}"
    # Sphinx cannot parse a requires-expression, and the contract says what it asks.
    signature = re.sub(r" requires requires.*", "", signature)
    return entry(node, "function", name, template_head(node) + signature)


def member(node: Element) -> Entry | None:
    """None for what needs no words: a deduction guide, a friend class, a default or a copy."""
    kind, name, arguments = node.get("kind"), text(node, "name"), text(node, "argsstring")
    if kind == "typedef":
        alias = f"{template_head(node)}{name}"
        target = text(node, "type") + arguments
        return entry(node, "type", name, alias if "detail::" in target else f"{alias} = {target}")
    if kind == "enum":
        found = entry(node, "enum-class", name, name)
        for item in node.findall("enumvalue"):
            label = text(item, "name")
            signature = f"{label} {text(item, 'initializer')}"
            found.members.append(
                Entry("cpp:enumerator", label, [signature], contract(item), found.file, found.line)
            )
        return found
    if kind == "variable":
        keywords = [key for key in ("static", "constexpr") if node.get(key) == "yes"]
        value = text(node, "initializer")
        is_plain = len(value) < 50 and value != "{}" and not re.search(r"detail::|\[", value)
        type_name = text(node, "type").removeprefix("constexpr ")
        signature = f"{' '.join(keywords)} {type_name} {name}{arguments} {value * is_plain}"
        return entry(node, "member", name, signature)
    is_guide = not text(node, "type") and "->" in arguments
    is_special = re.fullmatch(r"~.*|operator=", name) or (
        re.fullmatch(rf"\((const )?{re.escape(name)} &&?\w*\).*|\(\) ?=default", arguments)
    )
    if not arguments or is_guide or (is_special and not contract(node)):
        return None
    found = function(node, name)
    if arguments.endswith("=default") and not found.contract:
        found.contract = "Compares member by member."
    return found


def grouped(entries: list[Entry]) -> list[Entry]:
    """In the header's order. A function with no comment shares the one above it if it is another
    overload, or another operator, or is named there as `name()`. A specialisation that only has a
    constraint joins its template, as Sphinx cannot tell the two apart."""
    groups: list[Entry] = []
    for this in sorted(entries, key=lambda entry: entry.line):
        if primary := next((g for g in groups if this.name == f"{g.name}< Field >"), None):
            primary.contract += f"\n\n{this.contract}"
            continue
        last = groups[-1] if groups else this
        shares = last is not this and last.directive == this.directive == "cpp:function"
        shares = shares and bool(last.contract) and not this.contract
        operators = last.name.startswith("operator") and this.name.startswith("operator")
        if shares and (operators or last.name == this.name or f"`{this.name}()`" in last.contract):
            last.signatures += this.signatures
        else:
            groups.append(this)
    return groups


def own_members(compound: Element) -> list[Entry]:
    nodes = compound.findall("sectiondef/memberdef[@prot='public']")
    return [found for found in map(member, nodes) if found]


def class_entry(node: Element, compounds: dict[str, Element]) -> Entry:
    """A specialisation has the members of its template, so they are not listed again."""
    name = re.sub(r"^[\w:]*::", "", text(node, "compoundname"))
    bases = ("".join(base.itertext()) for base in node.findall("basecompoundref"))
    shown = ", ".join(f"public {base}" for base in bases if "detail::" not in base)
    signature = template_head(node) + name + (f" : {shown}" if shown else "")
    found = entry(node, node.attrib["kind"], name, signature.replace("ecmath::", ""))
    if "<" not in name:
        nested = node.findall("innerclass[@prot='public']")
        inner = [class_entry(compounds[link.attrib["refid"]], compounds) for link in nested]
        found.members = grouped(own_members(node) + inner)
    return found


def scope(node: Element) -> str:
    return text(node, "compoundname").rpartition("::")[0]


def concept_entry(node: Element) -> Entry:
    name = text(node, "compoundname").rpartition("::")[2]
    found = entry(node, "concept", name, template_head(node) + name)
    code = "".join(node.findall("initializer")[0].itertext()).strip()
    code = re.sub(r"concept \S+ = +", f"concept {name} = ", code)
    return replace(found, definition="" if "detail::" in code else code + ";")


def read_headers(library: Path) -> dict[str, Namespaces]:
    """For each public header, what it declares in each namespace."""
    with tempfile.TemporaryDirectory() as work:
        compounds = {node.attrib["id"]: node for node in run_doxygen(library, Path(work))}
    headers: dict[str, Namespaces] = {name: defaultdict(list) for name in public_headers(library)}
    concepts = [node for node in compounds.values() if node.get("kind") == "concept"]
    for space in (node for node in compounds.values() if node.get("kind") == "namespace"):
        name, entries = text(space, "compoundname"), own_members(space)
        for link in space.findall("innerclass"):
            entries.append(class_entry(compounds[link.attrib["refid"]], compounds))
        entries += [concept_entry(node) for node in concepts if scope(node) == name]
        for found in entries:
            headers[found.file][name].append(found)
    return {
        name: {space: grouped(spaces[space]) for space in sorted(spaces)}
        for name, spaces in headers.items()
    }


def opening_comment(header: Path) -> str:
    return re.sub(r"^// ?", "", header.read_text().partition("#pragma once")[0], flags=re.MULTILINE)


def page_of(header: str) -> str:
    return "cpp/" + header.removesuffix(".hpp")


def pages(library: Path, headers: dict[str, Namespaces]) -> Iterator[tuple[str, str]]:
    """The name and the text of each page."""
    indexes: dict[str, list[str]] = defaultdict(list)
    for name, spaces in headers.items():
        folder = name.partition("/")[0] if "/" in name else "whole"
        opening = opening_comment(library / name)
        parts = [":orphan:", heading(name), markup(opening, "cpp")]
        parts.append(f"``#include <ecmath/{name}>``, one of :doc:`/cpp/{folder}/index`")
        names = []
        for space, entries in spaces.items():
            prefix = f"{space}::".removeprefix("ecmath::")
            parts.append(f".. cpp:namespace:: {space}")
            parts += [f".. rubric:: In the namespace {space}"] if prefix else []
            parts += map(rendered, entries)
            names += [prefix + entry.name for entry in entries if re.fullmatch(r"\w+", entry.name)]
        yield page_of(name), "\n\n".join(parts)
        summary = inline_markup(" ".join(opening.split("\n\n")[0].split()))
        listed = ", ".join(f"``{name}``" for name in dict.fromkeys(names))
        indexes[folder].append(f":doc:`/{page_of(name)}`\n   {summary}\n\n   {listed}")
    for folder, items in indexes.items():
        title = "the headers that gather others" if folder == "whole" else f"{folder}/"
        yield f"cpp/{folder}/index", "\n\n".join([heading(title), *items])
