// Where someone is typing, in XML that is most likely not finished.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace veld {

struct Cursor {
  enum class In { text, tag_name, attribute_name, value };

  struct Element {
    std::string tag{};  // in lower case
    std::string name{};
    std::vector<std::string> attributes{};
  };

  In in = In::text;
  std::vector<Element> open{};  // the outermost first, and last the one whose tag it is in
  std::string attribute{};      // whose value it is in
  std::string_view word{};      // as far as it is typed
};

/// At the end of `before`.
[[nodiscard]] Cursor cursor_after(std::string_view before);

}  // namespace veld
