"""Names and lines, as both C# and TypeScript write them."""

from collections.abc import Iterable

WIDTH = 100


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.removeprefix("veld_").split("_"))


def camel_case(name: str) -> str:
    pascal = pascal_case(name)
    return pascal[0].lower() + pascal[1:]


def paragraphs(blocks: Iterable[list[str]]) -> list[str]:
    """The blocks' lines, with an empty line between two blocks."""
    return [line for block in blocks if block for line in ["", *block]][1:]


def indented(lines: Iterable[str], spaces: int) -> list[str]:
    return [line and " " * spaces + line for line in lines]
