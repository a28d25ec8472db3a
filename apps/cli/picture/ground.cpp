#include "picture/ground.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "svg.hpp"

namespace veld::cli {
namespace {

using Axis = float Vec3::*;

/// 1, 2 or 5 times a power of ten, and at least 100 pixels.
double grid_spacing(const View& view) {
  const double least = 100 / view.scale();
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// The floor's lines that cross one axis, each numbered at its low end.
std::string grid(const View& view, Axis axis, Axis across, char name) {
  const auto [low, high] = view.box();
  constexpr double label_width = 30;
  const double spacing = grid_spacing(view);
  std::string lines;
  std::string labels;
  for (auto i = std::llround(std::floor(low.*axis / spacing)) + 1;; ++i) {
    const double value = static_cast<double>(i) * spacing;
    if (value >= high.*axis) break;
    Vec3 from = low;
    from.*axis = static_cast<float>(value);
    Vec3 to = from;
    to.*across = high.*across;
    lines += svg::line(view.point(from), view.point(to));
    if (view.point(from).x + label_width > View::margin + view.size().x) continue;
    labels += svg::text(view.point(from) + Point{4, 13}, fmt::format("{} {:.9g}", name, value),
                        R"(font-size="10" opacity="0.45")");
  }
  return svg::stroke(lines, {svg::ink_colour()}, 0.08) + labels;
}

std::string edges(const View& view) {
  std::string data;
  for (unsigned corner = 0; corner < 8; ++corner) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((corner & axis) != 0) continue;
      data += svg::line(view.point(view.box().corner(corner)),
                        view.point(view.box().corner(corner | axis)));
    }
  }
  return data;
}

}  // namespace

std::string draw_ground(const Space& space, const View& view, const std::string& scenery) {
  const bool z_on_floor = space.dimensions == 3 && space.up == Up::y;
  const Axis depth = z_on_floor ? &Vec3::z : &Vec3::y;
  const unsigned far_side = z_on_floor ? 4U : 2U;
  const auto corner = [&](unsigned bits) { return view.point(view.box().corner(bits)); };
  const std::string floor =
      svg::line(std::array{corner(0), corner(1), corner(1U | far_side), corner(far_side)});
  return svg::group(
      "ground",
      svg::path(floor, svg::ink_colour(), svg::floor_fill) + scenery +
          grid(view, &Vec3::x, depth, 'x') + grid(view, depth, &Vec3::x, z_on_floor ? 'z' : 'y') +
          svg::stroke(edges(view), {svg::ink_colour()}, space.edges == Edges::wall ? 0.7 : 0.2));
}

}  // namespace veld::cli
