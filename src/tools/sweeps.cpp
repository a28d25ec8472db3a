#include "jobs/jobs.hpp"
#include "math/digest.hpp"
#include "veld/experiment.hpp"
#include "veld/tools/scene_query.hpp"
#include "veld/tools/text.hpp"

namespace veld {

std::uint64_t sweep_digest(const Scene& scene, const SweepPlan& plan, std::string_view version) {
  const std::vector<std::byte> bytes = scene_to_bytes(scene);
  Digest digest(version, plan.samples, plan.seeds, plan.first_seed, plan.steps);
  digest.add(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  for (const std::string& measure : plan.measures) digest.add(measure);
  for (const Variation& variation : plan.variations) {
    digest.add(variation.name + (variation.is_range ? ".." : "="));
    for (const double value : variation.values) digest.add(number_text(value));
  }
  return digest.value();
}

void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  Jobs(threads_for(threads, max_threads)).for_each(count, [&](std::size_t i, auto) { task(i); });
}

}  // namespace veld
