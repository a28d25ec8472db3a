#include "systems.hpp"

#include <string>
#include <thread>

#include "conversions.hpp"
#include "guard.hpp"

void veld_tasks::share(const veld::Tasks& given, veld_jobs jobs) {
  tasks_ = given;
  unfinished_ = given.count;
  unstarted_ = given.count;
  try {
    jobs.run(jobs.user, this, static_cast<int>(given.count));
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

bool veld_tasks::run_one() {
  std::size_t left = unstarted_;
  do {
    if (left == 0) return false;
  } while (!unstarted_.compare_exchange_weak(left, left - 1));
  tasks_(tasks_.count - left);
  --unfinished_;
  return true;
}

void veld_tasks::finish() {
  while (unfinished_ != 0) {
    if (!run_one()) std::this_thread::yield();
  }
}

veld_status veld_run_task(veld_tasks* tasks) {
  return VELD_GUARD(tasks).run([&] { tasks->run_one(); });
}

namespace veld::c {

void write_to(veld_log log, const Diagnostic& diagnostic) {
  if (log.write == nullptr) return;
  const Place& place = diagnostic.place;
  const std::string text = to_string(diagnostic);
  const veld_diagnostic told{.severity = static_cast<veld_severity>(diagnostic.severity),
                             .line = static_cast<int>(place.line()),
                             .column = static_cast<int>(place.column()),
                             .file = place.source ? place.source->name.c_str() : "",
                             .message = diagnostic.message.c_str(),
                             .text = text.c_str()};
  log.write(log.user, &told);
}

WorldOptions options_of(const veld_world_def* def, veld_tasks& tasks) {
  if (def == nullptr) return {};
  WorldOptions options{
      .threads = def->threads,
      .simd = or_empty(def->simd),
      .allocator = {def->allocator.allocate, def->allocator.release, def->allocator.user}};
  if (def->jobs.run != nullptr) {
    options.jobs = [&tasks, jobs = def->jobs](const Tasks& given) { tasks.share(given, jobs); };
  }
  if (def->log.write != nullptr) {
    options.log = [log = def->log](const Diagnostic& diagnostic) { write_to(log, diagnostic); };
  }
  return options;
}

}  // namespace veld::c
