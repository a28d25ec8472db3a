// What Veld uses of C++20 that libc++ 13, in Debian 12's Emscripten, lacks.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000

#include <algorithm>
#include <functional>
#include <iterator>

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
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
VELD_OVER_A_RANGE(sort)
VELD_OVER_A_RANGE(transform)

#define VELD_OVER_TWO_RANGES(algorithm)                                                     \
  template <class A, class B, class... Rest>                                                \
  constexpr auto algorithm(A&& a, B&& b, Rest... rest) {                                    \
    return std::algorithm(std::begin(a), std::end(a), std::begin(b), std::end(b), rest...); \
  }
VELD_OVER_TWO_RANGES(equal)
VELD_OVER_TWO_RANGES(mismatch)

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
