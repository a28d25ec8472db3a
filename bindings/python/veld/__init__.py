"""Creature AI: load a scene, step its world, and read it as arrays."""

from veld import rules
from veld._core import Network, Scene, Snapshot, TileFile, Volume, World, __version__, load, parse
from veld.building import build, tag
from veld.env import ParallelEnv, Task, VectorEnv
from veld.errors import BusyError, Error, SceneWarning, StaleIdError
from veld.evolution import evolve
from veld.notebook import show
from veld.records import Agents, Cast, Event, Handle, Order, Species, Target, Way
from veld.sweeps import Range, sweep
from veld.tracing import trace

__all__ = [
    "Agents",
    "BusyError",
    "Cast",
    "Error",
    "Event",
    "Handle",
    "Network",
    "Order",
    "ParallelEnv",
    "Range",
    "Scene",
    "SceneWarning",
    "Snapshot",
    "Species",
    "StaleIdError",
    "Target",
    "Task",
    "TileFile",
    "VectorEnv",
    "Volume",
    "Way",
    "World",
    "__version__",
    "build",
    "evolve",
    "load",
    "parse",
    "rules",
    "show",
    "sweep",
    "tag",
    "trace",
]
