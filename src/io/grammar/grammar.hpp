// Which elements a dialect has, what they take and how they nest. The readers hold files to these
// tables, and the reference page and the XSD are made from them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "expr/spelling.hpp"
#include "io/grammar/reader_errors.hpp"
#include "scene/schema/schema.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// What an element does with attributes that its row does not list.
enum class Others {
  refused,
  settings,  // a behaviour's, which `check` judges
  numbers,   // under names that the designer chose
  texts,     // the same, and they may be empty
};

struct ElementRow {
  std::string_view tag{};
  std::string_view help{};
  std::vector<Attribute> attributes{};
  Others others = Others::refused;
  Words children{};
  bool once = false;  // in its parent
  bool holds_text = false;

  [[nodiscard]] bool has_chosen_names() const {
    return others == Others::numbers || others == Others::texts;
  }
};

struct Grammar {
  std::vector<ElementRow> rows{};  // the root first
  bool open = false;  // the file is shared with a game, so what is unknown is only a warning

  /// Null if there is no such element.
  [[nodiscard]] const ElementRow* find(std::string_view tag) const;
  /// The elements that may hold this one.
  [[nodiscard]] Words parents_of(std::string_view tag) const;
};

[[nodiscard]] const Grammar& scene_grammar();
/// With the game's own behaviours, which it points into.
[[nodiscard]] Grammar scene_grammar(std::span<const CustomBehaviour> customs);
[[nodiscard]] const Grammar& aiobjects_grammar();

/// Reports all that the grammar does not allow in the tree, and leaves a tree that it does allow.
/// A typo is taken for the word it stands for, and anything else is removed.
void conform(XmlElement& root, const Grammar& grammar, ReaderErrors& reader_errors);

}  // namespace veld
