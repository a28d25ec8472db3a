
#include <fmt/format.h>

#include "io/aiobjects/params.hpp"
#include "io/xml/escapes.hpp"
#include "scene/compiled/names.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

const XmlElement* last_child(const XmlElement& parent, std::string_view key) {
  const XmlElement* last = nullptr;
  for (const XmlElement& child : parent.children) {
    if (child.key == key) last = &child;
  }
  return last;
}

const XmlElement& element_of(const XmlElement& root, const Scene& scene, std::string_view name) {
  if (const XmlElement* written = species_element(root, name)) return *written;
  if (const Species* included = find_named(scene.species, name)) {
    throw_at(included->name.place,
             fmt::format("species {} is in this included file; edit that, or extend the species",
                         in_quotes(name)));
  }
  throw Error(
      fmt::format("no species {}{}", in_quotes(name), did_you_mean(name, names_of(scene.species))));
}

/// A new param that is nearly an old one is most likely a typo, which would change nothing.
void refuse_typo(const Scene& scene, std::string_view species, std::string_view name) {
  Words known;
  for (const Species* line = find_named(scene.species, species); line != nullptr;
       line = find_named(scene.species, line->extends.text)) {
    for (const Entry& param : line->params) known.push_back(param.name.text);
  }
  if (index_of(known, name)) return;
  if (const std::string_view meant = typo_for(name, known); !meant.empty()) {
    throw Error(fmt::format("no param {} in species {}{}", in_quotes(name), in_quotes(species),
                            did_you_mean(name, {meant})));
  }
  if (!is_xml_name(name) || lower_case(name) == "xmlns") {
    throw Error(
        fmt::format("{} cannot name a param; use letters, digits and \"_\"", in_quotes(name)));
  }
}

std::string edit_species(const XmlElement& species, const Scene& scene, std::string_view name,
                         std::string_view value) {
  for (const XmlElement& child : species.children) {
    if (child.key != "params") continue;
    for (const XmlAttribute& param : child.attributes) {
      if (param.name.text == name) return with_value(param, value);
    }
  }
  refuse_typo(scene, species.value("name").text, name);
  const std::string param = attribute_like(*species.attribute("name"), name, value);
  if (const XmlElement* list = last_child(species, "params")) return with_attribute(*list, param);
  return with_child(species, fmt::format("<params {}/>", param), last_child(species, "body"));
}

/// A <param> under this name, or under another spelling of it. Null if there is none.
const XmlElement* find_written(const XmlElement& object, std::string_view name) {
  const aiobjects::ParamRow* row = aiobjects::find_param(lower_case(name));
  for (const XmlElement& list : object.children) {
    if (list.key != "numericparams") continue;
    for (const XmlElement& param : list.children) {
      const std::string written = param.value("name").text;
      const bool same =
          row == nullptr ? written == name : aiobjects::find_param(lower_case(written)) == row;
      if (param.key == "param" && same) return &param;
    }
  }
  return nullptr;
}

std::string edit_object(const XmlElement& object, const Scene& scene, std::string_view name,
                        std::string_view value) {
  if (!to_number<float>(value)) {
    throw Error(fmt::format("{} must be a plain number in an aiobjects file, not {}",
                            in_quotes(name), in_quotes(value)));
  }
  if (const XmlElement* param = find_written(object, name)) {
    if (const XmlAttribute* old = param->attribute("value")) return with_value(*old, value);
    return with_attribute(*param, attribute_like(*param->attribute("name"), "value", value));
  }
  if (aiobjects::find_param(lower_case(name)) == nullptr) {
    refuse_typo(scene, object.value("name").text, name);
  }

  const XmlElement* list = last_child(object, "numericparams");
  const XmlElement* sibling = list == nullptr ? nullptr : last_child(*list, "param");
  const XmlAttribute& model = *(sibling == nullptr ? object : *sibling).attribute("name");
  const std::string param =
      fmt::format("<{} {} {}/>", sibling == nullptr ? "Param" : sibling->tag.text,
                  attribute_like(model, "name", name), attribute_like(model, "value", value));
  if (list != nullptr) return with_child(*list, param);

  const XmlElement root = parse_xml(std::make_shared<const Source>(
      Source{object.tag.place.source->name, with_child(object, "<numericparams/>")}));
  return edit_object(element_of(root, scene, object.value("name").text), scene, name, value);
}

}  // namespace

const XmlElement* species_element(const XmlElement& root, std::string_view name) {
  const std::string_view key = root.key == "scene" ? "species" : "object";
  for (const XmlElement& child : root.children) {
    if (child.key == key && child.value("name").text == name) return &child;
  }
  return nullptr;
}

std::string with_param(const XmlElement& root, const Scene& scene, std::string_view species,
                       std::string_view name, std::string_view value) {
  const auto edit = root.key == "scene" ? edit_species : edit_object;
  return edit(element_of(root, scene, species), scene, name, value);
}

}  // namespace veld
