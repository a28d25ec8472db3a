#include "sim/planning/group_fields.hpp"

namespace veld {
namespace {

bool has_fields(const SpeciesLevel& own) {
  return own.navigates && own.kind != LevelKind::waypoints;
}

}  // namespace

void GroupFields::want(Ticket ticket, std::uint32_t herd, const SpeciesLevel& own, Point goal) {
  auto entry = std::ranges::find_if(entries_, [&](const Entry& one) {
    return one.ticket == ticket && one.field.purpose().level == own.level;
  });
  if (entry == entries_.end()) {
    if (entries_.size() == most || !has_fields(own)) return;
    entry = entries_.insert(entry, {ticket, herd, SharedField({own.level})});
  }
  entry->field.move_point(to_vec3(goal));
  entry->is_wanted = true;
}

void GroupFields::drop_unwanted() {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.is_wanted; });
  for (Entry& entry : entries_) entry.is_wanted = false;
}

void GroupFields::forget(std::uint32_t herd) noexcept {
  std::erase_if(entries_, [herd](const Entry& entry) { return entry.herd == herd; });
}

const SharedField* GroupFields::find(Ticket ticket, const nav::Level& level) const {
  for (const Entry& entry : entries_) {
    if (entry.ticket == ticket && entry.field.purpose().level.get() == &level) return &entry.field;
  }
  return nullptr;
}

void GroupFields::find_followers(const CompiledScene& scene, std::span<const Herd> herds) {
  for (Entry& entry : entries_) {
    entry.field.clear_followers();
    for (std::size_t i = 0; i < herds.size() && entry.field.purpose().level->has_ways(); ++i) {
      if (const auto tickets = scene.species[i].order_timestamp)
        entry.field.add_followers(herds[i], herds[i].timestamps[*tickets],
                                  static_cast<std::uint32_t>(entry.ticket));
    }
  }
}

void GroupFields::transfer(Archive& archive, Planner::Levels levels, const Occlusion& occlusion) {
  const std::size_t count = archive.count(entries_.size());
  archive.require(count <= most, "a field");
  while (entries_.size() > count) entries_.pop_back();
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_there = i < entries_.size();
    Ticket ticket = is_there ? entries_[i].ticket : Ticket{};
    std::uint32_t herd = is_there ? entries_[i].herd : 0;
    archive(ticket, herd);
    archive.require(herd < levels.size() && has_fields(levels[herd]), "a field");
    // One that is of the same order keeps its memory.
    if (!is_there) {
      entries_.push_back({ticket, herd, SharedField({levels[herd].level})});
    } else if (entries_[i].ticket != ticket || entries_[i].herd != herd) {
      entries_[i] = {ticket, herd, SharedField({levels[herd].level})};
    }
    entries_[i].field.transfer(archive, occlusion.on(*levels[herd].level));
  }
}

}  // namespace veld
