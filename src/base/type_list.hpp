#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

namespace veld {

/// Tables with an entry for each type are made from one of these.
template <class... Types>
struct TypeList {
  template <class Type>
  static constexpr bool has = (std::is_same_v<Type, Types> || ...);

  template <class Type>
  static constexpr std::size_t place_of() {
    static_assert(has<Type>);
    constexpr std::array is_it{std::is_same_v<Type, Types>...};
    std::size_t place = 0;
    while (!is_it[place]) ++place;
    return place;
  }
};

}  // namespace veld
