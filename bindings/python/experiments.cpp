// What veld/sweeps.py, evolution.py and env.py stand on.
#include "binding.hpp"

namespace veld::python {
namespace {

using PyEnvironment = Exclusive<Environment>;
using VariationParts = std::tuple<std::string, std::vector<double>, bool>;

Sweep sweep_of(const Scene& scene, const std::vector<VariationParts>& variations,
               std::size_t samples, std::size_t seeds, std::uint64_t first_seed,
               std::uint64_t steps, const std::vector<std::string>& measures) {
  SweepPlan plan{{}, samples, seeds, first_seed, steps, measures};
  for (const auto& [name, values, is_range] : variations) {
    plan.variations.push_back({name, values, is_range});
  }
  return {scene, std::move(plan)};
}

auto run_row(const Sweep& sweep, std::size_t row) {
  const py::gil_scoped_release released;
  const Sweep::Inputs inputs = sweep.inputs(row);
  const Sweep::Result result = sweep.run(row, Interruptible());
  return std::tuple(inputs.values, inputs.seed, result.measures, result.why_cut_short);
}

double trial_in(const Scene& scene, const std::string& species, const std::string& fitness,
                double seconds) {
  const py::gil_scoped_release released;
  World world(scene, {.threads = 1});
  return run_trial(world, {species, fitness, seconds}, Interruptible());
}

/// `fitness` is called from `threads` threads at once.
auto evolve(const Network& start, const py::function& fitness, std::size_t generations,
            std::size_t population, std::size_t trials, std::size_t held_out_trials, float spread,
            float rate, std::uint64_t seed, int threads) {
  const py::gil_scoped_release released;
  const auto ask = [&](const Network& network, std::uint64_t trial_seed) {
    const py::gil_scoped_acquire held;
    return fitness(Network(network), trial_seed).cast<double>();
  };
  Trainer trainer(start, ask, {population, trials, held_out_trials, spread, rate, seed, threads});
  std::vector<std::pair<float, std::optional<float>>> curve;
  while (curve.size() < generations) {
    const Scores scores = trainer.run_round();
    curve.emplace_back(scores.learned, scores.held_out);
  }
  return std::pair(trainer.network(), curve);
}

py::tuple outcome_of(PyEnvironment& self) {
  const auto environment = self.use();
  const Environment::Outcome& outcome = environment->outcome();
  const Extents each = {environment->worlds(), environment->agents()};
  const auto truths = [&](const std::vector<std::uint8_t>& flags) {
    return Numbers<bool>(copy_of(flags, each));
  };
  return py::make_tuple(
      copy_of(outcome.observations, {each[0], each[1], environment->task().observations.size()}),
      copy_of(outcome.rewards, each), truths(outcome.terminated), truths(outcome.truncated),
      truths(outcome.alive));
}

}  // namespace

void add_experiments(py::module_& module) {
  py::class_<Sweep>(module, "Sweep")
      .def(py::init(&sweep_of), "scene"_a, "variations"_a, "samples"_a, "seeds"_a, "first_seed"_a,
           "steps"_a, "measures"_a)
      .def_property_readonly("rows", &Sweep::rows)
      .def("run", &run_row, "row"_a);
  module.def("run_trial", &trial_in, "scene"_a, "species"_a, "fitness"_a, "seconds"_a);
  module.def("evolve", &evolve, "start"_a, "fitness"_a, "generations"_a, "population"_a, "trials"_a,
             "held_out_trials"_a, "spread"_a, "rate"_a, "seed"_a, "threads"_a);

  py::class_<PyEnvironment>(module, "Environment")
      .def(py::init([](const Scene& scene, const std::string& species,
                       const std::vector<std::string>& observations, const std::string& reward,
                       float death_reward, const std::vector<std::string>& actions,
                       std::uint64_t steps_per_action, std::uint64_t episode_actions,
                       std::size_t worlds, int threads) {
             const LearningTask task{species, observations,     reward,         death_reward,
                                     actions, steps_per_action, episode_actions};
             return PyEnvironment(Environment(scene, task, worlds, threads));
           }),
           "scene"_a, "species"_a, "observations"_a, "reward"_a, "death_reward"_a, "actions"_a,
           "steps_per_action"_a, "episode_actions"_a, "worlds"_a, "threads"_a)
      .def_property_readonly("actions",
                             [](PyEnvironment& self) { return self.use()->task().actions; })
      .def("outcome", &outcome_of)
      .def("episodes", [](PyEnvironment& self) { return as_python(self.use()->save()); })
      .def(
          "restore",
          [](PyEnvironment& self, const py::bytes& episodes) {
            self.use()->restore(bytes_in(episodes));
          },
          "episodes"_a)
      .def(
          "reset",
          [](PyEnvironment& self, std::uint64_t seed) {
            self.without_gil([&](Environment& environment) { environment.reset(seed); });
          },
          "seed"_a)
      .def(
          "step",
          [](PyEnvironment& self, const Numbers<float>& given) {
            const std::vector<float> actions(given.data(), given.data() + given.size());
            self.without_gil([&](Environment& environment) { environment.step(actions); });
          },
          "actions"_a)
      .def(
          "save",
          [](PyEnvironment& self, std::size_t world) { return self.use()->world(world).save(); },
          "world"_a);
}

}  // namespace veld::python
