"""Lists the calls of C that have no counterpart in Python.

Python's core binds C++, so nothing of it is generated. This reads its stubs, and tests/python
compares those with the built module.
"""

import ast
import re
from pathlib import Path

from .api import Api, Unsupported

# What veld_PREFIX_NAME is called in Python. With any other prefix, it is Prefix.NAME.
PATTERNS = {
    "agent": "World.{}",
    "chase": "rules.{}",
    "obstacle": "World.{}_obstacle",
    "steer": "rules.{}",
    "to": "rules.to_{}",
    "world": "World.{}",
}
RENAMED = {
    "veld_agent_get": "World.agents",
    "veld_agent_is_in_by_handle": "World.is_in",
    "veld_agent_set_state_by_handle": "World.set_state",
    "veld_agent_signal_by_handle": "World.signal",
    "veld_agent_spawn_by_handle": "World.spawn",
    "veld_chase_evade": "rules.escape",
    "veld_chase_intercept": "rules.aim",
    "veld_scene_load": "load",
    "veld_scene_parse": "parse",
    "veld_scene_set_param": "Scene.changed",
    "veld_scene_set_population": "Scene.changed",
    "veld_scene_set_seed": "Scene.changed",
    "veld_snapshot_create": "World.save",
    "veld_tile_file_open": "TileFile.__init__",
    "veld_tile_file_read": "TileFile.read",
    "veld_tile_file_side": "TileFile.side",
    "veld_tile_file_squares": "TileFile.squares",
    "veld_version": "__version__",
    "veld_world_copy_scene": "World.scene",
    "veld_world_create": "World.__init__",
    "veld_world_get_info": "World.steps",
    "veld_world_load_network": "Network.load",
    "veld_world_load_network_tensors": "Network.load",
    "veld_world_place_all": "World.place",
    "veld_world_read": "World.agents",
    "veld_world_read_vars": "World.var",
    "veld_world_set_vars": "World.set_var",
    "veld_world_spawn_group": "World.spawn",
    "veld_world_spawn_group_facing": "World.spawn",
}
# Python has a collector, default arguments, exceptions and pickle for these.
NOT_NEEDED = r"veld_(\w+_destroy|default_\w+|error_message|snapshot_(to|from)_bytes)"


def counterpart(call: str) -> str:
    prefix, _, name = call.removeprefix("veld_").partition("_")
    return RENAMED.get(call, PATTERNS.get(prefix, prefix.capitalize() + ".{}").format(name))


def declared_names(body: list[ast.stmt], prefix: str = "") -> set[str]:
    names = set()
    for node in body:
        if isinstance(node, ast.ClassDef):
            names |= declared_names(node.body, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            names.add(prefix + node.name)
        elif isinstance(node, ast.AnnAssign):
            names.add(prefix + ast.unparse(node.target))
    return names


def generate(api: Api, package: Path) -> dict[str, list[str]]:
    names = declared_names(ast.parse((package / "_core.pyi").read_text()).body)
    names |= declared_names(ast.parse((package / "rules.pyi").read_text()).body, "rules.")
    calls = {call for call in api.functions if not re.fullmatch(NOT_NEEDED, call)}
    for call in RENAMED.keys() - calls:
        raise Unsupported(f'{__file__}: RENAMED has "{call}", which is no call that Python needs')
    bound = [call for call in calls if counterpart(call) in names]
    # Otherwise a new veld_chase_seek would pass for bound, on the strength of veld_steer_seek.
    defaults = [counterpart(call) for call in bound if call not in RENAMED]
    for name in defaults:
        if defaults.count(name) > 1:
            raise Unsupported(f"{__file__}: two calls would be {name}; list one in RENAMED")
    missing = sorted(calls.difference(bound))
    return {"tools/bindgen/python_missing.txt": ["// The calls that Python lacks.", *missing]}
