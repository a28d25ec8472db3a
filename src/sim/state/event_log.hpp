#pragma once

#include <cstddef>
#include <cstdint>

#include "base/array.hpp"
#include "sim/state/origin.hpp"
#include "veld/event.hpp"

namespace veld {

/// Events in their order. Those of a great spawn would take more memory than its agents do, so it
/// is kept as one event and the places of the rest, until somebody asks for them all at once.
class EventLog {
 public:
  /// A spawn of so many is great.
  static constexpr std::size_t great = 4096;

  /// Makes room, so that adding cannot fail.
  void reserve(std::size_t events, std::size_t great_spawns, std::size_t coordinates);
  void add(const Event& event) { events_.push_back(event); }
  /// For a birth in a great spawn.
  void fold(const Event& birth, int dimensions);
  void clear();
  /// Makes their places count from that origin.
  void shift_to(const Origin& origin);

  [[nodiscard]] bool has_folds() const { return !folds_.empty(); }
  [[nodiscard]] Event& last() { return events_.back(); }
  /// Unfolds them first.
  [[nodiscard]] Array<Event>& all();

  template <class Visit>
  void for_each(const Visit& visit) const {
    const Fold* fold = folds_.data();
    const float* coordinate = coordinates_.data();
    for (std::size_t i = 0; i < events_.size(); ++i) {
      visit(events_[i]);
      if (fold == folds_.data() + folds_.size() || fold->first != i) continue;
      Event birth = events_[i];
      for (std::uint32_t left = fold->more; left > 0; --left, coordinate += fold->dimensions) {
        ++birth.agent.index;
        birth.position = {coordinate[0], coordinate[1], fold->dimensions == 3 ? coordinate[2] : 0};
        visit(birth);
      }
      ++fold;
    }
  }

 private:
  /// Births that follow an event, and differ from it only in their places and their rising ids.
  struct Fold {
    std::size_t first = 0;
    std::uint32_t more = 0;
    int dimensions = 2;
  };

  Array<Event> events_;
  Array<Fold> folds_;
  Array<float> coordinates_;
};

}  // namespace veld
