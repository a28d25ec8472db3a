#include "scene/compile/behaviour.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

template <class Item>
std::uint32_t place_among(std::vector<Item>& items, const Item& item) {
  const auto place = static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
  if (place == items.size()) items.push_back(item);
  return place;
}

/// Parts a spot's formulas into what is worked out once for the agent, and what for each place.
class PlaceFormulas {
 public:
  PlaceFormulas(CompiledSpot& spot, Scope& scope) : spot_(spot), scope_(scope) {}

  void add_where(const Program& where, const Value& written) {
    watch_targets(where, written);
    for_each_term(where, [&](Term term) {
      Program part;
      if (varies(term)) translate(term, part);
      Program& all = part.empty() ? spot_.precondition : spot_.where;
      if (part.empty()) part.assign(term.begin(), term.end());
      // The last term comes first, and putting it last keeps the stack as shallow as it was.
      if (!all.empty()) append(part, all, Op::logical_and);
      all = std::move(part);
    });
  }

  void add_prefer(const Program& prefer, const Value& written) {
    watch_targets(prefer, written);
    spot_.prefer = {{Op::sense_fact}, {Op::negate}};
    if (prefer.empty()) return;
    spot_.prefer.clear();
    translate(prefer, spot_.prefer);
  }

 private:
  [[nodiscard]] bool varies(Term term) const {
    return std::ranges::any_of(term, [&](Instruction instruction) {
      return instruction.op == Op::share || reads_target(instruction, spot_.target);
    });
  }

  void watch_targets(const Program& program, const Value& written) {
    const std::vector<CompiledSense>& senses = scope_.species().senses;
    for (const Instruction instruction : program) {
      for (const std::uint32_t target : {instruction.index, instruction.part}) {
        if (target < senses.size() && target != spot_.target && reads_target(instruction, target))
          place_among(spot_.watched, target);
      }
      const Op op = instruction.op;
      const bool is_of_no_place = op == Op::sense_count || op == Op::sense_known ||
                                  op == Op::sense_near || op == Op::sense_age ||
                                  op == Op::sense_speed || op == Op::sense_motion;
      if (instruction.index != spot_.target || !is_of_no_place) continue;
      scope_.error(written.place, "here " + in_quotes(senses[spot_.target].name) +
                                      " is each place that is tried, which has a walk, distance, "
                                      "visible, x, y, z, ahead, left, up and the grids' values");
    }
  }

  void translate(Term term, Program& into) {
    if (term.size() == 1 && term[0].op == Op::constant) return into.push_back(term[0]);
    if (!varies(term))
      return into.push_back({Op::var, place_among(spot_.inputs, {term.begin(), term.end()})});
    if (term.size() == 1) return into.push_back(of_place(term[0]));
    translate_operands(term.first(term.size() - 1), into);
    into.push_back(term.back());
  }

  void translate_operands(Term operands, Program& into) {
    std::size_t last = operands.size();
    for (int lacking = 1; lacking > 0;) lacking += operand_count(operands[--last].op) - 1;
    if (last > 0) translate_operands(operands.first(last), into);
    translate(operands.subspan(last), into);
  }

  Instruction of_place(Instruction read) {
    if (read.op == Op::sense_visible) read = {Op::pair_sight, self_target, spot_.target};
    if (read.op != Op::pair_sight && read.op != Op::pair_distance) return read;
    const std::uint32_t other = read.index == spot_.target ? read.part : read.index;
    if (other == spot_.target) return {.value = read.op == Op::pair_sight ? 1.0F : 0.0F};
    return {read.op, place_among(spot_.targets, other)};
  }

  CompiledSpot& spot_;
  Scope& scope_;
};

void compile_candidates(const SceneSpot& written, const Attributes<SceneSpot>& attributes,
                        const CompiledSettings& settings, CompiledSpot& spot, Scope& scope) {
  constexpr float usual_radius = 10;
  const CompiledBody& body = scope.species().body_on_ways();
  const int dimensions = settings.space.dimensions;
  spot.points = attributes.points(&SceneSpot::points, dimensions);
  spot.radius =
      attributes.number(&SceneSpot::radius).value_or(spot.points.empty() ? usual_radius : infinity);
  spot.spacing = max(attributes.number(&SceneSpot::spacing).value_or(1), body.on_tiles ? 1 : 0);
  const std::string most = "; the most is " + std::to_string(max_spot_candidates);
  if (spot.points.size() > max_spot_candidates) {
    return scope.error(written.points.place,
                       "the spot has " + std::to_string(spot.points.size()) + " points" + most);
  }
  for (const Vec3 point : spot.points) {
    const std::string why =
        why_cannot_stand(to_point(point), "the point", Value(point).text, body, settings);
    if (!why.empty()) scope.error(written.points.place, why);
  }
  if (!written.points.empty()) return;

  const bool flies = dimensions == 3 && !body.walks;
  const auto count_at = [&](double spacing) {
    const double across = spot.radius / spacing;
    return 3.14159265 * across * across * (flies ? across * 4 / 3 : 1);
  };
  if (count_at(spot.spacing) <= max_spot_candidates) return;
  const float enough = std::ceil(spot.radius / (flies ? 16.8F : 79.7F) * 100) / 100;
  scope.error(
      written.spacing.empty() ? written.radius.place : written.spacing.place,
      "the spot " + in_quotes(written.name.text) + " has about " +
          std::to_string(static_cast<std::uint64_t>(std::min(count_at(spot.spacing), 1e18))) +
          " candidates" + most + R"(. Give it a smaller "radius", or a "spacing" of )" +
          number_text(enough) + " or more");
}

/// A spot needs all that navigating to it would, so that the species' level has ways.
void prepare_ways(const SceneSpot& written, const CompiledSettings& settings, NamePool& pool,
                  Scope& scope) {
  Report untold;
  Scope hidden(scope.species(), untold, &settings);
  const Behaviour navigate{.kind = "navigate", .target = written.name.text};
  if (!scope.species().body.steered) {
    scope.error(written.place, R"(a spot is for a body that Veld steers; give the species a body )"
                               R"(with physics="true" in place of kind="host")");
  } else if (!scope.has_errors() &&
             (!compile_behaviour(navigate, "spot/navigate", settings, pool, hidden) ||
              !scope.species().way_key)) {
    scope.error(written.place, "a spot is for a body that can <navigate> on this level");
  }
}

}  // namespace

void compile_spots(const Species& species, const CompiledSettings& settings, NamePool& pool,
                   Scope& scope) {
  report_repeats(species.spots, "spot", scope);
  CompiledSpecies& compiled = scope.species();
  for (std::size_t i = 0; i < species.spots.size(); ++i) {
    const SceneSpot& written = species.spots[i];
    const Attributes attributes(written, scope);
    if (!written.name.empty()) scope.check_new_name(written.name, "spot");
    CompiledSpot spot;
    spot.target = static_cast<std::uint32_t>(species.senses.size() + species.memories.size() + i);
    compile_candidates(written, attributes, settings, spot, scope);
    spot.apart = attributes.number(&SceneSpot::apart).value_or(0);
    spot.stick = attributes.number(&SceneSpot::stick).value_or(0);
    spot.every = steps_in(attributes.number(&SceneSpot::every), settings.rate);

    if (written.around.text != "self" || find_named(compiled.senses, "self") != nullptr)
      spot.around = scope.find_target(written.around).value_or(self_target);
    if (spot.around == spot.target) {
      scope.error(written.around.place,
                  R"(a spot cannot be around itself; remove "around" to search round the agent)");
    } else if (spot.around != self_target) {
      compiled.senses[spot.around].needs.nearest = true;
    }

    PlaceFormulas formulas(spot, scope);
    formulas.add_where(attributes.formula(&SceneSpot::where), written.where);
    formulas.add_prefer(attributes.formula(&SceneSpot::prefer), written.prefer);
    if (spot.targets.size() > max_spot_targets) {
      scope.error(written.place, "a spot measures against at most " +
                                     std::to_string(max_spot_targets) + " targets, not " +
                                     std::to_string(spot.targets.size()));
    }

    const std::string name = "chosen " + written.name.text;
    add_memory_keys(compiled.senses[spot.target], name, infinity, compiled);
    compiled.senses[spot.target].range = min(spot.radius, largest_number);
    spot.key = compiled.add_keys("choice of " + written.name.text, spot_keys);
    spot.timestamp = add_named_columns(compiled.timestamps, "choice of " + written.name.text, 1);
    compiled.spots.push_back(std::move(spot));
    if (i == 0) prepare_ways(written, settings, pool, scope);
  }
}

}  // namespace veld
