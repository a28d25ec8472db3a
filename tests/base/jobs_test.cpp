#include "base/jobs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

namespace veld {
namespace {

TEST(Jobs, RunEachTaskOnceOnAnyNumberOfThreads) {
  for (const std::size_t threads : {1, 2, 7}) {
    Jobs jobs(threads);
    for (std::size_t count = 0; count < 200; ++count) {
      std::vector<int> runs(count);
      jobs.for_each(count, [&](std::size_t task, std::size_t thread) {
        runs[task] += thread < threads ? 1 : 100;
      });
      ASSERT_THAT(runs, testing::Each(1));
    }
  }
}

TEST(Jobs, PassAFailureToTheCallerAndWorkOnOtherThreadsAfterIt) {
  Jobs jobs(3);
  const auto fail = [](std::size_t task, std::size_t /*thread*/) {
    if (task == 17) throw std::length_error("17");
  };
  EXPECT_THROW(jobs.for_each(50, fail), std::length_error);
  std::atomic<std::size_t> covered = 0;
  jobs.for_each_stretch(100'000,
                        [&](std::size_t first, std::size_t end) { covered += end - first; });
  EXPECT_EQ(covered, 100'000);
}

}  // namespace
}  // namespace veld
