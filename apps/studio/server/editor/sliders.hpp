#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "veld/scene.hpp"

namespace veld::studio {

/// A param, or the weight of one behaviour.
struct Slider {
  std::string id{};
  std::string species{};
  std::string name{};
  std::string text{};
  std::optional<float> value{};  // none for a formula

  // The rest is for a weight.
  std::optional<std::string> state{};
  std::string kind{};
  std::size_t among_kind = 0;  // how many of that kind come before it in the state
};

/// Every param that a species has or inherits, and every weight where it is written.
[[nodiscard]] std::vector<Slider> sliders_of(const Scene& scene);

/// Throws `Error` if the scene has no such thing.
void set_slider(Scene& scene, const Slider& slider, float value);

/// Ends that leave room on either side of a value.
[[nodiscard]] std::pair<float, float> range_round(const Slider& slider);

}  // namespace veld::studio
