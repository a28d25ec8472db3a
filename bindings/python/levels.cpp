// What a script changes of the level, and how it streams an open world.
#include "binding.hpp"
#include "veld/navmesh_streaming.hpp"

namespace veld::python {
namespace {

using Vector = Numbers<float>;

void add_building_methods(py::class_<PyWorld>& world) {
  world
      .def(
          "set_tiles",
          [](PyWorld& self, std::array<int, 2> corner, std::array<int, 2> opposite, float cost) {
            self.use()->set_tiles({corner[0], corner[1]}, {opposite[0], opposite[1]}, cost);
          },
          "corner"_a, "opposite"_a, "cost"_a)
      .def(
          "tiles_would_cut_off",
          [](PyWorld& self, SpeciesHandle species, std::array<int, 2> corner,
             std::array<int, 2> opposite, const Vector& start, const Vector& goal) {
            return self.use()->tiles_would_cut_off(species, {corner[0], corner[1]},
                                                   {opposite[0], opposite[1]}, one_vector(start),
                                                   one_vector(goal));
          },
          "species"_a, "corner"_a, "opposite"_a, "start"_a, "goal"_a)
      .def(
          "would_cut_off",
          [](PyWorld& self, SpeciesHandle species, const Vector& outline, const Vector& start,
             const Vector& goal, float radius) {
            return self.use()->would_cut_off(species,
                                             Shape{.points = vectors_in(outline), .radius = radius},
                                             one_vector(start), one_vector(goal));
          },
          "species"_a, "outline"_a, "start"_a, "goal"_a, py::kw_only(), "radius"_a = 0)
      .def(
          "add_area",
          [](PyWorld& self, std::string_view name, const Vector& low, const Vector& high,
             float cost, bool open) {
            self.use()->add_area(name, one_vector(low), one_vector(high), cost, open);
          },
          "name"_a, "low"_a, "high"_a, py::kw_only(), "cost"_a = 1, "open"_a = true)
      .def(
          "add_link",
          [](PyWorld& self, const std::string& name, const Vector& start, const Vector& end,
             bool both_ways, float cost, bool open, std::optional<float> duration,
             std::uint32_t capacity, bool driven) {
            self.use()->add_link({name, one_vector(start), one_vector(end), both_ways, cost, open,
                                  duration, capacity, driven});
          },
          "name"_a, "start"_a, "end"_a, py::kw_only(), "both_ways"_a = true, "cost"_a = 1,
          "open"_a = true, "duration"_a = py::none(), "capacity"_a = 0, "driven"_a = false)
      .def(
          "remove_link",
          [](PyWorld& self, std::string_view name) { self.use()->remove_link(name); }, "name"_a);
}

void add_streaming_methods(py::class_<PyWorld>& world) {
  world
      .def(
          "add_mesh_tile",
          [](PyWorld& self, const py::bytes& tile, std::string_view name) {
            self.use()->add_mesh_tile(tile_from_bytes(bytes_in(tile), name));
          },
          "tile"_a, "name"_a = "")
      .def(
          "remove_mesh_tile",
          [](PyWorld& self, int column, int row) { self.use()->remove_mesh_tile(column, row); },
          "column"_a, "row"_a)
      .def(
          "has_mesh_tile",
          [](PyWorld& self, int column, int row) { return self.use()->has_mesh_tile(column, row); },
          "column"_a, "row"_a)
      .def(
          "shift_origin",
          [](PyWorld& self, const Vector& to) { self.use()->shift_origin(one_vector(to)); },
          "new_origin"_a)
      .def_property_readonly("origin",
                             [](PyWorld& self) {
                               const auto used = self.use();
                               return tuple_of(used->origin(), used->space().dimensions);
                             })
      .def(
          "unload_agents",
          [](PyWorld& self, const py::object& ids) {
            return as_python(self.use()->unload_agents(ids_in(ids)));
          },
          "ids"_a)
      .def(
          "unload_region",
          [](PyWorld& self, const Vector& low, const Vector& high) {
            return as_python(self.use()->unload_region(one_vector(low), one_vector(high)));
          },
          "low"_a, "high"_a)
      .def(
          "load_agents",
          [](PyWorld& self, const py::bytes& agents) {
            return numbers_of(self.use()->load_agents(bytes_in(agents)));
          },
          "agents"_a);
}

}  // namespace

void add_levels(py::module_& module, py::class_<PyWorld>& world) {
  py::class_<TileFile>(module, "TileFile")
      .def(py::init<const std::filesystem::path&>(), "file"_a)
      .def_property_readonly(
          "side",
          [](const TileFile& self) { return self.mesh().tiling.value_or(MeshTiling{}).side; })
      .def_property_readonly("squares",
                             [](const TileFile& self) {
                               py::list all;
                               for (const auto& [column, row] : self.tiles())
                                 all.append(py::make_tuple(column, row));
                               return all;
                             })
      .def(
          "read",
          [](const TileFile& self, int column, int row) {
            return as_python(tile_to_bytes(self.read(column, row)));
          },
          "column"_a, "row"_a);
  add_building_methods(world);
  add_streaming_methods(world);
}

}  // namespace veld::python
