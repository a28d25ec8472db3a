"""C#'s raw layer: the P/Invoke declarations, and the structs and enums that they take."""

import re
import textwrap
from typing import Optional
from xml.sax.saxutils import escape

from .api import (
    Api,
    Array,
    Enum,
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
from .text import WIDTH, camel_case, indented, paragraphs, pascal_case

# Games use these structs as they are, and every enum. Any other struct is internal, as CName.
PUBLIC_STRUCTS = {
    f"veld_{name}"
    for name in """
        agent_arrays agent_id allocator bearing burn debug_line debug_view frame interception
        matrix member motion mover nearby obstacle_id path_progress pen pose potential quat ship
        ship_design space strided target temper tile tile_line vec3 volume wandering way wish
        world_info
    """.split()
}
RENAMED = {
    "veld_agent_arrays": "StridedArrays",
    "veld_motion": "Motion3",
    "veld_pose": "AgentPose",
    "veld_reload": "ReloadResult",
    "veld_space": "WorldSpace",
}
ALIASES = {"veld_const_strided": "veld_strided"}  # C# has no pointer to const
READ_ONLY_STRUCTS = {"veld_agent_id", "veld_obstacle_id", "veld_strided"}
# A call reads these as well as writing them, which a C declaration does not show.
IN_OUT_STRUCTS = {"veld_path_progress", "veld_temper", "veld_tile_line"}
# Arrays that a call writes, though no count follows them.
ARRAYS = {("veld_world_read_vars", "values")}

# A bool in memory is a byte, so that no struct needs marshalling.
SCALARS = {"bool": "byte", "uint32_t": "uint", "uint64_t": "ulong", "size_t": "UIntPtr"}
KEYWORDS = set(
    """
    abstract as base byte catch checked class decimal delegate event explicit finally fixed foreach
    implicit in interface internal is lock namespace new null object operator out override params
    private protected public readonly ref sbyte sealed stackalloc string this throw try typeof uint
    ulong unchecked unsafe ushort using virtual
    """.split()
)
BYTES = (Pointer(Scalar("char"), const=True), Pointer(Scalar("void"), const=True))
BOOL = Scalar("bool")


def generate(api: Api) -> dict[str, list[str]]:
    names = {one.name for one in api.structs} | {one.name for one in api.enums}
    if unknown := {*PUBLIC_STRUCTS, *RENAMED, *ALIASES, *IN_OUT_STRUCTS} - names:
        raise Unsupported(f"tools/bindgen/csharp.py names types that C lacks: {sorted(unknown)}")
    structs = [one for one in api.structs if one.name not in ALIASES]
    public = [struct(one, api) for one in structs if one.name in PUBLIC_STRUCTS]
    internal = [struct(one, api) for one in structs if one.name not in PUBLIC_STRUCTS]
    folder = "bindings/csharp/Runtime"
    return {
        f"{folder}/Types.cs": namespace(
            "Veld",
            ["using System;", "using Veld.Interop;"],
            [enum(one, api) for one in api.enums] + public,
        ),
        f"{folder}/Interop/Structs.cs": namespace(
            "Veld.Interop",
            ["using System;", "", "#pragma warning disable 649 // native code writes them"],
            internal,
        ),
        f"{folder}/Interop/Native.cs": namespace(
            "Veld.Interop",
            ["using System;", "using System.Runtime.InteropServices;"],
            [*map(delegate, api.callbacks), native_class(api)],
        ),
    }


def namespace(name: str, head: list[str], blocks: list[list[str]]) -> list[str]:
    return [*head, "", *braced(f"namespace {name}", paragraphs(blocks))]


def braced(head: str, body: list[str]) -> list[str]:
    return [head, "{", *indented(body, 4), "}"]


def identifier(name: str) -> str:
    return "@" * (name in KEYWORDS) + camel_case(name)


def type_name(type: Type) -> str:
    """As it is in memory, with no marshalling."""
    if isinstance(type, Scalar):
        return SCALARS.get(type.name, type.name)
    if isinstance(type, Pointer):
        untyped = isinstance(type.to, Opaque) or type.to in (Scalar("void"), Scalar("char"))
        return "IntPtr" if untyped else f"{type_name(type.to)}*"
    if isinstance(type, Function):
        return "IntPtr"
    if isinstance(type, (Array, Opaque)):
        raise Unsupported(f"C# cannot hold {type} by value")
    name = ALIASES.get(type.name, type.name)
    is_public = isinstance(type, Enum) or name in PUBLIC_STRUCTS
    return RENAMED.get(name, pascal_case(name) if is_public else f"C{pascal_case(name)}")


def summary(doc: str, api: Api, depth: int) -> list[str]:
    """A header's comment as XML, with the names that C# has for what it mentions."""

    def code(match: re.Match[str]) -> str:
        name = match[1]
        types: list[Struct | Enum] = [*api.structs, *api.enums]
        if name in SCALARS and name != "bool":
            name = SCALARS[name]
        elif method := re.fullmatch(r"veld_(world|steer|chase)_(\w+)", name):
            name = ".".join(map(pascal_case, method.groups())) if name in api.functions else name
        for type in types:
            if type.name == name and (isinstance(type, Enum) or name in PUBLIC_STRUCTS):
                name = type_name(type)
        return f"<c>{name}</c>"

    text = re.sub("`(.*?)`", code, escape(doc))
    width = WIDTH - 4 * depth - len("/// ")
    line = f"<summary>{text}</summary>"
    lines = (
        [line] if len(line) <= width else ["<summary>", *textwrap.wrap(text, width), "</summary>"]
    )
    return [f"/// {line}" for line in lines if text]


def enum(enum: Enum, api: Api) -> list[str]:
    body = []
    for one in enum.enumerators:
        body += [*summary(one.doc, api, 2), f"{pascal_case(one.name)} = {one.value},"]
    attributes = ["[Flags]"] if enum.flags else []
    return summary(enum.doc, api, 1) + attributes + braced(f"public enum {type_name(enum)}", body)


def struct(struct: Struct, api: Api) -> list[str]:
    name = type_name(struct)
    unsafe = any(isinstance(one.type, Array) or "*" in type_name(one.type) for one in struct.fields)
    unsafe_word = "unsafe " * unsafe
    if struct.name not in PUBLIC_STRUCTS:
        fields = [f"public {declaration(one, pascal_case(one.name))};" for one in struct.fields]
        return braced(f"internal {unsafe_word}struct {name}", fields)

    fields, members = [], []
    access = "public readonly" if struct.name in READ_ONLY_STRUCTS else "public"
    for one in struct.fields:
        if one.type == BOOL or isinstance(one.type, Array):
            fields.append(f"{declaration(one, identifier(one.name))};")
        else:
            fields += summary(one.doc, api, 2)
            fields.append(f"{access} {declaration(one, pascal_case(one.name))};")
        if one.type == BOOL:
            members.append(summary(one.doc, api, 2) + bool_property(one.name))
    for constant in api.constants:
        if constant.type == struct:
            value = f"{pascal_case(constant.name)} = new {name}{constant.values}"
            members.append(
                [*summary(constant.doc, api, 2), f"public static readonly {name} {value};"]
            )
    default = struct.name.replace("veld_", "veld_default_")
    if default in api.functions:
        members.append([f"public static {name} Default => Native.{default}();"])
    head = f"public {unsafe_word}partial struct {name}"
    return summary(struct.doc, api, 1) + braced(head, paragraphs([fields, *members]))


def declaration(field: Field, name: str) -> str:
    if isinstance(field.type, Array):
        return f"fixed {type_name(field.type.item)} {name}[{field.type.length}]"
    return f"{type_name(field.type)} {name}"


def bool_property(name: str) -> list[str]:
    byte = identifier(name)
    accessors = [f"get => {byte} != 0;", f"set => {byte} = value ? (byte)1 : (byte)0;"]
    return braced(f"public bool {pascal_case(name)}", accessors)


def signature(head: str, parameters: list[str], depth: int) -> list[str]:
    width = WIDTH - 4 * depth
    line = f"{head}({', '.join(parameters)});"
    if len(line) <= width:
        return [line]
    lines: list[str] = []
    for item in [f"{one}," for one in parameters[:-1]] + [f"{one});" for one in parameters[-1:]]:
        if lines and len(f"    {lines[-1]} {item}") <= width:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return [f"{head}(", *indented(lines, 4)]


def delegate(callback: Function) -> list[str]:
    head = f"internal unsafe delegate {type_name(callback.result)} {pascal_case(callback.name)}"
    parameters = [f"{type_name(one.type)} {identifier(one.name)}" for one in callback.parameters]
    return ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]", *signature(head, parameters, 1)]


def native_class(api: Api) -> list[str]:
    body = [
        'const string Library = "veld";',
        "const CallingConvention Cdecl = CallingConvention.Cdecl;",
        "",
    ]
    for function in api.functions.values():
        following: list[Optional[Parameter]] = [*function.parameters[1:], None]
        parameters = [
            f"{marshalled(one, after, function, api)} {identifier(one.name)}"
            for one, after in zip(function.parameters, following)
        ]
        head = f"public static extern {type_name(function.result)} {function.name}"
        body += ["[DllImport(Library, CallingConvention = Cdecl)]", *signature(head, parameters, 2)]
    return braced("internal static unsafe class Native", body)


def marshalled(
    parameter: Parameter, following: Optional[Parameter], function: Function, api: Api
) -> str:
    """The type of a parameter, by the conventions at the top of veld.h."""
    type = parameter.type
    if type == BOOL:
        return "[MarshalAs(UnmanagedType.U1)] bool"
    if type in BYTES:
        return "byte[]"
    if not isinstance(type, Pointer) or type.to == Scalar("void"):
        return type_name(type)
    if isinstance(type.to, Opaque):
        return "Handle" if f"{type.to.name}_destroy" in api.functions else "IntPtr"
    is_array = (
        following is not None
        and isinstance(following.type, Scalar)
        and following.name.endswith(("count", "capacity"))
    )
    if type.const or is_array or (function.name, parameter.name) in ARRAYS:
        return type_name(type)
    if type.to == BOOL:
        return "[MarshalAs(UnmanagedType.U1)] out bool"
    is_state = isinstance(type.to, Struct) and type.to.name in IN_OUT_STRUCTS
    direction = "ref" if is_state or function.name.endswith("_destroy") else "out"
    return f"{direction} {type_name(type.to)}"
