#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

/// Any of the game's own behaviours. Its name, its target and its settings are the game's.
struct Custom {
  std::size_t number = 0;  // among the world's
  std::vector<float> values{};

  static constexpr BehaviourDescription description{};

  void prepare(const BehaviourCompiler& compiler) {
    number = find_named(compiler.world.customs, compiler.type.name) - compiler.world.customs.data();
    for (const Attribute& attribute : compiler.type.settings)
      compiler.read(attribute, values.emplace_back());
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    return agents.ask_game(agents.world().customs[number], values);
  }
};

}  // namespace veld::behaviours
