#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace veld::cli {

/// The rows of a sweep that are done, in a file that grows by a line for each. A line that a kill
/// has cut short counts as not done.
class Journal {
 public:
  /// Takes up the file if there is one. Throws `Error` if it is that of another `digest`.
  Journal(std::filesystem::path file, std::uint64_t digest, std::size_t rows, std::size_t width);

  /// Each row's measures, or nothing until it is done.
  [[nodiscard]] const std::vector<std::optional<std::vector<float>>>& rows() const { return rows_; }
  [[nodiscard]] std::size_t done() const { return done_; }
  void add(std::size_t row, const std::vector<float>& measures);
  void remove();

 private:
  void take_up(std::string_view line, std::size_t width);
  void append(const std::string& line);

  std::filesystem::path file_;
  std::ofstream stream_;
  std::vector<std::optional<std::vector<float>>> rows_;
  std::size_t done_ = 0;
};

}  // namespace veld::cli
