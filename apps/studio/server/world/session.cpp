#include "world/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "brain/explanation_json.hpp"
#include "replay/scene_coordinates.hpp"

namespace veld::studio {

void Session::start(std::unique_ptr<World> world, std::string title, bool restarting) {
  timeline_.reset();
  own_ = std::move(world);
  world_ = own_.get();
  timeline_.emplace(*world_);
  title_ = std::move(title);
  ++opened_;
  selected_ = {};
  driver_.reset();
  series_ = {};
  transitions_ = {};
  series_.sample(*world_);
  death_ = {};
  if (!restarting) breakpoints_ = {};
  breakpoints_.forget_agents();
  play(playing_ || !restarting);
}

void Session::borrow(World& world, const std::string& title) {
  if (std::exchange(world_, &world) != nullptr) return;
  title_ = title;
  series_.sample(world);
}

Timeline& Session::timeline() {
  if (!timeline_) throw Error("a game's world has no timeline, as the game could not follow it");
  return *timeline_;
}

void Session::play(bool playing) {
  playing_ = playing;
  owed_steps_ = 0;
  stop_.reset();
  dropped_steps_ = 0;
  ++serial_;
}

void Session::set_speed(double speed) {
  speed_ = speed;
  ++serial_;
}

void Session::owe_steps(std::uint64_t count) {
  const std::uint64_t owed = owed_steps_ + count;
  play(false);
  owed_steps_ = owed;
}

bool Session::take_owed_step() {
  if (owed_steps_ == 0) return false;
  --owed_steps_;
  return true;
}

void Session::seek(std::uint64_t step) {
  Timeline& past = timeline();
  play(false);
  driver_.reset();
  retake_step(std::clamp(step, past.first(), past.last()));
}

/// Goes to a step so that breakpoints know what was true in it, which is then no news.
void Session::retake_step(std::uint64_t step) {
  Timeline& past = timeline();
  if (breakpoints_.empty() || step == past.first()) {
    past.seek(step);
    breakpoints_.forget_agents();
  } else {
    past.seek(step - 1);
    breakpoints_.before_step(*world_);
    past.seek(step);
    static_cast<void>(breakpoints_.check(*world_));
  }
  death_.look(*world_, selected_);
}

void Session::edit(const Edit& edit) {
  const std::uint64_t future = timeline_ ? timeline_->last() - world_->steps() : 0;
  timeline_ ? timeline_->edit(edit) : edit.apply(*world_);
  if (future > 0) dropped_steps_ = future;
  series_.drop_after(world_->steps());
  death_.forget_after(world_->steps());
  if (edit.lasting && stop_ && !stop_->breakpoint) stop_.reset();  // it may have mended the fault
  ++serial_;
}

std::shared_ptr<SessionBranch> Session::branch() const {
  if (!timeline_) return nullptr;
  return std::make_shared<SessionBranch>(
      SessionBranch{opened_, timeline_->branch(), series_, transitions_});
}

bool Session::switch_to(SessionBranch& branch, Timeline::Arrival arrival) {
  if (branch.opened != opened_ || !timeline().reaches(branch.timeline)) return false;
  play(playing_);
  driver_.reset();
  death_ = {};
  branch.timeline = timeline().switch_to(branch.timeline, arrival);
  std::swap(series_, branch.series);
  std::swap(transitions_, branch.transitions);
  if (!breakpoints_.empty()) retake_step(world_->steps());
  death_.look(*world_, selected_);
  return true;
}

/// While the world is paused its last step is taken anew, also for one who died in it.
bool Session::select(AgentId agent) {
  const std::uint64_t now = world_->steps();
  const bool retakes = agent && timeline_ && !playing_;
  if (retakes && !world_->alive(agent) && now > timeline().first()) timeline().seek(now - 1);
  const bool is_known = !agent || world_->alive(agent);
  if (is_known) {
    world_->explain(agent);
    selected_ = agent;
  }
  if (retakes) timeline().seek(now);
  death_.look(*world_, selected_);
  ++serial_;
  return is_known;
}

void Session::drive(AgentId agent, std::optional<Vec3> toward, Vec3 direction) {
  if (!world_->alive(agent)) {  // it may have died since the page saw it
    driver_.reset();
  } else if (driver_ && driver_->agent() == agent) {
    driver_->steer(toward, direction);
  } else {
    driver_ = Driver(*world_, agent, toward, direction);
  }
  ++serial_;
}

void Session::stop_driving(AgentId agent) {
  if (driver_ && driver_->agent() == agent) driver_.reset();
}

int Session::add_breakpoint(Breakpoint breakpoint) {
  ++serial_;
  return breakpoints_.add(std::move(breakpoint), *world_);
}

void Session::remove_breakpoint(int id) {
  ++serial_;
  breakpoints_.remove(id);
  if (stop_ && stop_->breakpoint == id) stop_.reset();
}

void Session::let_go() {
  if (!playing_) play(true);
  speed_ = 1;
  driver_.reset();
  breakpoints_ = {};
}

void Session::halt(Stop stop) {
  play(false);
  if (!stop.agents.empty() && std::ranges::find(stop.agents, selected_) == stop.agents.end())
    select(stop.agents.front());
  stop_ = std::move(stop);
}

void Session::step() {
  before_steps();
  try {
    timeline().step();
  } catch (const std::exception& error) {
    return halt({error.what()});
  }
  after_steps();
}

void Session::before_steps() {
  steps_before_ = world_->steps();
  transitions_.before_steps(*world_, timeline_ ? timeline_->last() : steps_before_);
  series_.drop_after(timeline_ ? timeline_->last() : steps_before_);  // a game may have gone back
  // Reading the clock has its price, so only the steps that are charted are timed.
  breakpoints_.before_step(*world_);
  world_->time_phases(series_.wants(steps_before_ + 1));
}

void Session::after_steps() {
  if (world_->steps() == steps_before_) return;
  ++serial_;
  transitions_.after_steps(*world_);
  take_sample();
  death_.look(*world_, selected_);
  if (driver_ && !world_->alive(driver_->agent())) driver_.reset();
  if (driver_) {
    const auto steps = static_cast<float>(world_->steps() - steps_before_);
    driver_->move(*world_, steps / world_->rate(), [this](const Edit& move) { edit(move); });
  }
  if (std::optional<Stop> stop = breakpoints_.check(*world_)) halt(std::move(*stop));
}

void Session::take_sample() {
  world_->time_phases(false);
  if (series_.wants(steps_before_ + 1)) series_.sample(*world_, world_->steps() - steps_before_);
}

std::uint64_t Session::scene_version() {
  std::string key = fmt::format("{} {}", opened_, world_->revision());
  for (const FieldView& field : world_->flow_fields()) key += name_of(field);
  if (key != scene_key_) {
    scene_key_ = std::move(key);
    obstacles_.start(*world_);
    ++scene_version_;
  }
  return scene_version_;
}

void Session::read(Frame& frame) {
  read_frame(*world_, frame);
  const std::optional<Explanation>& told = world_->explanation();
  const bool explained = selected_ && told && told->agent == selected_;
  Json& status = frame.status;
  status.update({{"scene", scene_version()},
                 {"playing", playing_},
                 {"speed", speed_},
                 {"first", timeline_ ? timeline_->first() : world_->steps()},
                 {"last", timeline_ ? timeline_->last() : world_->steps()},
                 {"selected", as_json(selected_)},
                 {"explanation", explained ? as_json(in_scene(*world_, *told)) : Json()},
                 {"death", nullptr},
                 {"driven", as_json(driven())},
                 {"dropped", dropped_steps_},
                 {"breakpoints", breakpoints_.json()},
                 {"stopped", nullptr}});
  death_.add_to(status, *world_, selected_);
  if (stop_) {
    constexpr std::size_t most_listed = 1000;
    Json agents = Json::array();
    for (std::size_t i = 0; i < std::min(stop_->agents.size(), most_listed); ++i)
      agents.push_back(as_json(stop_->agents[i]));
    status["stopped"] = {{"breakpoint", stop_->breakpoint ? Json(*stop_->breakpoint) : Json()},
                         {"agents", std::move(agents)},
                         {"why", stop_->why}};
  }
  obstacles_.add_to(status, *world_);
}

Description Session::describe() {
  Description description(*world_, title_);
  description["version"] = scene_version();
  description["opened"] = opened_;
  description["attached"] = attached();
  return description;
}

}  // namespace veld::studio
