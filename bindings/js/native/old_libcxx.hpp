// What Veld uses of C++20 that libc++ 13, in Debian 12's Emscripten, lacks.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

/// By musl's `strtod`, which rounds correctly and has no locales. fast_float's table is 10 kB.
template <class Real, enable_if_t<is_floating_point_v<Real>, int> = 0>
from_chars_result from_chars(const char* first, const char* last, Real& number) {
  string text;  // with none of what only `strtod` takes: spaces, a first "+", hexadecimal
  for (const char* at = first; at != last; ++at) {
    const bool is_sign =
        at == first ? *at == '-' : (at[-1] | ' ') == 'e' && (*at == '-' || *at == '+');
    if (!is_sign && string_view("0123456789.einfatyEINFATY").find(*at) == string_view::npos) break;
    text += *at;
  }
  char* end = nullptr;
  errno = 0;
  const auto read = static_cast<Real>(is_same_v<Real, float> ? strtof(text.c_str(), &end)
                                                             : strtod(text.c_str(), &end));
  const char* const rest = first + (end - text.c_str());
  if (rest == first) return {first, errc::invalid_argument};
  if (errno == ERANGE && (read == 0 || isinf(read))) return {rest, errc::result_out_of_range};
  number = read;
  return {rest, errc{}};
}

namespace ranges {

#define VELD_OVER_A_RANGE(algorithm)                                    \
  template <class Range, class... Rest>                                 \
  constexpr auto algorithm(Range&& range, Rest... rest) {               \
    return std::algorithm(std::begin(range), std::end(range), rest...); \
  }
VELD_OVER_A_RANGE(adjacent_find)
VELD_OVER_A_RANGE(all_of)
VELD_OVER_A_RANGE(any_of)
VELD_OVER_A_RANGE(binary_search)
VELD_OVER_A_RANGE(copy)
VELD_OVER_A_RANGE(count_if)
VELD_OVER_A_RANGE(fill)
VELD_OVER_A_RANGE(find)
VELD_OVER_A_RANGE(find_if)
VELD_OVER_A_RANGE(find_if_not)
VELD_OVER_A_RANGE(for_each)
VELD_OVER_A_RANGE(lower_bound)
VELD_OVER_A_RANGE(none_of)
VELD_OVER_A_RANGE(transform)

#define VELD_OVER_TWO_RANGES(algorithm)                                                     \
  template <class A, class B, class... Rest>                                                \
  constexpr auto algorithm(A&& a, B&& b, Rest... rest) {                                    \
    return std::algorithm(std::begin(a), std::end(a), std::begin(b), std::end(b), rest...); \
  }
VELD_OVER_TWO_RANGES(equal)
VELD_OVER_TWO_RANGES(mismatch)

/// A heap sort, which is a quarter of the code of `std::sort`. The hottest sorts call that instead.
template <class Range, class Order = std::less<>>
void sort(Range&& range, Order order = {}) {
  const auto first = std::begin(range);
  for (auto last = first; last != std::end(range);) push_heap(first, ++last, order);
  sort_heap(first, std::end(range), order);
}

template <class Range, class Order>
void stable_sort(Range& range, Order order) {
  Range old = std::move(range);
  vector<size_t> places(old.size());
  for (size_t n = 0; n < places.size(); ++n) places[n] = n;
  ranges::sort(places, function<bool(size_t, size_t)>([&](size_t a, size_t b) {
                 return a < b ? !order(old[b], old[a]) : order(old[a], old[b]);
               }));
  range.clear();
  for (const size_t place : places) range.push_back(std::move(old[place]));
}

template <class Range>
auto min(Range&& range) {
  return *std::min_element(std::begin(range), std::end(range));
}

// The same, with projections.

template <class Range, class Item, class View>
auto find(Range&& range, const Item& item, View view) {
  return ranges::find_if(range, [&](const auto& one) { return invoke(view, one) == item; });
}

template <class Range, class Test, class View>
auto adjacent_find(Range&& range, Test test, View view) {
  return ranges::adjacent_find(
      range, [&](const auto& a, const auto& b) { return test(invoke(view, a), invoke(view, b)); });
}

template <class View>
auto less_by(View view) {
  return [view](const auto& a, const auto& b) { return invoke(view, a) < invoke(view, b); };
}

template <class Range, class View>
void sort(Range&& range, std::less<> /*order*/, View view) {
  ranges::sort(range, less_by(view));
}

template <class Range, class View>
bool is_sorted(Range&& range, std::less<> /*order*/, View view) {
  return std::is_sorted(std::begin(range), std::end(range), less_by(view));
}

template <class Range, class Key, class View>
auto lower_bound(Range&& range, const Key& key, std::less<> /*order*/, View view) {
  return partition_point(std::begin(range), std::end(range),
                         [&](const auto& one) { return invoke(view, one) < key; });
}

template <class Range, class Key, class View>
auto upper_bound(Range&& range, const Key& key, std::less<> /*order*/, View view) {
  return partition_point(std::begin(range), std::end(range),
                         [&](const auto& one) { return !(key < invoke(view, one)); });
}

template <class A, class B, class View>
bool equal(A&& a, B&& b, std::equal_to<> test, View of_a, View of_b) {
  return ranges::equal(
      a, b, [&](const auto& x, const auto& y) { return test(invoke(of_a, x), invoke(of_b, y)); });
}

}  // namespace ranges
}  // namespace std

#endif
