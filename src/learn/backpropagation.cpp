// A batch is cut into parts of a fixed size, whose slopes are added up in order. So the bits do
// not depend on which thread took which part.
#include <numeric>

#include "base/digest.hpp"
#include "base/float_mode.hpp"
#include "base/jobs.hpp"
#include "learn/method.hpp"
#include "learn/pass.hpp"

namespace veld {
namespace {

using RowList = std::vector<std::uint32_t>;

void require_table(const char* what, const std::vector<float>& numbers, std::size_t rows,
                   std::size_t width) {
  if (numbers.size() != rows * width) {
    throw Error("the network needs " + std::to_string(width) + " " + what + "s for each of " +
                std::to_string(rows) + " rows, but the examples have " +
                std::to_string(numbers.size()) + " in all");
  }
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (std::fabs(numbers[at]) <= max_network_number) continue;
    require_within(std::string(what) + " " + std::to_string(at % width + 1) + " of row " +
                       std::to_string(at / width + 1),
                   numbers[at], -max_network_number, max_network_number);
  }
}

void require_fit(const Network& network, const Examples& examples) {
  require_sound(network);
  require_within("the rows of examples", static_cast<double>(examples.rows), 1, 1e9);
  require_table("input", examples.inputs, examples.rows, network.inputs());
  if (!examples.groups.empty() && examples.groups.size() != examples.rows) {
    throw Error("the examples need a group for each row, or none");
  }
  if (examples.classes.empty()) {
    return require_table("target", examples.targets, examples.rows, network.outputs());
  }
  if (examples.classes.size() != examples.rows || !examples.targets.empty()) {
    throw Error("the examples need either a class for each row, or targets");
  }
  const std::size_t highest = *std::max_element(examples.classes.begin(), examples.classes.end());
  const std::size_t needed = std::max<std::size_t>(highest + 1, 2);
  if (needed > network.outputs()) {
    throw Error("the classes need " + std::to_string(needed) + " outputs, but the network has " +
                std::to_string(network.outputs()));
  }
}

/// Our own, as `std::shuffle` differs between libraries.
template <class Thing>
void shuffle(std::vector<Thing>& things, std::uint64_t key) {
  for (std::size_t left = things.size(); left > 1; --left) {
    std::swap(things[left - 1], things[scramble(key + left) % left]);
  }
}

struct Split {
  RowList learned;
  RowList held_out;
};

/// At least one group is left to learn from.
Split hold_out(const Examples& examples, const BackpropOptions& options) {
  std::vector<std::uint64_t> of_row = examples.groups;
  if (of_row.empty()) {
    of_row.resize(examples.rows);
    std::iota(of_row.begin(), of_row.end(), 0);
  }
  std::vector<std::uint64_t> groups = of_row;
  std::sort(groups.begin(), groups.end());
  groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
  shuffle(groups, draw(options.seed, Draw::held_out, 0));
  const auto wanted = std::llround(options.held_out * static_cast<double>(groups.size()));
  groups.resize(std::min(static_cast<std::size_t>(wanted), groups.size() - 1));
  std::sort(groups.begin(), groups.end());

  Split split;
  for (std::uint32_t row = 0; row < examples.rows; ++row) {
    const bool held = std::binary_search(groups.begin(), groups.end(), of_row[row]);
    (held ? split.held_out : split.learned).push_back(row);
  }
  return split;
}

/// Turns each x of a row into `x * factor + shift`.
struct Scaling {
  std::vector<double> factors;
  std::vector<double> shifts;

  [[nodiscard]] static Scaling none(std::size_t width) {
    return {std::vector<double>(width, 1), std::vector<double>(width, 0)};
  }
  [[nodiscard]] Scaling inverse() const {
    Scaling inverse = *this;
    for (std::size_t at = 0; at < factors.size(); ++at) {
      inverse.factors[at] = 1 / factors[at];
      inverse.shifts[at] = -shifts[at] / factors[at];
    }
    return inverse;
  }

  /// To a table, row after row.
  void apply(std::vector<float>& rows) const {
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const std::size_t column = at % factors.size();
      rows[at] = static_cast<float>(rows[at] * factors[column] + shifts[column]);
    }
  }

  /// Makes the layer scale its inputs first.
  void fold_before(Layer& layer) const {
    for (std::size_t unit = 0; unit < layer.outputs; ++unit) {
      double bias = layer.biases[unit];
      for (std::size_t input = 0; input < layer.inputs; ++input) {
        float& weight = layer.weights[unit * layer.inputs + input];
        bias += weight * shifts[input];
        weight = static_cast<float>(weight * factors[input]);
      }
      layer.biases[unit] = static_cast<float>(bias);
    }
  }

  /// Makes the layer scale its sums, ahead of its activation.
  void fold_after(Layer& layer) const {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      layer.weights[at] = static_cast<float>(layer.weights[at] * factors[at / layer.inputs]);
    }
    apply(layer.biases);
  }
};

/// Gives each column of those rows a mean of 0 and a standard deviation of 1.
Scaling standardising(const std::vector<float>& table, std::size_t width, const RowList& rows) {
  Scaling scaling = Scaling::none(width);
  const auto count = static_cast<double>(rows.size());
  for (std::size_t column = 0; column < width; ++column) {
    double mean = 0;
    for (const std::uint32_t row : rows) mean += table[row * width + column];
    mean /= count;
    double squares = 0;
    for (const std::uint32_t row : rows) {
      const double off = table[row * width + column] - mean;
      squares += off * off;
    }
    // What varies only by rounding is a constant, and must not be blown up.
    const double deviation = std::sqrt(squares / count);
    if (deviation > 1e-6 * std::max(1.0, std::fabs(mean))) scaling.factors[column] = 1 / deviation;
    scaling.shifts[column] = -mean * scaling.factors[column];
  }
  return scaling;
}

/// Shares rows among threads, each with a `Pass` of its own.
class Passes {
 public:
  Passes(const Network& network, int threads)
      : jobs_(training_threads(threads)), passes_(jobs_.threads(), Pass(network)) {}

  static std::size_t parts_in(std::size_t rows) {
    return (rows + Pass::most_rows - 1) / Pass::most_rows;
  }

  /// Calls `task(pass, part, its rows)`.
  template <class Task>
  void for_each_part(std::span<const std::uint32_t> rows, const Task& task) {
    jobs_.for_each(parts_in(rows.size()), [&](std::size_t part, std::size_t thread) {
      const std::span<const std::uint32_t> rest = rows.subspan(part * Pass::most_rows);
      task(passes_[thread], part, rest.first(std::min(rest.size(), Pass::most_rows)));
    });
  }

  float score(const Network& network, const Examples& examples, const RowList& rows,
              std::span<const float> units) {
    std::vector<double> totals(parts_in(rows.size()));
    for_each_part(rows, [&](Pass& pass, std::size_t part, std::span<const std::uint32_t> some) {
      totals[part] = pass.measure(network, examples, some, units);
    });
    const double mean =
        std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(rows.size());
    const auto outputs = static_cast<double>(network.outputs());
    return static_cast<float>(examples.classes.empty() ? std::sqrt(mean / outputs) : mean);
  }

 private:
  Jobs jobs_;
  std::vector<Pass> passes_;
};

/// It works on standardised examples, and folds that scaling into the network that it hands out.
class Backpropagation final : public TrainingMethod {
 public:
  Backpropagation(Network start, Examples examples, const BackpropOptions& options)
      : working_(std::move(start)),
        examples_(std::move(examples)),
        options_(options),
        split_(hold_out(examples_, options)),
        input_scaling_(standardising(examples_.inputs, working_.inputs(), split_.learned)),
        target_scaling_(Scaling::none(working_.outputs())),
        passes_(working_, options.threads) {
    Layer& last = working_.layers.back();
    if (!examples_.classes.empty()) last.activation = Activation::softmax;
    if (last.activation == Activation::linear) {
      target_scaling_ = standardising(examples_.targets, last.outputs, split_.learned);
    }
    start_.recipe =
        Digest(digest_of_shape(working_), examples_.inputs, examples_.targets, examples_.classes,
               split_.held_out, options.batch, options.rate, options.seed)
            .value();
    start_.network = options.warm_start ? working_ : unscaled();
    if (options.warm_start) {
      input_scaling_.inverse().fold_before(working_.layers.front());
      target_scaling_.fold_after(last);
    }
    start_.state = Optimiser::starting_at(working_).state;
    input_scaling_.apply(examples_.inputs);
    target_scaling_.apply(examples_.targets);
    for (const double factor : target_scaling_.factors) {
      units_.push_back(static_cast<float>(1 / factor));
    }
  }

  [[nodiscard]] Checkpoint start() const override { return start_; }

  Scores improve(std::uint64_t round, Optimiser& optimiser, Network& network) override {
    constexpr float patience = 1000;
    RowList order = split_.learned;
    shuffle(order, draw(options_.seed, Draw::order, round));
    set_parameters(working_, optimiser.parameters());
    for (std::size_t first = 0; first < order.size(); first += options_.batch) {
      const std::size_t count = std::min(options_.batch, order.size() - first);
      optimiser.descend(mean_slopes({&order[first], count}), options_.rate, patience);
      set_parameters(working_, optimiser.parameters());
    }
    require_not_diverged(working_);
    network = unscaled();
    require_not_diverged(network);

    Scores scores{.learned = passes_.score(working_, examples_, split_.learned, units_)};
    if (!split_.held_out.empty()) {
      scores.held_out = passes_.score(working_, examples_, split_.held_out, units_);
    }
    return scores;
  }

 private:
  [[nodiscard]] Network unscaled() const {
    Network network = working_;
    input_scaling_.fold_before(network.layers.front());
    target_scaling_.inverse().fold_after(network.layers.back());
    return network;
  }

  std::span<const float> mean_slopes(std::span<const std::uint32_t> batch) {
    const std::size_t count = parameter_count(working_);
    slopes_.resize(Passes::parts_in(batch.size()) * count);
    passes_.for_each_part(
        batch, [&](Pass& pass, std::size_t part, std::span<const std::uint32_t> rows) {
          pass.find_slopes(working_, examples_, rows, {&slopes_[part * count], count});
        });
    for (std::size_t first = count; first < slopes_.size(); first += count) {
      for (std::size_t at = 0; at < count; ++at) slopes_[at] += slopes_[first + at];
    }
    for (std::size_t at = 0; at < count; ++at) slopes_[at] /= static_cast<float>(batch.size());
    return {slopes_.data(), count};
  }

  Network working_;
  Examples examples_;
  BackpropOptions options_;
  Split split_;
  Scaling input_scaling_;
  Scaling target_scaling_;
  Passes passes_;
  Checkpoint start_;
  std::vector<float> units_;   // of each scaled target, so that errors are told in the user's own
  std::vector<float> slopes_;  // of each part of a batch
};

}  // namespace

std::unique_ptr<TrainingMethod> backpropagation(Network start, Examples examples,
                                                const BackpropOptions& options) {
  const StandardFloatMode float_mode;
  require_fit(start, examples);
  for (const Layer& layer : start.layers) {
    const bool becomes_softmax = !examples.classes.empty() && &layer == &start.layers.back();
    if (layer.activation == Activation::hardmax && !becomes_softmax) {
      throw Error(
          "a hardmax, or ArgMax, has no slope to learn by; train the scores that it is given");
    }
  }
  require_within("the share that is held out", options.held_out, 0, 1);
  require_within("the batch", static_cast<double>(options.batch), 1, max_batch);
  require_within("the rate", options.rate, 1e-9F, max_network_number);
  return std::make_unique<Backpropagation>(std::move(start), std::move(examples), options);
}

float score(const Network& network, const Examples& examples) {
  const StandardFloatMode float_mode;
  require_fit(network, examples);
  RowList rows(examples.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return Passes(network, 1).score(network, examples, rows, {});
}

}  // namespace veld
