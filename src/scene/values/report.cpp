#include "scene/values/report.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

namespace veld {
namespace {

/// The message less the species it names, which differs between those that inherit one mistake.
std::string_view cause_of(const Diagnostic& diagnostic) {
  const std::string_view message = diagnostic.message;
  return diagnostic.place.source ? message.substr(0, message.find(" species \"")) : message;
}

}  // namespace

void Report::add(Diagnostic diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  if ((is_error ? errors_ : diagnostics_.size() - errors_) < most) {
    diagnostics_.push_back(std::move(diagnostic));
    errors_ += is_error ? 1 : 0;
  }
  if (errors_ + 1 == most && std::exchange(cuts_short_, false)) throw Full{};
}

void Report::until_full(const std::function<void()>& check) {
  cuts_short_ = true;
  try {
    check();
  } catch (const Full&) {
    add({.message = "the check ended early, at too many errors; mend these and check again"});
  }
  cuts_short_ = false;
}

std::vector<Diagnostic> Report::sorted() const {
  std::map<const Source*, std::size_t> file_order;
  std::set<std::tuple<const Source*, std::size_t, std::string_view>> told;
  std::vector<Diagnostic> result;
  for (const Diagnostic& diagnostic : diagnostics_) {
    const Place& place = diagnostic.place;
    file_order.try_emplace(place.source.get(), file_order.size());
    if (told.emplace(place.source.get(), place.offset, cause_of(diagnostic)).second) {
      result.push_back(diagnostic);
    }
  }
  std::ranges::stable_sort(result, [&](const Diagnostic& a, const Diagnostic& b) {
    return std::pair(file_order[a.place.source.get()], a.place.offset) <
           std::pair(file_order[b.place.source.get()], b.place.offset);
  });
  return result;
}

void Report::throw_errors() const {
  if (!has_errors()) return;
  std::vector<Diagnostic> errors = sorted();
  std::erase_if(errors, [](const Diagnostic& d) { return d.severity != Severity::error; });
  throw Error(std::move(errors));
}

}  // namespace veld
