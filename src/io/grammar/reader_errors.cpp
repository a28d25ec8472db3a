#include "io/grammar/reader_errors.hpp"

#include <algorithm>

#include "expr/spelling.hpp"

namespace veld {
namespace {

/// The attribute of `"space" cannot be "4d"`. Empty for any other message.
std::string_view refused_choice(std::string_view message) {
  const std::size_t end = message.find('"', 1);
  const bool refused = message.starts_with('"') && end != std::string_view::npos &&
                       message.substr(end).starts_with(R"(" cannot be ")");
  return refused ? message.substr(1, end - 1) : std::string_view();
}

}  // namespace

void ReaderErrors::mark_reported(const Place& place) {
  std::vector<bool>& bytes = reported_[place.source];
  bytes.resize(place.source->text.size() + 1);
  for (std::size_t i = 0; i <= place.length; ++i) bytes[place.offset + i] = true;
}

void ReaderErrors::add(const std::vector<Diagnostic>& found) {
  for (const Diagnostic& diagnostic : found) {
    if (!is_consequence(diagnostic)) report.add(diagnostic);
  }
}

void ReaderErrors::merge(const std::vector<Diagnostic>& checked) {
  // A warning speaks of the scene as a whole, and after an error of reading it is not whole.
  const bool whole = !report.has_errors();
  // A refused choice takes its default, which is not what was meant, so those are told first.
  std::vector<Diagnostic> rest;
  for (const Diagnostic& diagnostic : checked) {
    if (const std::string_view choice = refused_choice(diagnostic.message); !choice.empty()) {
      add({diagnostic});
      mark_suspected(choice);
    } else if (whole || diagnostic.severity == Severity::error) {
      rest.push_back(diagnostic);
    }
  }
  add(rest);
}

/// As in `the body needs walks="true"`, or `did you mean ""?` where a name was left empty.
bool ReaderErrors::advises_suspected(std::string_view message) const {
  const bool suggests_no_name =
      message.find(R"( "")") != std::string_view::npos || message.ends_with(R"(."?)");
  if (suggests_no_name) return suspected_.contains("name");
  const Words words = split_words(message);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    const std::size_t equals = word.find("=\"");
    return equals != std::string_view::npos && suspected_.contains(word.substr(0, equals));
  });
}

bool ReaderErrors::is_consequence(const Diagnostic& diagnostic) const {
  const Place& place = diagnostic.place;
  if (!place.source || !report.has_errors()) return false;
  if (advises_suspected(diagnostic.message)) return true;
  const std::string_view written =
      std::string_view(place.source->text).substr(place.offset, place.length);
  const auto excused = reported_.find(place.source);
  if (excused != reported_.end() && excused->second[place.offset]) return true;
  return dropped_.contains(written) || dropped_.contains(written.substr(0, written.find('.'))) ||
         dropped_.contains(written.substr(written.find('.') + 1));
}

}  // namespace veld
