#include "sim/navigation/planner.hpp"

namespace veld {

nav::Plan& Planner::add_plan(std::uint32_t index) {
  grow_to(numbers_, std::size_t{index} + 1);
  reserve_more(plans_, 1);
  queue_.reserve(plans_.capacity());
  numbers_[index] = static_cast<std::uint32_t>(plans_.size() + 1);
  return plans_.emplace_back();
}

void Planner::take_requests(const Herd& herd) {
  for (std::size_t row = 0; row < herd.rows; ++row) {
    const std::uint32_t index = herd.index[row];
    nav::Plan& own =
        index < numbers_.size() && numbers_[index] != 0 ? plan(index) : add_plan(index);
    if (!own.wanted || own.queued) continue;
    own.queued = true;
    queue_.push_back(index);
  }
}

bool Planner::serve(nav::Plan& plan, Levels levels, const Occlusion& occlusion, std::int64_t budget,
                    std::int64_t& spent) {
  constexpr std::int64_t nodes_to_begin = 16;  // however short the search is
  if (!plan.wanted) return true;
  if (!level_ || plan.trip != trip_) {
    level_ = levels[plan.herd].level;
    trip_ = plan.trip;
    sought_ = plan.to;
    search_.version = level_->version();
    search_.goal_in_sight = true;
    const nav::Sightlines lines{*level_, occlusion.obstacles, occlusion.ray_cast, occlusion.found};
    spent += nodes_to_begin + level_->start_search(search_, plan, lines);
  }
  spent += level_->run_search(search_, std::max<std::int64_t>(budget - spent, 1));
  if (!level_->search_is_done(search_)) return false;

  plan.known = true;
  plan.wanted = plan.partial = plan.looked = false;
  plan.count = plan.next = 0;
  plan.sought = sought_;
  plan.version = search_.version;
  level_->write_way(search_, plan);
  return true;
}

std::int64_t Planner::work(Levels levels, const Occlusion& occlusion, std::int64_t budget) {
  std::int64_t spent = 0;
  auto first = queue_.begin();
  try {
    for (; first != queue_.end() && spent < budget; ++first) {
      nav::Plan& own = plan(*first);
      if (!serve(own, levels, occlusion, budget, spent)) break;
      own.queued = false;
      level_.reset();
    }
  } catch (...) {
    level_.reset();
    queue_.erase(queue_.begin(), first);
    throw;
  }
  queue_.erase(queue_.begin(), first);
  return spent;
}

void Planner::drop_stale_search(Levels levels) noexcept {
  if (level_ && levels[plan(queue_.front()).herd].level != level_) level_.reset();
}

}  // namespace veld
