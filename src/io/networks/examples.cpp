#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "expr/spelling.hpp"
#include "io/text/csv_table.hpp"
#include "io/text/encoding.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

/// The different texts of a column, numbered as they first come.
class Names {
 public:
  struct Use {
    std::uint32_t number = 0;
    Place first;
    std::size_t rows = 0;
  };

  std::uint32_t count(const TableReader& table, std::size_t column) {
    const auto [entry, added] = uses_.try_emplace(table.text(column));
    if (added) entry->second = {static_cast<std::uint32_t>(uses_.size() - 1), table.place(column)};
    ++entry->second.rows;
    return entry->second.number;
  }
  [[nodiscard]] const std::map<std::string, Use>& uses() const { return uses_; }
  [[nodiscard]] Words words() const {
    Words words;
    for (const auto& [name, use] : uses_) words.emplace_back(name);
    return words;
  }

 private:
  std::map<std::string, Use> uses_;
};

class ExampleReader {
 public:
  ExampleReader(const std::shared_ptr<const Source>& source, const ExampleColumns& columns,
                Report& report)
      : table_(source, columns.label.empty() ? columns.targets.front() : columns.label),
        classes_(columns.classes),
        report_(report) {
    const bool trace = table_.find_column("step") && table_.find_column("id") &&
                       table_.find_column("species") && table_.find_column("state");
    for (const std::string& target : columns.targets) targets_.push_back(table_.column(target));
    if (!columns.label.empty()) label_ = table_.column(columns.label);
    if (trace || !columns.group.empty()) {
      group_ = table_.column(columns.group.empty() ? "id" : columns.group);
    }
    for (const auto& [column, text] : columns.filters) {
      filters_.push_back({table_.column(column), text});
    }
    if (trace && filters_.empty() && !columns.species.empty()) {
      filters_.push_back({table_.column("species"), columns.species});
    }
    for (std::size_t at = 0; at < columns.inputs.size(); ++at) {
      const bool watched = at < columns.watches.size() &&
                           (trace || table_.find_column(columns.watches[at]).has_value());
      inputs_.push_back(table_.column(watched ? columns.watches[at] : columns.inputs[at]));
    }
    if (inputs_.empty()) take_other_columns(trace);
  }

  LoadedExamples read() {
    while (table_.next_row()) {
      if (passes_filters() && takes_class()) take_numbers();
    }
    table_.finish();
    require_rows();
    if (label_) (classes_.empty() ? sort_classes() : warn_of_classes());
    LoadedExamples loaded{std::move(examples_), {}, classes_};
    for (const std::size_t input : inputs_) loaded.inputs.push_back(table_.headings()[input]);
    for (const std::size_t target : targets_) loaded.outputs.push_back(table_.headings()[target]);
    return loaded;
  }

 private:
  struct Filter {
    std::size_t column;
    std::string text;
    Names seen{};
  };

  /// Of a trace, these are the watches. A column with no heading is a row number, as pandas writes.
  void take_other_columns(bool trace) {
    const std::size_t first = trace ? table_.find_column("vz").value_or(-1) + 1 : 0;
    for (std::size_t column = first; column < table_.headings().size(); ++column) {
      const auto filtered = [&](const Filter& filter) { return filter.column == column; };
      if (column != label_ && column != group_ && !table_.headings()[column].empty() &&
          std::count(targets_.begin(), targets_.end(), column) == 0 &&
          std::none_of(filters_.begin(), filters_.end(), filtered)) {
        inputs_.push_back(column);
      }
    }
    if (inputs_.empty()) throw_at(table_.headings_place(), "no column is left to be an input");
  }

  bool passes_filters() {
    bool passes = true;
    for (Filter& filter : filters_) {
      filter.seen.count(table_, filter.column);
      passes = passes && table_.text(filter.column) == filter.text;
    }
    return passes;
  }

  bool takes_class() {
    if (!label_) return true;
    const std::string& name = table_.text(*label_);
    if (name.empty()) throw_at(table_.place(*label_), "this row has no class");
    std::size_t number = labels_.count(table_, *label_);
    if (labels_.uses().size() > max_layer_width) {
      throw_at(
          table_.place(*label_),
          fmt::format("the column {} has over {} classes; if it holds amounts, make it a target",
                      in_quotes(table_.headings()[*label_]), max_layer_width));
    }
    if (!classes_.empty()) {
      number = std::find(classes_.begin(), classes_.end(), name) - classes_.begin();
      if (number == classes_.size()) return false;
    }
    examples_.classes.push_back(static_cast<std::uint32_t>(number));
    return true;
  }

  float bounded_number(std::size_t column) {
    const float number = table_.number(column);
    if (std::fabs(number) <= max_network_number) return number;
    const std::string& heading = table_.headings()[column];
    throw_at(table_.place(column),
             fmt::format("a network cannot learn from {}; keep {} within {:g} either way, as with "
                         "min({}, 100)",
                         in_quotes(table_.text(column)), in_quotes(heading), max_network_number,
                         heading));
  }

  void take_numbers() {
    for (const std::size_t input : inputs_) examples_.inputs.push_back(bounded_number(input));
    for (const std::size_t target : targets_) examples_.targets.push_back(bounded_number(target));
    if (group_) examples_.groups.push_back(groups_.count(table_, *group_));
    ++examples_.rows;
  }

  void require_rows() const {
    if (examples_.rows > 0) return;
    const Place& place = table_.headings_place();
    for (const auto& [column, text, seen] : filters_) {
      if (seen.uses().empty() || seen.uses().contains(text)) continue;
      throw_at(place,
               fmt::format("no row has {} as its {}{}", in_quotes(text),
                           in_quotes(table_.headings()[column]), did_you_mean(text, seen.words())));
    }
    if (labels_.uses().empty()) throw_at(place, "there is no row to learn from");
    throw_at(place, fmt::format("the outputs are {}, but the rows' classes are {}",
                                fmt::join(classes_, ", "), fmt::join(labels_.words(), ", ")));
  }

  void sort_classes() {
    std::vector<std::uint32_t> sorted(labels_.uses().size());
    std::map<std::string, std::string_view> spellings;
    for (const auto& [name, use] : labels_.uses()) {
      sorted[use.number] = static_cast<std::uint32_t>(classes_.size());
      classes_.push_back(name);
      if (use.rows == 1 && examples_.rows >= 10 * sorted.size()) {
        report_.warn(use.first, fmt::format("no other row is of the class {}; is it misspelled?",
                                            in_quotes(name)));
      }
      if (const auto [other, added] = spellings.emplace(lower_case(name), name); !added) {
        throw_at(use.first, fmt::format("the classes {} and {} differ only in letter case",
                                        in_quotes(name), in_quotes(other->second)));
      }
    }
    for (std::uint32_t& number : examples_.classes) number = sorted[number];
    if (classes_.size() == 1) {
      throw_at(labels_.uses().begin()->second.first,
               "every row is of this class, so there is nothing to choose among");
    }
  }

  void warn_of_classes() {
    const Words known(classes_.begin(), classes_.end());
    for (const auto& [name, use] : labels_.uses()) {
      if (std::count(known.begin(), known.end(), name) != 0) continue;
      report_.warn(use.first,
                   fmt::format("{} is no output, so its rows are left out, {} in all{}",
                               in_quotes(name), use.rows,
                               closest_word(name, known).empty() ? "" : did_you_mean(name, known)));
    }
    for (const std::string& name : classes_) {
      if (labels_.uses().contains(name)) continue;
      report_.warn(table_.headings_place(),
                   fmt::format("no row is of the class {}, so it is not learned", in_quotes(name)));
    }
  }

  TableReader table_;
  std::vector<std::string> classes_;
  Report& report_;
  std::vector<std::size_t> inputs_;
  std::vector<std::size_t> targets_;
  std::optional<std::size_t> label_;
  std::optional<std::size_t> group_;
  std::vector<Filter> filters_;
  Names labels_;
  Names groups_;
  Examples examples_;
};

}  // namespace

LoadedExamples load_examples(const std::filesystem::path& file, const ExampleColumns& columns,
                             std::vector<Diagnostic>* warnings) {
  if (columns.targets.empty() == columns.label.empty()) {
    throw Error("examples need either columns of targets or a column of labels");
  }
  Report report;
  const Decoded decoded = decode(read_file(file, {}, {max_examples_bytes, "a table of examples"}),
                                 path_text(file), report);
  LoadedExamples loaded = ExampleReader(decoded.source, columns, report).read();
  if (warnings != nullptr) std::ranges::copy(report.sorted(), std::back_inserter(*warnings));
  return loaded;
}

}  // namespace veld
