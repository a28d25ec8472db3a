#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace veld::cli {

/// One kind of measurement, which prints as text or as JSON.
struct Table {
  struct Column {
    std::string_view key;  // in JSON
    std::string_view heading;
    int decimals = 0;
  };
  using Cell = std::variant<std::monostate, std::string, double>;

  std::string_view key;
  std::string title;
  std::vector<Column> columns;  // the first names the row
  std::vector<std::vector<Cell>> rows{};
};

/// `a` over `b`, or an empty cell if `b` is 0.
inline Table::Cell ratio(double a, double b) { return b > 0 ? Table::Cell(a / b) : Table::Cell(); }

std::string to_text(const std::vector<Table>& tables);
/// One object: `simd`, and under each table's key a list with an object for each row.
std::string to_json(const std::vector<Table>& tables, std::string_view simd);

}  // namespace veld::cli
