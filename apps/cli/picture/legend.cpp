#include "picture/legend.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "run/state_counts.hpp"
#include "veld/tools/encoding.hpp"

namespace veld::cli {
namespace {

constexpr double column_width = 230;
constexpr double row_height = 20;
constexpr double lowest_row = 1500;

/// Short enough for the column.
std::string clipped(std::string_view name, int most_characters) {
  std::string_view rest = name;
  for (int i = 0; i < most_characters && !rest.empty(); ++i) take_character(rest);
  return std::string(name.substr(0, name.size() - rest.size())) + (rest.empty() ? "" : "…");
}

class Legend {
 public:
  explicit Legend(double left) : left_(left) {}

  void title(std::string_view name, const World& world) {
    content_ += svg::text({left_, y_}, clipped(name, 20), R"(font-size="17" font-weight="bold")");
    y_ += row_height;
    note(fmt::format("after {:g} s", world.time()));
  }

  void species(const World& world, const SpeciesInfo& info, const SpeciesStyle& style,
               const Trails::Tally& tally) {
    y_ += row_height / 2;
    const std::size_t alive = world.agents(info.name).size();
    row(clipped(info.name, 12), 0, R"(font-weight="bold")",
        grouped(alive) + (alive < tally.at_start ? " of " + grouped(tally.at_start) : ""));
    const std::vector<std::size_t> counts = count_by_state(world, info);
    for (std::size_t state = 0; state < counts.size() && !full(); ++state) {
      const Point at = symbol_place();
      if (tally.samples_kept > 0) {
        content_ += svg::stroke(svg::line(at - Point{28, 0}, at), style.states[state]);
      }
      content_ += svg::markers(svg::dart(at, {1, 0}, 6), style, state);
      row(clipped(info.states[state], 14), symbol_width, "", grouped(counts[state]));
    }
    if (style.one_in > 1) note(fmt::format("1 in {} drawn", style.one_in));
  }

  void deaths() {
    y_ += row_height / 2;
    content_ += svg::crosses(svg::cross(symbol_place(), 4), svg::ink_colour());
    row("a death", symbol_width, "", "");
  }

  void scenery(const std::vector<Scenery::Key>& keys) {
    if (!keys.empty()) y_ += row_height / 2;
    for (const auto& [colour, label] : keys) {
      content_ += svg::swatch(symbol_place(), colour);
      row(label, symbol_width, "", "");
    }
  }

  void note(std::string_view words) { row(words, 0, R"(opacity="0.65")", ""); }

  [[nodiscard]] bool full() const { return y_ > lowest_row; }
  [[nodiscard]] svg::Part part() const { return {content_, {left_ + column_width, y_}}; }

 private:
  static constexpr double symbol_width = 48;

  [[nodiscard]] Point symbol_place() const { return {left_ + 31, y_ - 4}; }

  void row(std::string_view label, double indent, std::string_view look, std::string_view figure) {
    content_ += svg::text({left_ + indent, y_}, label, look);
    if (!figure.empty()) {
      content_ += svg::text({left_ + column_width - View::margin, y_}, figure,
                            fmt::format(R"(text-anchor="end" {})", look));
    }
    y_ += row_height;
  }

  double left_;
  double y_ = View::margin + 16;
  std::string content_;
};

}  // namespace

svg::Part draw_legend(const World& world, const Trails& trails,
                      const std::vector<SpeciesStyle>& styles,
                      const std::vector<Scenery::Key>& keys, std::string_view title, double left) {
  Legend legend(left);
  legend.title(title, world);
  if (const auto seconds = trails.seconds(); seconds && *seconds < world.time()) {
    legend.note(fmt::format("trails of the last {:g} s", *seconds));
  }
  const std::vector<SpeciesInfo> species = world.species();
  for (std::size_t i = 0; i < species.size() && !legend.full(); ++i) {
    if (trails.tally(i).at_start > 0) legend.species(world, species[i], styles[i], trails.tally(i));
  }
  if (legend.full()) legend.note("the rest do not fit");
  if (!trails.deaths().empty()) legend.deaths();
  legend.scenery(keys);
  return legend.part();
}

}  // namespace veld::cli
