#include "io/maps/tiled/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace veld::maps::tiled {
namespace {

/// In `blocks`, unless the map has something of this name.
constexpr std::string_view all_shapes = "collision shapes";

/// Each as it is written, by its spelling in lower case.
struct Names {
  std::map<std::string, std::string> written;

  void add(const std::string& name) {
    if (!name.empty()) written.try_emplace(lower_case(name), name);
  }
  [[nodiscard]] bool has(const std::string& name) const { return written.contains(name); }
  [[nodiscard]] Words words() const {
    Words words;
    for (const auto& [key, name] : written) words.emplace_back(name);
    return words;
  }
};

/// All that a rule can name in a map.
struct Vocabulary {
  Names layers, classes, properties, settings, marks;

  explicit Vocabulary(const std::vector<const Traits*>& all) {
    for (const Traits* traits : all) {
      layers.add(traits->layer_name.text);
      classes.add(traits->kind.text);
      marks.add(traits->layer_name.text);
      marks.add(traits->kind.text);
      for (const auto& [key, property] : traits->properties) {
        properties.add(property.name.text);
        marks.add(property.name.text);
        settings.add(property.name.text + "=" + property.value.text);
      }
    }
  }
};

std::string listed(std::string_view heading, const Names& names) {
  constexpr std::size_t most_listed = 12;
  std::string text;
  std::size_t count = 0;
  for (const std::string_view name : names.words()) {
    if (++count > most_listed) return text + ", ...";
    text += (count == 1 ? fmt::format("; {} ", heading) : ", ") + in_quotes(name);
  }
  return text;
}

/// The map has no such name, unless it is in a file that could not be read.
[[noreturn]] void refuse(const Place& place, const std::string& message, const Level& level) {
  std::vector<Diagnostic> unread = level.unread_tilesets();
  if (level.unread_project()) unread.push_back(*level.unread_project());
  unread.push_back({.place = place, .message = message});
  throw Error(std::move(unread));
}

void warn_of_unread(const Level& level, bool reads_tiles, Report& report) {
  for (const Diagnostic& failure : level.unread_tilesets()) {
    if (!reads_tiles) break;
    report.warn(failure.place, "this tileset's tiles neither block nor cost: " + failure.message);
  }
  if (const std::optional<Diagnostic>& failure = level.unread_project()) {
    report.warn(failure->place, "the defaults of classes are left out: " + failure->message);
  }
}

/// Null if the map has what a rule names.
const Names* names_that_lack(const std::string& name, const std::optional<std::string>& value,
                             const Vocabulary& known) {
  const Names& names = value ? known.settings : known.marks;
  return names.has(value ? name + "=" + *value : name) ? nullptr : &names;
}

}  // namespace

Rules::Rules(const Request& request, const Level& level, const Place& map, Report& report)
    : blocks_(read_rules(request.blocks.text)),
      kinds_(read_rules(request.kinds.text)),
      cost_name_(lower_case(trimmed(request.costs.text))) {
  const Vocabulary known(level.all_traits());
  const auto place_of = [&](const Value& given) { return given.place.source ? given.place : map; };
  const std::string of_shapes =
      level.has_shapes() ? "; its tiles have " + in_quotes(all_shapes) : "";
  if (level.has_shapes() && !known.marks.has(std::string(all_shapes))) {
    shapes_block_ = std::erase_if(blocks_, [](const Rule& rule) {
                      return rule.name == all_shapes && !rule.value;
                    }) > 0;
  }

  bool reads_tiles = shapes_block_ || !cost_name_.empty();
  for (const auto& [written, name, value] : blocks_) {
    if (const Names* const names = names_that_lack(name, value, known)) {
      refuse(
          place_of(request.blocks),
          name == all_shapes
              ? "none of the map's tiles has a collision shape to block"
              : fmt::format("the map has no layer, class or property {} to block{}{}",
                            in_quotes(written), of_shapes, did_you_mean(written, names->words())),
          level);
    }
    reads_tiles = reads_tiles || value || !known.layers.has(name);
  }
  if (kinds_.size() >= max_tile_kinds)
    throw_at(place_of(request.kinds), fmt::format("a map has at most {} kinds", max_tile_kinds));
  for (const auto& [written, name, value] : kinds_) {
    if (const Names* const names = names_that_lack(name, value, known)) {
      refuse(place_of(request.kinds),
             fmt::format("the map has no layer, class or property {} to be a kind{}",
                         in_quotes(written), did_you_mean(written, names->words())),
             level);
    }
    reads_tiles = reads_tiles || value || !known.layers.has(name);
  }
  if (!cost_name_.empty() && !known.properties.has(cost_name_)) {
    refuse(place_of(request.costs),
           fmt::format("the map has no property {} to take costs from{}",
                       in_quotes(request.costs.text),
                       did_you_mean(request.costs.text, known.properties.words())),
           level);
  }
  warn_of_unread(level, reads_tiles, report);
  if (request.blocks.empty()) {
    report.warn(place_of(request.blocks),
                R"(nothing in the map is a wall until "blocks" names it, or says "none")" +
                    listed("its layers are", known.layers) +
                    listed("its classes are", known.classes) +
                    listed("its properties are", known.properties) + of_shapes);
  }
}

std::vector<Rules::Rule> Rules::read_rules(std::string_view text) {
  std::vector<Rule> rules;
  while (!text.empty()) {
    const std::string_view written = trimmed(text.substr(0, text.find(',')));
    text.remove_prefix(std::min(text.find(','), text.size() - 1) + 1);
    if (written.empty() || written == "none") continue;
    const std::size_t sign = written.find('=');
    Rule rule{std::string(written), lower_case(trimmed(written.substr(0, sign)))};
    if (sign != std::string_view::npos) rule.value = lower_case(trimmed(written.substr(sign + 1)));
    rules.push_back(std::move(rule));
  }
  return rules;
}

bool Rules::matches(const Rule& rule, const Lineage& lineage) {
  return rule.value ? lower_case(property_of(lineage, rule.name).text) == *rule.value
                    : is_marked(lineage, rule.name);
}

bool Rules::blocks(const Lineage& lineage) const {
  return std::ranges::any_of(blocks_, [&](const Rule& rule) { return matches(rule, lineage); });
}

std::optional<Cost> Rules::cost_of(const Lineage& lineage) const {
  if (blocks(lineage)) {
    Lineage in_map = lineage;
    std::erase_if(in_map, [](const Traits* traits) { return traits->are_defaults; });
    return Cost{TileMap::wall, !blocks(in_map)};
  }
  const Value cost = cost_name_.empty() ? Value() : amount_of(lineage, cost_name_);
  const auto rule =
      std::ranges::find_if(kinds_, [&](const Rule& one) { return matches(one, lineage); });
  if (cost.empty() && rule == kinds_.end()) return std::nullopt;
  // That of `name=value` is called by the value.
  const std::string_view written = rule != kinds_.end() ? rule->written : std::string_view();
  return Cost{.value = cost.empty() ? Cost::unchanged : to_cost(cost),
              .kind = trimmed(written.substr(written.find('=') + 1))};
}

std::optional<Cost> Rules::cost_of_shape(const Lineage& lineage) const {
  return shapes_block_ ? Cost{TileMap::wall} : cost_of(lineage);
}

}  // namespace veld::maps::tiled
