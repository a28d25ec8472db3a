#include "sim/persistence/migration.hpp"

#include "sim/persistence/saved_world.hpp"
#include "sim/planning/forgetting.hpp"
#include "veld/snapshot.hpp"

namespace veld {
namespace {

/// Zero if there are too few bytes.
std::uint64_t word_at(std::span<const std::byte> bytes, std::size_t offset) {
  std::uint64_t word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

/// A quick test. They begin with a ticket and three lists, and end with a ticket for each event.
bool may_be_commands(std::span<const std::byte> bytes, std::size_t events) {
  std::size_t offset = sizeof(Ticket);
  for (int list = 0; list < 3; ++list, offset += sizeof(std::uint64_t)) {
    if (const std::uint64_t count = word_at(bytes, offset); count > 0) return count < bytes.size();
  }
  return bytes.size() == offset + events * sizeof(Ticket);
}

bool are_commands(std::span<const std::byte> bytes, Simulation& simulation) {
  if (!may_be_commands(bytes, simulation.pending_events.all().size())) return false;
  try {
    Archive archive(bytes, Archive::Origin::foreign);
    archive.set_version(3);
    transfer_commands(archive, simulation);
    return archive.unread().empty();
  } catch (const Error&) {
    return false;
  }
}

void plan_afresh(Simulation& simulation) {
  simulation.navigator.clear(simulation.compiled);
  simulation.traffic = {};
  simulation.jams = {};
  for (std::size_t i = 0; i < simulation.herds.size(); ++i)
    forget_ways(simulation.compiled.species[i], simulation.herds[i]);
}

}  // namespace

/// From version 3 on a state begins with a mark, where the earlier ones have a count that cannot be
/// so high.
void transfer_version(Archive& archive) {
  std::uint64_t mark = ~std::uint64_t{saved_format_version - 3};
  if (archive.reads() && ~word_at(archive.unread(), 0) > ~mark) return archive.set_version(2);
  archive(mark);
  archive.set_version(static_cast<std::uint32_t>(~mark) + 3);
}

/// Version 3 does not say how long its ways are. All that follows them is the commands, so those
/// are the longest end of the bytes that reads as such.
void pass_over_earlier_ways(Archive& archive, Simulation& simulation) {
  while (!are_commands(archive.unread(), simulation)) {
    archive.require(!archive.unread().empty(), "an order");
    archive.skip(1);
  }
  plan_afresh(simulation);
}

void migrate_version_2(Archive& archive, Simulation& simulation) {
  archive.skip(archive.unread().size());
  plan_afresh(simulation);
  simulation.commands = {};
  for (ValueGrid& grid : simulation.grids) grid.restore_without_parts();
}

}  // namespace veld
