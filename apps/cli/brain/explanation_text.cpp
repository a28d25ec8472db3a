#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "brain/explanation.hpp"
#include "console.hpp"

namespace veld::cli {
namespace {

std::string listed(const std::vector<Explanation::Number>& numbers) {
  std::string text;
  for (const auto& [name, value] : numbers) {
    text += fmt::format("{}{} = {:.4g}", text.empty() ? "" : ", ", name, value);
  }
  return text;
}

std::string section(std::string_view heading, Rows rows, std::string_view alignment) {
  if (rows.empty()) return {};
  for (std::vector<std::string>& row : rows) row.insert(row.begin(), "");
  return fmt::format("\n{}\n{}", heading, aligned(rows, "<" + std::string(alignment)));
}

class ExplanationWriter {
 public:
  ExplanationWriter(const Explanation& told, const World& world) : told_(told), world_(world) {}

  [[nodiscard]] std::string tell() const {
    std::string text = fmt::format("{} {} in step {} ({:g} s), from {} at the velocity {}\n",
                                   told_.species, told_.agent.number(), told_.step, world_.time(),
                                   vector(told_.position), vector(told_.velocity));
    text += fmt::format("State: {}", fmt::join(told_.states_before, " > "));
    if (told_.states_after != told_.states_before)
      text += fmt::format(", and then {}", fmt::join(told_.states_after, " > "));
    for (const std::vector<std::string_view>& nest : told_.parallel_states)
      text += fmt::format("\nIn parallel: {}", fmt::join(nest, " > "));
    for (const auto& [state, routine] : told_.routines)
      text += fmt::format("\nThe state {} uses the routine {}", state, routine);
    text += told_.vars.empty() ? "\n" : "\nVars: " + listed(told_.vars) + "\n";
    text += senses() + spots() + signals() + thoughts() + checks() + claims() + plans();
    if (!told_.actions.empty())
      text += fmt::format("\nIt did: {}\n", fmt::join(told_.actions, "; "));
    return text + pulls() + fmt::format("\nIts acceleration was {}\n", vector(told_.acceleration));
  }

 private:
  [[nodiscard]] std::string vector(Vec3 v) const { return vector_as_text(v, world_.space()); }

  [[nodiscard]] std::string named(AgentId id) const {
    return fmt::format("{} {}", world_.alive(id) ? world_.agent(id).species() : "agent",
                       id.number());
  }

  [[nodiscard]] bool is_spot(std::string_view name) const {
    return std::ranges::any_of(told_.spots, [&](const auto& spot) { return spot.name == name; });
  }

  [[nodiscard]] std::string spots() const {
    std::string text;
    for (const Explanation::Spot& spot : told_.spots) {
      text += fmt::format("\nSpot {}: {}\n", spot.name,
                          spot.chosen ? "it has " + vector(*spot.chosen) : "it has none");
      text += candidates_as_text(spot, told_.position, world_.space());
    }
    return text;
  }

  [[nodiscard]] std::string senses() const {
    Rows rows;
    for (const Explanation::Sensed& sensed : told_.senses) {
      if (is_spot(sensed.name)) continue;
      std::string found =
          sensed.count ? fmt::format("finds {:.0f}", *sensed.count) : "is not counted";
      if (sensed.hesitates) found = "has someone in view, and has yet to react";
      if (sensed.target) {
        const std::string who = sensed.remembered ? "it remembers one"
                                : sensed.agent    ? "its target is " + named(sensed.agent)
                                                  : "its target is a noise";
        found +=
            fmt::format("; {} at {}, {:.4g} away", who, vector(*sensed.target), sensed.distance);
      }
      rows.push_back({std::string(sensed.name), found});
    }
    return section("Senses", rows, "<<");
  }

  [[nodiscard]] std::string signals() const {
    Rows rows;
    for (const auto& [signal, sender, value] : told_.signals) {
      rows.push_back(
          {std::string(signal), fmt::format("from {}, with the value {:.4g}",
                                            sender ? named(sender) : "the game", value)});
    }
    return section("Signals", rows, "<<");
  }

  [[nodiscard]] std::string thoughts() const {
    Rows rows;
    for (const auto& [network, inputs, outputs] : told_.thoughts) {
      if (!inputs.empty()) rows.push_back({std::string(network), "takes " + listed(inputs)});
      rows.push_back(
          {std::string(network), (inputs.empty() ? "still gives " : "gives ") + listed(outputs)});
    }
    return section("Networks", rows, "<<");
  }

  [[nodiscard]] std::string checks() const {
    Rows rows;
    for (const Explanation::Check& check : told_.checks) {
      const char* const truth = check.value != 0 ? "true" : "false";
      rows.push_back(
          {check.state.empty() ? "(brain)" : std::string(check.state), check.purpose,
           check.purpose == "score" ? fmt::format("{:.4g}", check.value) : truth,
           check.formula + (check.terms.empty() ? "" : "   [" + listed(check.terms) + "]")});
    }
    return section("Conditions", rows, "<<<<");
  }

  [[nodiscard]] std::string claims() const {
    Rows rows;
    for (const Explanation::Claim& claim : told_.claims) {
      std::string holders;
      for (const AgentId holder : claim.holders)
        holders += (holders.empty() ? "" : ", ") + named(holder);
      rows.push_back({std::string(claim.pool), "at " + named(claim.target),
                      claim.holds ? "it holds a place" : "it has no place",
                      fmt::format("{} of {} taken{}{}", claim.holders.size(), claim.places,
                                  holders.empty() ? "" : ", by ", holders)});
    }
    return section("Claims", rows, "<<<<");
  }

  [[nodiscard]] std::string plans() const {
    Rows rows;
    for (const Explanation::Plan& plan : told_.plans) {
      rows.push_back({std::string(plan.state), "goal", plan.goal});
      for (const std::string& obstacle : plan.obstacles) rows.push_back({"", "no plan", obstacle});
      if (plan.steps.empty()) continue;
      std::vector<std::string> steps(plan.steps.begin(), plan.steps.end());
      if (plan.begun > 0 && plan.begun <= steps.size())
        steps[plan.begun - 1] = "[" + steps[plan.begun - 1] + "]";
      if (steps.size() == 16) steps.back() += " (it keeps 16 steps at a time)";
      rows.push_back(
          {"", fmt::format("cost {:.4g}", plan.cost), fmt::to_string(fmt::join(steps, " > "))});
    }
    return section("Plans", rows, "<<<");
  }

  [[nodiscard]] std::string pulls() const {
    Rows rows;
    for (const Explanation::Pull& pull : told_.pulls) {
      std::string asked =
          pull.share > 0 || pull.weight > 0 ? "pulls " + vector(pull.change) : "has nothing to say";
      if (pull.weight > 0) asked += fmt::format(" at the weight {:.3g}", pull.weight);
      rows.push_back({fmt::format("{} {}", pull.behaviour, pull.target),
                      fmt::format("{:.0f}%", pull.share * 100), asked});
    }
    return section("Behaviours, and their shares of the force", rows, "<><");
  }

  const Explanation& told_;
  const World& world_;
};

}  // namespace

std::string vector_as_text(Vec3 v, const Space& space) {
  return space.dimensions == 2 ? fmt::format("({:.4g}, {:.4g})", v.x, v.y)
                               : fmt::format("({:.4g}, {:.4g}, {:.4g})", v.x, v.y, v.z);
}

std::string explanation_as_text(const Explanation& told, const World& world) {
  return ExplanationWriter(told, world).tell();
}

}  // namespace veld::cli
