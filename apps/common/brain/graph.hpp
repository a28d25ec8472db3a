#pragma once

#include <string>
#include <vector>

#include "veld/scene.hpp"

namespace veld {

/// A species' brain, or one of its states, in words.
struct StateMachine {
  struct Exit {
    std::string to;
    std::string condition;
  };

  std::string name{};
  std::string remarks{};  // how it chooses, and what it does
  std::vector<Exit> exits{};
  std::vector<StateMachine> inside{};
};

/// One for each species, with all that it inherits.
std::vector<StateMachine> machines_of(const Scene& scene);

std::string machines_as_text(const std::vector<StateMachine>& machines);

}  // namespace veld
