#include "benchmarks/table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "console.hpp"
#include "json.hpp"

namespace veld::cli {
namespace {

std::string cell_text(const Table::Cell& cell, int decimals) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr) return "-";
  if (decimals == 0) return grouped(static_cast<std::uint64_t>(std::llround(*number)));
  return fmt::format("{:.{}f}", *number, decimals);
}

Json cell_json(const Table::Cell& cell, int decimals) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr) return nullptr;
  return decimals == 0 ? Json(std::llround(*number)) : Json(*number);
}

}  // namespace

std::string to_text(const std::vector<Table>& tables) {
  std::string text;
  for (const Table& table : tables) {
    Rows rows(1);
    for (const Table::Column& column : table.columns) rows.back().emplace_back(column.heading);
    for (const auto& cells : table.rows) {
      rows.emplace_back();
      for (std::size_t i = 0; i < cells.size(); ++i) {
        rows.back().push_back(cell_text(cells[i], table.columns[i].decimals));
      }
    }
    text += fmt::format("{}{}\n{}", text.empty() ? "" : "\n", table.title,
                        aligned(rows, "<" + std::string(table.columns.size() - 1, '>')));
  }
  return text;
}

std::string to_json(const std::vector<Table>& tables, std::string_view simd) {
  Json all = {{"simd", simd}};
  for (const Table& table : tables) {
    Json rows = Json::array();
    for (const auto& cells : table.rows) {
      Json& row = rows.emplace_back();
      for (std::size_t i = 0; i < cells.size(); ++i) {
        row[std::string(table.columns[i].key)] = cell_json(cells[i], table.columns[i].decimals);
      }
    }
    all[std::string(table.key)] = rows;
  }
  return json_line(all);
}

}  // namespace veld::cli
