// CSV as people and spreadsheets save it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "veld/error.hpp"

namespace veld {

/// Reads a table row by row. Commas, semicolons or tabs part its cells. All failures throw `Error`.
class TableReader {
 public:
  /// The headings are the first row that has `known_heading`, so a title may stand above them.
  TableReader(std::shared_ptr<const Source> source, std::string_view known_heading);

  [[nodiscard]] const std::vector<std::string>& headings() const { return headings_; }
  /// Letter case and spaces count only where they tell two headings apart.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view heading) const;
  /// The same, but one that is missing is an error.
  [[nodiscard]] std::size_t column(std::string_view heading) const;
  [[nodiscard]] const Place& headings_place() const { return headings_place_; }

  /// Goes to the next row that is not blank, if there is one.
  bool next_row();
  /// Without its quotes, the spaces round it, and an apostrophe that guards it from being a
  /// formula.
  [[nodiscard]] const std::string& text(std::size_t column) const;
  /// It may have a decimal comma, and may be infinite or NaN. `true` is 1 and `false` is 0.
  [[nodiscard]] float number(std::size_t column);
  [[nodiscard]] Place place(std::size_t column) const;
  /// After the last row: refuses numbers like 1,234 if nothing has shown what the comma means.
  void finish() const;

 private:
  struct Cell {
    std::string text{};
    std::size_t offset = 0;
    std::size_t length = 0;
  };

  bool seek_headings(std::string_view known_heading);
  bool read_row();
  void read_cell(Cell& cell);
  void note_decimal_mark(std::size_t column);

  std::shared_ptr<const Source> source_;
  std::size_t at_ = 0;
  char separator_ = ',';
  std::vector<Cell> cells_;
  std::optional<Place> stray_quote_;  // in the row that was last read
  std::vector<std::string> headings_;
  std::vector<std::size_t> namesakes_;  // for each column, the last with the same heading
  Place headings_place_;
  std::optional<Place> first_point_;
  std::optional<Place> first_comma_;
  bool comma_is_decimal_ = false;
};

}  // namespace veld
