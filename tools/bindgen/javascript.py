"""JavaScript's raw layer: the calls of the WebAssembly module, and the layout of its memory."""

from .api import Api, Array, Constant, Enum, Function, Opaque, Scalar, Struct, Type, Unsupported
from .text import WIDTH, camel_case, indented, paragraphs

# The calls that the web build cannot have, by the reason.
LEFT_OUT = {
    "it has no file system": [
        "veld_recording_load",
        "veld_recording_save",
        "veld_scene_save",
        "veld_snapshot_load",
        "veld_snapshot_save",
        "veld_world_load_network",
        "veld_world_load_network_tensors",
    ],
}

# The names in src/codecs.ts.
CODECS = {
    "bool": "bool",
    "int": "i32",
    "uint32_t": "u32",
    "uint64_t": "u64",
    "size_t": "u32",
    "float": "f32",
    "double": "f64",
}
TYPESCRIPT_TYPES = {"void": "void", "bool": "boolean", "uint64_t": "bigint"}
# The letters of Emscripten's signatures. All else is an "i".
LETTERS = {"void": "v", "uint64_t": "j", "float": "f", "double": "d"}
KEYWORDS = set(
    "catch class debugger delete export extends finally function import in instanceof new null "
    "super this throw try typeof var with".split()
)


def generate(api: Api) -> dict[str, list[str]]:
    return {"bindings/js/src/engine.d.ts": engine(api), "bindings/js/src/layout.ts": layout(api)}


def passed_as(type: Type) -> Type:
    """WebAssembly passes a struct of one scalar as that scalar, and any other by address."""
    if isinstance(type, Struct) and len(type.fields) == 1:
        inner = type.fields[0].type
        inner = passed_as(inner.item if isinstance(inner, Array) and inner.length == 1 else inner)
        if not isinstance(inner, (Struct, Array)):
            return inner
    return type


def lowered(function: Function) -> tuple[list[tuple[str, Type]], Type]:
    """The parameters and the result that it has in WebAssembly."""
    parameters = [(one.name, passed_as(one.type)) for one in function.parameters]
    result = passed_as(function.result)
    if isinstance(result, Struct):
        return [("result", result), *parameters], Scalar("void")
    return parameters, result


def typescript_type(type: Type) -> str:
    if isinstance(type, Scalar):
        return TYPESCRIPT_TYPES.get(type.name, "number")
    return "number" if isinstance(type, Enum) else "Address"


def method(function: Function) -> list[str]:
    parameters, result = lowered(function)
    items = [
        f"{camel_case(name)}{'_' * (name in KEYWORDS)}: {typescript_type(type)}"
        for name, type in parameters
    ]
    # Only an argument is converted from a boolean.
    returned = "number" if result == Scalar("bool") else typescript_type(result)
    head, tail = f"_{function.name}: (", f") => {returned};"
    line = head + ", ".join(items) + tail
    return [line] if len(line) <= WIDTH - 2 else [head, *(f"  {item}," for item in items), tail]


def engine(api: Api) -> list[str]:
    left_out = {name for names in LEFT_OUT.values() for name in names}
    if unknown := left_out - set(api.functions):
        raise Unsupported(
            f"tools/bindgen/javascript.py names calls that C lacks: {sorted(unknown)}"
        )
    declared = [one for one in api.functions.values() if one.name not in left_out]
    return [
        "// A struct is passed by its address, or as its member if it has just one. One that is",
        "// returned is written to `result`. The build links the calls that the other files name.",
        "type Address = number;",
        "",
        "export interface Engine {",
        "  readonly HEAPU8: Uint8Array<ArrayBuffer>;",
        "  addFunction(callback: (...values: number[]) => number, signature: string): Address;",
        "  _malloc(bytes: number): Address;",
        "  _free(address: Address): void;",
        "",
        *indented((line for function in declared for line in method(function)), 2),
        "}",
        "",
        "export default function createEngine("
        "options: { wasmBinary: Uint8Array }): Promise<Engine>;",
    ]


def codec(type: Type) -> str:
    if isinstance(type, Scalar) and type.name in CODECS:
        return f"c.{CODECS[type.name]}"
    if isinstance(type, (Scalar, Opaque)):
        raise Unsupported(f"JavaScript cannot hold {type} by value")
    if isinstance(type, Enum):
        return "c.u32" if type.flags else "c.i32"
    if isinstance(type, Array):
        return f"c.array({codec(type.item)}, {type.length})"
    return camel_case(type.name) if isinstance(type, Struct) else "c.pointer"


def export(name: str, before: str, entries: list[str], after: str) -> list[str]:
    head = f"export const {camel_case(name)} = {before}{{"
    return [head, *(f"  {entry}," for entry in entries), f"}}{after};"]


def enum(enum: Enum) -> list[str]:
    entries = [f'"{one.name.replace("_", " ")}": {one.value}' for one in enum.enumerators]
    return export(enum.name, "", entries, " as const")


def struct(struct: Struct) -> list[str]:
    entries = [
        f"{camel_case(one.name)}: [{one.offset}, {codec(one.type)}]" for one in struct.fields
    ]
    return export(struct.name, f"c.struct({struct.size}, ", entries, ")")


def constant(constant: Constant) -> list[str]:
    entries = [
        f"{camel_case(field.name)}: {value}{'n' * (field.type == Scalar('uint64_t'))}"
        for field, value in zip(constant.type.fields, constant.values)
    ]
    return export(constant.name, "", entries, "")


def signature(callback: Function) -> str:
    parameters, result = lowered(callback)
    types = [result, *(type for _, type in parameters)]
    letters = [LETTERS.get(type.name, "i") if isinstance(type, Scalar) else "i" for type in types]
    return f'{camel_case(callback.name.removesuffix("_function"))}: "{"".join(letters)}"'


def layout(api: Api) -> list[str]:
    head = [
        "// Enums' values, structs' sizes and offsets on wasm32, and callbacks' signatures.",
        'import * as c from "./codecs.js";',
    ]
    signatures = export("signatures", "", [*map(signature, api.callbacks)], "")
    return paragraphs(
        [
            head,
            *map(enum, api.enums),
            *map(struct, api.structs),
            *map(constant, api.constants),
            signatures,
        ]
    )
