#include "sim/navigation/shared_field.hpp"

#include "nav/stored.hpp"

namespace veld {

SharedField::SharedField(Purpose purpose)
    : purpose_(std::move(purpose)), field_(purpose_.level->make_field(purpose_.away)) {}

void SharedField::reserve() {
  if (!building_ && !shown_version_) field_->reserve();
}

void SharedField::find_goals(std::span<const Herd> herds) {
  goals_.clear();
  if (purpose_.role.empty()) return goals_.push_back(purpose_.point);
  for (const Herd& herd : herds) {
    const Members players = herd.members(herd.role_bit(purpose_.role));
    for (std::size_t row = 0; row < herd.rows && players.role_bits != 0; ++row) {
      if (players.has(row)) goals_.push_back(to_vec3(herd.get(herd.position, row)));
    }
  }
}

/// The field that is shown is then not of the goals that were last started.
void SharedField::abandon() {
  if (building_) shown_version_.reset();
  building_ = false;
}

bool SharedField::renew(std::span<const Herd> herds, std::uint64_t step, float rate) {
  // Agents on a navmesh look ahead anew in each new field, so it pays to keep one for a while.
  constexpr float least_seconds = 0.1F;
  if (!wanted_) {
    abandon();
    return live_ = false;
  }
  if (building_) return true;
  if (live_ && current() && static_cast<float>(step - started_at_) < least_seconds * rate) {
    return false;
  }
  find_goals(herds);
  if (goals_.empty()) return live_ = false;
  if (current() && goals_ == started_goals_) {
    live_ = true;
    return false;
  }
  field_->start(goals_);
  started_goals_.swap(goals_);
  started_at_ = step;
  started_version_ = purpose_.level->version();
  return building_ = true;
}

std::int64_t SharedField::work(std::int64_t budget) {
  if (!building_) return 0;
  std::int64_t spent = 0;
  try {
    spent = field_->run(budget);
  } catch (...) {
    abandon();
    throw;
  }
  building_ = !field_->done();
  if (!building_) {
    live_ = true;
    shown_version_ = started_version_;
  }
  return spent;
}

void SharedField::transfer(Archive& archive) {
  archive(live_, building_, shown_version_, started_goals_, started_at_, started_version_);
  archive.require(std::ranges::all_of(started_goals_, nav::is_sound), "a field's goal");
  // One that is out of date, and that nobody follows, is never seen again.
  field_->transfer(archive, live_ || current(), building_ ? &started_goals_ : nullptr);
}

}  // namespace veld
