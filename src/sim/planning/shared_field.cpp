#include "sim/planning/shared_field.hpp"

#include "nav/stored.hpp"

namespace veld {

SharedField::SharedField(Purpose purpose) : purpose_(std::move(purpose)) {}

void SharedField::reserve() {
  if (!field_) field_ = purpose_.level->make_field(purpose_.away);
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
  if (followers_.empty()) {
    abandon();
    return live_ = false;
  }
  if (building_) return true;
  if (live_ && current() && static_cast<float>(step - started_at_) < least_seconds * rate) {
    return false;
  }
  find_goals(herds);
  if (goals_.empty()) return live_ = false;
  const bool is_same =
      current() && goals_ == started_goals_ && (!purpose_.rank || player_ == started_player_);
  if (is_same) live_ = true;
  if (is_same && !leaves_anyone_out(step)) return false;
  start(step, lines, is_same);
  return true;
}

/// A horde is looked through over a few steps.
bool SharedField::leaves_anyone_out(std::uint64_t step) const {
  constexpr std::size_t rows_a_step = 8192;
  if (field_->is_whole()) return false;
  for (const auto [herd, column, value] : followers_) {
    const std::size_t first =
        static_cast<std::size_t>(step % (herd->rows / rows_a_step + 1)) * rows_a_step;
    for (std::size_t row = first; row < std::min(first + rows_a_step, herd->rows); ++row) {
      if ((*column)[row] == value && field_->leaves_out(herd->get(herd->position, row)))
        return true;
    }
  }
  return false;
}

void SharedField::start(std::uint64_t step, const nav::Sightlines& lines, bool keeps_ground) {
  reserve();
  shown_goals_.reserve(goals_.size());
  field_->start(goals_, lines);
  if (keeps_ground) field_->keep_ground();
  for (const auto [herd, column, value] : followers_) {
    if (!field_->needs_followers()) break;
    for (std::size_t row = 0; row < herd->rows; ++row) {
      if ((*column)[row] == value) field_->add_follower(herd->get(herd->position, row));
    }
  }
  started_player_ = purpose_.rank ? player_ : 0;
  started_goals_.swap(goals_);
  started_at_ = step;
  started_version_ = purpose_.level->version();
  spent_ = 0;
  building_ = true;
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
  spent_ += spent;
  building_ = !field_->done();
  if (!building_) {
    shown_goals_ = started_goals_;
    live_ = true;
    shown_version_ = started_version_;
    shown_player_ = started_player_;
  }
  return spent;
}

void SharedField::make_again(bool shown, const nav::Sightlines& lines) {
  if (shown) {
    field_->start(shown_goals_, lines);
    do {
      field_->run(nav::whole_search);
    } while (!field_->done());
  }
  if (!building_) return;
  field_->start(started_goals_, lines);
  if (spent_ > 0) field_->run(spent_);
}

void SharedField::transfer(Archive& archive, const nav::Sightlines& lines) {
  archive(live_, building_, shown_version_, started_goals_, started_at_, started_version_,
          started_player_, shown_player_);
  archive.require(std::ranges::all_of(started_goals_, nav::is_sound), "a field's goal");
  // One that is out of date, and that nobody follows, is never seen again.
  const bool shown = live_ || (shown_version_ && current());
  if (!shown && !building_) return;
  if (!field_) field_ = purpose_.level->make_field(purpose_.away);
  archive.require(field_ != nullptr, "a field");
  if (field_->stores_inputs()) return field_->transfer(archive, shown, building_);

  if (shown) archive(shown_goals_);
  if (building_) archive(spent_);
  const bool can_be_made_again =
      (!shown || current()) && (!building_ || started_version_ == purpose_.level->version());
  archive.require(
      !shown || (!shown_goals_.empty() && std::ranges::all_of(shown_goals_, nav::is_sound)),
      "a field's goal");
  archive.require(
      !building_ || (!started_goals_.empty() && spent_ >= 0 && spent_ <= nav::whole_search),
      "a field");
  if (!can_be_made_again) return field_->transfer(archive, shown, building_);
  if (Archive* const cache = archive.cache()) return field_->transfer(*cache, shown, building_);
  if (archive.reads()) make_again(shown, lines);
}

const SharedField* field_to(std::span<const std::shared_ptr<SharedField>> fields, float target) {
  for (const std::shared_ptr<SharedField>& field : fields) {
    if (field->live() && field->player().value_or(target) == target) return field.get();
  }
  return nullptr;
}

}  // namespace veld
