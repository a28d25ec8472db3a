#include "review/picture.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "arguments.hpp"
#include "console.hpp"
#include "picture/ground.hpp"
#include "picture/navmesh.hpp"
#include "review/findings.hpp"
#include "svg.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr std::string_view cut_off_colour = "#eba55b";
constexpr double line_height = 20;

struct LossStyle {
  LossCause cause;
  std::string_view colour;
  std::string_view label;
};

constexpr auto loss_styles = std::to_array<LossStyle>({
    {LossCause::steep, "#a08c6e", "too steep"},
    {LossCause::low_ceiling, "#4f9d8f", "low ceiling"},
    {LossCause::narrow, "#d4c23a", "too narrow"},
    {LossCause::faces_down, "#c8442b", "faces down"},
    {LossCause::not_built, "#b5338a", "not built"},
});

/// The polygons that are joined, in their usual colours, and the others over them.
Scenery draw_pieces(const MeshData& mesh, const MeshReview& review, const View& view) {
  MeshData joined = mesh;
  std::string outlines;
  for (const CutOffGround& piece : review.cut_off) {
    for (const std::uint32_t polygon : piece.polygons) {
      std::vector<Point> points;
      for (const Vec3 corner : std::exchange(joined.polygons[polygon].corners, {})) {
        points.push_back(view.point(corner));
      }
      outlines += svg::line(points) + "z";
    }
  }
  std::erase_if(joined.polygons,
                [](const MeshPolygon& polygon) { return polygon.corners.empty(); });
  Scenery scenery = draw_navmesh(joined, view);
  scenery.content += svg::group(
      "cut-off",
      svg::path(outlines, svg::plain(cut_off_colour),
                R"(fill="currentColor" fill-opacity="0.6" stroke="#b9772e" stroke-width="0.5")"));
  if (!outlines.empty()) scenery.keys.push_back({cut_off_colour, "cut off"});
  return scenery;
}

/// A dot for each cell, but none on top of another, so that the picture's size is bounded.
void draw_left_out(const MeshReview& review, const View& view, Scenery& scenery) {
  const double width = std::max(3.0, review.cell * view.scale());
  for (const auto& [cause, colour, label] : loss_styles) {
    std::set<std::pair<long long, long long>> taken;
    std::string dots;
    for (const LeftOutGround& patch : review.left_out) {
      if (patch.cause != cause) continue;
      for (const Vec3 cell : patch.cells) {
        const Point at = view.point(cell);
        if (taken.emplace(std::llround(at.x / 2), std::llround(at.y / 2)).second)
          dots += svg::dot(at);
      }
    }
    scenery.content += svg::group("left-out", svg::stroke(dots, {svg::plain(colour), width}, 0.7));
    if (!dots.empty()) scenery.keys.push_back({colour, std::string(label)});
  }
}

std::string review_as_svg(const MeshData& mesh, const MeshReview& review) {
  Space space;
  space.dimensions = 3;
  space.up = mesh.up;
  Box box = box_round(NavMesh(mesh));
  for (const LeftOutGround& patch : review.left_out) {
    for (const Vec3 cell : patch.cells) box.include(cell);
  }
  const View view(space, box);
  Scenery scenery = draw_pieces(mesh, review, view);
  draw_left_out(review, view, scenery);
  std::string content = draw_ground(space, view, scenery.content);

  Point pen{View::margin, view.size().y + 2.5 * View::margin};
  for (const auto& [colour, label] : scenery.keys) {
    content += svg::swatch(pen + Point{6, -4}, colour) + svg::text(pen + Point{18, 0}, label);
    pen.x += 105;
  }
  const double width = std::max({view.size().x + View::margin, pen.x, 860.0}) + View::margin;
  pen = {View::margin, pen.y + 1.5 * line_height};
  int number = 0;
  for (const Finding& finding : main_findings(review)) {
    const Point at = view.point(finding.place);
    const std::string name = std::to_string(++number);
    content += svg::stroke(svg::line(at, at - Point{0, 16}), {svg::ink_colour(), 1.5}) +
               svg::stroke(svg::dot(at - Point{0, 22}), {svg::ink_colour(), 19}) +
               svg::stroke(svg::dot(at - Point{0, 22}), {svg::plain("#ffffff"), 16}) +
               svg::text(at - Point{0, 17.5}, name, R"(text-anchor="middle" font-weight="bold")") +
               svg::text(pen, name + ". " + finding.text);
    pen.y += line_height;
  }
  return svg::document({width, pen.y}, content);
}

}  // namespace

void require_svg_name(const std::string& file) {
  if (lower_case(file).ends_with(".svg")) return;
  throw UsageError(R"(--svg takes a name that ends in ".svg", not )" + in_quotes(file));
}

void write_review_picture(const std::string& file, const MeshData& mesh, const MeshReview& review) {
  write_file(path_from(file), review_as_svg(mesh, review));
  say("The picture is in " + file + "\n");
}

}  // namespace veld::cli
