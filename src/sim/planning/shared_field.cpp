#include "sim/planning/shared_field.hpp"

#include "nav/stored.hpp"

namespace veld {

SharedField::SharedField(Purpose purpose) : purpose_(std::move(purpose)) {}

void SharedField::reserve() {
  if (!field_) field_ = purpose_.level->make_field(purpose_.away);
  if (field_ && !building_ && !shown_version_) field_->reserve();
}

void SharedField::reset() {
  field_.reset();
  building_ = live_ = false;
  shown_version_.reset();
  started_goals_.clear();
  started_at_ = started_version_ = started_player_ = shown_player_ = 0;
}

void SharedField::find_player(std::span<const Herd> herds) {
  std::array<std::pair<std::uint32_t, Vec3>, most_ranks> found{};
  std::size_t count = 0;
  for (const Herd& herd : herds) {
    const Members players = herd.members(herd.role_bit(purpose_.role));
    for (std::size_t row = 0; row < herd.rows && players.role_bits != 0; ++row) {
      if (!players.has(row)) continue;
      if (count == most_ranks) return;
      found[count++] = {herd.index[row], to_vec3(herd.get(herd.position, row))};
    }
  }
  const std::uint32_t rank = purpose_.rank.value_or(0);
  if (rank >= count) return;
  const std::span all = std::span(found).first(count);
  for (const auto& one : all) {
    const auto is_before = [&](const auto& other) { return other.first < one.first; };
    if (std::ranges::count_if(all, is_before) != static_cast<std::ptrdiff_t>(rank)) continue;
    player_ = one.first;
    goals_.push_back(one.second);
  }
}

void SharedField::find_goals(std::span<const Herd> herds) {
  goals_.clear();
  if (purpose_.role.empty()) return goals_.push_back(purpose_.point);
  if (purpose_.rank) return find_player(herds);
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

bool SharedField::renew(std::span<const Herd> herds, std::uint64_t step, float rate,
                        const nav::Sightlines& lines) {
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
  if (current() && goals_ == started_goals_ && (!purpose_.rank || player_ == started_player_)) {
    live_ = true;
    return false;
  }
  if (!field_) field_ = purpose_.level->make_field(purpose_.away);
  field_->start(goals_, lines);
  started_player_ = purpose_.rank ? player_ : 0;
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
    shown_player_ = started_player_;
  }
  return spent;
}

void SharedField::transfer(Archive& archive) {
  archive(live_, building_, shown_version_, started_goals_, started_at_, started_version_,
          started_player_, shown_player_);
  archive.require(std::ranges::all_of(started_goals_, nav::is_sound), "a field's goal");
  // One that is out of date, and that nobody follows, is never seen again.
  const bool shown = live_ || (shown_version_ && current());
  if (!shown && !building_) return;
  if (!field_) field_ = purpose_.level->make_field(purpose_.away);
  archive.require(field_ != nullptr, "a field");
  field_->transfer(archive, shown, building_);
}

const SharedField* field_to(std::span<const std::shared_ptr<SharedField>> fields, float target) {
  for (const std::shared_ptr<SharedField>& field : fields) {
    if (field->live() && field->player().value_or(target) == target) return field.get();
  }
  return nullptr;
}

}  // namespace veld
