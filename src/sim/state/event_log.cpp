#include "sim/state/event_log.hpp"

#include <bit>

namespace veld {
namespace {

bool follows(const Event& birth, const Event& first, std::uint32_t between) {
  return birth.agent == AgentId{first.agent.index + between + 1, first.agent.generation} &&
         birth.step == first.step && birth.other == first.other && birth.species == first.species &&
         birth.name == first.name && birth.user_data == first.user_data;
}

}  // namespace

void EventLog::reserve(std::size_t events, std::size_t great_spawns, std::size_t coordinates) {
  events_.reserve(std::bit_ceil(events_.size() + events + great_spawns));
  reserve_more(folds_, great_spawns);
  reserve_more(coordinates_, coordinates);
}

void EventLog::fold(const Event& birth, int dimensions) {
  if (folds_.empty() || folds_.back().first + 1 != events_.size() ||
      !follows(birth, events_.back(), folds_.back().more)) {
    folds_.push_back({events_.size(), 0, dimensions});
    return add(birth);
  }
  ++folds_.back().more;
  coordinates_.push_back(birth.position.x);
  coordinates_.push_back(birth.position.y);
  if (dimensions == 3) coordinates_.push_back(birth.position.z);
}

void EventLog::clear() {
  events_.clear();
  folds_.clear();
  coordinates_ = Array<float>();  // great spawns are rare
}

void EventLog::shift_to(const Origin& origin) {
  if (!origin.is_shifted()) return;
  for (Event& event : events_) event.position = origin.to_game(event.position);
  float* coordinate = coordinates_.data();
  for (const Fold& fold : folds_) {
    for (std::size_t i = 0; i < std::size_t{fold.more} * fold.dimensions; ++i, ++coordinate)
      *coordinate = static_cast<float>(*coordinate - origin.at[i % fold.dimensions]);
  }
}

Array<Event>& EventLog::all() {
  if (folds_.empty()) return events_;
  std::size_t count = events_.size();
  for (const Fold& fold : folds_) count += fold.more;
  Array<Event> unfolded;
  unfolded.reserve(count);
  for_each([&](const Event& event) { unfolded.push_back(event); });
  clear();
  events_.swap(unfolded);
  return events_;
}

}  // namespace veld
