#include "io/text/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "veld/tools/files.hpp"

namespace veld {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t replacement = 0xFFFD;
/// A raw byte of a comment is kept as this character plus its value.
constexpr char32_t raw_bytes = 0xEF00;

bool is_raw_byte(char32_t c) { return c >= raw_bytes + 0x80 && c <= raw_bytes + 0xFF; }
bool is_utf8(std::string_view bytes) { return utf8_length(bytes) == bytes.size(); }
bool has_zeros(std::string_view bytes) { return bytes.find('\0') != std::string_view::npos; }

std::size_t ascii_length(std::string_view bytes) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  return static_cast<std::size_t>(std::find_if_not(bytes.begin(), bytes.end(), is_ascii) -
                                  bytes.begin());
}

/// Up to what is not UTF-8, or would be taken for a raw byte when it is written again.
std::size_t plain_utf8_length(std::string_view bytes) {
  std::size_t at = ascii_length(bytes);
  while (at < bytes.size()) {
    std::string_view rest = bytes.substr(at);
    const std::optional<char32_t> character = take_character(rest);
    if (!character || is_raw_byte(*character)) break;
    at = bytes.size() - rest.size() + ascii_length(rest);
  }
  return at;
}

/// The UTF-16 that a file shows by its mark or, as XML and JSON define, by its first character.
const CodePage* signed_page(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 2);
  if (head == "\xFF\xFE" || head == "<\0"sv || head == "{\0"sv) return find_code_page("utf-16le");
  if (head == "\xFE\xFF" || head == "\0<"sv || head == "\0{"sv) return find_code_page("utf-16be");
  return nullptr;
}

/// The name in `<?xml encoding="..."?>`, as a part of `bytes`. Empty if there is none.
std::string_view declared_name(std::string_view bytes) {
  constexpr std::size_t longest_declaration = 200;
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  std::string_view head = trimmed(bytes).substr(0, longest_declaration);
  head = head.substr(0, head.find("?>"));
  const std::string lower = lower_case(head);
  const std::size_t quote = lower.find_first_of("\"'", lower.find("encoding"));
  if (!lower.starts_with("<?xml") || quote == std::string::npos) return {};
  const std::string_view rest = head.substr(quote + 1);
  return trimmed(rest.substr(0, rest.find(head[quote])));
}

/// Programs often write UTF-8 under any of these.
bool means_utf8(std::string_view declared) {
  const std::string lower = lower_case(declared);
  return lower.empty() || lower.starts_with("utf") || lower.ends_with("ascii");
}

/// A file's name as one argument of a command.
std::string as_argument(std::string name) {
  if (name.starts_with('-')) name.insert(0, "./");
  const auto is_safe = [](char c) {
    return (c >= '-' && c <= ':') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  };
  if (std::all_of(name.begin(), name.end(), is_safe)) return name;
#ifdef _WIN32
  return '"' + name + '"';
#else
  std::string quoted = "'";
  for (const char c : name) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
#endif
}

std::string convert_advice(const std::string& name, std::string_view examples) {
  return fmt::format(
      "run `veld convert --encoding NAME {}`, where NAME is the encoding that it was saved in, "
      "such as {}",
      as_argument(name), examples);
}

[[noreturn]] void refuse_as_binary(const std::string& name) {
  throw Error(
      fmt::format("cannot read \"{}\": it is not text in UTF-8 or UTF-16; if it is text, {}", name,
                  convert_advice(name, "utf-16le")));
}

/// Throws at a byte. The source that the message quotes ends soon after it.
[[noreturn]] void refuse_byte(std::string_view bytes, std::size_t offset, const std::string& name,
                              std::string message) {
  constexpr std::size_t quoted = 400;
  const auto legible = [](std::string_view rest) {
    std::string text;
    while (!rest.empty()) append_utf8(text, take_character(rest).value_or(replacement));
    return text;
  };
  const std::string before = legible(bytes.substr(0, offset));
  throw_at(
      {std::make_shared<const Source>(Source{name, before + legible(bytes.substr(offset, quoted))}),
       before.size(), 1},
      std::move(message));
}

/// The first byte past ASCII in the first line that is not in `page`.
std::size_t first_misfit(std::string_view bytes, const CodePage* page) {
  std::size_t at = ascii_length(bytes);
  while (page != nullptr && at < bytes.size()) {
    const std::size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
    if (!from_code_page(*page, bytes.substr(at, end - at))) break;
    at = end + ascii_length(bytes.substr(end));
  }
  return at;
}

/// Appends the text with its comments' raw bytes. Returns how far it got: outside the comments it
/// stops where `sound_length` does.
std::size_t append_with_raw_comments(std::string& text, std::string_view bytes, Comments comments,
                                     std::size_t (*sound_length)(std::string_view)) {
  for (std::size_t at = 0; at < bytes.size();) {
    const auto [start, end] = next_comment(bytes, at, comments);
    const std::string_view content = bytes.substr(at, start - at);
    if (const std::size_t sound = sound_length(content); sound < content.size()) return at + sound;
    text += content;
    for (at = start; at < end;) {
      const std::size_t sound = plain_utf8_length(bytes.substr(at, end - at));
      text += bytes.substr(at, sound);
      at += sound;
      if (at < end) append_utf8(text, raw_bytes + static_cast<unsigned char>(bytes[at++]));
    }
  }
  return bytes.size();
}

/// Of bytes that are not what they declare, or not UTF-8 if they declare nothing.
std::string with_raw_comments(std::string_view bytes, const std::string& name,
                              std::string_view declared, Comments plain) {
  const std::string_view first = trimmed(bytes).substr(0, 1);
  const Comments comments = first == "<" ? Comments::xml : first == "{" ? Comments::none : plain;
  const bool utf8 = means_utf8(declared);
  std::string text;
  std::size_t stop =
      append_with_raw_comments(text, bytes, comments, utf8 ? plain_utf8_length : ascii_length);
  if (stop == bytes.size()) return text;

  std::string cause = "this is not UTF-8";
  if (!utf8) {
    const CodePage* page = find_code_page(declared);
    if (page != nullptr) stop = first_misfit(bytes, page);
    cause = page != nullptr ? fmt::format("this is not {}, as declared", in_quotes(declared))
                            : "cannot read the encoding " + in_quotes(declared);
  }
  refuse_byte(bytes, stop, name,
              cause + "; " + convert_advice(name, "windows-1252, gbk or shift_jis"));
}

/// Removes a byte-order mark.
bool take_mark(std::string_view& text) {
  const bool marked = text.starts_with(utf8_mark);
  if (marked) text.remove_prefix(utf8_mark.size());
  return marked;
}

Decoded decoded_as(std::string name, std::string text, Encoding encoding) {
  return {std::make_shared<const Source>(Source{std::move(name), std::move(text)}), encoding};
}

Decoded decode_wide(std::string_view bytes, std::string name, const CodePage& page) {
  const std::optional<std::string> whole = from_code_page(page, bytes);
  if (!whole || has_zeros(*whole)) refuse_as_binary(name);
  std::string_view text = *whole;
  const bool marked = take_mark(text);
  return decoded_as(std::move(name), std::string(text), {&page, marked});
}

std::string with_raw_bytes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(replacement);
    if (is_raw_byte(character)) {
      bytes += static_cast<char>(character - raw_bytes);
    } else {
      append_utf8(bytes, character);
    }
  }
  return bytes;
}

std::string with_references(std::string_view text, const CodePage& page) {
  std::string fitting;
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(replacement);
    std::string one;
    append_utf8(one, character);
    fitting += character < 0x80 || to_code_page(page, one) ? one : reference_for(character);
  }
  return fitting;
}

bool says_it_is_utf8(std::string_view bytes) {
  return take_mark(bytes) || lower_case(declared_name(bytes)) == "utf-8";
}

std::string text_of(std::string_view bytes, const std::string& name, const CodePage& page,
                    bool insists) {
  if (const CodePage* wide = signed_page(bytes))
    return decode_wide(bytes, name, *wide).source->text;
  const bool declares_it = find_code_page(declared_name(bytes)) == &page;
  if (is_utf8(bytes) && !has_zeros(bytes) && !declares_it && (!insists || says_it_is_utf8(bytes)))
    return std::string(bytes);
  take_mark(bytes);  // which is wrong about the rest
  std::optional<std::string> text = from_code_page(page, bytes);
  if (text && is_utf8(*text) && !has_zeros(*text)) return std::move(*text);
  if (has_zeros(bytes)) refuse_as_binary(name);
  refuse_byte(bytes, first_misfit(bytes, &page), name,
              "this line is not in that encoding; name another with --encoding");
}

}  // namespace

std::string reference_for(char32_t character) {
  return fmt::format("&#{};", static_cast<std::uint32_t>(character));
}

Decoded decode(std::string_view bytes, std::string name, Report& report, Comments plain) {
  if (const CodePage* wide = signed_page(bytes)) return decode_wide(bytes, std::move(name), *wide);
  if (has_zeros(bytes)) refuse_as_binary(name);
  const bool marked = take_mark(bytes);
  const std::string_view declared = marked ? "" : declared_name(bytes);
  if (means_utf8(declared)) {
    if (is_utf8(bytes)) return decoded_as(std::move(name), std::string(bytes), {nullptr, marked});
  } else if (const CodePage* page = find_code_page(declared)) {
    if (std::optional<std::string> text = from_code_page(*page, bytes)) {
      Decoded decoded = decoded_as(std::move(name), std::move(*text), {page});
      if (decoded.source->text != bytes && is_utf8(bytes)) {
        report.warn({decoded.source, ascii_length(bytes), 1},
                    fmt::format("read as {}, but it may be UTF-8; if so, correct the first line",
                                in_quotes(declared)));
      }
      return decoded;
    }
  }
  std::string text = with_raw_comments(bytes, name, declared, plain);
  return decoded_as(std::move(name), std::move(text), {nullptr, marked, true});
}

Decoded decode(std::string_view bytes, std::string name, std::vector<Diagnostic>* warnings) {
  Report report;
  Decoded decoded = decode(bytes, std::move(name), report);
  if (warnings != nullptr) std::ranges::copy(report.sorted(), std::back_inserter(*warnings));
  return decoded;
}

std::string encode(std::string_view text, Encoding encoding) {
  std::string whole(encoding.byte_order_mark ? utf8_mark : "");
  whole += encoding.raw_comments ? with_raw_bytes(text) : std::string(text);
  if (encoding.code_page == nullptr) return whole;
  const CodePage& page = *encoding.code_page;
  std::optional<std::string> bytes = to_code_page(page, whole);
  if (!bytes) bytes = to_code_page(page, with_references(whole, page));
  if (!bytes) throw Error("this system cannot write the file's encoding; save the file as UTF-8");
  return std::move(*bytes);
}

std::string as_utf8(std::string_view bytes, const std::string& name, const CodePage& page,
                    bool insists) {
  std::string text = text_of(bytes, name, page, insists);
  const std::string_view declared = declared_name(text);
  if (!declared.empty() && lower_case(declared) != "utf-8") {
    text.replace(static_cast<std::size_t>(declared.data() - text.data()), declared.size(), "UTF-8");
  }
  return text;
}

}  // namespace veld
