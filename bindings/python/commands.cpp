// What a script tells agents between steps, and asks of them and of the level.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "binding.hpp"

namespace veld::python {
namespace {

using Vector = Numbers<float>;

/// Refuses a stale id before any agent is changed.
std::vector<AgentId> living(const World& world, const py::object& numbers) {
  std::vector<AgentId> ids = ids_in(numbers);
  for (const AgentId id : ids) static_cast<void>(world.agent(id));
  return ids;
}

auto for_each_id(void (World::*method)(AgentId)) {
  return [method](PyWorld& self, const py::object& ids) {
    const auto world = self.use();
    for (const AgentId id : living(*world, ids)) ((*world).*method)(id);
  };
}

auto for_each_id(void (World::*method)(AgentId, Vec3)) {
  return [method](PyWorld& self, const py::object& numbers, const Numbers<float>& given) {
    const auto world = self.use();
    const std::vector<AgentId> ids = living(*world, numbers);
    const std::vector<Vec3> vectors = vectors_in(given);
    const bool one_for_all = given.ndim() == 1;
    if (!one_for_all && vectors.size() != ids.size())
      throw Error("give one vector, or one for each id");
    const std::span parts(given.data(), static_cast<std::size_t>(given.size()));
    if (!std::ranges::all_of(parts, [](float part) { return std::abs(part) <= 1e9F; }))
      throw Error("each vector must be finite, and no part of it beyond 1e9");
    for (std::size_t i = 0; i < ids.size(); ++i)
      ((*world).*method)(ids[i], vectors[one_for_all ? 0 : i]);
  };
}

void set_state(PyWorld& self, const py::object& numbers, StateHandle state) {
  const auto world = self.use();
  const std::vector<AgentId> ids = ids_in(numbers);
  for (const AgentId id : ids) static_cast<void>(world->agent(id).is_in(state));
  for (const AgentId id : ids) world->set_state(id, state);
}

void set_target(PyWorld& self, const py::object& ids, std::string_view memory, MaybeId agent,
                const MaybeVectors& at) {
  if (agent && at) throw Error(R"(a memory takes "agent" or "at", and not both)");
  std::optional<Target> target;
  if (agent || at) target = Target{id_from(agent), at ? one_vector(*at) : Vec3{}};
  const auto world = self.use();
  for (const AgentId id : living(*world, ids)) world->set_target(id, memory, target);
}

void add_order_methods(py::class_<PyWorld>& world) {
  world
      .def(
          "order",
          [](PyWorld& self, const py::object& ids, std::string_view name, const MaybeVectors& to,
             MaybeId target, bool queue, std::optional<float> within, bool or_nearest,
             bool keep_shape, bool keep_pace, float value) {
            const Order order{.name = name,
                              .to = to ? std::optional(one_vector(*to)) : std::nullopt,
                              .target = id_from(target),
                              .queue = queue,
                              .within = within,
                              .or_nearest = or_nearest,
                              .keep_shape = keep_shape,
                              .keep_pace = keep_pace,
                              .value = value};
            return static_cast<std::uint32_t>(self.use()->order(ids_in(ids), order));
          },
          "ids"_a, "name"_a = "move", py::kw_only(), "to"_a = py::none(), "target"_a = py::none(),
          "queue"_a = false, "within"_a = py::none(), "or_nearest"_a = false,
          "keep_shape"_a = false, "keep_pace"_a = false, "value"_a = 0)
      .def(
          "cancel_orders",
          [](PyWorld& self, const py::object& ids) { self.use()->cancel_orders(ids_in(ids)); },
          "ids"_a)
      .def(
          "cancel_order",
          [](PyWorld& self, std::uint32_t ticket) { self.use()->cancel_order(Ticket{ticket}); },
          "ticket"_a)
      .def(
          "finish_task",
          [](PyWorld& self, std::uint32_t ticket, bool success) {
            self.use()->finish_task(Ticket{ticket}, success);
          },
          "ticket"_a, "success"_a = true)
      .def("push", for_each_id(&World::push), "ids"_a, "velocities"_a)
      .def("set_heading", for_each_id(&World::set_heading), "ids"_a, "headings"_a)
      .def("take_control", for_each_id(&World::take_control), "ids"_a)
      .def("release_control", for_each_id(&World::release_control), "ids"_a)
      .def("finish_crossing", for_each_id(&World::finish_crossing), "ids"_a)
      .def("set_state", &set_state, "ids"_a, "state"_a)
      .def("set_target", &set_target, "ids"_a, "memory"_a, py::kw_only(), "agent"_a = py::none(),
           "at"_a = py::none());
}

py::object point_or_none(const std::optional<Vec3>& point, const World& world) {
  if (!point) return py::none();
  return tuple_of(*point, world.space().dimensions);
}

/// Calls `find(corners)` again if they did not fit.
template <class Find>
py::object whole_way(const World& world, const Find& find) {
  std::vector<Vec3> corners(64);
  std::optional<WayInfo> way = find(corners);
  while (way && way->corners > corners.size()) {
    corners.resize(way->corners);
    way = find(corners);
  }
  if (!way) return py::none();
  corners.resize(way->corners);
  return record("Way", way->reaches, way->length, array_of(corners, world.space().dimensions));
}

py::list orders_of(PyWorld& self, std::uint64_t id) {
  const auto world = self.use();
  py::list all;
  for (const GivenOrder& order : world->agent(AgentId::from_number(id)).orders()) {
    all.append(record("Order", static_cast<std::uint32_t>(order.ticket), order.name,
                      point_or_none(order.to, *world), number_of(order.target), order.value));
  }
  return all;
}

py::object target_of(PyWorld& self, std::uint64_t id, std::string_view name) {
  const auto world = self.use();
  const std::optional<Target> target = world->agent(AgentId::from_number(id)).target(name);
  if (!target) return py::none();
  return record("Target", number_of(target->agent),
                tuple_of(target->position, world->space().dimensions));
}

py::object way_of(PyWorld& self, std::uint64_t id) {
  const auto world = self.use();
  const Agent agent = world->agent(AgentId::from_number(id));
  return whole_way(*world, [&](std::span<Vec3> corners) { return agent.way(corners); });
}

/// What `fill(ids, items)` writes, in the shape of the ids: for a single id, a scalar.
template <class Item, class Fill>
py::object shaped_as(const py::object& given, const Fill& fill) {
  const Numbers<std::uint64_t> numbers = whole_numbers(given);
  const std::vector<AgentId> ids = ids_in(numbers);
  Numbers<Item> items(Extents(numbers.shape(), numbers.shape() + numbers.ndim()));
  fill(ids, std::span(items.mutable_data(), ids.size()));
  return items.ndim() == 0 ? py::object(items[py::tuple()]) : py::object(items);
}

template <class Read>
py::object read_each(PyWorld& self, const py::object& numbers, const Read& read) {
  const auto world = self.use();
  using Item = std::invoke_result_t<Read, const Agent&>;
  return shaped_as<Item>(numbers, [&](std::span<const AgentId> ids, std::span<Item> items) {
    for (std::size_t i = 0; i < ids.size(); ++i) items[i] = std::invoke(read, world->agent(ids[i]));
  });
}

template <class Read>
auto reading(Read read) {
  return [read](PyWorld& self, const py::object& ids) { return read_each(self, ids, read); };
}

float distance_left(const Agent& agent) {
  return agent.remaining_distance().value_or(std::numeric_limits<float>::quiet_NaN());
}

py::object is_in(PyWorld& self, const py::object& ids, StateHandle state) {
  return read_each(self, ids, [&](const Agent& agent) { return agent.is_in(state); });
}

py::object var_of(PyWorld& self, const py::object& numbers, VarHandle var) {
  return shaped_as<float>(numbers, [&](std::span<const AgentId> ids, std::span<float> values) {
    self.use()->read_vars(ids, var, values);
  });
}

void add_reading_methods(py::class_<PyWorld>& world) {
  world.def("orders", &orders_of, "id"_a)
      .def("target", &target_of, "id"_a, "name"_a)
      .def("way", &way_of, "id"_a)
      .def("remaining_distance", reading(&distance_left), "ids"_a)
      .def("settled", reading(&Agent::settled), "ids"_a)
      .def("controlled", reading(&Agent::controlled), "ids"_a)
      .def("is_in", &is_in, "ids"_a, "state"_a)
      .def("var", &var_of, "ids"_a, "var"_a);
}

py::object find_way(PyWorld& self, SpeciesHandle species, const Vector& start, const Vector& goal) {
  const auto world = self.use();
  return whole_way(*world, [&](std::span<Vec3> corners) {
    return world->find_way(species, one_vector(start), one_vector(goal), corners);
  });
}

auto between_points(bool (World::*method)(SpeciesHandle, Vec3, Vec3) const) {
  return [method](PyWorld& self, SpeciesHandle species, const Vector& from, const Vector& to) {
    return ((*self.use()).*method)(species, one_vector(from), one_vector(to));
  };
}

py::tuple nearest_ground(PyWorld& self, SpeciesHandle species, const Vector& point) {
  const auto world = self.use();
  return tuple_of(world->nearest_ground(species, one_vector(point)), world->space().dimensions);
}

py::object random_place(PyWorld& self, SpeciesHandle species, const Vector& start, float radius,
                        std::uint32_t seed) {
  const auto world = self.use();
  return point_or_none(world->random_place(species, one_vector(start), radius, seed), *world);
}

py::object cast_body(PyWorld& self, SpeciesHandle species, const Vector& start, const Vector& end) {
  const auto world = self.use();
  const Cast cast = world->cast(species, one_vector(start), one_vector(end));
  return record("Cast", tuple_of(cast.end, world->space().dimensions), cast.blocked);
}

Numbers<std::uint64_t> find_players(PyWorld& self, std::string_view role, const Volume& volume) {
  const auto world = self.use();
  std::vector<AgentId> ids(256);
  const std::size_t count = world->find_players(role, volume, ids);
  const bool all_fit = count <= ids.size();
  ids.resize(count);
  if (!all_fit) world->find_players(role, volume, ids);
  return numbers_of(ids);
}

void add_volumes(py::module_& module) {
  py::class_<Volume>(module, "Volume")
      .def_static(
          "ball",
          [](const Vector& centre, float radius) {
            return Volume::ball(one_vector(centre), radius);
          },
          "centre"_a, "radius"_a)
      .def_static(
          "box",
          [](const Vector& centre, const Vector& size, float degrees) {
            return Volume::box(one_vector(centre), one_vector(size), degrees);
          },
          "centre"_a, "size"_a, "degrees"_a = 0)
      .def_static(
          "cone",
          [](const Vector& apex, const Vector& end, float degrees) {
            return Volume::cone(one_vector(apex), one_vector(end), degrees);
          },
          "apex"_a, "end"_a, "degrees"_a)
      .def_static(
          "segment",
          [](const Vector& start, const Vector& end, float radius) {
            return Volume::segment(one_vector(start), one_vector(end), radius);
          },
          "start"_a, "end"_a, "radius"_a = 0);
}

void add_query_methods(py::class_<PyWorld>& world) {
  world.def("find_way", &find_way, "species"_a, "start"_a, "goal"_a)
      .def("can_reach", between_points(&World::can_reach), "species"_a, "start"_a, "goal"_a)
      .def("nearest_ground", &nearest_ground, "species"_a, "point"_a)
      .def("random_place", &random_place, "species"_a, "start"_a, "radius"_a, "seed"_a)
      .def("sees", between_points(&World::sees), "species"_a, "start"_a, "end"_a)
      .def("cast", &cast_body, "species"_a, "start"_a, "end"_a)
      .def("find_players", &find_players, "role"_a, "volume"_a);
}

/// The name is copied, so a handle may outlive its world.
template <class Of, class... Names>
auto giving_handle(Handle<Of> (World::*method)(Names...) const) {
  return [method](PyWorld& self, Names... names) {
    const auto world = self.use();
    const Handle<Of> found = ((*world).*method)(names...);
    py::object handle = record("Handle", found.name);
    handle.attr("_place") = found.place;
    return handle;
  };
}

}  // namespace

void add_commands(py::module_& module, py::class_<PyWorld>& world) {
  add_volumes(module);
  add_order_methods(world);
  add_reading_methods(world);
  add_query_methods(world);
  world.def("species_handle", giving_handle(&World::species_handle), "name"_a)
      .def("var_handle", giving_handle(&World::var_handle), "species"_a, "name"_a)
      .def("state_handle", giving_handle(&World::state_handle), "species"_a, "name"_a)
      .def("signal_handle", giving_handle(&World::signal_handle), "name"_a);
}

}  // namespace veld::python
