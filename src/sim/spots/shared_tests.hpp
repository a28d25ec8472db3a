#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/array.hpp"
#include "base/vec.hpp"

namespace veld {

/// Keeps recent answers, each under a key of so many words. It changes no result, only the time.
template <class Answer, std::size_t words>
class Memo {
 public:
  using Key = std::array<std::uint32_t, words>;

  void clear() {
    grow_to(entries_, size);
    ++epoch_;
  }

  template <class WorkOut>
  Answer get(const Key& key, const WorkOut& work_out) {
    std::uint32_t hash = 0;
    for (const std::uint32_t word : key) hash = (hash ^ (hash >> 15U) ^ word) * 0x9E3779B1U;
    Entry& entry = entries_[hash >> (32 - bits)];
    if (entry.epoch != epoch_ || entry.key != key) entry = {epoch_, key, work_out()};
    return entry.answer;
  }

 private:
  static constexpr unsigned bits = 11;
  static constexpr std::size_t size = std::size_t{1} << bits;

  struct Entry {
    std::uint64_t epoch = 0;
    Key key{};
    Answer answer{};
  };

  Array<Entry> entries_;
  std::uint64_t epoch_ = 0;
};

/// What those who choose in one step need find out only once.
struct SharedTests {
  Memo<std::optional<Point>, 4> places;  // by the cell and the lattice
  Memo<bool, 9> sights;                  // by both ends, their eyes, and the herd

  void clear() {
    places.clear();
    sights.clear();
  }
};

}  // namespace veld
