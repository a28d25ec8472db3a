#include <array>

#include "binding.hpp"
#include "replay/page.hpp"

namespace veld::python {
namespace {

void step(PyWorld& self, std::uint64_t steps) {
  self.without_gil([&](World& world) {
    Interruptible look_for_interrupt;
    for (std::uint64_t i = 0; i < steps; ++i) {
      look_for_interrupt();
      world.step();
    }
  });
}

py::object agents_of(PyWorld& self, std::string_view species) {
  const auto world = self.use();
  const std::size_t count = world->agents(species).size();
  std::vector<AgentId> ids(count);
  std::vector<Vec3> positions(count);
  std::vector<Vec3> velocities(count);
  std::vector<Vec3> headings(count);
  std::vector<std::uint32_t> states(count);
  world->read(species,
              {.id = {ids.data()},
               .position = {positions.data()},
               .heading = {headings.data()},
               .velocity = {velocities.data()},
               .state = {states.data()}},
              count);
  const int dimensions = world->space().dimensions;
  return record("Agents", numbers_of(ids), array_of(positions, dimensions),
                array_of(velocities, dimensions), array_of(headings, dimensions),
                copy_of(states, {count}));
}

py::dict species_of(PyWorld& self) {
  py::dict all;
  for (const SpeciesInfo& species : self.use()->species()) {
    py::dict look;
    for (const auto& [name, text] : species.look) look[py::cast(name)] = text;
    all[py::cast(species.name)] =
        record("Species", species.roles, species.states, species.vars, look, species.radius);
  }
  return all;
}

py::list events_of(PyWorld& self) {
  constexpr std::array kinds = {"spawned",        "entered",     "signal",       "died",
                                "arrived",        "stuck",       "no_way",       "crossed",
                                "crossing",       "order_done",  "order_failed", "task",
                                "task_cancelled", "ground_lost", "ground_found"};
  static_assert(kinds.size() == static_cast<std::size_t>(EventKind::ground_found) + 1);
  const auto world = self.use();
  const py::object make = py::module_::import("veld.records").attr("Event");
  py::list all;
  for (const Event& event : world->events()) {
    const py::object made =
        make(kinds.at(static_cast<std::size_t>(event.kind)), event.step, event.agent.number(),
             number_of(event.other), event.species, event.name, event.value,
             tuple_of(event.position, world->space().dimensions));
    if (event.ticket != Ticket{}) made.attr("ticket") = static_cast<std::uint32_t>(event.ticket);
    all.append(made);
  }
  return all;
}

Numbers<std::uint64_t> spawn(PyWorld& self, const std::string& species, std::size_t count,
                             const MaybeVectors& at, float radius, const MaybeVectors& velocity,
                             const MaybeVectors& heading) {
  const auto world = self.use();
  const auto written = [&](const MaybeVectors& given) {
    if (!given) return Value();
    const Vec3 vector = one_vector(*given);
    const bool flat = world->space().dimensions == 2;
    return flat ? Value(Value(vector.x).text + " " + Value(vector.y).text) : Value(vector);
  };
  return numbers_of(world->spawn(Spawn{.species = species,
                                       .count = count,
                                       .at = written(at),
                                       .radius = radius == 0 ? Value() : radius,
                                       .velocity = written(velocity),
                                       .heading = written(heading)}));
}

void place(PyWorld& self, const py::object& numbers, const Numbers<float>& positions,
           const MaybeVectors& velocities) {
  const std::vector<AgentId> ids = ids_in(numbers);
  const std::vector<Vec3> places = vectors_in(positions);
  const std::vector<Vec3> motions = velocities ? vectors_in(*velocities) : std::vector<Vec3>{};
  if (places.size() != ids.size() || (velocities && motions.size() != ids.size())) {
    throw Error("give one position, and one velocity if any, for each id");
  }
  self.use()->place_all(
      {ids.size(), {ids.data()}, {places.data()}, {velocities ? motions.data() : nullptr}});
}

void set_var(PyWorld& self, const py::object& numbers, VarHandle var,
             const Numbers<float>& values) {
  const std::vector<AgentId> ids = ids_in(numbers);
  if (values.ndim() == 0) {
    self.use()->set_vars(ids, var, std::vector(ids.size(), *values.data()));
    return;
  }
  if (values.size() != std::ssize(ids)) throw Error("give one value, or one for each id");
  self.use()->set_vars(ids, var, {values.data(), ids.size()});
}

void despawn(PyWorld& self, const py::object& numbers) {
  const auto world = self.use();
  const std::vector<AgentId> ids = ids_in(numbers);
  for (const AgentId id : ids) static_cast<void>(world->agent(id));
  for (const AgentId id : ids) {
    if (world->alive(id)) world->despawn(id);
  }
}

py::dict grids_of(PyWorld& self) {
  const auto world = self.use();
  py::dict all;
  for (const GridView& grid : world->grids()) {
    all[py::cast(grid.name)] = Numbers<float>(Extents{grid.rows, grid.columns}, grid.values.data());
  }
  return all;
}

std::string replay_page(PyWorld& self, std::uint64_t steps, const std::string& title) {
  return self.without_gil([&](World& world) {
    Interruptible look_for_interrupt;
    studio::ReplayPage page(world, title);
    page.observe(world);
    for (std::uint64_t i = 0; i < steps; ++i) {
      look_for_interrupt();
      world.step();
      page.observe(world);
    }
    return page.finish(world);
  });
}

/// A method of `World` that needs nothing turned.
template <class Result, class... Arguments>
auto plainly(Result (World::*method)(Arguments...) const) {
  return [method](PyWorld& self, Arguments... given) -> std::decay_t<Result> {
    return ((*self.use()).*method)(given...);
  };
}
template <class Result, class... Arguments>
auto plainly(Result (World::*method)(Arguments...)) {
  return [method](PyWorld& self, Arguments... given) {
    return ((*self.use()).*method)(std::forward<Arguments>(given)...);
  };
}

void add_agent_methods(py::class_<PyWorld>& world) {
  world.def("agents", &agents_of, "species"_a)
      .def(
          "count",
          [](PyWorld& self, std::string_view species) {
            return self.use()->agents(species).size();
          },
          "species"_a)
      .def(
          "evaluate",
          [](PyWorld& self, std::string_view species, std::string_view expression) {
            const std::vector<float> values = self.use()->evaluate(species, expression);
            return copy_of(values, {values.size()});
          },
          "species"_a, "expression"_a)
      .def(
          "alive",
          [](PyWorld& self, std::uint64_t id) {
            return self.use()->alive(AgentId::from_number(id));
          },
          "id"_a)
      .def("spawn", &spawn, "species"_a, "count"_a = 1, py::kw_only(), "at"_a = py::none(),
           "radius"_a = 0, "velocity"_a = py::none(), "heading"_a = py::none())
      .def("despawn", &despawn, "ids"_a)
      .def("place", &place, "ids"_a, "positions"_a, "velocities"_a = py::none())
      .def("set_var", &set_var, "ids"_a, "var"_a, "values"_a)
      .def(
          "signal",
          [](PyWorld& self, std::uint64_t id, SignalHandle name, float value, MaybeId sender) {
            self.use()->signal(AgentId::from_number(id), name, id_from(sender), value);
          },
          "id"_a, "name"_a, "value"_a = 0, py::kw_only(), "sender"_a = py::none())
      .def(
          "make_noise",
          [](PyWorld& self, std::string_view name, const Numbers<float>& at, float range,
             float value) {
            self.use()->make_noise({name, one_vector(at), range, value});
          },
          "name"_a, "at"_a, "range"_a, "value"_a = 0);
}

void add_rule_methods(py::class_<PyWorld>& world) {
  world.def_property_readonly("species", &species_of)
      .def_property_readonly("scene", plainly(&World::scene))
      .def("param", plainly(&World::param), "species"_a, "name"_a)
      .def("set_param", plainly(&World::set_param), "species"_a, "name"_a, "value"_a)
      .def(
          "set_weight",
          [](PyWorld& self, std::string_view species, std::string_view state,
             std::string_view behaviour, const py::object& weight) {
            self.use()->set_weight(species, state, behaviour, std::string(py::str(weight)));
          },
          "species"_a, "state"_a, "behaviour"_a, "weight"_a)
      .def(
          "network",
          [](PyWorld& self, std::string_view species, std::string_view name) {
            return *self.use()->network(species, name).weights;
          },
          "species"_a, "name"_a)
      .def("set_network", plainly(&World::set_network), "species"_a, "name"_a, "network"_a)
      .def("reload", plainly(&World::reload), "scene"_a)
      .def(
          "set_tile",
          [](PyWorld& self, int x, int y, float cost) {
            self.use()->set_tile({x, y}, cost);
          },
          "x"_a, "y"_a, "cost"_a)
      .def("set_open", plainly(&World::set_open), "name"_a, "open"_a)
      .def(
          "deposit",
          [](PyWorld& self, std::string_view grid, const Numbers<float>& at, float amount) {
            self.use()->deposit(grid, one_vector(at), amount);
          },
          "grid"_a, "at"_a, "amount"_a);
}

}  // namespace

void add_worlds(py::module_& module) {
  const auto to_bytes = [](const Snapshot& snapshot) { return as_python(snapshot.to_bytes()); };
  const auto from_bytes = [](const py::bytes& bytes) {
    return Snapshot::from_bytes(bytes_in(bytes));
  };
  py::class_<Snapshot>(module, "Snapshot")
      .def_static("load", &load_snapshot, "file"_a)
      .def("save", &save_snapshot, "file"_a)
      .def(py::pickle(to_bytes, from_bytes));

  py::class_<PyWorld> world(module, "World");
  world
      .def(py::init([](const Scene& scene, int threads) {
             const py::gil_scoped_release released;
             return PyWorld(World(scene, {.threads = threads}));
           }),
           "scene"_a, py::kw_only(), "threads"_a = 0)
      .def_static(
          "from_snapshot",
          [](const Snapshot& snapshot, int threads) {
            return PyWorld(World::from_snapshot(snapshot, {.threads = threads}));
          },
          "snapshot"_a, py::kw_only(), "threads"_a = 0)
      .def("step", &step, "steps"_a = 1)
      .def(
          "advance",
          [](PyWorld& self, double seconds, int max_steps) {
            return self.without_gil([&](World& own) { return own.advance(seconds, max_steps); });
          },
          "seconds"_a, "max_steps"_a = 240)
      .def_property_readonly("steps", plainly(&World::steps))
      .def_property_readonly("time", plainly(&World::time))
      .def_property_readonly("rate", plainly(&World::rate))
      .def_property_readonly("population", plainly(&World::population))
      .def_property_readonly(
          "size",
          [](PyWorld& self) {
            const Space space = self.use()->space();
            return py::tuple(
                array_of({&space.size, 1}, space.dimensions).attr("flatten")().attr("tolist")());
          })
      .def("hash", plainly(&World::hash))
      .def("events", &events_of)
      .def("grids", &grids_of)
      .def(
          "measure",
          [](PyWorld& self, std::string_view expression) {
            return measure(*self.use(), expression);
          },
          "expression"_a)
      .def("save", [](PyWorld& self) { return self.use()->save(); })
      .def("restore", plainly(&World::restore), "snapshot"_a)
      .def(py::pickle([=](PyWorld& self) { return to_bytes(self.use()->save()); },
                      [=](const py::bytes& bytes) {
                        return PyWorld(World::from_snapshot(from_bytes(bytes)));
                      }));
  add_agent_methods(world);
  add_rule_methods(world);
  add_commands(module, world);
  add_levels(module, world);
  module.def("replay_page", &replay_page, "world"_a, "steps"_a, "title"_a);
}

}  // namespace veld::python
