#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "veld/io.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + last_error().message());
  }
}

void say(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void warn(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) say(to_string(warning) + "\n");
}

Scene load_and_warn(const std::string& file) {
  std::vector<Diagnostic> warnings;
  Scene scene = load_scene(path_from(file), &warnings);
  warn(warnings);
  return scene;
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string aligned(const Rows& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += alignment[i] == '<' ? fmt::format("{:<{}}  ", row[i], widths[i])
                                  : fmt::format("{:>{}}  ", row[i], widths[i]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace veld::cli
