#pragma once

#include <cstdint>

#include "base/array.hpp"

namespace veld::nav {

/// A node's `place`, when it is not in the heap. Those from `settled` up have left it.
enum HeapPlace : std::uint32_t { unseen = 0xFFFFFFF0, settled, settled_in_sight };

/// A binary heap whose entries can be lowered. An `Entry` has `<` and `node()`, and the heap keeps
/// `records[node].place` up to date.
template <class Entry>
struct Heap {
  Array<Entry> entries;

  [[nodiscard]] bool empty() const { return entries.empty(); }

  /// Adds a node that is `unseen`, or lowers one that is here.
  template <class Records>
  void offer(Entry entry, Records& records) {
    std::uint32_t place = records[entry.node()].place;
    if (place == unseen) {
      place = static_cast<std::uint32_t>(entries.size());
      entries.push_back(entry);
    }
    lift(entry, place, records);
  }

  /// Takes the least, which is then `settled`.
  template <class Records>
  Entry take(Records& records) {
    const Entry least = entries.front();
    const Entry last = entries.back();
    // The last entry belongs near the bottom, so the hole sinks all the way with no branch. That
    // entry stays meanwhile, to give each child a sibling.
    const auto count = static_cast<std::uint32_t>(entries.size() - 1);
    std::uint32_t hole = 0;
    for (std::uint32_t child = 1; child < count; child = 2 * hole + 1) {
      child += static_cast<std::uint32_t>(entries[child + 1] < entries[child]);
      if (child == count) break;
      put(entries[child], hole, records);
      hole = child;
    }
    lift(last, hole, records);
    entries.pop_back();
    records[least.node()].place = settled;
    return least;
  }

 private:
  template <class Records>
  void put(Entry entry, std::uint32_t place, Records& records) {
    entries[place] = entry;
    records[entry.node()].place = place;
  }

  template <class Records>
  void lift(Entry entry, std::uint32_t place, Records& records) {
    for (; place > 0 && entry < entries[(place - 1) / 2]; place = (place - 1) / 2) {
      put(entries[(place - 1) / 2], place, records);
    }
    put(entry, place, records);
  }
};

}  // namespace veld::nav
