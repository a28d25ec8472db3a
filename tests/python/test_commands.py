import copy
import pickle

import numpy as np
import pytest

import veld
from veld import Volume, tag

# A fence to go round, and a pen with no gate.
FARM = """<scene version="1"><world size="60 40" edges="wall" rate="20"/>
  <obstacle points="30 0; 30 25" radius="0.5"/>
  <obstacle points="50 41; 50 30; 61 30" radius="0.5"/>
  <species name="dog" roles="animal"><vars fed="1"/><body speed="6" radius="0.4"/></species>
  <species name="hand">
    <vars paid="0" fed="2"/><memory name="boss"/><sense name="near" role="animal" range="10"/>
    <brain>
      <on signal="wage"><change var="paid" by="signal.value"/>
        <remember memory="boss" target="sender"/></on>
      <state name="milk" task="milk" next="rest" otherwise="mop"/>
      <state name="rest"/><state name="mop"/>
    </brain>
  </species></scene>"""


@pytest.fixture
def world():
    return veld.World(veld.parse(FARM))


def spawn_at(world, species, *points):
    return np.concatenate([world.spawn(species, at=point) for point in points])


def of(world, id, species="dog"):
    agents = world.agents(species)
    return veld.Agents(*(column[agents.id == id][0] for column in agents))


def ticketed(world, steps):
    events = []
    for _ in range(steps):
        world.step()
        events += [event for event in world.events() if event.ticket is not None]
    return events


def outcomes(world, steps):
    return [(event.kind, event.name, event.ticket) for event in ticketed(world, steps)]


def test_a_group_goes_round_the_fence_and_each_reports_once(world):
    dogs = world.spawn("dog", 5, at=(10, 10), radius=3)
    assert np.isnan(world.remaining_distance(dogs)).all() and world.way(dogs[0]) is None
    ticket = world.order(dogs, to=(45, 10))
    world.step(5)
    way = world.way(dogs[0])
    assert way.reaches and way.length == world.remaining_distance(dogs)[0] > 40
    assert way.corners[:, 1].max() > 25
    assert not world.settled(dogs).any()

    twin = pickle.loads(pickle.dumps(world))
    events = ticketed(world, 600)
    assert sorted((event.kind, event.agent, event.ticket) for event in events) == [
        ("order_done", dog, ticket) for dog in sorted(dogs.tolist())
    ]
    assert world.settled(dogs).tolist() == [True] * 5
    assert ticketed(twin, 600) == events and twin.hash() == world.hash()


def test_orders_queue_and_are_cancelled(world):
    dog, other = spawn_at(world, "dog", (5, 5), (20, 20))
    move = world.order(dog, to=(15, 5), value=3)
    follow = world.order(dog, "follow", target=other, queue=True)
    assert world.orders(dog) == [
        veld.Order(move, "move", (15, 5), None, 3),
        veld.Order(follow, "follow", None, other, 0),
    ]
    assert world.target(dog, "order") == (None, (15, 5))
    world.cancel_order(move)
    assert outcomes(world, 1) == [("order_failed", "cancelled", move)]
    world.cancel_orders([dog, other])
    assert outcomes(world, 1) == [("order_failed", "cancelled", follow)]
    assert world.orders(dog) == []


def test_an_order_may_end_short_of_its_goal(world):
    (dog,) = spawn_at(world, "dog", (45, 20))
    ticket = world.order(dog, to=(55, 35))
    assert outcomes(world, 200) == [("order_failed", "no way", ticket)]
    ticket = world.order(dog, to=(55, 35), or_nearest=True)
    assert outcomes(world, 200) == [("order_done", "move", ticket)]
    ticket = world.order(dog, to=(45, 5), within=10)
    assert outcomes(world, 200) == [("order_done", "move", ticket)]
    assert of(world, dog).position[1] > 10


def test_a_group_keeps_its_shape(world):
    dogs = spawn_at(world, "dog", (5, 5), (5, 11))
    world.order(dogs, to=(20, 8), keep_shape=True)
    first, second = (world.orders(dog)[0].to for dog in dogs)
    assert np.linalg.norm(np.subtract(first, second)) == pytest.approx(6, abs=0.01)


def test_a_script_answers_tasks(world):
    hands = spawn_at(world, "hand", (5, 5), (10, 5), (15, 5))
    tasks = {event.agent: event for event in ticketed(world, 1)}
    assert [(task.kind, task.name) for task in tasks.values()] == [("task", "milk")] * 3
    good, bad, late = (tasks[hand].ticket for hand in hands.tolist())
    world.finish_task(good)
    world.finish_task(bad, success=False)
    world.set_state(hands[2], "rest")
    assert outcomes(world, 2) == [("task_cancelled", "milk", late)]
    assert world.is_in(hands, "rest").tolist() == [True, False, True]
    assert world.is_in(hands[1], "mop")


def test_an_event_unpacks_into_eight_and_keeps_its_ticket(world):
    world.spawn("hand")
    (event,) = ticketed(world, 1)
    kind, step, agent, other, species, name, value, position = event
    assert (kind, other, species) == ("task", None, "hand") and isinstance(event, veld.Event)
    assert pickle.loads(pickle.dumps(event)).ticket == copy.copy(event).ticket == event.ticket
    assert repr(event).startswith("Event(kind='task'")
    assert repr(event).endswith(f", ticket={event.ticket})")
    assert veld.Event(*event).ticket is None


def test_agents_are_turned_and_pushed(world):
    dogs = np.concatenate([world.spawn("dog", at=(x, 20), heading=(0, -1)) for x in (5, 15)])
    assert world.agents("dog").heading.tolist() == [[0, -1]] * 2
    world.set_heading(dogs, [(1, 0), (0, 1)])
    assert [of(world, dog).heading.tolist() for dog in dogs] == [[1, 0], [0, 1]]
    world.push(dogs, (0, 20))
    world.step()
    assert (world.agents("dog").velocity[:, 1] > 15).all()


def test_orders_wait_while_a_script_has_control(world):
    dogs = spawn_at(world, "dog", (5, 5), (5, 30))
    ticket = world.order(dogs[0], to=(15, 5))
    world.take_control(dogs[0])
    assert world.controlled(dogs).tolist() == [True, False]
    assert outcomes(world, 100) == [] and of(world, dogs[0]).position.tolist() == [5, 5]
    world.release_control(dogs)
    assert outcomes(world, 100) == [("order_done", "move", ticket)]


def test_a_memory_holds_an_agent_or_a_point(world):
    (dog,) = spawn_at(world, "dog", (8, 5))
    (hand,) = spawn_at(world, "hand", (5, 5))
    assert world.target(hand, "near") == veld.Target(dog, (8, 5))
    world.set_target(hand, "boss", at=(1, 2))
    assert world.target(hand, "boss") == (None, (1, 2))
    world.set_target([hand], "boss", agent=dog)
    assert world.target(hand, "boss") == (dog, (8, 5))
    world.set_target(hand, "boss")
    assert world.target(hand, "boss") is None
    world.signal(hand, "wage", sender=dog)
    world.step()
    assert world.target(hand, "boss").agent == dog


def test_a_built_scene_remembers_forgets_and_finishes_orders():
    brain = tag.brain(
        tag.on(tag.remember(memory="spot", at=(3, 4)), signal="mark"),
        tag.on(tag.forget(memory="spot"), tag.finish_order(success=False), signal="quit"),
        tag.state(name="idle"),
    )
    owl = tag.species(tag.memory(name="spot", for_=5), brain, name="owl")
    world = veld.World(veld.build(tag.world(size=(20, 20)), owl))
    (id,) = world.spawn("owl")
    ticket = world.order(id, "hold")
    world.signal(id, "mark")
    world.step()
    assert world.target(id, "spot") == (None, (3, 4))
    world.signal(id, "quit")
    assert outcomes(world, 2) == [("order_failed", "refused", ticket)]
    assert world.target(id, "spot") is None


def test_the_level_answers_and_stays_as_it_was(world):
    before = world.hash()
    way = world.find_way("dog", (20, 10), (40, 10))
    assert way.reaches and way.corners[[0, -1]].tolist() == [[20, 10], [40, 10]]
    assert way.length == pytest.approx(np.linalg.norm(np.diff(way.corners, axis=0), axis=1).sum())
    assert not world.find_way("dog", (20, 10), (55, 35)).reaches
    assert world.can_reach("dog", (20, 10), (40, 10))
    assert not world.can_reach("dog", (20, 10), (55, 35))
    assert world.sees("dog", (20, 30), (40, 30)) and not world.sees("dog", (20, 10), (40, 10))
    assert world.cast("dog", (20, 30), (40, 30)) == veld.Cast((40, 30), False)
    end, blocked = world.cast("dog", (20, 10), (40, 10))
    assert blocked and end == pytest.approx((29.1, 10), abs=0.1)
    assert world.nearest_ground("dog", (29.8, 10)) == pytest.approx((29.1, 10), abs=0.1)
    places = [world.random_place("dog", (55, 35), 20, seed) for seed in (1, 1, 2)]
    assert places[0] == places[1] != places[2] and (np.array(places) > (50, 30)).all()
    assert world.hash() == before


def test_a_long_way_has_all_its_corners():
    fences = [
        tag.obstacle(points=[(4 * i, -1), (4 * i, 6)] if i % 2 else [(4 * i, 4), (4 * i, 11)])
        for i in range(1, 70)
    ]
    scene = veld.build(tag.world(size=(280, 10), edges="wall"), fences, tag.species(name="ant"))
    way = veld.World(scene).find_way("ant", (1, 5), (279, 5))
    assert way.reaches and len(way.corners) > 64 and way.corners[-1].tolist() == [279, 5]


def test_players_are_found_in_volumes_the_nearest_first(world):
    east, far, north = spawn_at(world, "dog", (12, 10), (18, 10), (10, 14))
    for volume, expected in [
        (Volume.ball((10, 10), 5), [east, north]),
        (Volume.ball((40, 10), 1), []),
        (Volume.box((10, 10), (20, 1)), [east, far]),
        (Volume.box((10, 10), (20, 1), degrees=90), [north]),
        (Volume.cone((10, 10), (10, 20), 60), [north]),
        (Volume.segment((20, 11), (10, 11), radius=1), [far, east]),
    ]:
        found = world.find_players("animal", volume)
        assert found.dtype == np.uint64 and found.tolist() == expected
    world.spawn("dog", 500)
    everyone = world.find_players("animal", Volume.ball((30, 20), 100))
    assert sorted(everyone) == sorted(world.agents("dog").id)


def test_points_have_three_numbers_in_three_dimensions():
    world = veld.World(
        veld.build(tag.world(size=(20, 20, 20), space="3d"), tag.species(name="bat"))
    )
    (bat,) = world.spawn("bat", at=(1, 2, 3))
    world.order(bat, to=(4, 5, 6))
    assert world.orders(bat)[0].to == world.nearest_ground("bat", (4, 5, 6)) == (4, 5, 6)
    assert world.way(bat).corners.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_what_is_read_has_the_shape_of_the_ids(world):
    ids = np.stack([world.spawn("dog", 2), world.spawn("hand", 2)])
    assert world.var(ids, "fed").tolist() == [[1, 1], [2, 2]]
    world.set_var(ids, "fed", [[3, 4], [5, 6]])
    assert world.var(ids[:, 1], "fed").tolist() == [4, 6]
    assert isinstance(world.var(ids[0, 0], "fed"), np.float32)
    assert world.controlled(ids[0, 0]) is np.False_
    assert world.var([], "fed").shape == world.settled([]).shape == (0,)


def test_a_handle_serves_as_its_name_in_any_world(world):
    hand = world.species_handle("hand")
    fed, mop = world.var_handle(hand, "fed"), world.state_handle(hand, "mop")
    wage = world.signal_handle("wage")
    assert isinstance(fed, veld.Handle) and fed == pickle.loads(pickle.dumps(fed)) == "fed"
    for one in world, veld.World(world.scene):
        ids = np.concatenate([one.spawn(hand), one.spawn("dog")])
        assert one.var(ids, fed).tolist() == [2, 1] and one.count(hand) == 1
        one.set_state(ids[0], mop)
        one.signal(ids[0], wage, 4)
        one.step()
        assert one.is_in(ids[0], mop) and one.var(ids[0], "paid") == 4


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda world, ids: world.order(ids), 'needs "to"'),
        (lambda world, ids: world.order(ids, to=[(1, 2), (3, 4)]), "2 or 3 numbers"),
        (lambda world, ids: world.order(ids > 0, to=(1, 2)), "for a mask"),
        (lambda world, ids: world.push(ids, [(1, 2)] * 3), "one for each id"),
        (lambda world, ids: world.push(ids, (np.nan, 0)), "finite"),
        (lambda world, ids: world.push(ids[:2], [(1, 0), (np.nan, 0)]), "finite"),
        (lambda world, ids: world.set_state(ids, "mop"), "mop"),
        (lambda world, ids: world.set_var(ids, "paid", 1), "paid"),
        (lambda world, ids: world.set_var(ids, "fed", [5, np.inf]), "finite"),
        (lambda world, ids: world.set_target(ids, "boss", agent=ids[1], at=(1, 2)), "not both"),
        (lambda world, ids: world.target(ids[0], "bos"), "bos"),
        (lambda world, ids: world.find_way("cow", (1, 2), (3, 4)), "cow"),
        (lambda world, ids: world.signal_handle("tip"), "tip"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(world, call, message):
    ids = np.concatenate([world.spawn("hand"), world.spawn("dog")])
    before = world.hash()
    with pytest.raises(veld.Error, match=message):
        call(world, ids)
    assert world.hash() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda world, ids: world.order(ids, "hold"),
        lambda world, ids: world.push(ids, (1, 0)),
        lambda world, ids: world.set_heading(ids, (1, 0)),
        lambda world, ids: world.take_control(ids),
        lambda world, ids: world.set_state(ids, "mop"),
        lambda world, ids: world.set_target(ids, "boss", at=(1, 2)),
        lambda world, ids: world.settled(ids),
    ],
)
def test_a_stale_id_changes_nobody(world, call):
    hands = world.spawn("hand", 2)
    world.despawn(hands[1])
    before = world.hash()
    with pytest.raises(veld.StaleIdError):
        call(world, hands)
    assert world.hash() == before
