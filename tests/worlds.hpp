// Small worlds for the tests of the core.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "veld/veld.hpp"

namespace veld {

inline void PrintTo(Vec3 v, std::ostream* out) { *out << Value(v).text; }

inline void PrintTo(Tile tile, std::ostream* out) { *out << tile.x << ',' << tile.y; }

namespace worlds {

inline World world_of(const std::string& content, const WorldOptions& options = {}) {
  return World(parse_scene("<scene version='1'>" + content + "</scene>"), options);
}

/// A species with one state, which plays the role of its own name.
inline std::string species(const std::string& name, const std::string& rules = "",
                           const std::string& rest = "") {
  return "<species name='" + name + "' roles='" + name + "'>" + rest + "<brain><state name='go'>" +
         rules + "</state></brain></species>";
}

inline void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

inline Agent first(const World& world, const std::string& name) {
  return *world.agents(name).begin();
}

/// Every agent's position and velocity, for comparing worlds whose rules or levels differ.
inline std::vector<Vec3> motion_of(const World& world) {
  std::vector<Vec3> all;
  for (const SpeciesInfo& info : world.species()) {
    for (const Agent agent : world.agents(info.name))
      all.insert(all.end(), {agent.position(), agent.velocity()});
  }
  return all;
}

inline double dot(Vec3 a, Vec3 b) {
  return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
}
inline double norm(Vec3 v) { return std::sqrt(dot(v, v)); }
inline double distance(Vec3 a, Vec3 b) { return norm(a - b); }

inline auto is_near(Vec3 expected, double tolerance = 1e-4) {
  return testing::ResultOf([expected](Vec3 actual) { return distance(actual, expected); },
                           testing::Le(tolerance));
}

inline auto refuses(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
  }
  std::size_t below(std::size_t bound) { return engine_() % bound; }
  Vec3 point(float low, float high, int dimensions = 3) {
    return {between(low, high), between(low, high), dimensions == 3 ? between(low, high) : 0};
  }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace worlds
}  // namespace veld
