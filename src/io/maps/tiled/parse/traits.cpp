#include "io/maps/tiled/parse/traits.hpp"

#include "io/maps/request.hpp"
#include "io/maps/tiled/parse/elements.hpp"

namespace veld::maps::tiled {

void Traits::read(const XmlElement& element) {
  const std::string& key = element.key;
  if (key == "layer" || key == "objectgroup" || key == "group") layer_name = element.value("name");
  if (kind.empty()) kind = element.value("class");
  if (kind.empty() && (key == "object" || key == "tile")) kind = element.value("type");
  const XmlElement* list = child_of(element, "properties");
  if (list == nullptr) return;
  for (const XmlElement& property : list->children) {
    set(property.value("name"), property.value("value"));
  }
}

void Traits::set(const Value& name, const Value& value) {
  properties[lower_case(name.text)] = {name, value};
}

Lineage with_defaults(const Traits& traits) {
  return traits.defaults != nullptr ? Lineage{&traits, traits.defaults} : Lineage{&traits};
}

Lineage operator+(Lineage nearer, const Lineage& farther) {
  nearer.insert(nearer.end(), farther.begin(), farther.end());
  return nearer;
}

Value property_of(const Lineage& lineage, std::string_view name) {
  for (const Traits* traits : lineage) {
    const auto found = traits->properties.find(name);
    if (found != traits->properties.end()) return found->second.value;
  }
  return {};
}

Value amount_of(const Lineage& lineage, std::string_view name) {
  for (const Traits* traits : lineage) {
    const auto found = traits->properties.find(name);
    if (found == traits->properties.end()) continue;
    const Value& value = found->second.value;
    if (!traits->are_defaults || to_number<float>(value.text) > 0.0F) return value;
  }
  return {};
}

Value class_of(const Lineage& lineage) {
  for (const Traits* traits : lineage) {
    if (!traits->kind.empty()) return traits->kind;
  }
  return {};
}

bool is_marked(const Lineage& lineage, std::string_view word) {
  const auto is_word = [&](const Value& name) {
    return name.text.size() == word.size() && lower_case(name.text) == word;
  };
  bool needs_name = false;
  bool heeds_defaults = true;
  for (const Traits* traits : lineage) {
    if (const auto found = traits->properties.find(word); found != traits->properties.end()) {
      const Value& value = found->second.value;
      if (!is_true(value) && !value.empty() && !traits->are_defaults) return false;
      if (is_true(value) && !needs_name && (heeds_defaults || !traits->are_defaults)) return true;
      needs_name = needs_name || !traits->are_defaults;
      heeds_defaults = false;
    }
    if (is_word(traits->layer_name) || is_word(traits->kind)) return true;
  }
  return false;
}

bool is_true(const Value& value) {
  const std::string text = lower_case(value.text);
  return !text.empty() && text != "false" && text != "no" && to_number<double>(text) != 0.0;
}

}  // namespace veld::maps::tiled
