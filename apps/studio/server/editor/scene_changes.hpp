// How one version of a scene differs from another, where a reload alone would do the wrong thing.
#pragma once

#include <string>
#include <vector>

#include "veld/scene.hpp"

namespace veld::studio {

/// Whether it is smaller along any axis, which would push agents inside for good.
[[nodiscard]] bool shrinks(const Settings& before, const Settings& after);

/// The species whose spawns are not written as before.
[[nodiscard]] std::vector<std::string> with_other_spawns(const Scene& before, const Scene& after);

}  // namespace veld::studio
