#include "scene/compile/body.hpp"

#include "nav/mesh/graph.hpp"
#include "scene/values/attributes.hpp"
#include "steer/flight.hpp"
#include "veld/ship.hpp"

namespace veld {
namespace {

/// An heir may change its parent's kind, so an attribute of another kind is only a warning.
void warn_unless(const Body& body, bool is_kind, std::string_view kind,
                 std::initializer_list<Value Body::*> members, Scope& scope) {
  for (const auto& [member, attribute] : schema_of<Body>().fields) {
    if (is_kind || (body.*member).empty()) continue;
    if (std::find(members.begin(), members.end(), member) == members.end()) continue;
    scope.warn((body.*member).place,
               in_quotes(attribute.name) + " does nothing here; it is for " + std::string(kind));
  }
}

bool has_attribute(const BodyType& type, BodyAttribute attribute) {
  return std::ranges::find(type.attributes, attribute) != type.attributes.end();
}

void check_attributes_of_other_kinds(const BodyCompiler& compiler, const BodyType& own) {
  for (const auto& [member, attribute] : schema_of<Body>().fields) {
    std::string kinds;
    for (const BodyType& type : body_types()) {
      if (type.steered && has_attribute(type, member))
        kinds += (kinds.empty() ? "kind=" : " or ") + in_quotes(type.name);
    }
    if (kinds.empty() || has_attribute(own, member)) continue;
    warn_unless(compiler.written, false, kinds, {member}, compiler.scope);
    // Its mistakes would come out in an heir of that kind.
    if (attribute.kind == ValueKind::number) static_cast<void>(compiler.number(member));
    if (attribute.kind == ValueKind::choice) static_cast<void>(compiler.choice(member));
  }
}

/// How it keeps to the ground or the air of a 3D world.
void compile_flight(const Body& body, int dimensions, Scope& scope, CompiledBody& compiled) {
  const Attributes attributes(body, scope);
  const bool walks = attributes.choice<bool>(&Body::walks);
  const std::optional<float> climb = attributes.number(&Body::climb);
  const float low = attributes.number(&Body::min_altitude).value_or(-infinity);
  const float high = attributes.number(&Body::max_altitude).value_or(infinity);
  if (low > high) {
    scope.error(body.min_altitude.place, R"("min-altitude" is above "max-altitude"; swap them)");
  }
  const bool flies = dimensions == 3 && !walks;
  warn_unless(body, flies, "a body that flies in a 3D world",
              {&Body::climb, &Body::min_altitude, &Body::max_altitude}, scope);
  warn_unless(body, !flies || compiled.holonomic, R"(kind="point")", {&Body::climb}, scope);
  compiled.walks = walks && dimensions == 3;
  if (!flies) return;
  if (climb) compiled.climb = from_degrees(*climb);
  compiled.min_altitude = low;
  compiled.max_altitude = high;
}

/// How it stands on the ground of a 3D world.
void compile_stature(const Body& body, const CompiledSettings& world, Scope& scope,
                     CompiledBody& compiled) {
  const Attributes attributes(body, scope);
  const float usual_height = world.mesh ? world.mesh->graph().height : 4 * compiled.radius;
  compiled.height = attributes.number(&Body::height).value_or(usual_height);
  const std::optional<float> eye = attributes.number(&Body::eye);
  const Angle slope = from_degrees(attributes.number(&Body::slope).value_or(90));
  const bool is_3d = world.space.dimensions == 3;
  warn_unless(body, is_3d, "a 3D world", {&Body::height, &Body::eye}, scope);
  warn_unless(body, compiled.walks && !world.mesh, "a body that walks where there is no navmesh",
              {&Body::slope}, scope);
  if (!is_3d) return;
  compiled.stands_up = !compiled.steered && !compiled.walks && !eye;
  compiled.eye = eye.value_or(compiled.walks || compiled.stands_up ? 0.9F * compiled.height : 0);
  // Ground of just that slope is not too steep, whatever the rounding.
  if (compiled.walks && !world.mesh && slope.cos > 1e-4F)
    compiled.steepest = slope.sin / slope.cos * 1.001F;
}

}  // namespace

std::optional<float> BodyCompiler::number(BodyAttribute attribute) const {
  return Attributes(written, scope).number(attribute);
}

std::uint32_t BodyCompiler::choice(BodyAttribute attribute) const {
  return Attributes(written, scope).choice<std::uint32_t>(attribute);
}

BodyVariant compile_body(const Body& body, const CompiledSettings& settings, Scope& scope) {
  const Attributes attributes(body, scope);
  const auto kind = attributes.choice<std::uint32_t>(&Body::kind);
  const BodyType& type = body_types()[kind];
  const float response = attributes.number(&Body::response).value_or(0);
  const std::optional<float> turn = attributes.number(&Body::turn);

  CompiledBody compiled{type, kind};
  const std::optional<float> speed = attributes.number(&Body::speed);
  compiled.speed = speed.value_or(0);
  compiled.force = attributes.number(&Body::force).value_or(0);
  compiled.gain = settings.step_seconds() / max(response, tiny);
  compiled.radius = attributes.number(&Body::radius).value_or(0);
  compiled.gravity = attributes.point(&Body::gravity, settings.space.dimensions).value_or(Point{});
  compiled.ghost = attributes.choice<bool>(&Body::ghost);
  compiled.physics = attributes.choice<bool>(&Body::physics);
  compiled.smoothing = attributes.number(&Body::smoothing).value_or(0);
  compiled.most_lean = rule::lean_of(attributes.number(&Body::bank).value_or(0));
  compiled.turn_degrees = turn.value_or(infinity) / settings.rate;
  if (compiled.turn_degrees < 180) compiled.turn = from_degrees(compiled.turn_degrees);
  const float stopping = compiled.speed * (compiled.speed / max(2 * compiled.force, tiny) +
                                           max(response, settings.step_seconds()));
  compiled.wall_margin = min(1.5F * stopping + compiled.radius, largest_number);
  compile_flight(body, settings.space.dimensions, scope, compiled);
  compile_stature(body, settings, scope, compiled);

  const float top_spin = turn ? *turn * radians_per_degree : chase::ShipDesign{}.top_spin;
  const BodyCompiler compiler{body,     settings,         scope, compiled, response,
                              top_spin, speed.has_value()};
  std::shared_ptr<const void> kind_settings = type.compile(compiler);
  check_attributes_of_other_kinds(compiler, type);
  return {compiled, std::move(kind_settings)};
}

}  // namespace veld
