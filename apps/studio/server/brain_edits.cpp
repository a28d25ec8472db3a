#include "brain_edits.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "brain_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

const Json& edit_part(const Json& edit, const char* name, Json::value_t type) {
  if (edit.contains(name) && edit[name].type() == type) return edit[name];
  throw Error("an edit lacks a proper " + in_quotes(name));
}

std::string edit_text(const Json& edit, const char* name) {
  return edit_part(edit, name, Json::value_t::string).get<std::string>();
}

/// Of an element or an attribute.
std::string markup_name(const Json& edit, const char* part) {
  std::string name = edit_text(edit, part);
  const auto begins = [](unsigned char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  };
  const auto goes_on = [&](unsigned char c) {
    return begins(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
  };
  if (!name.empty() && begins(name.front()) && std::ranges::all_of(name, goes_on)) return name;
  throw Error(in_quotes(name) + " cannot be a name; begin with a letter, and use no spaces");
}

/// A child of `parent`, or the gap before that child.
struct ChildPlace {
  const XmlElement* parent = nullptr;
  std::size_t index = 0;

  [[nodiscard]] const XmlElement& child() const {
    if (index >= parent->children.size()) throw Error("an edit's path leads to no element");
    return parent->children[index];
  }
};

ChildPlace follow_path(const XmlElement& root, const Json& edit, const char* part) {
  std::optional<ChildPlace> place;
  for (const Json& index : edit_part(edit, part, Json::value_t::array)) {
    if (!index.is_number_unsigned()) throw Error("an edit's path must be of whole numbers");
    place = {place ? &place->child() : &root, index.get<std::size_t>()};
  }
  if (!place || place->index > place->parent->children.size()) {
    throw Error("an edit's path leads to no element");
  }
  return *place;
}

std::string with_edit(const std::string& file, const std::string& text, const Json& edit) {
  const std::string kind = edit_text(edit, "do");
  const XmlElement root = root_of(file, text);
  const ChildPlace place = follow_path(root, edit, "path");
  if (kind == "add") {
    return with_child_at(*place.parent, place.index, "<" + markup_name(edit, "tag") + "/>");
  }
  const XmlElement& element = place.child();
  if (kind == "set") {
    const auto value =
        edit.contains("value") ? std::optional(edit_text(edit, "value")) : std::nullopt;
    return with_attribute_set(element, markup_name(edit, "name"), value);
  }
  // A comment above an element may be about those after it too, so it stays.
  if (kind == "remove") return without_passage(text, {element.start(), element.end});
  if (kind != "move") throw_unknown("edit", kind, split_words("add set remove move"));

  const Passage passage = passage_of(element, end_before(*place.parent, place.index));
  const XmlElement rest = root_of(file, without_passage(text, passage));
  const ChildPlace to = follow_path(rest, edit, "to");
  return with_child_at(*to.parent, to.index, unindented(text, passage));
}

}  // namespace

std::string texts_digest(const Drafts& drafts) {
  std::string all;
  for (const std::string& file : drafts.names()) all += file + '\0' + drafts.text(file) + '\0';
  return std::to_string(text_digest(all));
}

Texts edited_texts(const Drafts& drafts, const Json& edits) {
  constexpr std::size_t most_edits = 2000;
  if (!edits.is_array() || edits.size() > most_edits) {
    throw Error("\"edits\" must be a list of at most " + std::to_string(most_edits));
  }
  Texts texts;
  for (const Json& edit : edits) {
    const std::string file = edit_text(edit, "file");
    std::string& text = texts.try_emplace(file, drafts.text(file)).first->second;
    text = with_edit(file, text, edit);
  }
  std::erase_if(texts, [&](const auto& one) { return one.second == drafts.text(one.first); });
  // What is not well formed has no graph, and so could not be mended there.
  for (const auto& [file, text] : texts) static_cast<void>(root_of(file, text));
  return texts;
}

}  // namespace veld::studio
