#pragma once

#include "sim/herd.hpp"
#include "store/archive.hpp"

namespace veld {

/// It is read into a herd of the same species. The roster checks its indices afterwards.
void transfer_herd(Archive& archive, Herd& herd, const CompiledSpecies& species, NamePool& names);

void transfer_remainders(Archive& archive, Herd& herd);

/// What is read lasts as long as the pool.
inline void transfer_name(Archive& archive, std::string_view& name, NamePool& names) {
  const std::string_view stored = archive.text(name);
  if (archive.reads()) name = names.keep(stored);
}

/// Whether a position or a velocity is one that a world could have come to.
inline bool is_plausible(Point point) { return length(point) < 1e18F; }

}  // namespace veld
