// The corridor of bench/scenes/corridor.xml, which two studies fill with walkers.
#pragma once

#include <string>
#include <vector>

#include "figure.hpp"
#include "studies/study.hpp"

namespace veld::cli {

/// Between the walls, in metres.
inline constexpr Point corridor_size{20, 4};

struct Walker {
  Point at;  // from the corridor's corner
  Point velocity;
  int way = 1;  // 1 if it is bound along x, and -1 if against
};

enum class Traffic { one_way, two_way };

/// With `density` walkers a square metre, at rest and at random places.
World filled_corridor(Traffic traffic, double density, int seed, const ReproduceOptions& options);
std::vector<Walker> walkers_in(const World& world);
double walker_radius(const World& world);
/// Their mean speed, counting only what takes each its own way.
double walking_speed(const World& world);
Figure::Snapshot corridor_snapshot(const World& world, std::string caption);

}  // namespace veld::cli
