#include <numeric>

#include "base/digest.hpp"
#include "base/jobs.hpp"
#include "scene/compiled/scene.hpp"
#include "veld/experiment.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld {
namespace {

bool counts_agents(const Scene& scene, const std::string& name) {
  return name.find('.') == std::string::npos || find_named(scene.species, name) != nullptr;
}

void vary(Scene& scene, const std::string& name, double value) {
  if (counts_agents(scene, name)) {
    if (!(value >= 0 && value <= max_agents) || value != std::floor(value)) {
      throw Error("a count is a whole number from 0 to " + std::to_string(max_agents));
    }
    return set_population(scene, name, static_cast<std::size_t>(value));
  }
  const std::size_t dot = name.rfind('.');
  set_param(scene, name.substr(0, dot), name.substr(dot + 1), value);
}

void require_sound(const Scene& scene, const Variation& variation) {
  const std::vector<double>& values = variation.values;
  if (values.empty()) throw Error(in_quotes(variation.name) + " has no values to try");
  if (variation.is_range && !(values.size() == 2 && values[0] < values[1])) {
    throw Error("the range of " + in_quotes(variation.name) + " must go from low to high");
  }
  Scene changed = scene;
  for (const double value : values) vary(changed, variation.name, value);
}

std::size_t count_rows(const SweepPlan& plan) {
  const bool draws = std::ranges::any_of(plan.variations, std::mem_fn(&Variation::is_range));
  if (draws != (plan.samples > 0)) {
    throw Error(draws ? "a range needs a number of samples" : "samples need a range to draw from");
  }
  double rows = static_cast<double>(plan.seeds) * static_cast<double>(draws ? plan.samples : 1);
  for (const Variation& variation : plan.variations) {
    if (!variation.is_range) rows *= static_cast<double>(variation.values.size());
  }
  if (plan.seeds == 0 || rows > max_sweep_rows) {
    throw Error("a sweep has 1 to " + std::to_string(max_sweep_rows) + " runs, not " +
                number_text(rows));
  }
  return static_cast<std::size_t>(rows);
}

/// One from each of `count` equal parts of the range, in a random order.
std::vector<double> draw_from(const Variation& range, std::size_t count, bool whole, Rng rng) {
  std::vector<double> values(count);
  const double part =
      (range.values[1] - range.values[0] + (whole ? 1 : 0)) / static_cast<double>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double value = range.values[0] + (static_cast<double>(i) + rng.share()) * part;
    values[i] = whole ? std::floor(value) : value;
    std::swap(values[i],
              values[static_cast<std::size_t>(rng.share() * static_cast<double>(i + 1))]);
  }
  return values;
}

}  // namespace

Sweep::Sweep(Scene scene, SweepPlan plan)
    : scene_(std::move(scene)), plan_(std::move(plan)), rows_(count_rows(plan_)) {
  if (plan_.measures.empty()) throw Error("a sweep needs something to measure");
  std::set<std::string_view> headings = {"seed"};
  const auto require_new = [&](const std::string& heading) {
    if (!headings.insert(heading).second) throw Error(in_quotes(heading) + " is given twice");
  };
  for (const Variation& variation : plan_.variations) {
    require_new(variation.name);
    require_sound(scene_, variation);
    const Rng rng(random_key(plan_.first_seed, Stream::choice, 0, drawn_.size()));
    drawn_.push_back(variation.is_range ? draw_from(variation, plan_.samples,
                                                    counts_agents(scene_, variation.name), rng)
                                        : std::vector<double>{});
  }
  const World sample = first_world();
  for (const std::string& expression : plan_.measures) {
    require_new(expression);
    static_cast<void>(measure(sample, expression));
  }
}

World Sweep::first_world() const {
  for (std::size_t row = 0;; row += plan_.seeds) {
    try {
      return World(scene_for(inputs(row)), {.threads = 1});
    } catch (const Error&) {
      if (row + plan_.seeds == rows_) throw;
    }
  }
}

Sweep::Inputs Sweep::inputs(std::size_t row) const {
  if (row >= rows_) throw Error("the sweep has no row " + std::to_string(row));
  const auto take_digit = [&row](std::size_t base) {
    return std::exchange(row, row / base) % base;
  };
  Inputs found{std::vector<double>(drawn_.size()), plan_.first_seed + take_digit(plan_.seeds)};
  const std::size_t sample = take_digit(std::max<std::size_t>(plan_.samples, 1));
  for (std::size_t i = drawn_.size(); i-- > 0;) {
    const std::vector<double>& listed = plan_.variations[i].values;
    found.values[i] = drawn_[i].empty() ? listed[take_digit(listed.size())] : drawn_[i][sample];
  }
  return found;
}

Scene Sweep::scene_for(const Inputs& inputs) const {
  Scene scene = scene_;
  scene.world.seed = inputs.seed;
  for (std::size_t i = 0; i < inputs.values.size(); ++i) {
    vary(scene, plan_.variations[i].name, inputs.values[i]);
  }
  return scene;
}

Sweep::Result Sweep::run(std::size_t row, const BeforeStep& before_step) const {
  const Scene scene = scene_for(inputs(row));
  Result result{std::vector(plan_.measures.size(), std::numeric_limits<float>::quiet_NaN())};
  const auto works = [&](const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_input) throw;
      result.why_cut_short = error.diagnostics().front().message;
    }
    return result.why_cut_short.empty();
  };
  std::optional<World> world;  // on one thread, as the rows themselves fill the cores
  if (!works([&] { world = World(scene, {.threads = 1}); })) return result;
  while (world->steps() < plan_.steps) {
    if (before_step) before_step();
    if (!works([&] { world->step(); })) return result;
  }
  for (std::size_t i = 0; i < plan_.measures.size(); ++i) {
    result.measures[i] = measure(*world, plan_.measures[i]);
  }
  return result;
}

std::uint64_t sweep_digest(const Scene& scene, const SweepPlan& plan, std::string_view version) {
  const std::vector<std::byte> bytes = scene_to_bytes(scene);
  Digest digest(version, plan.samples, plan.seeds, plan.first_seed, plan.steps);
  digest.add(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  for (const std::string& measure : plan.measures) digest.add(measure);
  for (const Variation& variation : plan.variations) {
    digest.add(variation.name + (variation.is_range ? ".." : "="));
    for (const double value : variation.values) digest.add(number_text(value));
  }
  return digest.value();
}

void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  Jobs(threads_for(threads, max_threads)).for_each(count, [&](std::size_t i, auto) { task(i); });
}

}  // namespace veld
