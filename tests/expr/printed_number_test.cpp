#include "expr/printed_number.hpp"

#include <gtest/gtest.h>

#include <bit>

#include "base/random.hpp"

namespace veld {
namespace {

template <class Number>
void expect_text_of_to_chars(Number number) {
  const bool everyday = std::abs(number) >= 1 && std::abs(number) < Number{1e15F};
  EXPECT_EQ(printed_number(number, everyday), number_text(number));
}

TEST(PrintedNumber, IsWhatToCharsWrites) {
  for (const float number :
       {0.0F, -0.0F, 0.1F, 0.001F, 1e-4F, 1.23e-4F, 100.0F, 1e14F, 1e15F, -infinity}) {
    expect_text_of_to_chars(number);
    expect_text_of_to_chars(double{number});
  }
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    expect_text_of_to_chars(std::bit_cast<float>(static_cast<std::uint32_t>(scramble(seed))));
    expect_text_of_to_chars(std::bit_cast<double>(scramble(seed)));
  }
}

}  // namespace
}  // namespace veld
