// Random calls, sound and unsound, against a map of what each agent should be.
#include <limits>
#include <map>
#include <random>

#include "sim/support.hpp"

namespace veld::worlds {
namespace {

const char* const pebbles = R"(
  <species name='pebble'><vars score='0'/><body kind='host'/><brain>
    <on signal='add'><change var='score' by='signal.value'/></on><on signal='end'><die/></on>
  </brain></species>)";

struct Pebble {
  Vec3 position{};
  float score = 0;
  float owed = 0;
  bool doomed = false;
  bool marked = false;
};

class ModelledWorld {
 public:
  explicit ModelledWorld(std::uint32_t seed) : random_(seed) {}

  void make_a_call() {
    const Vec3 point{static_cast<float>(below(100)), static_cast<float>(below(100))};
    switch (below(12)) {
      case 0:
      case 1:
        return spawn(point);
      case 2:
        return step();
      case 3:
        saved_ = world_.save(), saved_model_ = model_;
        return;
      case 4:
        world_.restore(saved_), model_ = saved_model_;
        return;
      case 5:
        return world_.reload(scene_of(species("other" + std::to_string(below(2))) + pebbles));
      default:
        return call_on_someone(point);
    }
  }

  void compare() const {
    ASSERT_EQ(world_.population(), model_.size());
    std::vector<AgentId> marked;
    for (const auto& [id, pebble] : model_) {
      ASSERT_EQ(world_.agent(id).position(), pebble.position);
      ASSERT_EQ(world_.agent(id).var("score"), pebble.score);
      if (pebble.marked) marked.push_back(id);
    }
    ASSERT_EQ(world_.players("marked"), marked);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  void spawn(Vec3 point) {
    const AgentId id = world_.spawn("pebble", {.position = point});
    EXPECT_TRUE(model_.emplace(id, Pebble{point}).second);
    ever_.push_back(id);
  }

  void step() {
    world_.step();
    std::erase_if(model_, [](const auto& entry) { return entry.second.doomed; });
    for (auto& [id, pebble] : model_) pebble.score += std::exchange(pebble.owed, 0.0F);
  }

  void call_on_someone(Vec3 point) {
    const AgentId id = ever_[ever_.size() - 1 - below(std::min<std::size_t>(ever_.size(), 8))];
    const bool is_sound = below(8) > 0;
    const float number = is_sound ? point.x : std::numeric_limits<float>::quiet_NaN();
    Pebble changed = model_.contains(id) ? model_.at(id) : Pebble{};
    const std::vector<std::function<void()>> calls = {
        [&] {
          world_.place(id, changed.position = {number, point.y});
        },
        [&] { world_.set_var(id, "score", changed.score = number); },
        [&] { world_.signal(id, "add", {}, number), changed.owed += number; },
        [&] { world_.signal(id, "end", {}, number), changed.doomed = true; },
        [&] { world_.add_role(id, is_sound ? "marked" : "two words"), changed.marked = true; }};
    const std::function<void()>& call = calls[below(calls.size())];
    if (model_.contains(id) && is_sound) {
      call();
      model_[id] = changed;
    } else {
      EXPECT_THROW(call(), Error);
    }
  }

  std::mt19937 random_;
  World world_ = world_of(pebbles);
  std::map<AgentId, Pebble> model_;
  Snapshot saved_ = world_.save();
  std::map<AgentId, Pebble> saved_model_;
  std::vector<AgentId> ever_ = {AgentId{}};
};

TEST(World, FollowsASimpleModelThroughRandomCalls) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    ModelledWorld world(seed);
    for (int call = 0; call < 500; ++call) {
      world.make_a_call();
      ASSERT_NO_FATAL_FAILURE(world.compare()) << "seed " << seed << ", call " << call;
    }
  }
}

}  // namespace
}  // namespace veld::worlds
