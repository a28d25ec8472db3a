#include "scene/compile/compile.hpp"
#include "scene/schema/schema.hpp"

namespace veld {
namespace {

constexpr std::size_t max_custom_settings = 8;

/// A file's tags and attributes are read in lower case.
bool is_plain_tag(std::string_view name) {
  return !name.empty() && name[0] >= 'a' && name[0] <= 'z' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

/// The end of a sentence on what is wrong with it; empty if nothing is.
std::string why_unusable(const CustomBehaviour& custom) {
  const Words actions = {schema_of<Go>().tag, schema_of<On>().tag, schema_of<Change>().tag,
                         schema_of<Signal>().tag, schema_of<Die>().tag};
  if (!is_plain_tag(custom.name)) return "needs a name of lower-case letters, digits and hyphens";
  if (find_behaviour(custom.name) != nullptr || index_of(actions, custom.name)) {
    return "has a name that Veld uses; rename it";
  }
  if (!custom.rule) return "has no rule";
  if (custom.settings.size() > max_custom_settings) {
    return "has over " + std::to_string(max_custom_settings) + " settings, which is the limit";
  }
  Words taken;
  for (const auto& field : schema_of<Behaviour>().fields) taken.push_back(field.attribute.name);
  for (const CustomBehaviour::Setting& setting : custom.settings) {
    if (!is_plain_tag(setting.name) || index_of(taken, setting.name) ||
        !(abs(setting.fallback) <= largest_number)) {
      return "needs a finite default for its setting " + in_quotes(setting.name) +
             ", and a name of its own in lower-case letters, digits and hyphens";
    }
    taken.emplace_back(setting.name);
  }
  return "";
}

}  // namespace

BehaviourType type_of(const CustomBehaviour& custom, NamePool& pool) {
  constexpr std::array reads = {Reads::nothing, Reads::nearest, Reads::few};
  BehaviourType type = custom_behaviour_type();
  type.name = pool.keep(custom.name);
  type.reads = reads[static_cast<std::size_t>(custom.reads)];
  for (const CustomBehaviour::Setting& setting : custom.settings) {
    type.settings.push_back(schema::number(setting.name, pool.keep(number_text(setting.fallback)),
                                           "", -largest_number));
  }
  return type;
}

void check_customs(std::span<const CustomBehaviour> customs, Scope& scope) {
  for (const CustomBehaviour& custom : customs) {
    const std::string why =
        find_named(customs, custom.name) == &custom ? why_unusable(custom) : "is given twice";
    if (!why.empty()) scope.error({}, "the custom behaviour " + in_quotes(custom.name) + " " + why);
  }
}

}  // namespace veld
