#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/values/report.hpp"
#include "veld/error.hpp"

namespace veld {

/// What the readers found wrong. It also remembers what they had to guess or leave out, so that a
/// mistake is told once and not again as each of its consequences.
class ReaderErrors {
 public:
  Report report;

  /// Says that what is written there is already reported.
  void mark_reported(const Place& place);
  /// Says that what defines this name may have been left out.
  void mark_dropped(std::string name) { dropped_.insert(std::move(name)); }
  /// Says that this attribute may have been meant, so advice to write it tells nothing new.
  void mark_suspected(std::string_view attribute) { suspected_.emplace(attribute); }
  /// Adds what a reader found, less the errors that follow from what is already here.
  void add(const std::vector<Diagnostic>& found);
  /// Adds what `check` found, less the consequences of what is already here.
  void merge(const std::vector<Diagnostic>& checked);

 private:
  [[nodiscard]] bool is_consequence(const Diagnostic& diagnostic) const;
  [[nodiscard]] bool advises_suspected(std::string_view message) const;

  std::map<std::shared_ptr<const Source>, std::vector<bool>> reported_;  // a flag for each byte
  std::set<std::string, std::less<>> dropped_;
  std::set<std::string, std::less<>> suspected_;
};

}  // namespace veld
