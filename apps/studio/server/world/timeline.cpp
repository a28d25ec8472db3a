#include "world/timeline.hpp"

#include <algorithm>
#include <vector>

#include "clock.hpp"

namespace veld::studio {
namespace {

constexpr std::size_t most_keys = 1000;
constexpr std::uint64_t most_steps_to_a_key = 600;
constexpr double least_work_to_a_key = 0.03;  // seconds
constexpr double work_for_each_save = 50;     // so saving takes 2% of the time
constexpr double longest_seek = 2;            // seconds; past this, the oldest is forgotten

}  // namespace

Timeline::Timeline(World& world, std::size_t most_memory)
    : world_(world), most_memory_(most_memory), last_(world.steps()) {
  add_key();
}

void Timeline::step() {
  if (world_.steps() < last_) return repeat_step();
  const Key& key = keys_.back();
  if (work_ - key.work >= std::max(least_work_to_a_key, work_for_each_save * save_seconds_) ||
      last_ - key.snapshot->steps() >= most_steps_to_a_key || too_large()) {
    add_key();
  }
  const Clock::time_point start = Clock::now();
  try {
    world_.step();
  } catch (...) {
    last_ = world_.steps();
    throw;
  }
  last_ = world_.steps();
  work_ += seconds_since(start);
}

void Timeline::edit(const Edit& edit) {
  const std::uint64_t now = world_.steps();
  std::vector<Made> made;
  for (std::size_t i = next_edit_ - forgotten_edits_; i < edits_.size(); ++i) {
    if (edits_[i].edit.lasting) made.push_back({now, edits_[i].serial, edits_[i].edit});
  }
  made.push_back({now, ++serial_, edit});
  try {
    for (const Made& each : made) each.edit.apply(world_);
  } catch (...) {
    if (made.size() > 1) seek(now);
    throw;
  }
  drop_after({now, next_edit_});
  last_ = now;
  next_edit_ += made.size();
  for (Made& each : made) append(std::move(each));
  // With no step between, the next key is the only way to let go of these.
  if (too_large()) add_key();
}

void Timeline::seek(std::uint64_t step) {
  const Key& key = key_before(step);
  if (world_.steps() >= step || world_.steps() < key.snapshot->steps()) restore(key);
  while (world_.steps() < step) repeat_step();
}

Timeline::Branch Timeline::branch() const {
  return branch_from({world_.steps(), next_edit_, edit_before(next_edit_)});
}

bool Timeline::reaches(const Branch& branch) const {
  const Fork& fork = branch.fork;
  return !keys_.front().is_after(fork) && fork.next_edit <= forgotten_edits_ + edits_.size() &&
         edit_before(fork.next_edit) == fork.edit_before;
}

Timeline::Branch Timeline::switch_to(const Branch& branch, Arrival arrival) {
  Branch left = branch_from(branch.fork);
  drop_after(branch.fork);
  for (const Key& key : branch.keys) {
    keys_.push_back(key);
    memory_ += key.snapshot->memory();
  }
  for (const Made& made : branch.edits) append(made);
  last_ = branch.last;
  for (const auto& [step, serial, edit] : left.edits) {
    if (edit.lasting && serial > branch.serial) append({last_, serial, edit});
  }
  const std::uint64_t goal = arrival == Arrival::at_the_fork ? branch.fork.step : branch.step;
  restore(key_before(goal));
  while (world_.steps() < goal) repeat_step();
  return left;
}

Timeline::Branch Timeline::branch_from(const Fork& fork) const {
  Branch branch{.fork = fork, .step = world_.steps(), .last = last_, .serial = serial_};
  for (const Key& key : keys_) {
    if (!key.is_after(fork)) continue;
    branch.keys.push_back(key);
    branch.memory += key.snapshot->memory();
  }
  for (std::size_t i = fork.next_edit - forgotten_edits_; i < edits_.size(); ++i) {
    branch.edits.push_back(edits_[i]);
    branch.memory += edits_[i].edit.memory;
  }
  return branch;
}

Timeline::EditId Timeline::edit_before(std::size_t next_edit) const {
  if (next_edit == forgotten_edits_) return last_forgotten_;
  const Made& made = edits_[next_edit - forgotten_edits_ - 1];
  return {made.step, made.serial};
}

const Timeline::Key& Timeline::key_before(std::uint64_t step) const {
  const auto before = std::find_if(keys_.rbegin(), keys_.rend(),
                                   [step](const Key& key) { return key.snapshot->steps() < step; });
  return before == keys_.rend() ? keys_.front() : *before;
}

void Timeline::restore(const Key& key) {
  world_.restore(*key.snapshot);
  next_edit_ = key.next_edit;
  repeat_edits();
}

void Timeline::repeat_step() {
  const std::uint64_t before = world_.steps();
  try {
    world_.step();
  } catch (const Error&) {
    if (world_.steps() == before) throw;  // else a species hit its limit, as it did the first time
  }
  repeat_edits();
}

void Timeline::repeat_edits() {
  for (; next_edit_ - forgotten_edits_ < edits_.size(); ++next_edit_) {
    const Made& made = edits_[next_edit_ - forgotten_edits_];
    if (made.step > world_.steps()) return;
    made.edit.apply(world_);
  }
}

void Timeline::drop_after(const Fork& fork) {
  while (keys_.back().is_after(fork)) drop_key(keys_.size() - 1);
  while (forgotten_edits_ + edits_.size() > fork.next_edit) {
    memory_ -= edits_.back().edit.memory;
    edits_.pop_back();
  }
}

void Timeline::append(Made made) {
  memory_ += made.edit.memory;
  edits_.push_back(std::move(made));
}

/// One key is kept however large it is, and then a new one would free nothing.
bool Timeline::too_large() const {
  return memory_ > std::max(most_memory_, 2 * keys_.back().snapshot->memory());
}

void Timeline::add_key() {
  const Clock::time_point start = Clock::now();
  keys_.push_back({std::make_shared<const Snapshot>(world_.save()), next_edit_, work_});
  save_seconds_ = seconds_since(start);
  memory_ += keys_.back().snapshot->memory();
  keep_within_memory();
}

/// Thins the keys out where they are closest, and forgets the oldest once all are far apart.
/// It leaves room, so that the next few edits need no key.
void Timeline::keep_within_memory() {
  while (keys_.size() > 1 && (memory_ > most_memory_ / 8 * 7 || keys_.size() > most_keys)) {
    std::size_t spare = 0;
    double shortest = longest_seek;
    for (std::size_t i = 1; i + 1 < keys_.size(); ++i) {
      const double gap = keys_[i + 1].work - keys_[i - 1].work;
      if (gap >= shortest) continue;
      shortest = gap;
      spare = i;
    }
    drop_key(spare);
    for (; forgotten_edits_ < keys_.front().next_edit; ++forgotten_edits_) {
      memory_ -= edits_.front().edit.memory;
      last_forgotten_ = edit_before(forgotten_edits_ + 1);
      edits_.pop_front();
    }
  }
}

void Timeline::drop_key(std::size_t index) {
  memory_ -= keys_[index].snapshot->memory();
  keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace veld::studio
