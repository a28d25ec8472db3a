#include "io/xml/escapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "io/text/encoding.hpp"

namespace veld {
namespace {

struct Entity {
  std::string_view name;
  char32_t character;
};

constexpr auto entities =
    std::to_array<Entity>({{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}});

bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

bool is_xml_character(char32_t c) {
  return is_space(c) || (c >= 0x20 && c < 0xD800) || (c >= 0xE000 && c <= 0xFFFD) ||
         (c >= 0x10000 && c <= 0x10FFFF);
}

/// The character for what stands between `&` and `;`.
std::optional<char32_t> referred_to(std::string_view name) {
  for (const Entity& entity : entities) {
    if (entity.name == name) return entity.character;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool hex = name.starts_with("#x");
  name.remove_prefix(hex ? 2 : 1);
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  const bool whole = std::from_chars(name.data(), end, code, hex ? 16 : 10).ptr == end;
  return whole && is_xml_character(code) ? std::optional<char32_t>(code) : std::nullopt;
}

std::string reference_to(char32_t character) {
  for (const Entity& entity : entities) {
    if (entity.character == character) return fmt::format("&{};", entity.name);
  }
  return reference_for(character);
}

}  // namespace

std::string escaped(std::string_view text, char quote) {
  std::string written;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t c = take_character(rest).value_or(0);
    if (!is_xml_character(c)) {
      throw Error(fmt::format("cannot write {}: XML holds only UTF-8, with no control characters",
                              in_quotes(text)));
    }
    const bool lost_in_reading =
        c == ' ' ? written.empty() || rest.empty() : is_space(c) || c == U'\u00A0';
    if (lost_in_reading || c == '<' || c == '&' || c == static_cast<char32_t>(quote)) {
      written += reference_to(c);
    } else {
      append_utf8(written, c);
    }
  }
  return written;
}

std::string unescaped(std::string_view written) {
  constexpr std::size_t longest_reference = 16;
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '&'; };
  std::string text(written.begin(), std::find_if_not(written.begin(), written.end(), is_plain));
  written.remove_prefix(text.size());
  while (!written.empty()) {
    const char first = written.front();
    const std::size_t semicolon =
        first == '&' ? written.substr(0, longest_reference).find(';') : std::string_view::npos;
    const std::optional<char32_t> referred = semicolon == std::string_view::npos
                                                 ? std::nullopt
                                                 : referred_to(written.substr(1, semicolon - 1));
    if (referred) {
      append_utf8(text, *referred);
      written.remove_prefix(semicolon + 1);
    } else if (written.starts_with("\r\n") || written.starts_with(no_break_space)) {
      text += ' ';
      written.remove_prefix(2);
    } else {
      text += is_space(static_cast<unsigned char>(first)) ? ' ' : first;
      written.remove_prefix(1);
    }
  }
  return text;
}

bool is_xml_name(std::string_view name) {
  const auto is_letter = [](char32_t c) {
    const bool foreign = (c >= 0xC0 && c < 0x2000 && c != 0xD7 && c != 0xF7 && c != 0x37E) ||
                         (c > 0x3000 && c < 0xD800);
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || foreign;
  };
  if (name.empty() || !is_letter(take_character(name).value_or(0))) return false;
  while (!name.empty()) {
    const char32_t c = take_character(name).value_or(0);
    if (!is_letter(c) && (c < '0' || c > '9') && c != '-' && c != '.') return false;
  }
  return true;
}

}  // namespace veld
