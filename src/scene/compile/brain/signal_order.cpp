
#include "scene/compile/compile.hpp"

namespace veld {
namespace {

/// How a state ends, from the least lasting to the most.
enum class Ending : std::uint8_t { by_itself, by_signal, never, in_death };

/// With the seconds that it takes, where those are a constant.
using Permanence = std::pair<Ending, float>;

/// The state that entering a branch leads to. Nothing if that is a choice.
std::optional<std::uint32_t> state_inside(std::uint32_t number, const CompiledSpecies& species) {
  const Branch* branch = &species.branches[number];
  for (; !branch->children.empty(); branch = &species.branches[branch->children[0]]) {
    if (branch->choice > Choice::sequence) return std::nullopt;
  }
  return branch->first_state;
}

/// The same for a `go`. It follows `TransitionResolver::finish`.
std::optional<std::uint32_t> state_after(Destination to, const CompiledSpecies& species) {
  while (to.way == Destination::success || to.way == Destination::failure) {
    const Branch& ended = species.branches[to.branch];
    const Branch& parent = species.branches[ended.parent];
    const auto& named = to.way == Destination::success ? ended.next : ended.otherwise;
    if (named && named->way < Destination::success) return state_after(*named, species);
    const Destination::Way way = named ? named->way : to.way;
    if (way == Destination::success && parent.choice == Choice::sequence &&
        to.branch != parent.children.back()) {
      return state_inside(
          *std::upper_bound(parent.children.begin(), parent.children.end(), to.branch), species);
    }
    if (ended.parent == 0 || parent.repeats || parent.choice > Choice::sequence)
      return std::nullopt;
    to = {way, ended.parent};
  }
  return to.way == Destination::branch_itself ? state_inside(to.branch, species) : std::nullopt;
}

/// For `timer above 3` and the like, which a `duration` compiles to. Else 0.
float seconds_before(const CompiledAction& go) {
  for (const Formula& condition : go.conditions) {
    const Program& test = condition.program;
    if (test.size() == 3 && (test[0].op == Op::timer || test[0].op == Op::since) &&
        test[1].op == Op::constant &&
        (test[2].op == Op::greater || test[2].op == Op::greater_equal)) {
      return test[1].value;
    }
  }
  return 0;
}

class StateGraph {
 public:
  explicit StateGraph(const CompiledSpecies& species)
      : species_(species), nodes_(species.states.size()) {
    nodes_[0].open_exits = 1;  // to go back to the start is no end
    nodes_[0].permanence = {Ending::by_signal, 0};
    for (const Rule& rule : species.handlers) add_exits(rule, Ending::by_signal);
    for (const Rule& rule : species.transitions) add_exits(rule, Ending::by_itself);
    find_final_states();
  }

  [[nodiscard]] bool is_final(std::uint32_t state) const { return nodes_[state].open_exits == 0; }

  [[nodiscard]] std::optional<Permanence> most_lasting(
      const std::vector<CompiledAction>& actions) const {
    std::optional<Permanence> most;
    for (const CompiledAction& action : actions) {
      most = std::max(most, most_lasting(action.effects));
      if (action.kind == ActionKind::die) return Permanence{Ending::in_death, 0};
      if (!action.destination) continue;
      const bool named = action.destination->way == Destination::branch_itself;
      most = std::max(
          most, std::optional(
                    named ? permanence_of(species_.branches[action.destination->branch].first_state)
                          : Permanence{}));
    }
    return most;
  }

 private:
  struct Node {
    Permanence permanence{Ending::never, infinity};
    std::size_t open_exits = 0;  // that are not known to lead to a final state
    std::vector<std::uint32_t> entered_from{};
  };

  [[nodiscard]] Permanence permanence_of(std::uint32_t state) const {
    const auto [ending, seconds] = nodes_[state].permanence;
    if (!is_final(state)) return {ending, seconds};
    return {Ending::never, ending == Ending::by_itself ? seconds : infinity};
  }

  void add_exit(std::uint32_t first, std::uint32_t count, const CompiledAction& go, Ending ending) {
    const std::optional<std::uint32_t> to =
        state_after(go.destination.value_or(Destination{}), species_);
    for (std::uint32_t from = first; from < first + count; ++from) {
      if (to == from) continue;
      Node& node = nodes_[from];
      node.permanence =
          std::min(node.permanence,
                   Permanence{ending, ending == Ending::by_itself ? seconds_before(go) : 0});
      ++node.open_exits;
      if (to && ending == Ending::by_itself) nodes_[*to].entered_from.push_back(from);
    }
  }

  /// A `go` of the whole brain leads out of every state alike, and so tells none from another,
  /// unless its condition asks for one.
  void add_exits(const Rule& rule, Ending ending) {
    const Branch& holder = species_.branches[rule.branch];
    for (const CompiledAction& go : rule.actions) {
      if (!go.destination) continue;
      if (rule.branch > 0 || go.destination->way == Destination::better_choice) {
        add_exit(holder.first_state, holder.states, go, ending);
      } else if (!go.conditions.empty()) {
        add_exits_named(go.conditions[0].program, go, ending);
      }
    }
  }

  void add_exits_named(Term test, const CompiledAction& go, Ending ending) {
    for_each_term(test, [&](Term term) {
      if (term.size() == 1 && term[0].op == Op::in_state)
        add_exit(term[0].index, term[0].part, go, ending);
    });
  }

  /// A state is final if it has no exits, or only takes them by itself to final states.
  void find_final_states() {
    std::vector<std::uint32_t> found;
    for (std::uint32_t state = 0; state < nodes_.size(); ++state) {
      if (is_final(state)) found.push_back(state);
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const std::uint32_t from : nodes_[found[next]].entered_from) {
        if (--nodes_[from].open_exits == 0) found.push_back(from);
      }
    }
  }

  const CompiledSpecies& species_;
  std::vector<Node> nodes_;
};

}  // namespace

void order_handlers(CompiledSpecies& species) {
  if (species.handlers.empty()) return;
  const StateGraph graph(species);
  for (std::uint32_t state = 0; state < species.states.size(); ++state) {
    species.branches[species.states[state].branch].is_final = graph.is_final(state);
  }

  // The last to be read decides where the agent ends up. So the most lasting comes last, and among
  // equals the first in the file.
  std::vector<std::pair<Permanence, Rule*>> movers;
  for (Rule& rule : species.handlers) {
    if (const auto permanence = graph.most_lasting(rule.actions))
      movers.emplace_back(*permanence, &rule);
  }
  std::reverse(movers.begin(), movers.end());
  std::ranges::stable_sort(movers, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::uint32_t i = 0; i < movers.size(); ++i) movers[i].second->turn = i + 1;
}

}  // namespace veld
