#include "files/merge.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace veld::studio {
namespace {

/// A line for each letter.
std::string lines(std::string_view letters) {
  std::string text;
  for (const char letter : letters) text += {letter, '\n'};
  return text;
}

std::string merged(std::string_view base, std::string_view ours, std::string_view theirs,
                   Winner winner = Winner::ours) {
  Merged result = merge(lines(base), lines(ours), lines(theirs), winner);
  std::erase(result.text, '\n');
  return result.text + (result.conflict ? "!" : "");
}

TEST(Merge, OnlyDifferentChangesToOneLineConflict) {
  EXPECT_EQ(merged("abcd", "aBcd", "abCd"), "aBCd");
  EXPECT_EQ(merged("abcd", "aBcd", "aBcD"), "aBcD");
  EXPECT_EQ(merged("abcd", "acd", "abxcd"), "axcd");
  EXPECT_EQ(merged("abcd", "AXcd", "aYcD"), "AXcD!");
  EXPECT_EQ(merged("abcd", "AXcd", "aYcD", Winner::theirs), "AYcD!");
  EXPECT_EQ(merged("abcd", "aXcd", "acd"), "aXcd!");
  EXPECT_EQ(merged("abcd", "abxcd", "ad", Winner::theirs), "ad!");
  EXPECT_EQ(merge(lines("abc"), lines("AXc"), lines("aYC"), Winner::ours).losing_lines, "Y");
}

TEST(Merge, WhatBothAddInOnePlaceIsAllKeptAndNothingTwice) {
  EXPECT_EQ(merged("ab", "axzb", "ayzb"), "ayzxzb");
  EXPECT_EQ(merged("ab", "axb", "axyb"), "axyb");
  EXPECT_EQ(merged("ab", "axyb", "ayb"), "axyb");
}

TEST(Merge, RowsThatAreAlikeKeepTheirPlaces) {
  EXPECT_EQ(merged("m......w", "m#...#.w", "m..#..#w"), "m#.#.##w");
  EXPECT_EQ(merged("m......w", "xm#...#.w", "m..#..#wy"), "xm#.#.##wy");
}

TEST(Merge, LineEndsAreNoChangeAndTheirsAreKept) {
  EXPECT_EQ(merge("a\nb\nc", "a\nB\nc\nd", "a\r\nb\r\nC", Winner::ours).text, "a\r\nB\r\nC\r\nd");
}

TEST(Merge, RandomChangesToDifferentLinesAreAllMade) {
  std::mt19937 random(5);
  for (int round = 0; round < 2000; ++round) {
    std::string base;
    std::array<std::string, 2> sides;
    std::string both;
    for (int n = 0; n < 12; ++n) {
      const std::string line = std::to_string(n) + "\n";
      const std::array<std::string, 4> changes = {line, "", "new " + line, line + "after " + line};
      const std::string& changed = changes.at(random() % 4);
      const std::size_t side = random() % 2;
      // Without the line between, a deletion beside an insertion would be the same as a change.
      const std::string between = "between " + line;
      base += line + between;
      sides.at(side) += changed + between;
      sides.at(1 - side) += line + between;
      both += changed + between;
    }
    const Merged result = merge(base, sides[0], sides[1], Winner::ours);
    ASSERT_EQ(result.text, both);
    ASSERT_FALSE(result.conflict);
  }
}

TEST(Merge, AnyChangeOfOneSideOrOfBothAlikeIsMadeExactly) {
  std::mt19937 random(6);
  const auto any_text = [&] {
    std::string text(random() % 30, ' ');
    std::generate(text.begin(), text.end(), [&] { return "abc\n\n\n"[random() % 6]; });
    return text;
  };
  for (int round = 0; round < 5000; ++round) {
    const std::string base = any_text();
    const std::string text = any_text();
    for (const auto& [ours, theirs] : {std::pair(text, base), {base, text}, {text, text}}) {
      const Merged result = merge(base, ours, theirs, Winner::theirs);
      ASSERT_EQ(result.text, text);
      ASSERT_FALSE(result.conflict);
    }
  }
}

}  // namespace
}  // namespace veld::studio
