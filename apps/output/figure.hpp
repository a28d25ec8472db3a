// A line chart, and beside it a column of snapshots of the agents.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "view.hpp"

namespace veld::cli {

struct Figure {
  enum class Hue { blue, orange, green, purple, black, red };

  struct Axis {
    std::string_view label;
    double most = 1;
    double tick = 0.2;
    double least = 0;

    /// With round ticks, and wide enough for both numbers.
    static Axis covering(std::string_view label, double low, double high);
  };
  struct Curve {
    std::string name;
    Hue hue = Hue::blue;
    bool dashed = false;
    bool dots = true;
    std::vector<Point> points{};  // in the units of the axes
    bool joined = true;
  };
  struct Dart {
    Point at;
    Point heading;
    Hue hue = Hue::blue;
  };
  struct Snapshot {
    std::string caption;
    Point size;  // it shows the world from 0 to this, with y down
    std::vector<Dart> darts{};
  };

  /// Gives each of twelve curves a look of its own.
  static void style_as_nth(Curve& curve, std::size_t n);

  std::string_view title;
  Axis x;
  Axis y;
  std::vector<Curve> curves{};
  std::vector<Snapshot> snapshots{};
};

std::string figure_as_svg(const Figure& figure);
/// Two to a row.
std::string figures_as_svg(std::span<const Figure> figures);

}  // namespace veld::cli
