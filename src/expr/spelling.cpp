#include "expr/spelling.hpp"

#include <array>
#include <numeric>

#ifdef VELD_NO_FLOAT_TO_CHARS
#include "expr/printed_number.hpp"
#endif

namespace veld {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr std::size_t longest_word = 64;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

template <class Number>
std::string shortest_text(Number number) {
  const bool everyday = std::abs(number) >= Number{1} && std::abs(number) < Number{1e15F};
#ifdef VELD_NO_FLOAT_TO_CHARS
  return printed_number(number, everyday);
#else
  std::array<char, 64> text{};
  char* const last = text.data() + text.size();
  const auto written = everyday ? std::to_chars(text.data(), last, number, std::chars_format::fixed)
                                : std::to_chars(text.data(), last, number);
  return {text.data(), written.ptr};
#endif
}

Words split_at(std::string_view gaps, std::string_view text) {
  Words words;
  for (std::size_t at = text.find_first_not_of(gaps); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(gaps, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(gaps, end);
  }
  return words;
}

}  // namespace

std::string in_quotes(std::string_view text) {
  if (text.size() <= longest_word) return '"' + std::string(text) + '"';
  std::size_t cut = longest_word;
  while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) --cut;
  return '"' + std::string(text.substr(0, cut)) + "...\"";
}

std::size_t typing_distance(std::string_view a, std::string_view b) {
  a = a.substr(0, longest_word);
  b = b.substr(0, longest_word);
  using Row = std::array<std::uint8_t, longest_word + 1>;
  Row older{};
  Row old{};
  Row now{};
  std::iota(now.begin(), now.end(), std::uint8_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = old;
    old = now;
    now[0] = static_cast<std::uint8_t>(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const int changed = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      int least = std::min({old[j] + 1, now[j - 1] + 1, old[j - 1] + changed});
      const bool swapped = i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                           lower(a[i - 2]) == lower(b[j - 1]);
      if (swapped) least = std::min(least, older[j - 2] + 1);
      now[j] = static_cast<std::uint8_t>(least);
    }
  }
  return now[b.size()];
}

std::string_view closest_word(std::string_view wrong, const Words& known) {
  std::string_view best;
  std::size_t best_distance = std::min((wrong.size() + 2) / 3 + 1, wrong.size());
  // A file may hold a thousand mistakes among a thousand long names.
  std::size_t work_left = 50'000;
  for (const std::string_view word : known) {
    const auto [shorter, longer] = std::minmax({word.size(), wrong.size()});
    if (longer - shorter >= best_distance) continue;
    const std::size_t work = std::min(shorter, longest_word) * std::min(longer, longest_word);
    if (work > work_left) break;
    work_left -= work;
    const std::size_t distance = typing_distance(wrong, word);
    if (distance < best_distance) {
      best = word;
      best_distance = distance;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view wrong, const Words& known) {
  if (const std::string_view word = closest_word(wrong, known); !word.empty()) {
    return "; did you mean " + in_quotes(word) + "?";
  }
  if (known.empty()) return "";
  if (known.size() == 1) return "; did you mean " + in_quotes(known[0]) + "?";
  constexpr std::size_t most_listed = 16;
  std::string list = "; did you mean one of ";
  for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
    list += (i == 0 ? "" : ", ") + in_quotes(known[i]);
  }
  return list + (known.size() > most_listed ? ", ...?" : "?");
}

Words split_words(std::string_view text) { return split_at(spaces, text); }

Words split_list(std::string_view text) { return split_at(std::string(spaces) + ',', text); }

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

std::string number_text(float number) { return shortest_text(number); }
std::string number_text(double number) { return shortest_text(number); }

}  // namespace veld
