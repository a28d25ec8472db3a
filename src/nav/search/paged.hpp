#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "nav/search/node.hpp"

namespace veld::nav {

inline constexpr int page_bits = 6;
inline constexpr std::uint32_t page_size = 1U << page_bits;

/// What a page holds when it is taken into use again.
enum class Reuse { blank, as_it_was };

/// An item for each node, with memory only for the pages of nodes that were touched. All the others
/// share one page of blank items.
template <class Item, Reuse reuse = Reuse::blank>
class Paged {
 public:
  void make_room(std::size_t nodes) {
    if (items_.empty()) items_.resize(page_size);
    if (nodes > size()) starts_.resize((nodes + page_size - 1) / page_size);
  }
  /// So that touching this many pages in all moves nothing.
  void reserve(std::size_t pages) {
    pages = std::min(pages, starts_.size());
    if (pages <= touched_.size()) return;
    reserve_more(touched_, pages - touched_.size());
    const std::size_t items = (pages + 1) * page_size;
    if (items > items_.size()) reserve_more(items_, items - items_.size());
  }
  /// It keeps its memory.
  void clear() {
    for (const std::uint32_t page : touched_) starts_[page] = 0;
    touched_.clear();
    if (reuse == Reuse::blank) wipe();
  }
  /// For one that is clear: each page will be blank when it is next touched.
  void wipe() { items_.resize(std::min<std::size_t>(items_.size(), page_size)); }

  /// Every node below this can be read.
  [[nodiscard]] std::size_t size() const { return starts_.size() * page_size; }
  [[nodiscard]] bool is_touched(Node node) const { return starts_[node / page_size] != 0; }
  const Item& operator[](Node node) const { return items_[place_of(node)]; }
  /// Only one that was touched may be changed through this.
  Item& operator[](Node node) { return items_[place_of(node)]; }
  /// It may move all the items.
  Item& touch(Node node) {
    if (!is_touched(node)) add_page(node / page_size);
    return (*this)[node];
  }

  /// The numbers of the pages, in the order that they were touched.
  [[nodiscard]] std::span<const std::uint32_t> touched() const { return touched_; }
  /// Where in the items each page starts.
  [[nodiscard]] std::span<const std::uint32_t> starts() const { return starts_; }
  /// The blank page, and then those that were touched.
  [[nodiscard]] std::span<const Item> items() const { return items_; }

  /// Only for bytes that this process wrote.
  template <class Archive>
  void transfer(Archive& archive) {
    if (archive.reads()) clear();
    const std::size_t count = archive.count(touched_.size());
    if (archive.reads()) {
      items_.resize((count + 1) * page_size);
      touched_.resize(count);
    }
    archive.items(touched_.data(), count);
    for (std::uint32_t i = 0; i < count && archive.reads(); ++i)
      starts_[touched_[i]] = (i + 1) * page_size;
    archive.items(items_.data() + page_size, count * page_size);
  }

 private:
  [[nodiscard]] std::size_t place_of(Node node) const {
    return starts_[node / page_size] + node % page_size;
  }
  void add_page(std::uint32_t page) {
    reserve_more(touched_, 1);
    const std::size_t start = (touched_.size() + 1) * page_size;
    if (items_.size() == start) items_.resize(start + page_size);
    touched_.push_back(page);
    starts_[page] = static_cast<std::uint32_t>(start);
  }

  Array<Item> items_;
  Array<std::uint32_t> starts_;
  Array<std::uint32_t> touched_;
};

}  // namespace veld::nav
