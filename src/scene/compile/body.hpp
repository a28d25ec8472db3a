// What a kind of body's `compile` works with. Each kind is a struct in sim/bodies.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "scene/values/scope.hpp"

namespace veld {

using BodyAttribute = Value Body::*;

class BodyCompiler {
 public:
  const Body& written;
  const CompiledSettings& world;
  Scope& scope;
  CompiledBody& body;   // with what all kinds have filled in
  float response;       // in seconds
  float top_spin;       // in radians a second
  bool speed_is_known;  // or else it has a mistake

  /// Nothing if it has no value and no default, or if a mistake has been reported.
  [[nodiscard]] std::optional<float> number(BodyAttribute attribute) const;
  /// Its place among the choices.
  [[nodiscard]] std::uint32_t choice(BodyAttribute attribute) const;
};

struct BodyType : BodyTraits {
  std::string_view name{};
  std::span<const BodyAttribute> attributes{};  // those that it has, and some other kind has not
  /// Completes the body, and gives the kind's struct.
  std::shared_ptr<const void> (*compile)(const BodyCompiler&) = nullptr;
};

/// Made from the list in sim/bodies/all.hpp, which is in the order of the choices of `kind`.
[[nodiscard]] std::span<const BodyType> body_types();

[[nodiscard]] BodyVariant compile_body(const Body& body, const CompiledSettings& settings,
                                       Scope& scope);

/// Gives `scope.species()` its body, and those of its states, which have been named.
void compile_bodies(const Species& species, const CompiledSettings& settings, Scope& scope);
/// Once its states are compiled: tells each body that flies which region those contain it in, so
/// that its ways stay inside. A state with another region gets a body of its own.
void give_bodies_their_regions(const CompiledSettings& settings, CompiledSpecies& species);

}  // namespace veld
