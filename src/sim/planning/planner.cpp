#include "sim/planning/planner.hpp"

#include "base/random.hpp"

namespace veld {

nav::Plan& Planner::add_plan(std::uint32_t index) {
  grow_to(numbers_, std::size_t{index} + 1);
  reserve_more(plans_, 1);
  queue_.reserve(plans_.capacity());
  improvable_.reserve(plans_.capacity());
  numbers_[index] = static_cast<std::uint32_t>(plans_.size() + 1);
  return plans_.emplace_back();
}

bool Planner::serve(nav::Plan& plan, Levels levels, const Occlusion& occlusion, std::int64_t budget,
                    std::int64_t& spent) {
  constexpr std::int64_t nodes_to_begin = 16;  // however short the search is
  if (!plan.wanted) return true;
  if (!level_) {
    level_ = levels[plan.herd].of_body(plan.body);
    trip_ = plan.trip;
    sought_ = plan.to;
    search_.version = level_->version();
    search_.goal_in_sight = true;
    spent += nodes_to_begin + level_->start_search(search_, plan, occlusion.on(*level_));
  }
  spent += level_->run_search(search_, std::max<std::int64_t>(budget - spent, 1));
  if (!level_->search_is_done(search_)) return false;

  plan.known = true;
  plan.wanted = plan.partial = plan.looked = plan.improvable = plan.is_wrong = false;
  plan.count = plan.next = 0;
  plan.sought = sought_;
  plan.version = search_.version;
  level_->write_way(search_, plan);
  return true;
}

std::int64_t Planner::work(Levels levels, const Occlusion& occlusion, std::int64_t budget) {
  std::int64_t spent = serve_queue(levels, occlusion, budget);
  while (queue_.empty() && spent < budget && !improvable_.empty()) {
    // They are in the order of their rows, and none should always come last.
    std::swap(improvable_[random_word(1U, improvements_++) % improvable_.size()],
              improvable_.back());
    nav::Plan& own = plan(improvable_.back());
    own.wanted = own.queued = true;
    queue_.push_back(improvable_.back());
    improvable_.pop_back();
    spent += serve_queue(levels, occlusion, budget - spent);
  }
  improvable_.clear();
  return spent;
}

std::int64_t Planner::serve_queue(Levels levels, const Occlusion& occlusion, std::int64_t budget) {
  std::int64_t spent = 0;
  if (level_ && plan(queue_.front()).trip != trip_) {
    level_.reset();
    std::rotate(queue_.begin(), queue_.begin() + 1, queue_.end());
  }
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

void Planner::forget(std::uint32_t herd, std::uint32_t instead) noexcept {
  for (nav::Plan& plan : plans_) {
    if (plan.herd == herd && plan.trip != 0) plan.begin_trip(instead);
  }
}

void Planner::clear() {
  level_.reset();
  std::ranges::fill(numbers_, 0);
  plans_.clear();
  queue_.clear();
  improvable_.clear();
  improvements_ = 0;
}

}  // namespace veld
