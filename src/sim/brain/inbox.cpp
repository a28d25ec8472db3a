#include "sim/brain/inbox.hpp"

namespace veld {

/// The state that an agent began the step in takes a signal, unless one that it has entered since
/// has a handler for it.
std::optional<std::uint32_t> Inbox::state_for(std::uint32_t signal, std::uint32_t now,
                                              const CompiledSpecies& species) const {
  std::optional<std::uint32_t> state;
  for (const Rule& handler : species.handlers) {
    if (handler.signal != signal) continue;
    const Branch& branch = species.branches[handler.branch];
    if (branch.track != track_) continue;
    if (branch.holds(began_in_)) {
      state = began_in_;
    } else if (branch.holds(now)) {
      return now;
    }
  }
  return state;
}

std::uint32_t Inbox::turn_of(std::uint32_t signal, std::uint32_t state,
                             const CompiledSpecies& species) const {
  std::uint32_t turn = 0;
  for (const Rule& handler : species.handlers) {
    const Branch& branch = species.branches[handler.branch];
    if (handler.signal == signal && branch.track == track_ && branch.holds(state))
      turn = std::max(turn, handler.turn);
  }
  return turn;
}

std::uint32_t Inbox::state_now(std::size_t at, const Block& block) const {
  const CompiledSpecies& species = block.species;
  return track_states(species.branches[species.tracks[track_].root], block.herd)[block.first + at];
}

Inbox::Inbox(std::span<PendingSignal> signals, std::size_t at, const Block& block,
             std::uint32_t track)
    : unread_(signals), track_(track), began_in_(state_now(at, block)) {
  if (unread_.size() > 1) sort(at, block);
}

void Inbox::sort(std::size_t at, const Block& block) {
  constexpr std::uint32_t unhandled = std::numeric_limits<std::uint32_t>::max();
  const std::uint32_t now = state_now(at, block);
  const PendingSignal* last = nullptr;
  for (PendingSignal& pending : unread_) {
    if (last != nullptr && last->signal == pending.signal) {
      pending.turn = last->turn;
    } else {
      const auto state = state_for(pending.signal, now, block.species);
      pending.turn = state ? turn_of(pending.signal, *state, block.species) : unhandled;
    }
    last = &pending;
  }

  const Point position = block.position(at);
  const auto tie_breakers = [&](const PendingSignal& pending) {
    const Point offset = offset_between(position, pending.origin, block.settings.space);
    return std::tuple(-dot(offset, offset), pending.origin.parts, pending.sender.number(),
                      pending.order);
  };
  const auto key = [](const PendingSignal& pending) {
    return std::tuple(pending.turn, pending.from_game, pending.from_game ? pending.order : 0,
                      pending.signal, pending.value);
  };
  std::ranges::sort(unread_, [&](const PendingSignal& a, const PendingSignal& b) {
    return key(a) != key(b) ? key(a) < key(b) : tie_breakers(a) < tie_breakers(b);
  });
}

std::optional<Inbox::Opened> Inbox::next(std::size_t at, const Block& block) {
  if (unread_.empty()) return std::nullopt;
  const std::uint32_t now = state_now(at, block);
  auto state = state_for(unread_[0].signal, now, block.species);
  if (!state && now != began_in_) {  // the new state may take some of the others
    sort(at, block);
    state = state_for(unread_[0].signal, now, block.species);
  }
  if (!state) return std::nullopt;
  const Opened opened{unread_.data(), *state};
  unread_ = unread_.subspan(1);
  return opened;
}

}  // namespace veld
