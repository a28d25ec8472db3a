#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "veld/error.hpp"

namespace veld {

/// Collects what is wrong with a scene, so that one pass can tell all of it.
class Report {
 public:
  /// No more errors than these are kept, and no more warnings.
  static constexpr std::size_t most = 1000;
  struct Full : std::exception {};

  void error(Place place, std::string message) {
    add({Severity::error, std::move(place), std::move(message)});
  }
  void warn(Place place, std::string message) {
    add({Severity::warning, std::move(place), std::move(message)});
  }
  void add(Diagnostic diagnostic);

  /// Calls `check`, and cuts it short at the last error that there is room for.
  void until_full(const std::function<void()>& check);

  [[nodiscard]] bool has_errors() const { return errors_ > 0; }
  /// By file and place. A mistake that several species inherit is listed once.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;
  /// Throws `Error` with the errors, if there are any.
  void throw_errors() const;

 private:
  std::vector<Diagnostic> diagnostics_;
  std::size_t errors_ = 0;
  bool cuts_short_ = false;
};

}  // namespace veld
