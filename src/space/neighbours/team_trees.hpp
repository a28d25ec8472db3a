#pragma once

#include <array>

#include "space/neighbours/tree_search.hpp"

namespace veld {

/// Some members as two trees, one by place alone and one by team, so that a search costs as little
/// whether teams stand apart or mingle. Each is fetched when first needed.
class TeamTrees {
 public:
  [[nodiscard]] const KdTree& suited_to(const Viewpoint& view) {
    const KdTree*& tree = trees_[view.other_teams ? 0 : 1];
    if (tree == nullptr) tree = &fetch(!view.other_teams);
    return *tree;
  }

  [[nodiscard]] float count(Viewpoint view, Occluders* walls = nullptr) {
    if (view.own_team || walls != nullptr) return count_in_view(suited_to(view), view, walls);
    view.own_team = true;
    const float of_all_teams = count(view);
    view.other_teams = false;
    return of_all_teams - count(view);
  }

 protected:
  TeamTrees() = default;
  TeamTrees(const TeamTrees&) = default;
  TeamTrees& operator=(const TeamTrees&) = default;
  ~TeamTrees() = default;

 private:
  [[nodiscard]] virtual const KdTree& fetch(bool by_team) const = 0;

  std::array<const KdTree*, 2> trees_{};
};

}  // namespace veld
