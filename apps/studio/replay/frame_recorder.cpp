#include "replay/frame_recorder.hpp"

#include <utility>

#include "replay/frame.hpp"

namespace veld::studio {

FrameRecorder::FrameRecorder(const World& world, std::string_view title, Limits limits)
    : limits_(limits), scene_(Description(world, title).json()), stride_(limits.least_stride) {
  obstacles_.start(world);
}

void FrameRecorder::observe(const World& world) {
  if (!frames_.empty() && world.steps() < last_step_ + stride_) return;
  add_frame(world);
  // With an odd number of them, the newest stays.
  if (bytes_ <= limits_.bytes || frames_.size() % 2 == 0) return;
  std::vector<std::string> all = std::exchange(frames_, {});
  bytes_ = 0;
  for (std::size_t i = 0; i < all.size(); i += 2) {
    bytes_ += all[i].size();
    frames_.push_back(std::move(all[i]));
  }
  stride_ *= 2;
}

std::string FrameRecorder::finish(const World& world) {
  if (frames_.empty() || world.steps() != last_step_) add_frame(world);
  std::string all;
  for (const std::string& frame : frames_) all += with_length(frame);
  return all;
}

void FrameRecorder::add_frame(const World& world) {
  while (world.population() > one_in_ * limits_.agents) one_in_ *= 2;
  Frame frame;
  read_frame(world, frame);
  thin_out(frame, one_in_);
  frame.status.update({{"serial", world.steps()}, {"scene", 0}});
  obstacles_.add_to(frame.status, world);
  bytes_ += frames_.emplace_back(json_block(frame.status) + frame.agents).size();
  last_step_ = world.steps();
}

}  // namespace veld::studio
