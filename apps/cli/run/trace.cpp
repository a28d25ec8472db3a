#include "run/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "run/csv.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

/// Of two species' complaints about one expression, the better is from the one that understood
/// more of it, or else the one with a likely fix.
bool less_useful(const Error& a, const Error& b) {
  const auto usefulness = [](const Error& error) {
    const Diagnostic& first = error.diagnostics().front();
    return std::tuple(-std::ssize(error.diagnostics()), first.place.offset,
                      first.message.find("did you mean \"") != std::string::npos);
  };
  return usefulness(a) < usefulness(b);
}

struct Row {
  Agent agent;
  std::uint32_t species;
  std::uint32_t index;  // among its species, as `World::evaluate` orders them
};

}  // namespace

Trace::Trace(const std::string& file, const World& world, std::uint64_t every,
             const std::vector<std::string>& watches)
    : file_(path_from(file)), every_(every) {
  for (const SpeciesInfo& species : world.species()) species_.push_back({species.name});
  std::string header = "step,time,id,species,state,x,y,z,vx,vy,vz";
  for (const std::string& watch : watches) {
    add_watch(world, watch);
    header += "," + csv_cell(watch);
  }
  file_.write(header + "\n");
}

void Trace::add_watch(const World& world, const std::string& expression) {
  std::vector<Error> errors;
  for (TracedSpecies& species : species_) {
    try {
      static_cast<void>(world.evaluate(species.name, expression));
      species.watches.emplace_back(expression);
    } catch (const Error& error) {
      species.watches.emplace_back();
      errors.push_back(error);
    }
  }
  if (errors.empty() || errors.size() < species_.size()) return;
  throw Error(fmt::format(
      "--watch {}: {}", in_quotes(expression),
      std::max_element(errors.begin(), errors.end(), less_useful)->diagnostics().front().message));
}

void Trace::observe(const World& world) {
  if (world.steps() % every_ != 0 || std::exchange(last_traced_, world.steps()) == world.steps())
    return;

  std::vector<Row> rows;
  rows.reserve(world.population());
  std::vector<std::vector<std::vector<float>>> watched(species_.size());  // by species and watch
  for (std::uint32_t s = 0; s < species_.size(); ++s) {
    const TracedSpecies& species = species_[s];
    std::uint32_t index = 0;
    for (const Agent agent : world.agents(species.name)) rows.push_back({agent, s, index++});
    for (const auto& watch : species.watches) {
      watched[s].push_back(watch ? world.evaluate(species.name, *watch) : std::vector<float>{});
    }
  }
  std::sort(rows.begin(), rows.end(),
            [](const Row& a, const Row& b) { return a.agent.id() < b.agent.id(); });

  const std::string moment = fmt::format("{},{}", world.steps(), world.time());
  fmt::memory_buffer line;
  for (const auto& [agent, species, index] : rows) {
    const Vec3 at = agent.position();
    const Vec3 velocity = agent.velocity();
    line.clear();
    fmt::format_to(std::back_inserter(line), "{},{},{},{},{},{},{},{},{},{}", moment,
                   agent.id().number(), csv_cell(agent.species()), csv_cell(agent.state()), at.x,
                   at.y, at.z, velocity.x, velocity.y, velocity.z);
    for (const std::vector<float>& values : watched[species]) {
      line.push_back(',');
      if (!values.empty()) fmt::format_to(std::back_inserter(line), "{}", values[index]);
    }
    line.push_back('\n');
    file_.write({line.data(), line.size()});
  }
}

}  // namespace veld::cli
