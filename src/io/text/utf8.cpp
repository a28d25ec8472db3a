#include "io/text/encoding.hpp"

#include <array>
#include <cstring>

namespace veld {
namespace {

constexpr char32_t first_supplementary = 0x10000;
constexpr char32_t last_character = 0x10FFFF;

bool is_surrogate(char32_t c) { return (c & ~0x7FFU) == 0xD800; }

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC0 || lead >= 0xF8 || text.size() < following) return std::nullopt;
  char32_t character = lead & (0x3FU >> following);
  for (const char byte : text.substr(0, following)) {
    const auto bits = static_cast<unsigned char>(byte);
    if ((bits & 0xC0U) != 0x80U) return std::nullopt;
    character = character << 6U | (bits & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least = {0x80, 0x800, first_supplementary};
  if (character < least[following - 1] || character > last_character || is_surrogate(character)) {
    return std::nullopt;
  }
  text.remove_prefix(following);
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  unsigned following = character < 0x800 ? 1 : character < first_supplementary ? 2 : 3;
  text += static_cast<char>((0xFF80U >> following & 0xFFU) | character >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80U | (character >> (6 * following) & 0x3FU));
}

std::size_t utf8_length(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    std::uint64_t word = 0x80;
    if (rest.size() >= sizeof(word)) std::memcpy(&word, rest.data(), sizeof(word));
    if ((word & 0x8080'8080'8080'8080U) == 0) {  // all ASCII, as most of any file is
      rest.remove_prefix(sizeof(word));
    } else if (!take_character(rest)) {
      return bytes.size() - rest.size() - 1;
    }
  }
  return bytes.size();
}

}  // namespace veld
