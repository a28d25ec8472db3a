#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "space/column.hpp"
#include "space/team_trees.hpp"

namespace veld {

struct Block;

/// The noises of one name, role and rule for teams, as the agents of a block hear them.
class NoiseSource final : public TeamTrees {
 public:
  NoiseSource(const Block& block, std::uint32_t kind, const Members& listeners)
      : block_(&block), kind_(kind), listeners_(listeners) {}

  /// Whether they are for that agent's role.
  [[nodiscard]] bool reaches(std::size_t at) const;
  [[nodiscard]] std::string_view role() const;
  [[nodiscard]] Viewpoint viewpoint(std::size_t at, float range) const;

 private:
  [[nodiscard]] const KdTree& fetch(bool by_team) const override;

  const Block* block_;
  std::uint32_t kind_;
  Members listeners_;
};

}  // namespace veld
