#include "io/grammar/grammar.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/xml/escapes.hpp"
#include "scene/compiled/names.hpp"

namespace veld {
namespace {

/// `xmlns` and `xsi:...`, which point an editor to the schema.
bool is_for_editors(const XmlAttribute& attribute) {
  const std::string& key = attribute.key;
  return key == "xmlns" || key.starts_with("xmlns:") || key.starts_with("xsi:");
}

/// Keeps the items for which `keep`, which may change them, is true.
template <class Item, class Keep>
void keep_if(std::vector<Item>& items, Keep keep) {
  std::vector<Item> kept;
  for (Item& item : items) {
    if (keep(item)) kept.push_back(std::move(item));
  }
  items = std::move(kept);
}

class Conformer {
 public:
  Conformer(const Grammar& grammar, ReaderErrors& reader_errors)
      : grammar_(grammar), reader_errors_(reader_errors) {}

  void conform(XmlElement& element) {
    const ElementRow& row = *grammar_.find(element.key);
    for (const Place& text : element.texts) {
      if (row.holds_text) break;
      unknown(text, fmt::format("stray text in <{}>; a note is written <!-- like this -->",
                                element.tag.text));
    }
    conform_attributes(element, row);

    std::set<std::string> singles;
    keep_if(element.children, [&](XmlElement& child) {
      const bool kept = admit(child, row) && !is_repeated(child, singles);
      if (kept) conform(child);
      if (!kept) lose_names(child);
      // A network's weights are for all of its inputs and outputs.
      const XmlAttribute* weights = element.key == "network" ? element.attribute("file") : nullptr;
      if (!kept && weights != nullptr) reader_errors_.mark_reported(weights->value.place);
      return kept;
    });
  }

 private:
  void unknown(const Place& place, std::string message) {
    reader_errors_.report.add(
        {grammar_.open ? Severity::warning : Severity::error, place, std::move(message)});
  }

  void conform_attributes(XmlElement& element, const ElementRow& row) {
    std::set<std::string> given;
    for (const XmlAttribute& attribute : element.attributes) given.insert(attribute.key);
    Words unused;
    for (const Attribute& attribute : row.attributes) {
      if (!given.contains(std::string(attribute.name))) unused.push_back(attribute.name);
    }

    std::set<std::string> seen;
    keep_if(element.attributes, [&](XmlAttribute& attribute) {
      if (is_for_editors(attribute)) return false;
      const Value& name = attribute.name;
      if (!seen.insert(row.has_chosen_names() ? name.text : attribute.key).second) {
        reader_errors_.report.error(
            name.place, fmt::format("<{}> has {} twice; keep one of them", element.tag.text,
                                    in_quotes(name.text)));
        return false;
      }
      const Attribute* known = find_named(row.attributes, attribute.key);
      if (known == nullptr && row.others == Others::refused) {
        return repair(attribute, element, unused);
      }
      if (row.others == Others::texts) return accept_look(attribute);
      if (attribute.value.empty() && !grammar_.open) refuse_empty(attribute, element, known);
      return true;
    });
  }

  /// Nothing else judges the name of a look, and it must be fit to write again.
  bool accept_look(const XmlAttribute& attribute) {
    if (is_xml_name(attribute.name.text)) return true;
    unknown(attribute.name.place,
            fmt::format("{} cannot be a name; use letters, digits, underscores and hyphens",
                        in_quotes(attribute.name.text)));
    return false;
  }

  void refuse_empty(const XmlAttribute& attribute, const XmlElement& element,
                    const Attribute* known) {
    const bool required = known != nullptr && known->required;
    reader_errors_.report.error(
        attribute.name.place,
        fmt::format("{} is empty; give it a value{}", in_quotes(attribute.name.text),
                    required ? "" : ", or leave it out"));
    reader_errors_.mark_reported(attribute.name.place);
    reader_errors_.mark_reported(attribute.value.place);
    reader_errors_.mark_reported(element.tag.place);
    reader_errors_.mark_suspected(attribute.key);
  }

  bool repair(XmlAttribute& attribute, const XmlElement& element, const Words& unused) {
    const std::string_view meant = closest_word(attribute.key, unused);
    unknown(
        attribute.name.place,
        fmt::format("no attribute {} in <{}>{}", in_quotes(attribute.name.text), element.tag.text,
                    grammar_.open && meant.empty() ? ", so it is left for the game"
                                                   : did_you_mean(attribute.key, unused)));
    if (grammar_.open) return false;
    reader_errors_.mark_reported(element.tag.place);
    reader_errors_.mark_reported(attribute.value.place);
    for (const std::string_view candidate : meant.empty() ? unused : Words{meant}) {
      reader_errors_.mark_suspected(candidate);
    }
    if (meant.empty() && index_of(unused, "name"))
      reader_errors_.mark_dropped(attribute.value.text);
    attribute.key = meant;
    return !meant.empty();
  }

  /// True if the parent may hold the child, once its tag is repaired.
  bool admit(XmlElement& child, const ElementRow& parent) {
    const Words& allowed = parent.children;
    if (index_of(allowed, child.key)) return true;
    const std::string& tag = child.tag.text;
    if (const Words homes = grammar_.parents_of(child.key); !homes.empty()) {
      unknown(child.tag.place, fmt::format("<{}> cannot be in <{}>; it belongs in <{}>", tag,
                                           parent.tag, fmt::join(homes, "> or <")));
      return false;
    }
    const std::string_view meant = closest_word(child.key, allowed);
    const std::string advice = grammar_.open && meant.empty() ? ", so it is left for the game"
                               : parent.has_chosen_names()
                                   ? fmt::format("; write <{} name=\"value\"/>", parent.tag)
                               : allowed.empty() ? ", which holds none"
                                                 : did_you_mean(child.key, allowed);
    unknown(child.tag.place,
            fmt::format("no element {} in <{}>{}", in_quotes(tag), parent.tag, advice));
    if (meant.empty() || grammar_.open) return false;
    child.key = meant;
    reader_errors_.mark_reported(child.tag.place);
    return true;
  }

  bool is_repeated(const XmlElement& child, std::set<std::string>& singles) {
    if (!grammar_.find(child.key)->once || singles.insert(child.key).second) return false;
    reader_errors_.report.error(
        child.tag.place, fmt::format("a second <{}>; join it with the first", child.tag.text));
    return true;
  }

  void lose_names(const XmlElement& element) {
    if (grammar_.open) return;
    const ElementRow* row = grammar_.find(element.key);
    for (const XmlAttribute& attribute : element.attributes) {
      reader_errors_.mark_suspected(attribute.key);
      if (attribute.key == "name") reader_errors_.mark_dropped(attribute.value.text);
      if (row == nullptr || row->has_chosen_names())
        reader_errors_.mark_dropped(attribute.name.text);
    }
    for (const XmlElement& child : element.children) lose_names(child);
  }

  const Grammar& grammar_;
  ReaderErrors& reader_errors_;
};

}  // namespace

void conform(XmlElement& root, const Grammar& grammar, ReaderErrors& reader_errors) {
  Conformer(grammar, reader_errors).conform(root);
}

}  // namespace veld
