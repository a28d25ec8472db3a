#include <array>
#include <numbers>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "worlds.hpp"

namespace veld::worlds {
namespace {

TEST(Angle, AgreesWithTheCLibrary) {
  for (int tenths = -7200; tenths <= 7200; tenths += 7) {
    const float degrees = static_cast<float>(tenths) / 10;
    const double radians = degrees * std::numbers::pi / 180;
    EXPECT_NEAR(from_degrees(degrees).cos, std::cos(radians), 6e-8) << degrees;
    EXPECT_NEAR(from_degrees(degrees).sin, std::sin(radians), 6e-8) << degrees;
  }
}

TEST(Angle, RightAnglesAreExact) {
  EXPECT_EQ(from_degrees(90), (Angle{0, 1}));
  EXPECT_EQ(from_degrees(180), (Angle{-1, 0}));
  EXPECT_EQ(from_degrees(-90), (Angle{0, -1}));
}

TEST(RoughQuotient, IsAtMostAnEighthTooHighAndExactAtOne) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const float a = std::exp(random.between(-20, 20));
    const float b = std::exp(random.between(-20, 20));
    const float ratio = rough_quotient(a, b) / (a / b);
    ASSERT_GE(ratio, 0.99999F);
    ASSERT_LE(ratio, 1.12501F);
    ASSERT_EQ(rough_quotient(a, a), 1);
  }
}

TEST(Random, NeighbouringAgentsAndStepsAreIndependent) {
  constexpr std::uint32_t side = 200;
  const auto tenth = [](std::uint32_t agent, std::uint64_t step) {
    return static_cast<int>(
        random_share(random_word(random_key(1, Stream::chance, 0, step), agent)) * 10);
  };
  std::array<int, 1000> triples{};
  for (std::uint32_t step = 0; step < 2 * side; step += 2) {
    for (std::uint32_t agent = 0; agent < 2 * side; agent += 2) {
      ++triples[tenth(agent, step) * 100 + tenth(agent + 1, step) * 10 + tenth(agent, step + 1)];
    }
  }
  const double expected = side * side / 1000.0;
  double chi_square = 0;
  for (const int count : triples) chi_square += (count - expected) * (count - expected) / expected;
  EXPECT_NEAR(chi_square, 999, 4 * std::sqrt(2 * 999.0));
}

}  // namespace
}  // namespace veld::worlds
