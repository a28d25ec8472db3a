#include "io/aiobjects/reader.hpp"

#include <fmt/format.h>

#include "expr/lexer.hpp"
#include "io/aiobjects/creature.hpp"
#include "io/text/encoding.hpp"
#include "io/xml/escapes.hpp"
#include "scene/schema/schema.hpp"
#include "scene/values/scope.hpp"

namespace veld::aiobjects {
namespace {

/// The elements in all of an object's lists of one kind.
std::vector<const XmlElement*> items(const XmlElement& object, std::string_view list) {
  std::vector<const XmlElement*> found;
  for (const XmlElement& child : object.children) {
    if (child.key != list) continue;
    for (const XmlElement& item : child.children) found.push_back(&item);
  }
  return found;
}

/// One form for "3", "03" and "+3".
std::string id_of(const XmlElement& element) {
  const std::string id = element.value("id").text;
  const std::optional<float> number = to_number<float>(id);
  return number ? number_text(*number) : id;
}

/// The text with `_` for whatever a name in Veld's own dialect cannot hold.
std::string as_name(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    std::string character;
    append_utf8(character, take_character(text).value_or('_'));
    name += is_xml_name("_" + character) ? character : "_";
  }
  return is_xml_name(name) && lower_case(name) != "xmlns" ? name : "_" + name;
}

/// False for a name that expressions cannot read, or that means something else in them.
bool can_name_a_param(std::string_view name) {
  return is_identifier(name) && as_name(name) == name && !is_reserved(name) && name != "stamina";
}

/// Whether the element has the attribute. It is an error if not.
bool require(const XmlElement& element, std::string_view attribute, Report& report) {
  if (!element.value(attribute).empty()) return true;
  report.error(element.tag.place,
               fmt::format("<{}> needs {}", element.tag.text, in_quotes(attribute)));
  return false;
}

/// Roles match by id, and each id goes by the first name that a player of it gives.
class RoleNames {
 public:
  explicit RoleNames(const std::vector<const XmlElement*>& objects) {
    for (const std::string_view list : {"roles", "disroles"}) {
      for (const XmlElement* object : objects) {
        for (const XmlElement* role : items(*object, list)) learn(*role);
      }
    }
  }

  /// Empty if it has neither id nor name.
  [[nodiscard]] Value name_of(const XmlElement& role) const {
    const Value name = role.value("name");
    const std::string id = id_of(role);
    if (!id.empty()) return {by_id_.at(id), (name.empty() ? role.value("id") : name).place};
    return name.empty() ? name : Value(as_name(name.text), name.place);
  }

 private:
  void learn(const XmlElement& role) {
    const std::string id = id_of(role);
    if (id.empty() || by_id_.contains(id)) return;
    const Value given = role.value("name");
    std::string name = as_name(given.empty() ? "role_" + id : given.text);
    while (!taken_.insert(name).second) name = as_name(fmt::format("{}_{}", name, id));
    by_id_[id] = name;
  }

  std::map<std::string, std::string> by_id_;
  std::set<std::string> taken_;
};

class ObjectReader {
 public:
  ObjectReader(const XmlElement& object, const RoleNames& role_names, Report& report)
      : object_(object), role_names_(role_names), report_(report) {}

  Creature read() {
    creature_ = {.name = object_.value("name"), .place = object_.tag.place};
    creature_.roles = read_roles("roles");
    creature_.watched = read_roles("disroles");
    if (creature_.watched.size() > max_disroles) {
      report_.error(creature_.watched[max_disroles].place,
                    fmt::format("an object has at most {} disroles", max_disroles));
      creature_.watched.resize(max_disroles);
    }
    for (const XmlElement* param : items(object_, "numericparams")) {
      if (require(*param, "name", report_)) read_number(*param);
    }
    for (const XmlElement* param : items(object_, "stringparams")) {
      if (require(*param, "name", report_))
        keep_as_look(param->value("name"), param->value("value"));
    }
    for (const XmlElement* state : items(object_, "animationstates")) read_animation(*state);
    warn_of_typos();

    const auto is_empty = [](const XmlElement& list) { return list.children.empty(); };
    if (std::all_of(object_.children.begin(), object_.children.end(), is_empty)) {
      report_.warn(creature_.name.place,
                   fmt::format("object {} is empty, so it only wanders; give it roles and params",
                               in_quotes(creature_.name.text)));
    }
    return std::move(creature_);
  }

 private:
  std::vector<Value> read_roles(std::string_view list) {
    std::vector<Value> roles;
    std::set<std::string> seen;
    for (const XmlElement* element : items(object_, list)) {
      Value role = role_names_.name_of(*element);
      const bool known = !role.empty() || require(*element, "id", report_);
      if (known && seen.insert(role.text).second) roles.push_back(std::move(role));
    }
    return roles;
  }

  void read_number(const XmlElement& param) {
    const Value name = param.value("name");
    Value value = param.value("value");
    const std::optional<float> number = to_number<float>(value.text);
    const bool in_range = number && std::abs(*number) <= largest_number;
    const ParamRow* row = find_param(lower_case(name.text));
    if (row == nullptr && (!in_range || !can_name_a_param(name.text))) {
      keep_as_look(name, value);
      return;
    }
    if (row != nullptr && (!in_range || *number < 0)) {
      if (require(param, "value", report_)) refuse_number(name, value);
      value.text = "1";  // anything that brings no further error
    }
    const std::string key = row == nullptr ? name.text : std::string(row->name);
    if (is_first(params_, key, name, row == nullptr ? Severity::warning : Severity::error)) {
      creature_.params.push_back({name, value});
    }
  }

  void refuse_number(const Value& name, const Value& value) {
    const bool comma = value.text.find(',') != std::string::npos;
    report_.error(value.place,
                  fmt::format("{} must be a number from 0 to {}, not {}{}", in_quotes(name.text),
                              number_text(largest_number), in_quotes(value.text),
                              comma ? "; write decimals with a point, and no commas" : ""));
  }

  void read_animation(const XmlElement& state) {
    if (!require(state, "id", report_)) return;
    const std::string id = id_of(state);
    const Value name("animation_" + id, state.value("id").place);
    keep_as_look(name, state.value("name"));
    if (!state.value("name").empty()) creature_.animations.try_emplace(id, state.value("name"));
  }

  void keep_as_look(const Value& name, const Value& value) {
    const Value fit(as_name(name.text), name.place);
    if (is_first(looks_, fit.text, name, Severity::warning)) creature_.look.push_back({fit, value});
  }

  bool is_first(std::set<std::string>& seen, const std::string& key, const Value& name,
                Severity otherwise) {
    if (seen.insert(key).second) return true;
    report_.add({otherwise, name.place,
                 fmt::format("object {} has {} twice; keep one of them",
                             in_quotes(creature_.name.text), in_quotes(name.text))});
    return false;
  }

  /// A param of the game's own is no mistake, unless it is nearly one that the object lacks.
  void warn_of_typos() {
    Words lacking;
    for (const ParamRow& row : param_table) {
      if (params_.contains(std::string(row.name))) continue;
      lacking.push_back(row.name);
      if (!row.also.empty()) lacking.push_back(row.also);
    }
    for (const auto& [name, value] : creature_.params) {
      const std::string_view meant = typo_for(name.text, lacking);
      if (meant.empty() || find_param(lower_case(name.text)) != nullptr) continue;
      report_.warn(name.place, fmt::format("Veld does not use the param {}{}", in_quotes(name.text),
                                           did_you_mean(name.text, {meant})));
    }
  }

  const XmlElement& object_;
  const RoleNames& role_names_;
  Report& report_;
  Creature creature_;
  std::set<std::string> params_;
  std::set<std::string> looks_;
};

}  // namespace

const Entry* Creature::param(const ParamRow& row) const {
  for (const Entry& entry : params) {
    if (find_param(lower_case(entry.name.text)) == &row) return &entry;
  }
  return nullptr;
}

Import read(const XmlElement& root, Report& report) {
  std::vector<const XmlElement*> objects;
  for (const XmlElement& child : root.children) {
    if (child.key == "object" && require(child, "name", report)) objects.push_back(&child);
  }

  const RoleNames role_names(objects);
  std::vector<Creature> creatures;
  creatures.reserve(objects.size());
  for (const XmlElement* object : objects) {
    creatures.push_back(ObjectReader(*object, role_names, report).read());
  }
  relate(creatures, report);

  Import result{.default_world = default_world(creatures, root.tag.place),
                .default_spawns = default_spawns(creatures)};
  for (const Creature& creature : creatures) result.species.push_back(make_species(creature));
  return result;
}

}  // namespace veld::aiobjects
