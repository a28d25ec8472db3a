#include "sim/inbox.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "space/edges.hpp"

namespace veld {
namespace {

/// The state that an agent began the step in takes a signal, unless one that it has entered since
/// has a handler for it.
std::optional<std::uint32_t> state_for(std::uint32_t signal, std::uint32_t began_in,
                                       std::uint32_t now, const CompiledSpecies& species) {
  std::optional<std::uint32_t> state;
  for (const Rule& handler : species.handlers) {
    if (handler.signal != signal) continue;
    const Branch& branch = species.branches[handler.branch];
    if (branch.holds(began_in)) {
      state = began_in;
    } else if (branch.holds(now)) {
      return now;
    }
  }
  return state;
}

std::uint32_t turn_of(std::uint32_t signal, std::uint32_t state, const CompiledSpecies& species) {
  std::uint32_t turn = 0;
  for (const Rule& handler : species.handlers) {
    if (handler.signal == signal && species.branches[handler.branch].holds(state))
      turn = std::max(turn, handler.turn);
  }
  return turn;
}

}  // namespace

Inbox::Inbox(std::span<Letter> letters, std::size_t at, const Block& block)
    : unread_(letters), began_in_(block.herd.state[block.first + at]) {
  if (unread_.size() > 1) sort(at, block);
}

void Inbox::sort(std::size_t at, const Block& block) {
  constexpr std::uint32_t unhandled = std::numeric_limits<std::uint32_t>::max();
  const std::uint32_t now = block.herd.state[block.first + at];
  const Letter* last = nullptr;
  for (Letter& letter : unread_) {
    if (last != nullptr && last->signal == letter.signal) {
      letter.turn = last->turn;
    } else {
      const auto state = state_for(letter.signal, began_in_, now, block.species);
      letter.turn = state ? turn_of(letter.signal, *state, block.species) : unhandled;
    }
    last = &letter;
  }

  const Point position = block.position(at);
  const auto tie_breakers = [&](const Letter& letter) {
    const Point offset = offset_between(position, letter.origin, block.settings.space);
    return std::tuple(-dot(offset, offset), letter.origin.parts, letter.sender.number(),
                      letter.order);
  };
  const auto key = [](const Letter& letter) {
    return std::tuple(letter.turn, letter.from_game, letter.from_game ? letter.order : 0,
                      letter.signal, letter.value);
  };
  std::sort(unread_.begin(), unread_.end(), [&](const Letter& a, const Letter& b) {
    return key(a) != key(b) ? key(a) < key(b) : tie_breakers(a) < tie_breakers(b);
  });
}

std::optional<Inbox::Opened> Inbox::next(std::size_t at, const Block& block) {
  if (unread_.empty()) return std::nullopt;
  const std::uint32_t now = block.herd.state[block.first + at];
  auto state = state_for(unread_[0].signal, began_in_, now, block.species);
  if (!state && now != began_in_) {  // the new state may take some of the others
    sort(at, block);
    state = state_for(unread_[0].signal, began_in_, now, block.species);
  }
  if (!state) return std::nullopt;
  const Opened opened{unread_.data(), *state};
  unread_ = unread_.subspan(1);
  return opened;
}

}  // namespace veld
