#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace veld {

/// A name, and where a world last found it. One that a world gave spares it the search, and lasts
/// as long as the world, through any reload or restore. Any text converts to one, and back.
template <class Of>
struct Handle {
  std::string_view name{};
  std::uint32_t place = 0;

  constexpr Handle() = default;
  template <std::convertible_to<std::string_view> Text>
  constexpr Handle(const Text& text, std::uint32_t found_at = 0) : name(text), place(found_at) {}
  constexpr operator std::string_view() const { return name; }
};

using SpeciesHandle = Handle<struct SpeciesTag>;
using VarHandle = Handle<struct VarTag>;
using StateHandle = Handle<struct StateTag>;
using SignalHandle = Handle<struct SignalTag>;

}  // namespace veld
