// The practical limit for the flock: one hard-wired species with no roles, states, ids or sight
// across the edge. It sums all neighbours with one agent a SIMD lane, and uses nothing of Veld's.
//
//     veld_bare_kernel DIMENSIONS [AGENTS [STEPS]]
//
// The last word that it prints is nanoseconds for each agent and step.
#include <algorithm>
#include <array>
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <random>
#include <vector>

namespace {

// A vector that is wider than the processor's is emulated, which is far slower.
#ifdef __AVX512F__
constexpr int lanes = 16;
#elif defined(__AVX2__)
constexpr int lanes = 8;
#else
constexpr int lanes = 4;
#endif

using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));

constexpr float range = 5;
constexpr float separation = 2;
constexpr float speed = 4;
constexpr float force = 8;
constexpr float step_seconds = 1.0F / 60;
constexpr float mean_neighbours = 20;
/// Cells in one range along x. Short cells tighten what a vector of agents has to look at.
constexpr int slices = 4;

Lanes load(const float* from) {
  Lanes values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

template <int N>
class Flock {
 public:
  explicit Flock(int count)
      : count_(count),
        side_(std::pow(static_cast<float>(count) * ball / mean_neighbours, 1.0F / N)),
        rows_(static_cast<int>(side_ / range) + 3),
        layers_(N == 3 ? rows_ : 1),
        columns_(rows_ * slices),
        now_(count),
        sorted_(count),
        cell_(count),
        sorted_cell_(count),
        start_(columns_ * rows_ * layers_ + 2) {
    std::mt19937 random(1);
    const auto uniform = [&] { return static_cast<float>(random() >> 8U) * 0x1p-24F; };
    for (int i = 0; i < count; ++i) {
      for (int axis = 0; axis < N; ++axis) {
        now_.position[axis][i] = uniform() * side_;
        now_.velocity[axis][i] = (uniform() - 0.5F) * speed;
      }
    }
  }

  void step() {
    sort();
    for (int row = 0; row < rows_ * layers_; ++row) {
      const int end = start_[(row + 1) * columns_];
      for (int first = start_[row * columns_]; first < end; first += lanes) {
        steer_and_move(first, std::min(first + lanes, end) - 1);
      }
    }
  }

  /// It does not depend on `lanes`.
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t sum = 0;
    for (const std::vector<float>& column : now_.position) {
      for (int i = 0; i < count_; ++i) {
        sum = (sum ^ std::bit_cast<std::uint32_t>(column[i])) * 0x100000001B3;
      }
    }
    return sum;
  }

 private:
  static constexpr float ball =
      N == 3 ? 4.18879F * range * range * range : 3.14159F * range * range;

  using Vector = std::array<Lanes, N>;

  struct Agents {
    explicit Agents(int count) {
      position.fill(std::vector<float>(count + lanes));
      velocity = position;
    }

    std::array<std::vector<float>, N> position;
    std::array<std::vector<float>, N> velocity;
  };

  struct Sums {
    Vector toward{};
    Vector heading{};
    Vector away{};
  };

  /// What a vector is multiplied by to get that length.
  static Lanes scale_to(const Vector& vector, float length) {
    Lanes square{};
    Lanes root{};
    for (const Lanes& part : vector) square += part * part;
    for (int lane = 0; lane < lanes; ++lane) root[lane] = std::sqrt(square[lane]);
    return square > 1e-12F ? length / root : Lanes{};
  }

  /// A counting sort by cell.
  void sort() {
    std::fill(start_.begin(), start_.end(), 0);
    for (int i = 0; i < count_; ++i) {
      int row = static_cast<int>(now_.position[1][i] * (1 / range)) + 1;
      if (N == 3) row += (static_cast<int>(now_.position[N - 1][i] * (1 / range)) + 1) * rows_;
      cell_[i] = row * columns_ + static_cast<int>(now_.position[0][i] * (slices / range)) + slices;
    }
    for (const int cell : cell_) ++start_[cell + 2];
    for (std::size_t cell = 2; cell < start_.size(); ++cell) start_[cell] += start_[cell - 1];
    for (int i = 0; i < count_; ++i) {
      const int to = start_[cell_[i] + 1]++;
      sorted_cell_[to] = cell_[i];
      for (int axis = 0; axis < N; ++axis) {
        sorted_.position[axis][to] = now_.position[axis][i];
        sorted_.velocity[axis][to] = now_.velocity[axis][i];
      }
    }
  }

  void add_neighbour(int other, const Vector& position, Sums& sums) const {
    Vector offset{};
    Lanes square{};
    for (int axis = 0; axis < N; ++axis) {
      offset[axis] = sorted_.position[axis][other] - position[axis];
      square += offset[axis] * offset[axis];
    }
    const auto near = (square < range * range) & (square > 0);
    const Lanes push = separation * separation - square;
    const auto close = push > 0;
    auto& [toward, heading, away] = sums;
    for (int axis = 0; axis < N; ++axis) {
      toward[axis] = near ? toward[axis] + offset[axis] : toward[axis];
      heading[axis] = near ? heading[axis] + sorted_.velocity[axis][other] : heading[axis];
      away[axis] = close ? away[axis] - offset[axis] * push : away[axis];
    }
  }

  [[nodiscard]] Sums sum_neighbours(int first, int last, const Vector& position) const {
    constexpr int layers_aside = N == 3 ? 1 : 0;
    const int low = sorted_cell_[first] - slices;
    const int high = sorted_cell_[last] + slices + 1;
    Sums sums;
    for (int layer = -layers_aside; layer <= layers_aside; ++layer) {
      for (int row = -1; row <= 1; ++row) {
        const int shift = (layer * rows_ + row) * columns_;
        for (int other = start_[low + shift], end = start_[high + shift]; other < end; ++other) {
          add_neighbour(other, position, sums);
        }
      }
    }
    return sums;
  }

  /// It writes whole vectors. The next row overwrites the lanes past `last`.
  void steer_and_move(int first, int last) {
    Vector position{};
    Vector velocity{};
    for (int axis = 0; axis < N; ++axis) {
      position[axis] = load(&sorted_.position[axis][first]);
      velocity[axis] = load(&sorted_.velocity[axis][first]);
    }
    const auto [toward, heading, away] = sum_neighbours(first, last, position);
    const Lanes separate = scale_to(away, 1.5F * force);
    const Lanes align = scale_to(heading, force);
    const Lanes cohere = scale_to(toward, force);
    for (int axis = 0; axis < N; ++axis) {
      velocity[axis] +=
          (away[axis] * separate + heading[axis] * align + toward[axis] * cohere) * step_seconds;
    }
    const Lanes to_speed = scale_to(velocity, speed);
    for (int axis = 0; axis < N; ++axis) {
      velocity[axis] *= to_speed;
      Lanes at = position[axis] + velocity[axis] * step_seconds;
      at = at < 0 ? at + side_ : at;
      at = at >= side_ ? at - side_ : at;
      std::memcpy(&now_.position[axis][first], &at, sizeof(Lanes));
      std::memcpy(&now_.velocity[axis][first], &velocity[axis], sizeof(Lanes));
    }
  }

  int count_;
  float side_;
  int rows_;
  int layers_;
  int columns_;
  Agents now_;
  Agents sorted_;
  std::vector<int> cell_;
  std::vector<int> sorted_cell_;
  std::vector<int> start_;  // of each cell's agents in `sorted_`
};

template <int N>
void time_flock(int agents, int steps) {
  Flock<N> flock(agents);
  const std::clock_t began = std::clock();
  for (int step = 0; step < steps; ++step) flock.step();
  const double ns = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC * 1e9;
  std::printf("%dD lanes %d agents %d hash %016" PRIx64 " ns/agent-step %.1f\n", N, lanes, agents,
              flock.hash(), ns / agents / steps);
}

}  // namespace

int main(int argc, char** argv) {
  // 0 for what is no whole number from 1 to ten million.
  const auto argument = [&](int index, int absent) {
    if (index >= argc) return absent;
    char* end = nullptr;
    const long number = std::strtol(argv[index], &end, 10);
    return *end == '\0' && number > 0 && number <= 10'000'000 ? static_cast<int>(number) : 0;
  };
  const int dimensions = argument(1, 0);
  const int agents = argument(2, 100'000);
  const int steps = argument(3, 100);
  if ((dimensions != 2 && dimensions != 3) || agents == 0 || steps == 0) {
    std::fputs("usage: veld_bare_kernel 2|3 [AGENTS [STEPS]]\n", stderr);
    return 2;
  }
  (dimensions == 2 ? time_flock<2> : time_flock<3>)(agents, steps);
}
