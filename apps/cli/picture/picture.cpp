#include "picture/picture.hpp"

#include <algorithm>
#include <filesystem>

#include "picture/legend.hpp"
#include "picture/map.hpp"
#include "svg.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

Picture::Picture(const std::string& file, const World& world, std::uint64_t last_step,
                 std::optional<double> trail_seconds, const std::string& scene_file)
    : file_(path_from(file)),
      title_(path_text(path_from(scene_file).filename())),
      trails_(world, last_step, trail_seconds) {}

void Picture::finish(const World& world) {
  const std::vector<SpeciesStyle> styles = choose_styles(world, trails_);
  const auto [map, keys] = draw_map(world, trails_, styles);
  const svg::Part legend = draw_legend(world, trails_, styles, keys, title_, map.far_corner.x);
  const Point size{legend.far_corner.x, std::max(map.far_corner.y, legend.far_corner.y)};
  file_.write(svg::document(size, map.content + legend.content));
  file_.commit();
}

}  // namespace veld::cli
