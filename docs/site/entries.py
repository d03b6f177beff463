"""A public name with its signatures and its contract, in either language, and its markup."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass
class Entry:
    """`directive` is Sphinx's, such as "cpp:class". Overloads may share one entry."""

    directive: str
    name: str
    signatures: list[str]
    contract: str
    file: str
    line: int
    members: list["Entry"] = field(default_factory=list)
    definition: str = ""
    """Code that is shown below the contract."""


def lacking_contracts(entries: list[Entry], owner: Entry | None = None) -> Iterator[str]:
    """The contract of a type may speak for those of its data members that it names."""
    for entry in entries:
        is_data = entry.directive in ("cpp:member", "cpp:enumerator", "py:attribute")
        name = re.escape(entry.name)
        mention = rf"(?<![\w`]){name}(?!\w)|`{name}`" if len(entry.name) <= 2 else f"`{name}`"
        if not entry.contract and not (owner and is_data and re.search(mention, owner.contract)):
            yield f"{entry.file}:{entry.line}: {entry.name} has no contract"
        yield from lacking_contracts(entry.members, entry)


def inline_markup(text: str) -> str:
    """Code stands in backticks, or is a name that no word could be. All else is taken literally."""
    code = r"`([^`]+)`|((?<![\w^/])(?:\w+/)+\w+\.hpp|\b[a-z]\w+(?:(?:::|_)[a-z0-9]\w+)+\b"
    code += r"|\b(?:[A-Z][a-z0-9]+){2,}\b)"

    def marked(found: re.Match[str]) -> str:
        if not found[1] and not found[2]:
            return "\\" + found[0]
        return rf"\ ``{' '.join((found[1] or found[2]).split())}``\ "

    return re.sub(code + r"|[*|_\\`]", marked, text)


def markup(contract: str, language: str) -> str:
    """Comments have paragraphs, lists, indented code and Python's prompts."""
    blocks = []
    for block in re.split(r"\n\s*\n", contract.strip("\n")):
        if block.startswith(("    ", ">>>")):
            blocks.append(code_block(block, "pycon" if block.startswith(">>>") else language))
            continue
        for part in re.split(r"\n(?= +(?:-|\d+\.) )", block):
            item = re.match(r" +(-|\d+\.) (.*(?:\n +.*)*)((?s:.*))", part)
            if item:
                blocks.append(f"{item[1]} {inline_markup(' '.join(item[2].split()))}")
                part = item[3]
            if part.strip():
                blocks.append("\\ " + inline_markup(" ".join(part.split())))
    return "\n\n".join(blocks)


def code_block(code: str, language: str) -> str:
    return f".. code-block:: {language}\n\n" + textwrap.indent(textwrap.dedent(code), "   ")


def rendered(entry: Entry) -> str:
    language = "cpp" if entry.directive.startswith("cpp") else "python"
    body = [markup(entry.contract, language)] if entry.contract else []
    body += [code_block(entry.definition, language)] if entry.definition else []
    body += map(rendered, entry.members)
    head = f".. {entry.directive}:: " + "\n   ".join(entry.signatures)
    return head + "\n\n" + textwrap.indent("\n\n".join(body), "   ")


def heading(title: str) -> str:
    return f"{title}\n{'=' * len(title)}"
