#include "sweep/journal.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <utility>

#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

/// The row and the bits of each measure, and then a digest of those.
std::string journal_line(std::size_t row, const std::vector<float>& measures) {
  std::string line = fmt::format("{:x}", row);
  for (const float value : measures)
    line += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(value));
  return fmt::format("{} {:x}", line, text_digest(line));
}

}  // namespace

Journal::Journal(std::filesystem::path file, std::uint64_t digest, std::size_t rows,
                 std::size_t width)
    : file_(std::move(file)), rows_(rows) {
  const std::string heading = fmt::format("The finished runs of the Veld sweep {:x}", digest);
  if (std::ifstream old{file_, std::ios::binary}) {
    std::string line;
    if (!std::getline(old, line) || line != heading) {
      throw Error(fmt::format(
          "\"{}\" is left from a sweep with another scene or other options; finish that one, or "
          "delete the file",
          path_text(file_)));
    }
    while (std::getline(old, line)) take_up(line, width);
  } else {
    write_file(file_, heading);
  }
  stream_.open(file_, std::ios::binary | std::ios::app);
  append("");  // which ends the last line, however it was left
}

void Journal::take_up(std::string_view line, std::size_t width) {
  const Words words = split_words(line);
  if (words.size() != width + 2) return;
  const auto number = [&](std::size_t i) {
    std::uint32_t read = 0;
    std::from_chars(words[i].data(), words[i].data() + words[i].size(), read, 16);
    return read;
  };
  const std::size_t row = number(0);
  std::vector<float> measures(width);
  for (std::size_t i = 0; i < width; ++i) measures[i] = std::bit_cast<float>(number(i + 1));
  if (row >= rows_.size() || rows_[row] || line != journal_line(row, measures)) return;
  rows_[row] = std::move(measures);
  ++done_;
}

void Journal::append(const std::string& line) {
  stream_ << line << '\n' << std::flush;
  if (stream_) return;
  throw Error(fmt::format("cannot write \"{}\": {}", path_text(file_), last_error().message()));
}

void Journal::add(std::size_t row, const std::vector<float>& measures) {
  append(journal_line(row, measures));
  rows_[row] = measures;
  ++done_;
}

void Journal::remove() {
  stream_.close();
  std::error_code ignored;
  std::filesystem::remove(file_, ignored);
}

}  // namespace veld::cli
