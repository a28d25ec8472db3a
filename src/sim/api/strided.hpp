// Items of the game's own arrays, which need not be aligned.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "expr/spelling.hpp"
#include "veld/arrays.hpp"
#include "veld/error.hpp"

namespace veld {

/// Throws `Error` if the items would overlap.
template <class Item>
void check_stride(Strided<Item> array, std::string_view name) {
  if (array.first == nullptr || array.stride >= sizeof(Item)) return;
  throw Error("the stride of " + in_quotes(name) + " is " + std::to_string(array.stride) +
              ", and each of its items takes " + std::to_string(sizeof(Item)) +
              " bytes; give the bytes from one item to the next");
}

template <class Item>
Item item_of(Strided<const Item> array, std::size_t place) {
  Item item;
  std::memcpy(&item, reinterpret_cast<const std::byte*>(array.first) + place * array.stride,
              sizeof(Item));
  return item;
}

template <class Item>
void set_item(Strided<Item> array, std::size_t place, const Item& item) {
  std::memcpy(reinterpret_cast<std::byte*>(array.first) + place * array.stride, &item,
              sizeof(Item));
}

}  // namespace veld
