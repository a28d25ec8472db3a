#include "sim/commands/controls.hpp"

namespace veld {
namespace {

void transfer_control(Archive& archive, Control& control) {
  HostMotion& motion = control.motion;
  archive(control.push, control.new_push, control.unhindered, control.state_change,
          control.is_taken, motion.anchor, motion.interval, motion.unplaced);
  for (const Point point : {control.push, control.new_push, control.unhindered, motion.anchor})
    archive.require(length(point) < 1e18F, "a push");
  archive.require(motion.interval >= 0 && motion.unplaced >= 0, "a body");
}

}  // namespace

Control& Controls::of(std::uint32_t index) {
  if (Control* const own = find(index)) return *own;
  grow_to(numbers_, std::size_t{index} + 1);
  controls_.push_back({index});
  numbers_[index] = static_cast<std::uint32_t>(controls_.size());
  return controls_.back();
}

void Controls::remove(std::uint32_t index) {
  Control* const own = find(index);
  if (own == nullptr) return;
  *own = controls_.back();
  numbers_[own->index] = numbers_[index];
  numbers_[index] = 0;
  controls_.pop_back();
}

void Controls::tidy() {
  for (std::size_t i = controls_.size(); i-- > 0;) {
    const Control& control = controls_[i];
    if (!control.is_pushed() && !control.is_taken && !control.state_change) remove(control.index);
  }
}

void Controls::transfer(Archive& archive, std::size_t indices) {
  const std::size_t count = archive.count(controls_.size(), 32);
  while (archive.reads() && !empty()) remove(controls_.back().index);
  // By index, as their own order depends on how they came about.
  for (std::uint32_t index = 0; index < numbers_.size() && !empty(); ++index) {
    if (numbers_[index] == 0) continue;
    archive(index);
    transfer_control(archive, of(index));
  }
  for (std::size_t i = 0; i < count && archive.reads(); ++i) {
    std::uint32_t index = 0;
    archive(index);
    archive.require(index < indices, "a push");
    transfer_control(archive, of(index));
  }
}

}  // namespace veld
