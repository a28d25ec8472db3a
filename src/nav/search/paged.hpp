#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/array.hpp"

namespace veld::nav {

inline constexpr std::size_t page_size = 16;

/// Unlike a plain byte, one that is written does not make the compiler load all else again.
enum class Page : std::uint8_t { blank, touched };

/// An item for each cell. It knows which stretches are not blank, so a snapshot holds only those.
template <class Item>
class Paged {
 public:
  void resize(std::size_t count) {
    pages_.resize((count + page_size - 1) / page_size);
    items_.resize(count);
  }

  [[nodiscard]] std::span<const Item> items() const { return items_; }
  [[nodiscard]] std::span<const Page> pages() const { return pages_; }
  const Item& operator[](std::size_t at) const { return items_[at]; }
  /// Only one that was touched may be changed through this.
  Item& operator[](std::size_t at) { return items_[at]; }

  Item& touch(std::size_t at) {
    pages_[at / page_size] = Page::touched;
    return items_[at];
  }

  std::span<Item> touch_pages(std::size_t first, std::size_t end) {
    std::fill(pages_.data() + first, pages_.data() + end, Page::touched);
    return items_of(first, end);
  }

  void wipe_pages(std::size_t first, std::size_t end) {
    for (std::size_t page = first; page < end; ++page) {
      if (pages_[page] == Page::blank) continue;
      pages_[page] = Page::blank;
      std::ranges::fill(items_of(page, page + 1), Item{});
    }
  }

  [[nodiscard]] std::span<Item> items_of(std::size_t first_page, std::size_t end_page) {
    return {items_.data() + std::min(first_page * page_size, items_.size()),
            items_.data() + std::min(end_page * page_size, items_.size())};
  }

 private:
  Array<Item> items_;
  Array<Page> pages_;
};

}  // namespace veld::nav
