#pragma once

#include "sim/commands/orders.hpp"
#include "sim/planning/planner.hpp"
#include "sim/planning/shared_field.hpp"

namespace veld {

/// A field for each large group that has an order. Those of a group that has none make their own
/// searches.
class GroupFields {
 public:
  /// Each field takes memory, and a share of the budget.
  static constexpr std::size_t most = 16;

  /// Keeps one for the level of that herd, through the next `drop_unwanted`.
  void want(Ticket ticket, std::uint32_t herd, const SpeciesLevel& own, Point goal);
  void drop_unwanted();
  /// For a herd that has another level now.
  void forget(std::uint32_t herd) noexcept;

  /// Null if there is none.
  [[nodiscard]] const SharedField* find(Ticket ticket, const nav::Level& level) const;
  template <class Visit>
  void for_each(const Visit& visit) {
    for (Entry& entry : entries_) visit(entry.field);
  }

  /// Tells each field who has its order.
  void find_followers(const CompiledScene& scene, std::span<const Herd> herds);

  void transfer(Archive& archive, Planner::Levels levels, const Occlusion& occlusion);

 private:
  struct Entry {
    Ticket ticket;
    std::uint32_t herd;
    SharedField field;
    bool is_wanted = false;
  };

  Array<Entry> entries_;
};

}  // namespace veld
