#include "io/meshes/baked.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "expr/spelling.hpp"
#include "io/text/encoding.hpp"

namespace veld {

namespace {

#ifdef VELD_NO_LEVELS
constexpr bool reads_levels = false;
#else
constexpr bool reads_levels = true;
#endif

namespace fs = std::filesystem;

/// Each setting that shapes the polygons, by its name in a scene.
std::array<std::pair<std::string_view, std::string>, 11> shaping_settings(
    const BakeInputs& inputs) {
  const auto axis = [](Up up) { return up == Up::z ? "z" : "y"; };
  const auto maybe = [](std::optional<float> number) {
    return number ? number_text(*number) : "left out";
  };
  const auto& [level, options, settings] = inputs;
  return {{{"up", axis(options.up)},
           {"the world's up", axis(options.turn_to.value_or(options.up))},
           {"scale", number_text(options.scale)},
           {"radius", number_text(settings.radius)},
           {"height", number_text(settings.height)},
           {"climb", maybe(settings.climb)},
           {"slope", number_text(settings.slope)},
           {"cell", maybe(settings.cell)},
           {"tile", maybe(settings.tile)},
           {"drop", number_text(settings.drop)},
           {"jump", number_text(settings.jump)}}};
}

std::string area_names(const std::vector<AreaRule>& areas) {
  std::string names;
  for (const AreaRule& area : areas) names += (names.empty() ? "" : ", ") + in_quotes(area.name);
  return names.empty() ? "none" : names;
}

bool has_level(const BakedMesh& baked) {
  return reads_levels && baked.inputs &&
         is_readable(baked.inputs->level, {max_level_bytes, "a level"});
}

}  // namespace

bool is_baked_name(const fs::path& file) {
  return lower_case(path_text(file.extension())) == ".navmesh";
}

std::uint64_t digest_of_level(const fs::path& level, std::uint32_t version) {
  const Level read = load_level(level);
  Digest digest(read.parts);
  for (const LevelTriangle& triangle : read.triangles) {
    digest.add(triangle.part);
    if (triangle.double_sided && version > 1) digest.add(std::uint32_t{1});
    for (const auto [x, y, z] : triangle.corners) digest.add(Digest(x, y, z).value());
  }
  return digest.value();
}

MeshReview review_baked(const BakedMesh& baked) {
  std::vector<Diagnostic> warnings;
  warn_if_stale(baked, {}, warnings);
  // An older Veld may have left out what this one reads, such as a double-sided floor.
  if (!has_level(baked) || !warnings.empty() || baked.version == 1)
    return review_navmesh(baked.mesh);
  const auto& [level, options, settings] = *baked.inputs;
  return review_navmesh(baked.mesh, load_level(level, options), settings);
}

MeshReview review_baked_file(const fs::path& file) { return review_baked(read_baked(file)); }

void warn_if_stale(const BakedMesh& baked, const fs::path& file,
                   std::vector<Diagnostic>& warnings) {
  if (!has_level(baked)) return;
  std::string message;
  try {
    if (digest_of_level(baked.inputs->level, baked.version) == baked.level_digest) return;
    message = fmt::format(R"("{}" has changed since "{}" was baked{}; run veld bake on its scene)",
                          path_text(baked.inputs->level), path_text(file),
                          baked.version == 1 ? ", or an older Veld read it differently" : "");
  } catch (const Error& error) {
    message = fmt::format(R"("{}" may be stale, as its level cannot be read: {})", path_text(file),
                          error.diagnostics().front().message);
  }
  warnings.push_back({.severity = Severity::warning, .message = std::move(message)});
}

std::string change_of_shape(const BakeInputs& baked, const BakeInputs& wanted) {
  const auto before = shaping_settings(baked);
  const auto now = shaping_settings(wanted);
  if (const auto [was, is] = std::ranges::mismatch(before, now); was != before.end()) {
    return fmt::format("with {} {}, not {}", was->first, was->second, is->second);
  }
  const std::vector<AreaRule>& had = baked.settings.areas;
  const std::vector<AreaRule>& has = wanted.settings.areas;
  if (!std::ranges::equal(had, has, {}, &AreaRule::name, &AreaRule::name)) {
    return fmt::format("with other areas: {}", area_names(had));
  }
  for (std::size_t i = 0; i < had.size(); ++i) {
    if (had[i].walkable != has[i].walkable || had[i].box != has[i].box) {
      return fmt::format(R"(with another box or "walkable" for {})", in_quotes(had[i].name));
    }
  }
  return {};
}

void save_navmesh(const MeshData& mesh, const fs::path& file) {
  static_cast<void>(NavMesh(mesh));  // what no world could use must not replace a good file
  write_baked({mesh}, file);
}

MeshData load_navmesh(const fs::path& file, std::vector<Diagnostic>* warnings) {
  BakedMesh baked = read_baked(file);
  if (warnings != nullptr) warn_if_stale(baked, file, *warnings);
  return std::move(baked.mesh);
}

}  // namespace veld
