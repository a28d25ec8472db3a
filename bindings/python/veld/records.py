"""What a world tells. All of it is copied, so it outlives the step and the world."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.uint64]
Flags = NDArray[np.bool_]
Point = tuple[float, ...]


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


class _EventFields(NamedTuple):
    kind: str
    step: int
    agent: int
    other: int | None
    species: str
    name: str
    value: float
    position: Point


class Event(_EventFields):
    """Its `kind` is spawned, entered, signal, died, arrived, stuck, no_way, crossing or crossed,
    ground_lost, ground_found, or with a `ticket` order_done, order_failed, task or task_cancelled.
    """

    # Not one of the tuple's items, since programs unpack those eight.
    ticket: int | None = None

    def __repr__(self) -> str:
        fields = super().__repr__()
        return fields if self.ticket is None else f"{fields[:-1]}, ticket={self.ticket})"


class Order(NamedTuple):
    """One that an agent has been given."""

    ticket: int
    name: str
    to: Point | None  # in a group, this agent's own place
    target: int | None
    value: float


class Target(NamedTuple):
    agent: int | None  # None for a point
    position: Point


class Way(NamedTuple):
    reaches: bool  # if not, it ends as near to the goal as the body gets
    length: float
    corners: Floats  # with its start and its end


class Cast(NamedTuple):
    """How far a body gets in a straight line."""

    end: Point
    blocked: bool


class Handle(str):
    """A name that a world has checked. It serves wherever the name does."""

    _place = 0
