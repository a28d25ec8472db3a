import copy
import pickle
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas
import pytest
from distributed import Client

import veld

DEER = "scenes/evolved-deer.xml"
MEASURES = ["deer.alive", "tiger.mean(x)"]


def test_a_sweep_is_that_of_the_command_line(tmp_path, command_line):
    out = tmp_path / "table.csv"
    varied = ["--vary", "deer.evolved=0..1", "--vary", "tiger=1,2", "--samples", 3, "--seeds", 2]
    command_line(
        "sweep",
        DEER,
        *varied,
        "--steps",
        200,
        "--measure",
        MEASURES[0],
        "--measure",
        MEASURES[1],
        "--out",
        out,
    )
    vary = {"deer.evolved": veld.Range(0, 1), "tiger": [1, 2]}
    table = veld.sweep(veld.load(DEER), vary, MEASURES, steps=200, samples=3, seeds=2)
    pandas.testing.assert_frame_equal(table, pandas.read_csv(out), check_dtype=False)


def test_evolution_is_that_of_the_command_line(tmp_path, command_line):
    out = tmp_path / "deer.onnx"
    options = [
        "--seconds",
        8,
        "--rounds",
        2,
        "--population",
        8,
        "--from",
        "scenes/networks/deer.onnx",
    ]
    command_line("train", DEER, "--fitness", "speed", *options, "--out", out)
    evolved = veld.evolve(
        veld.load(DEER), "deer.mind", "speed", seconds=8, generations=2, population=8
    )
    assert (
        evolved.network == veld.Network.load(out) != veld.Network.load("scenes/networks/deer.onnx")
    )


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process in a folder with no scene."""
    file = tmp_path / "scheduler.json"
    shared = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]

    def start(kind, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *shared, *options]
        return subprocess.Popen(command, cwd=tmp_path)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with Client(scheduler_file=str(file), timeout=300) as client:
            client.wait_for_workers(2)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(cluster, tmp_path):
    client, workers = cluster
    shutil.copytree("scenes", tmp_path / "gone")
    scene = veld.load(tmp_path / "gone/evolved-deer.xml")
    shutil.rmtree(tmp_path / "gone")
    options = dict(seconds=8, generations=2, population=8)
    assert veld.evolve(scene, "deer.mind", **options, client=client) == veld.evolve(
        scene, "deer.mind", **options
    )

    def kill_one(done, _):
        if done == 10:
            workers[0].kill()

    call = (scene, {"deer.evolved": [0, 0.5, 1]}, MEASURES)
    table = veld.sweep(*call, steps=5000, seeds=40, client=client, progress=kill_one)
    assert workers[0].wait() == -9
    pandas.testing.assert_frame_equal(
        table, veld.sweep(*call, steps=5000, seeds=40), check_exact=True
    )


def test_an_episode_goes_as_pettingzoo_has_it(yard):
    task = veld.Task(
        "cat", ["x", "owner.distance"], "speed", -5, steps_per_action=10, episode_actions=50
    )
    env = veld.ParallelEnv(yard.changed(params={"cat.pace": 30}), task)
    seen, infos = env.reset(seed=3)
    assert env.agents == env.possible_agents == list(infos) == ["cat_0"]
    assert seen["cat_0"].tolist() == [10, 40]
    assert env.observation_space("cat_0").contains(seen["cat_0"])
    assert env.action_space("cat_0").sample().shape == (2,)

    seen, rewards, died, timed_out, _ = env.step({"cat_0": [0.5, 0]})
    assert seen["cat_0"] == pytest.approx([25, 25])
    assert (rewards, died, timed_out) == ({"cat_0": 15}, {"cat_0": False}, {"cat_0": False})
    with pytest.raises(veld.Error, match="cat_0 needs an action"):
        env.step({})
    while env.agents:
        _, rewards, died, _, _ = env.step({"cat_0": [1, 0]})
    assert (rewards, died) == ({"cat_0": -5}, {"cat_0": True})

    env.reset()
    ends = [env.step({"cat_0": [0, 0]})[3]["cat_0"] for _ in range(50)]
    assert ends == [False] * 49 + [True] and not env.agents


def herd_env():
    scene = veld.load(DEER).changed(populations={"deer": 3})
    return veld.ParallelEnv(scene, veld.Task("deer", ["x", "speed"], "x", episode_actions=6))


def play(env, steps):
    told = []
    for _ in range(steps):
        if not env.agents:
            env.reset()
        _, *rest = env.step({name: env.action_space(name).sample() for name in env.agents})
        told.append((env.state().tolist(), rest, env.world().hash()))
    return told


def test_a_pickled_env_goes_on_from_the_middle_of_its_episode():
    env = herd_env()
    env.reset(seed=np.int64(5))
    play(env, 4)
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(twin.state(), env.state())
    assert play(twin, 10) == play(env, 10)


def test_a_pickled_vector_env_keeps_its_seeds_and_refuses_damage():
    task = veld.Task("deer", ["x"], episode_actions=2)
    many = veld.VectorEnv(veld.load(DEER), task, 3)
    actions = np.ones(many.action_shape)
    many.reset(seed=40)
    many.step(actions)
    twin = copy.deepcopy(many)
    for _ in range(4):
        assert all(map(np.array_equal, twin.step(actions), many.step(actions)))
    with pytest.raises(veld.Error, match="damaged"):
        pickle.loads(pickle.dumps(many).replace(b"VELDSNAP", b"VELDSNAX"))


def test_the_state_is_all_the_observations():
    env = herd_env()
    seen, _ = env.reset(seed=2)
    assert np.array_equal(env.state(), np.concatenate([seen[name] for name in env.agents]))
    assert env.state_space.shape == (6,) and env.state_space.contains(env.state())
    assert env.unwrapped is env and env.render_mode is None


def test_it_derives_from_pettingzoos_class_where_that_is_installed(tmp_path):
    (tmp_path / "pettingzoo.py").write_text("class ParallelEnv: pass")
    check = "import pettingzoo, veld; assert issubclass(veld.ParallelEnv, pettingzoo.ParallelEnv)"
    subprocess.run([sys.executable, "-c", check], cwd=tmp_path, check=True)


def test_a_network_keeps_its_activations_and_takes_a_choice_of_tensors(tmp_path):
    first = ([[1.0], [-1.0]], [0, 0], "elu", 2.0)
    network = veld.Network([first, ([[1.0, 1.0]], [0], "clip", 0.5)])
    network.save(tmp_path / "both.onnx")
    assert pickle.loads(pickle.dumps(network)) == veld.Network.load(tmp_path / "both.onnx")
    inner = veld.Network.load(tmp_path / "both.onnx", inputs=["inputs"], outputs=["values2"])
    assert inner([1]) == pytest.approx([1, 2 * np.expm1(-1)])


def test_many_worlds_go_as_each_does_alone_and_start_anew():
    scene = veld.load(DEER).changed(populations={"deer": 3})
    task = veld.Task("deer", ["x", "threat.ahead"], "threat.distance", episode_actions=20)
    actions = np.random.default_rng(4).uniform(-1, 1, (20, 5, 3, 2))
    together, alone = veld.VectorEnv(scene, task, 5, threads=3), veld.VectorEnv(scene, task, 1)
    together.reset(seed=10)
    alone.reset(seed=13)
    for joint in actions:
        for all_of_them, one in zip(together.step(joint), alone.step(joint[3:4])):
            assert np.array_equal(all_of_them[3], one[0])
    assert np.array_equal(
        together.step(actions[0]).observations[3], alone.reset(seed=18).observations[0]
    )


@pytest.mark.parametrize("file", ["savanna", "dungeon", "guards", "skirmish", "aiobjects"])
def test_any_species_can_be_driven(file):
    scene = veld.load(f"scenes/{file}.xml")
    sample = veld.World(scene)
    for species in filter(sample.count, sample.species):
        ends = []
        for ahead in (0, 1):
            env = veld.VectorEnv(scene, veld.Task(species, ["x", "y"], steps_per_action=30), 1)
            ends.append(env.step(np.full(env.action_shape, ahead)).observations)
        assert not np.array_equal(*ends), species


def test_a_policy_from_pytorch_outruns_fleeing_inside_the_scene(tmp_path):
    told = subprocess.check_output(
        [sys.executable, "train_deer.py", DEER, tmp_path / "deer.onnx"], text=True
    )
    fleeing, trained = map(int, re.findall(r"(\d+)%", told))
    assert trained > fleeing + 30
