#pragma once

#include <string>
#include <vector>

#include "veld/world.hpp"

namespace veld::cli {

struct Workload {
  std::string name;
  Scene scene;
  void (*prepare)(World& world, double scale) = nullptr;  // what a scene file cannot say
  double scale = 1;

  [[nodiscard]] World start(const WorldOptions& options) const;
};

/// The scenes of bench/scenes, then the 2D flock ten times as large and all on one spot, and the 3D
/// flock once it has clumped. `scale` multiplies every population, and the world's area or volume
/// with it.
std::vector<Workload> built_in_workloads(double scale);

/// The largest of them.
Workload large_flock(double scale);

/// The 2D flock, then a workload for each row of bench/scenes/chasers.xml.
std::vector<Workload> chaser_workloads(double scale);

/// The 2D flock, then the rows of bench/scenes/networks.xml, of which the first has no network.
std::vector<Workload> network_workloads(double scale);

/// The 2D flock, then the ORCA plaza, the crowd on a path, and the forest.
std::vector<Workload> crowd_workloads(double scale);

/// The two flocks, the savanna and the three crowds, each with a tenth of its agents.
std::vector<Workload> snapshot_workloads(double scale);

/// The 2D flock, then one of 50.
std::vector<Workload> large_and_small_flock(double scale);

/// The plaza, then those in which all cross to goals of their own: two circles, and the blocks.
std::vector<Workload> crossing_workloads(double scale);

/// One for each row of bench/scenes/captures.xml. Its hunter is the scene's last species.
std::vector<Workload> hunter_workloads();

}  // namespace veld::cli
