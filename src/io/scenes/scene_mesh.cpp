#include "io/scenes/assets.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/tiling/squares.hpp"
#include "scene/compile/inherit.hpp"

#include "io/meshes/baked.hpp"
#include "io/scenes/scene_origin.hpp"
#include "scene/values/attributes.hpp"
#include "veld/navmesh_streaming.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

#ifdef VELD_NO_RECAST
constexpr bool has_recast = false;
#else
constexpr bool has_recast = true;
#endif

/// For a choice of "true false".
template <class Element>
bool holds_true(const Attributes<Element>& attributes, Value Element::*member) {
  return attributes.template choice<int>(member) == 0;
}

AreaRule area_rule_of(const SceneArea& area, Scope& scope) {
  const Attributes attributes(area, scope);
  AreaRule rule{area.name.text, attributes.number(&SceneArea::cost).value_or(1),
                holds_true(attributes, &SceneArea::open),
                holds_true(attributes, &SceneArea::walkable)};
  const std::optional<Point> from = attributes.point(&SceneArea::from, 3);
  const std::optional<Point> to = attributes.point(&SceneArea::to, 3);
  if (from && to) rule.box = {to_vec3(*from), to_vec3(*to)};
  if (area.from.empty() != area.to.empty()) {
    scope.error(area.place, R"(a box needs both "from" and "to")");
  }
  return rule;
}

MeshLink mesh_link_of(const SceneLink& link, Scope& scope) {
  const Attributes attributes(link, scope);
  return {link.name.text,
          to_vec3(attributes.point(&SceneLink::from, 3).value_or(Point{})),
          to_vec3(attributes.point(&SceneLink::to, 3).value_or(Point{})),
          holds_true(attributes, &SceneLink::both_ways),
          attributes.number(&SceneLink::cost).value_or(1),
          holds_true(attributes, &SceneLink::open),
          attributes.number(&SceneLink::duration),
          static_cast<std::uint32_t>(attributes.number(&SceneLink::capacity).value_or(0)),
          attributes.choice<int>(&SceneLink::driven) == 1};
}

BakeInputs bake_inputs_of(const Settings& world) {
  const SceneMesh& mesh = world.navmesh;
  Report report;
  CompiledSpecies none;
  Scope scope(none, report);
  const Attributes attributes(mesh, scope);
  const LevelOptions options{attributes.choice<Up>(&SceneMesh::up),
                             world.up.text == "z" ? Up::z : Up::y,
                             attributes.number(&SceneMesh::scale).value_or(1)};
  MeshSettings settings{
      attributes.number(&SceneMesh::radius).value_or(0),
      attributes.number(&SceneMesh::height).value_or(0), attributes.number(&SceneMesh::climb),
      attributes.number(&SceneMesh::slope).value_or(0), attributes.number(&SceneMesh::cell)};
  settings.tile = attributes.number(&SceneMesh::tile);
  settings.drop = attributes.number(&SceneMesh::drop).value_or(0);
  settings.jump = attributes.number(&SceneMesh::jump).value_or(0);
  for (const SceneArea& area : mesh.areas) settings.areas.push_back(area_rule_of(area, scope));
  for (const SceneLink& link : mesh.links) settings.links.push_back(mesh_link_of(link, scope));
  report.throw_errors();
  return {file_named(mesh.file), options, std::move(settings)};
}

bool is_streamed(const SceneMesh& mesh) { return mesh.streamed.text == "true"; }

bool names_only_its_file(const SceneMesh& mesh) {
  for (const Field<SceneMesh>& field : schema_of<SceneMesh>().fields) {
    const bool shapes_it = field.member != &SceneMesh::file && field.member != &SceneMesh::streamed;
    if (shapes_it && !(mesh.*field.member).empty()) return false;
  }
  return mesh.areas.empty() && mesh.links.empty();
}

/// How the world wants the mesh that was baked by `baked`. An element that says more than its file
/// says all, so it means the same as it would with the level.
BakeInputs bake_inputs_in_place_of(const std::optional<BakeInputs>& baked, const Settings& world) {
  const SceneMesh& mesh = world.navmesh;
  if (!baked) {
    throw_at(mesh.file.place, in_quotes(mesh.file.text) +
                                  " was saved from C++ and knows of no level, so it cannot be "
                                  "baked again, or take settings, areas or links");
  }
  BakeInputs wanted = bake_inputs_of(world);
  wanted.level = baked->level;
  if (mesh.radius.empty())
    wanted.settings.radius = min(wanted.settings.radius, baked->settings.radius);
  if (names_only_its_file(mesh)) {
    wanted.options = {baked->options.up, wanted.options.turn_to, baked->options.scale};
    wanted.settings = baked->settings;
  }
  return wanted;
}

/// That of the level, even if the world names a baked file.
BakeInputs source_inputs(const Settings& world) {
  const fs::path file = file_named(world.navmesh.file);
  if (!is_baked_name(file)) return bake_inputs_of(world);
  return bake_inputs_in_place_of(BakedFile(file).table.inputs, world);
}

MeshData load_scene_mesh(const Settings& world, bool streamed, std::vector<Diagnostic>& warnings) {
  const SceneMesh& mesh = world.navmesh;
  const fs::path file = file_named(mesh.file);
  BakedMesh baked = streamed ? BakedFile(file).table : read_baked(file);
  if (streamed && !baked.mesh.tiling) {
    throw_at(mesh.streamed.place,
             in_quotes(mesh.file.text) + " is not in tiles; run veld bake on this scene");
  }
  warn_if_stale(baked, file, warnings);
  if (names_only_its_file(mesh)) return std::move(baked.mesh);

  const BakeInputs wanted = bake_inputs_in_place_of(baked.inputs, world);
  if (const std::string change = change_of_shape(*baked.inputs, wanted); !change.empty()) {
    throw_at(mesh.file.place,
             in_quotes(mesh.file.text) + " was baked " + change + "; run veld bake on this scene");
  }
  // Costs, doors and links leave the polygons as they are.
  baked.mesh.areas.resize(1);
  for (const AreaRule& rule : wanted.settings.areas) {
    baked.mesh.areas.push_back({rule.name, rule.cost, rule.open});
  }
  std::vector<MeshLink>& links = baked.mesh.links;
  std::erase_if(links, [](const MeshLink& link) { return !link.generated; });
  links.insert(links.begin(), wanted.settings.links.begin(), wanted.settings.links.end());
  return std::move(baked.mesh);
}

/// The species' mistakes are reported when they are compiled.
float least_radius_of_walkers(const std::vector<Species>& all) {
  Report unheard;
  NamePool pool;
  float least = infinity;
  for (const Species& species : resolve_inheritance(all, unheard)) {
    if (species.body.walks.text != "true" || species.body.kind.text == "host") continue;
    CompiledSpecies params;
    Scope scope(params, unheard);
    scope.define_params(species.params, pool);
    least = min(least, Attributes(species.body, scope).number(&Body::radius).value_or(infinity));
  }
  return least;
}

/// A mesh suits bodies of its own radius and larger. A finer one takes longer to build, so unasked
/// a level's ground gets no more than a few million cells for the sake of small ones.
float radius_for(const std::vector<Species>& species, const Level& level,
                 std::vector<Diagnostic>& warnings) {
  constexpr double most_cells = 1 << 22;
  double ground = 0;
  for (const LevelTriangle& triangle : level.triangles) {
    ground += std::abs(navmesh::turn_of(triangle.corners, level.up)) / 2;
  }
  const float usual = MeshSettings{}.radius;
  const float wanted = min(least_radius_of_walkers(species), usual);
  const float radius =
      min(max(static_cast<float>(2 * std::sqrt(ground / most_cells)), wanted), usual);
  if (wanted > 0 && radius > 1.5F * wanted) {
    warnings.push_back(
        {.severity = Severity::warning,
         .message = "the level is large, so its navmesh keeps " + navmesh::rough_text(radius) +
                    " from walls, and walkers of radius " + navmesh::rough_text(wanted) +
                    R"( miss its narrow passages; give a "radius", and bake it if that is slow)"});
  }
  return radius;
}

MeshData scene_mesh(const Scene& scene, const LoadOptions& options,
                    std::vector<Diagnostic>& warnings) {
  const Settings& world = scene.world;
  const bool names_a_bake = is_baked_name(file_named(world.navmesh.file));
  const bool streamed = is_streamed(world.navmesh) && !options.unbaked;
  if (names_a_bake && !options.unbaked) return load_scene_mesh(world, streamed, warnings);
  if (streamed) {
    throw_at(world.navmesh.streamed.place,
             "tiles are streamed from a baked file; run veld bake on this scene, and name the file "
             "that it writes");
  }
  BakeInputs inputs = source_inputs(world);
  const Level level = load_level(inputs.level, inputs.options);
  if (world.navmesh.radius.empty() && !(names_a_bake && names_only_its_file(world.navmesh)))
    inputs.settings.radius = radius_for(scene.species, level, warnings);
  return build_navmesh(level, inputs.settings, &warnings, options.building);
}

}  // namespace

void add_navmesh(Scene& scene, const LoadOptions& options, Report& report) {
  SceneMesh& mesh = scene.world.navmesh;
  if (!mesh.place.source) return;
  std::vector<Diagnostic> found;
  try {
    mesh.data = std::make_shared<const MeshData>(scene_mesh(scene, options, found));
  } catch (const BuildCancelled&) {
    throw;
  } catch (const Error& error) {
    found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
  }
  for (Diagnostic& diagnostic : found) {
    if (!diagnostic.place.source) diagnostic.place = mesh.place;
    report.add(std::move(diagnostic));
  }
  if (!mesh.data) mesh = {};
}

std::optional<MeshReview> review_scene_mesh(const Settings& world) {
  if (!has_recast || is_streamed(world.navmesh)) return std::nullopt;
  const MeshData& mesh = *world.navmesh.data;
  const fs::path file = file_named(world.navmesh.file);
  if (is_baked_name(file)) {
    BakedMesh baked = BakedFile(file).table;
    baked.mesh = mesh;  // with the scene's links
    return review_baked(baked);
  }
  BakeInputs inputs = bake_inputs_of(world);
  inputs.settings.radius = mesh.radius.value_or(inputs.settings.radius);
  return review_navmesh(mesh, load_level(inputs.level, inputs.options), inputs.settings);
}

MeshSettings navmesh_settings(const Scene& scene) {
  const SceneMesh& mesh = scene.world.navmesh;
  if (!mesh.data || mesh.file.empty())
    throw Error("the scene has no navmesh that was made from a level's file");
  const ReadGuard guard(guard_for(scene.origin ? scene.origin->files : FileSource{}, {}));
  MeshSettings settings = source_inputs(scene.world).settings;
  settings.radius = mesh.data->radius.value_or(settings.radius);
  return settings;
}

fs::path bake_navmesh(const fs::path& scene, const fs::path& out, std::vector<Diagnostic>* warnings,
                      const BuildOptions& options) {
  const Settings world =
      load_scene(scene, {.untrained = true, .unbaked = true, .building = options}, warnings).world;
  if (!world.navmesh.data) throw Error(path_text(scene) + ": its world has no <navmesh> to bake");
  const fs::path named = file_named(world.navmesh.file);
  if (out.empty() && !is_baked_name(named)) {
    throw Error(path_text(scene) + ": it names no baked file yet, so name one to write, such as " +
                path_text(fs::path(named).replace_extension(".navmesh")));
  }
  BakeInputs inputs = source_inputs(world);
  inputs.settings.radius = world.navmesh.data->radius.value_or(inputs.settings.radius);
  fs::path file = out.empty() ? named : out;
  while (is_baked_name(named) && OverwriteGuard::release(named)) continue;
  write_baked({*world.navmesh.data, inputs, digest_of_level(inputs.level)}, file);
  return file;
}

}  // namespace veld
