"""A species driven from outside, for reinforcement learning."""

from __future__ import annotations

import contextlib
import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Mapping, NamedTuple, Sequence

import numpy as np
from numpy.typing import ArrayLike

from veld._core import Environment, Scene, World
from veld.errors import Error
from veld.records import Flags, Floats
from veld.spaces import box

_LARGEST_OBSERVATION = 1e9


@dataclass(frozen=True)
class Task:
    species: str
    observations: Sequence[str]  # expressions
    reward: str = "0"
    death_reward: float = 0
    actions: Sequence[str] = ()  # vars; with none, the ahead, left and up of a <steer>
    steps_per_action: int = 1
    episode_actions: int = 1000


class Outcome(NamedTuple):
    """Each array goes by world and then by agent."""

    observations: Floats
    rewards: Floats
    terminated: Flags
    truncated: Flags
    alive: Flags


def _environment(scene: Scene, task: Task, worlds: int, threads: int) -> Environment:
    return Environment(
        scene,
        task.species,
        task.observations,
        task.reward,
        task.death_reward,
        task.actions,
        task.steps_per_action,
        task.episode_actions,
        worlds,
        threads,
    )


class VectorEnv:
    """Many worlds, stepped in one call on all cores."""

    def __init__(self, scene: Scene, task: Task, worlds: int, *, threads: int = 0) -> None:
        self._recipe = (scene, task, worlds, threads)
        self._native = _environment(*self._recipe)
        self.observation_shape = self._outcome().observations.shape
        self.action_shape = (*self.observation_shape[:2], len(self._native.actions))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.episodes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_environment(*state["_recipe"]))
        self._native.restore(state["_native"])

    def _outcome(self) -> Outcome:
        return Outcome(*self._native.outcome())

    def reset(self, seed: int = 1) -> Outcome:
        """The worlds get the seeds from this up, and later episodes those that follow."""
        self._native.reset(seed)
        return self._outcome()

    def step(self, actions: ArrayLike) -> Outcome:
        """A world whose episode ended in the last call starts another, and ignores its actions."""
        array = np.asarray(actions, np.float32)
        if array.shape != self.action_shape:
            raise Error(f"the actions have the shape {self.action_shape}, not {array.shape}")
        self._native.step(array)
        return self._outcome()

    def world(self, number: int = 0) -> World:
        """A copy, to look into."""
        return World.from_snapshot(self._native.save(number))


Infos = dict[str, dict[str, Any]]

_Base = object
if not TYPE_CHECKING:
    with contextlib.suppress(ImportError):
        _Base = importlib.import_module("pettingzoo").ParallelEnv


class ParallelEnv(_Base):
    """One world, with PettingZoo's parallel API. It derives from that where it is installed."""

    metadata = {"name": "veld", "render_modes": [], "is_parallelizable": True}
    render_mode = None

    def __init__(self, scene: Scene, task: Task, *, render_mode: None = None) -> None:
        if render_mode is not None:
            raise Error(f"there is no render mode {render_mode!r}; veld.show plays a world")
        self._worlds = VectorEnv(scene, task, 1, threads=1)
        _, count, width = self._worlds.observation_shape
        self._rows = {f"{task.species}_{row}": row for row in range(count)}
        self._next_seed = 1
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []
        self.observation_spaces = {name: box(_LARGEST_OBSERVATION, width) for name in self._rows}
        self.action_spaces = {name: box(1, self._worlds.action_shape[2]) for name in self._rows}
        self.state_space = box(_LARGEST_OBSERVATION, count * width)

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> ParallelEnv:
        return self

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: object = None
    ) -> tuple[dict[str, Floats], Infos]:
        seed = self._next_seed if seed is None else int(seed)
        observations = self._worlds.reset(seed).observations[0]
        self._next_seed = seed + 1
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations)), {name: {} for name in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise Error("no episode is running; call reset")
        rows = {name: self._rows[name] for name in self.agents}
        joint = np.zeros(self._worlds.action_shape, np.float32)
        for name, row in rows.items():
            if name not in actions or np.shape(actions[name]) != joint.shape[2:]:
                raise Error(f"{name} needs an action of {joint.shape[2]} numbers")
            joint[0, row] = actions[name]
        seen, rewards, died, timed_out, _ = (array[0] for array in self._worlds.step(joint))
        self.agents = [name for name, row in rows.items() if not died[row] and not timed_out[row]]
        return (
            {name: seen[row] for name, row in rows.items()},
            {name: float(rewards[row]) for name, row in rows.items()},
            {name: bool(died[row]) for name, row in rows.items()},
            {name: bool(timed_out[row]) for name, row in rows.items()},
            {name: {} for name in rows},
        )

    def state(self) -> Floats:
        """The observations of all the possible agents, end to end. The dead have zeros."""
        return self._worlds._outcome().observations.reshape(-1)

    def world(self) -> World:
        """A copy, to look into."""
        return self._worlds.world()

    def render(self) -> None:
        """There is no render mode; `veld.show` plays a world."""

    def close(self) -> None:
        self.agents = []
