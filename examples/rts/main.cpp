// A small real-time strategy game, played by a script: workers gather gold, and an army marches
// through a gap, throws a grenade and takes the raiders' camp. Run it as `rts
// examples/rts/rts.xml`, and add `--watch` to see it in the studio.
#include <array>
#include <chrono>
#include <iostream>
#include <map>
#include <thread>
#include <veld/io.hpp>
#include <veld/studio.hpp>
#include <veld/veld.hpp>

namespace {

constexpr double frame_seconds = 1.0 / 30;
constexpr veld::Vec3 mine{35, 8};
constexpr veld::Vec3 rally_point{80, 30};
constexpr veld::Vec3 camp{100, 40};

class Game {
 public:
  explicit Game(veld::World& world) : world_(world) {
    world_.order(world_.players("worker"), {.name = "gather", .to = mine});
    march_ = world_.order(world_.players("ours"), {.to = rally_point, .keep_shape = true});
    marching_ = world_.players("ours").size();
  }

  void play_frame() {
    world_.advance(frame_seconds);
    for (const veld::Event& event : world_.events()) answer(event);
    std::erase_if(digs_, [&](const auto& dig) {
      const bool is_over = world_.time() >= dig.second;
      if (is_over) world_.finish_task(dig.first, true);
      return is_over;
    });
  }

  [[nodiscard]] bool is_over() const { return world_.players("theirs").empty(); }
  [[nodiscard]] float gold() const { return gold_; }

 private:
  void answer(const veld::Event& event) {
    using enum veld::EventKind;
    if (event.kind == task) digs_[event.ticket] = world_.time() + 1.5;  // the animation's length
    if (event.kind == signal && event.name == "gold") gold_ += event.value;
    const bool ends_order = event.kind == order_done || event.kind == order_failed;
    if (ends_order && event.ticket == march_ && --marching_ == 0) attack();
  }

  void attack() {
    throw_grenade(camp);
    const std::vector<veld::AgentId> army = world_.players("ours");
    std::cout << army.size() << " attack " << world_.players("theirs").size() << '\n';
    world_.order(army, {.to = camp});
    world_.order(army, {.name = "hold", .queue = true});
    world_.order(world_.players("theirs"), {.to = camp});
  }

  void throw_grenade(veld::Vec3 place) {
    std::array<veld::AgentId, 64> caught{};
    const std::size_t count = world_.find_players("unit", veld::Volume::ball(place, 4), caught);
    for (const veld::AgentId id : std::span(caught).first(std::min(count, caught.size()))) {
      world_.push(id, (world_.agent(id).position() - place) * 3);
      world_.set_state(id, "stunned");
      world_.signal(id, "hit", {}, 4);
    }
  }

  veld::World& world_;
  veld::Ticket march_{};
  std::size_t marching_ = 0;
  std::map<veld::Ticket, double> digs_;  // when each is over
  float gold_ = 0;
};

void play(const char* scene_file, bool watch) {
  veld::World world{veld::load_scene(scene_file)};
  if (watch) std::cout << veld::attach_studio(world, {.scene = scene_file}) << '\n' << std::flush;
  Game game(world);
  while (!game.is_over() && world.time() < 120) {
    game.play_frame();
    if (watch) std::this_thread::sleep_for(std::chrono::duration<double>(frame_seconds));
  }
  std::cout << (game.is_over() ? "Won" : "Lost") << " after " << static_cast<int>(world.time())
            << " s, with " << world.players("ours").size() << " soldiers and " << game.gold()
            << " gold\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    play(argc > 1 ? argv[1] : "examples/rts/rts.xml",
         argc > 2 && std::string_view(argv[2]) == "--watch");
  } catch (const veld::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
