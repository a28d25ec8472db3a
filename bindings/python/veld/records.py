"""What a world tells. All of it is copied, so it outlives the step and the world."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.uint64]
Flags = NDArray[np.bool_]


class Agents(NamedTuple):
    """A row for each of a species, in an order that changes from step to step."""

    id: Ids
    position: Floats
    velocity: Floats
    heading: Floats
    state: NDArray[np.uint32]  # its place among Species.states


class Species(NamedTuple):
    roles: list[str]
    states: list[str]
    vars: list[str]
    look: dict[str, str]
    radius: float


class Event(NamedTuple):
    kind: str  # spawned, entered, signal, died, arrived, stuck, no_way, crossing or crossed
    step: int
    agent: int
    other: int | None
    species: str
    name: str
    value: float
    position: tuple[float, ...]
