// What the studio costs a world of 100,000 agents that runs flat out, and how soon a slider acts.
// veld_studio_bench [ROUNDS]. In each round the world runs bare, in the studio, and watched.
#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "clock.hpp"
#include "standalone.hpp"
#include "veld/io.hpp"
#include "veld/world.hpp"

namespace {

using veld::studio::as_duration;
using veld::studio::Clock;
using veld::studio::seconds_since;

constexpr const char* scene_file = VELD_BENCH_SCENES "/savanna100k.xml";
constexpr std::uint64_t steps_in_a_round = 400;

/// Asks what the page asks, and draws nothing.
class Tab {
 public:
  explicit Tab(const std::string& address) : client_(address.substr(0, address.find("/#"))) {
    client_.set_default_headers({{"X-Veld-Token", address.substr(address.find('=') + 1)}});
    client_.set_keep_alive(true);
    client_.set_tcp_nodelay(true);
    client_.set_read_timeout(600);
  }

  void post(const std::string& command, const std::string& body = "{}") {
    const auto answer = client_.Post("/api/" + command, body, "application/json");
    if (!answer || answer->body != "{}\n") throw std::runtime_error(command + " failed");
  }

  void get(const std::string& route) {
    const auto discard = [](const char*, std::size_t) { return true; };
    if (!client_.Get("/api/" + route, discard)) throw std::runtime_error(route + " failed");
  }

 private:
  httplib::Client client_;
};

/// Takes frames at up to 60 a second and the charts twice a second, for as long as it lives.
class Watcher {
 public:
  explicit Watcher(const std::string& address)
      : thread_([this, address] { watch(Tab(address)); }) {}
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() {
    done_ = true;
    thread_.join();
  }

  [[nodiscard]] int frames() const { return frames_; }

 private:
  void watch(Tab tab) {
    for (Clock::time_point charted{}; !done_; ++frames_) {
      const Clock::time_point start = Clock::now();
      tab.get("frame");
      if (seconds_since(charted) > 0.5) {
        tab.get("series");
        charted = start;
      }
      std::this_thread::sleep_until(start + as_duration(1.0 / 60));
    }
  }

  std::atomic<bool> done_ = false;
  std::atomic<int> frames_ = 0;
  std::thread thread_;
};

struct Cost {
  double wall = 0;
  double cpu = 0;  // of the whole process, so with the watcher's
};

Cost cost_of(const std::function<void()>& work) {
  const Clock::time_point start = Clock::now();
  const std::clock_t cpu = std::clock();
  work();
  return {seconds_since(start), static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC};
}

void report(const char* what, std::vector<double> values, const char* unit) {
  std::sort(values.begin(), values.end());
  std::printf("%-38s median %6.1f, from %6.1f to %6.1f %s\n", what, values[values.size() / 2],
              values.front(), values.back(), unit);
}

void measure_watching(const std::string& address, int rounds) {
  Tab tab(address);
  const std::string steps = "{\"count\":" + std::to_string(steps_in_a_round) + "}";
  std::vector<std::vector<double>> columns(6);
  for (int round = 0; round < rounds; ++round) {
    // All three take the very same steps.
    veld::World bare(veld::load_scene(scene_file));
    const Cost plain = cost_of([&] {
      while (bare.steps() < steps_in_a_round) bare.step();
    });
    tab.post("restart");
    const Cost alone = cost_of([&] { tab.post("step", steps); });
    tab.post("restart");
    tab.post("select", R"({"agent":1000})");
    const Watcher watcher(address);
    const Cost watched = cost_of([&] { tab.post("step", steps); });

    columns[0].push_back(plain.wall * 1e3 / steps_in_a_round);
    columns[1].push_back((alone.wall / plain.wall - 1) * 100);
    columns[2].push_back((alone.cpu / plain.cpu - 1) * 100);
    columns[3].push_back((watched.wall / plain.wall - 1) * 100);
    columns[4].push_back((watched.cpu / plain.cpu - 1) * 100);
    columns[5].push_back(watcher.frames() / watched.wall);
  }
  report("a bare step", columns[0], "ms");
  report("more in the studio, by the clock", columns[1], "%");
  report("more in the studio, in CPU time", columns[2], "%");
  report("more when watched, by the clock", columns[3], "%");
  report("more when watched, in CPU time", columns[4], "%");
  report("frames", columns[5], "a second");
}

/// From sending a value until the world has taken a step with it.
void measure_slider(const std::string& address) {
  Tab tab(address);
  const Watcher watcher(address);
  std::vector<double> delays;
  for (int i = 0; i < 100; ++i) {
    tab.post("play");
    std::this_thread::sleep_for(std::chrono::milliseconds(30 + i % 7));
    const char* id = i % 2 == 0 ? "deer/alarm" : "deer/flee/evade/0";
    const Cost cost = cost_of([&] {
      tab.post("slide",
               std::string(R"({"id":")") + id + R"(","value":)" + std::to_string(5 + i % 9) + "}");
      tab.post("step");
    });
    delays.push_back(cost.wall * 1e3);
  }
  report("from a slider to the end of a step", delays, "ms");
}

}  // namespace

int main(int argc, char** argv) try {
  // The slider's edits are never saved, and must not come back in the next run.
  const std::filesystem::path state = std::filesystem::absolute(argv[0]).concat(".state");
  std::filesystem::remove_all(state);
  setenv("XDG_STATE_HOME", state.c_str(),
         1);  // NOLINT(concurrency-mt-unsafe): no thread has started
  veld::studio::Standalone studio(scene_file, 0);
  std::atomic<bool> done = false;
  std::thread world([&] { studio.run([&] { return done.load(); }); });
  Tab(studio.address()).post("pause");
  measure_watching(studio.address(), argc > 1 ? std::max(1, std::stoi(argv[1])) : 9);
  Tab(studio.address()).post("speed", R"({"speed":64})");
  measure_slider(studio.address());
  done = true;
  world.join();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
