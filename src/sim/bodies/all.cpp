#include "sim/bodies/all.hpp"

namespace veld {
namespace {

template <class Kind>
std::shared_ptr<const void> compile_kind(const BodyCompiler& compiler) {
  const auto kind = std::make_shared<Kind>();
  kind->compile(compiler);
  return kind;
}

template <class... Kinds>
constexpr std::array<BodyType, sizeof...(Kinds)> table_of(TypeList<Kinds...> /*list*/) {
  return {BodyType{Kinds::traits, Kinds::name, Kinds::attributes, compile_kind<Kinds>}...};
}

constexpr auto body_table = table_of(AllBodies{});

}  // namespace

std::span<const BodyType> body_types() { return body_table; }

}  // namespace veld
