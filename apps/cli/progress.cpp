#include "progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "console.hpp"

namespace veld::cli {
namespace {

bool messages_go_to_a_terminal() {
#ifdef _WIN32
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

Progress::Progress() : on_terminal_(messages_go_to_a_terminal()) {}

Progress::~Progress() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(width_), "");
}

void Progress::show(double done, const std::function<std::string()>& state) {
  const Clock::time_point now = Clock::now();
  const std::chrono::milliseconds pause{on_terminal_ ? 100 : 5000};
  if (now - last_shown_ < pause || !(done > 0)) return;
  last_shown_ = now;

  const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 / done - 1);
  const std::string line =
      fmt::format("{:3.0f}%  {}, {:.0f} s to wait", done * 100, state(), seconds_left);
  if (on_terminal_) width_ = std::max(width_, line.size());
  say(on_terminal_ ? fmt::format("\r{:<{}}", line, width_) : line + "\n");
}

}  // namespace veld::cli
