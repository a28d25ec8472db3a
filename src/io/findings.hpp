#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/report.hpp"
#include "veld/error.hpp"

namespace veld {

/// What the readers found wrong. It also remembers what they had to guess or leave out, so that a
/// mistake is told once and not again as each of its consequences.
class Findings {
 public:
  Report report;

  /// Says that what is written there is already reported.
  void excuse(const Place& place);
  /// Says that what defines this name may have been left out.
  void lose(std::string name) { lost_.insert(std::move(name)); }
  /// Says that this attribute may have been meant, so advice to write it tells nothing new.
  void doubt(std::string_view attribute) { doubted_.emplace(attribute); }
  /// Adds what a reader found, less the errors that follow from what is already here.
  void add(const std::vector<Diagnostic>& found);
  /// Adds what `check` found, less the consequences of what is already here.
  void merge(const std::vector<Diagnostic>& checked);

 private:
  [[nodiscard]] bool is_consequence(const Diagnostic& diagnostic) const;
  [[nodiscard]] bool advises_doubted(std::string_view message) const;

  std::map<std::shared_ptr<const Source>, std::vector<bool>> excused_;  // a flag for each byte
  std::set<std::string, std::less<>> lost_;
  std::set<std::string, std::less<>> doubted_;
};

}  // namespace veld
