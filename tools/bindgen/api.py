"""The C API as plain data. Names are those of C; sizes and offsets are those of wasm32."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Union


@dataclass(frozen=True)
class Scalar:
    name: str  # "void", "float", "uint32_t", ...


@dataclass(frozen=True)
class Pointer:
    to: Type
    const: bool  # of what it points to


@dataclass(frozen=True)
class Array:
    item: Type
    length: int


@dataclass(frozen=True)
class Opaque:
    name: str


@dataclass(frozen=True)
class Enumerator:
    name: str  # in lower case, without the prefix that all of its enum share
    value: int
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    enumerators: tuple[Enumerator, ...]
    flags: bool
    doc: str


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    offset: int
    doc: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Field, ...]
    size: int
    doc: str


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    """As a type it is a pointer to one. That of a field is named STRUCT_FIELD_function."""

    name: str
    parameters: tuple[Parameter, ...]
    result: Type


@dataclass(frozen=True)
class Constant:
    name: str
    type: Struct
    values: tuple[int, ...]  # one for each field
    doc: str


Type = Union[Scalar, Pointer, Array, Opaque, Enum, Struct, Function]


@dataclass
class Api:
    """Each is in the headers' order, so a type comes before its uses."""

    enums: list[Enum] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)


class Unsupported(Exception):
    """The headers have something that the generator would get wrong."""
