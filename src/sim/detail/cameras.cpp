#include "sim/detail/cameras.hpp"

namespace veld {

void CameraLists::gather(std::span<const Point> given, std::span<const CompiledSpecies> species,
                         std::span<const Herd> herds) {
  points_.clear();
  lists_.assign(species.size(), {});
  const CompiledDetail* last = nullptr;
  List list;
  for (std::size_t i = 0; i < species.size(); ++i) {
    const std::optional<CompiledDetail>& detail = species[i].detail;
    if (!detail) continue;
    if (last == nullptr || last->role != detail->role) {
      list.first = points_.size();
      points_.insert(points_.end(), given.begin(), given.end());
      add_players(detail->role, herds);
      list.count = points_.size() - list.first;
    }
    last = &*detail;
    lists_[i] = list;
  }
}

void CameraLists::add_players(std::string_view role, std::span<const Herd> herds) {
  for (const Herd& herd : herds) {
    const Members players = herd.members(herd.role_bit(role));
    for (std::size_t row = 0; row < herd.rows && players.role_bits != 0; ++row) {
      if (players.has(row)) points_.push_back(herd.get(herd.position, row));
    }
  }
}

}  // namespace veld
