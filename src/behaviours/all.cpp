// The table of behaviours, which the scene's reader, validator and reference work from.
#include "behaviours/all.hpp"

namespace veld {
namespace {

template <class Kind, class Visit>
void for_each_setting(const Visit& visit) {
  if constexpr (requires { Kind::settings; }) {
    std::apply([&](const auto&... each) { (visit(each), ...); }, Kind::settings);
  }
}

template <class Kind>
std::shared_ptr<const void> compile_settings(const BehaviourCompiler& compiler) {
  const auto kind = std::make_shared<Kind>();
  for_each_setting<Kind>(
      [&](const auto& one) { compiler.read(one.attribute, (*kind).*one.member); });
  if constexpr (requires { kind->prepare(compiler); }) kind->prepare(compiler);
  return kind;
}

template <class Kind>
void add_type(std::vector<BehaviourType>& types) {
  const auto number = static_cast<std::uint32_t>(types.size());
  types.push_back({Kind::description, {}, number, &Kind::description, compile_settings<Kind>});
  for_each_setting<Kind>([&](const auto& one) { types.back().settings.push_back(one.attribute); });
}

template <class... Kinds>
std::span<const BehaviourType> types_of(TypeList<Kinds...> /*list*/) {
  static const std::vector<BehaviourType> table = [] {
    std::vector<BehaviourType> types;
    (add_type<Kinds>(types), ...);
    return types;
  }();
  return table;
}

}  // namespace

std::span<const BehaviourType> behaviour_types() {
  const std::span<const BehaviourType> all = types_of(behaviours::All{});
  return all.first(all.size() - 1);
}

const BehaviourType* find_behaviour(std::string_view name) {
  const std::span<const BehaviourType> types = behaviour_types();
  return find_named(types, name);
}

const BehaviourType& custom_behaviour_type() { return types_of(behaviours::All{}).back(); }

}  // namespace veld
