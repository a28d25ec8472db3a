"""Reads the C headers with libclang."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, Diagnostic, Index, TypeKind

from .api import (
    Api,
    Array,
    Constant,
    Enum,
    Enumerator,
    Field,
    Function,
    Opaque,
    Parameter,
    Pointer,
    Scalar,
    Struct,
    Type,
    Unsupported,
)

# libclang's bindings have no annotations.
Cursor = Any
ClangType = Any

SCALARS = {"void", "bool", "char", "int", "uint32_t", "uint64_t", "size_t", "float", "double"}


def parse(include: Path) -> Api:
    # Unlike the compiler, the library does not find its own stdint.h.
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    arguments = ["-std=c99", "--target=wasm32", "-ffreestanding", f"-I{include}"]
    arguments.append(f"-resource-dir={resources}")
    unit = Index.create().parse(str(include / "veld/veld.h"), arguments)
    errors = [str(one) for one in unit.diagnostics if one.severity >= Diagnostic.Error]
    included = {Path(one.include.name) for one in unit.get_includes()}
    errors += [f"veld.h lacks {one}" for one in sorted(set(include.glob("veld/c/*.h")) - included)]
    if errors:
        raise Unsupported("\n".join(errors))
    reader = Reader()
    cursors = [
        cursor
        for cursor in unit.cursor.get_children()
        if Path(cursor.location.file.name).is_relative_to(include)
    ]
    for previous, cursor in zip([None, *cursors], cursors):
        reader.declare(cursor, previous)
    return reader.api


def unsupported(cursor: Cursor, what: str) -> Unsupported:
    place = cursor.location
    return Unsupported(f"{place.file}:{place.line}: tools/bindgen cannot bind {what}")


def doc_of(cursor: Cursor) -> str:
    return " ".join(re.sub("///<?", "", cursor.raw_comment or "").split())


def children(cursor: Cursor, kind: Any) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind == kind]


class Reader:
    def __init__(self) -> None:
        self.api = Api()
        self.types: dict[str, Type] = {name: Scalar(name) for name in SCALARS}
        self.types["_Bool"] = Scalar("bool")

    def declare(self, cursor: Cursor, previous: Cursor) -> None:
        name = cursor.spelling
        if cursor.kind == CursorKind.FUNCTION_DECL:
            self.api.functions[name] = self.function(name, cursor, cursor.type)
        elif cursor.kind == CursorKind.STRUCT_DECL:
            self.types[name] = self.struct(cursor) if cursor.is_definition() else Opaque(name)
        elif cursor.kind == CursorKind.ENUM_DECL:
            self.enum(cursor, previous)
        elif cursor.kind == CursorKind.VAR_DECL:
            self.constant(cursor)
        elif cursor.kind != CursorKind.TYPEDEF_DECL:
            raise unsupported(cursor, f"a {cursor.kind.name}")
        elif cursor.underlying_typedef_type.kind == TypeKind.POINTER:
            self.types[name] = self.type_of(cursor.underlying_typedef_type, cursor, name)
        elif cursor.underlying_typedef_type.spelling in SCALARS:
            # An enum that follows it takes the name over.
            self.types[name] = Scalar(cursor.underlying_typedef_type.spelling)

    def type_of(self, type: ClangType, cursor: Cursor, callback_name: str = "") -> Type:
        if type.kind == TypeKind.CONSTANTARRAY and cursor.kind == CursorKind.FIELD_DECL:
            return Array(self.type_of(type.element_type, cursor), type.element_count)
        if type.kind == TypeKind.POINTER:
            target = type.get_pointee()
            if target.get_canonical().kind != TypeKind.FUNCTIONPROTO:
                return Pointer(self.type_of(target, cursor), target.is_const_qualified())
            if callback_name:
                self.api.callbacks.append(self.function(callback_name, cursor, target))
                return self.api.callbacks[-1]
        name = type.spelling.removeprefix("const ")
        if name not in self.types:
            raise unsupported(cursor, f'the type "{name}"')
        return self.types[name]

    def function(self, name: str, cursor: Cursor, type: ClangType) -> Function:
        parameters = children(cursor, CursorKind.PARM_DECL)
        if type.kind != TypeKind.FUNCTIONPROTO or type.is_function_variadic():
            raise unsupported(cursor, "a function with no fixed list of parameters")
        if not all(one.spelling for one in parameters):
            raise unsupported(cursor, "a parameter with no name")
        return Function(
            name,
            tuple(Parameter(one.spelling, self.type_of(one.type, one)) for one in parameters),
            self.type_of(type.get_result(), cursor),
        )

    def struct(self, cursor: Cursor) -> Struct:
        fields = []
        for one in cursor.get_children():
            # C# is left to lay out the fields, which it does as C does by default.
            plain = one.kind == CursorKind.FIELD_DECL and not one.is_bitfield()
            if not plain or any(child.kind.is_attribute() for child in one.get_children()):
                raise unsupported(one, "a bit-field, a nested type or an attribute in a struct")
            type = self.type_of(one.type, one, f"{cursor.spelling}_{one.spelling}_function")
            fields.append(Field(one.spelling, type, one.get_field_offsetof() // 8, doc_of(one)))
        struct = Struct(cursor.spelling, tuple(fields), cursor.type.get_size(), doc_of(cursor))
        self.api.structs.append(struct)
        return struct

    def enum(self, cursor: Cursor, previous: Cursor) -> None:
        """One with no name belongs to the typedef before it: an `int`, or `uint32_t` for flags."""
        named, base = cursor, "int"
        if not cursor.spelling:
            is_typedef = previous.kind == CursorKind.TYPEDEF_DECL
            named, base = previous, previous.underlying_typedef_type.spelling if is_typedef else ""
        if base not in ("int", "uint32_t"):
            raise unsupported(cursor, "an enum that follows no typedef of int or uint32_t")
        members = children(cursor, CursorKind.ENUM_CONSTANT_DECL)
        names = [one.spelling.lower().split("_") for one in members]
        shared = 0
        while all(len(name) > shared + 1 and name[shared] == names[0][shared] for name in names):
            shared += 1
        enumerators = tuple(
            Enumerator("_".join(name[shared:]), one.enum_value, doc_of(one))
            for name, one in zip(names, members)
        )
        enum = Enum(named.spelling, enumerators, base == "uint32_t", doc_of(named))
        self.types[enum.name] = enum
        self.api.enums.append(enum)

    def constant(self, cursor: Cursor) -> None:
        type = self.type_of(cursor.type, cursor)
        items = [
            "".join(token.spelling for token in item.get_tokens())
            for braces in children(cursor, CursorKind.INIT_LIST_EXPR)
            for item in braces.get_children()
        ]
        integers = [int(item, 0) for item in items if re.fullmatch(r"0x[\dA-F]+|0|[1-9]\d*", item)]
        if not isinstance(type, Struct) or len(integers) != len(type.fields):
            raise unsupported(cursor, "a constant that is not a struct of integer literals")
        self.api.constants.append(Constant(cursor.spelling, type, tuple(integers), doc_of(cursor)))
