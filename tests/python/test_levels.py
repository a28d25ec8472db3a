import math

import numpy as np
import pytest

import veld

YARD, HALL, ROOF = (4, 0, 4), (16, 0, 12), (12, 3.2, 13)


def keep():
    return veld.World(veld.load("scenes/guards.xml"))


def test_links_and_areas_come_and_go():
    world = keep()
    world.add_area("stairs", (0, 1, 0), (40, 2, 40), open=False)
    assert not world.can_reach("guard", YARD, ROOF)
    world.add_link("ladder", (6, 0, 10), (10, 3.2, 10), capacity=1)
    assert world.can_reach("guard", YARD, ROOF)
    world.remove_link("ladder")
    with pytest.raises(veld.Error, match="ladder"):
        world.remove_link("ladder")


def test_tiles_are_streamed_from_a_file():
    world, tiles = keep(), veld.TileFile("scenes/maps/keep.navmesh")
    world.remove_mesh_tile(0, 0)
    assert (0, 0) in tiles.squares and not world.has_mesh_tile(0, 0)
    with pytest.raises(veld.Error, match="first"):
        world.add_mesh_tile(tiles.read(0, 0)[:-1], "first")
    world.add_mesh_tile(tiles.read(0, 0))
    assert world.can_reach("guard", YARD, HALL)


def test_agents_come_back_where_they_were_after_a_shift():
    world = keep()
    before = world.agents("guard")
    stored = world.unload_agents(before.id)
    world.shift_origin((100, 0, 0))
    assert len(world.load_agents(stored)) == len(before.id) and world.origin == (100, 0, 0)
    np.testing.assert_allclose(
        world.agents("guard").position + world.origin, before.position, atol=1e-4
    )


def test_a_building_is_asked_about_and_then_built():
    world = veld.World(
        veld.parse(
            '<scene version="1"><world><map>\n' + ".........\n" * 3 + "</map></world>"
            '<species name="a"><body speed="1" radius="0.3"/></species></scene>'
        )
    )
    west, east = (0.5, 1.5), (8.5, 1.5)
    assert world.would_cut_off("a", [(4, 0), (5, 0), (5, 3), (4, 3)], west, east)
    assert world.tiles_would_cut_off("a", (4, 0), (4, 2), west, east)
    assert not world.tiles_would_cut_off("a", (4, 0), (4, 1), west, east)
    world.set_tiles((4, 0), (4, 2), math.inf)
    assert not world.can_reach("a", west, east)
