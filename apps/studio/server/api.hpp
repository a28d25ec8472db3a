#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "arguments.hpp"
#include "editor/scene_editor.hpp"
#include "gallery.hpp"

namespace veld::studio {

/// Answers the requests of PROTOCOL.md, on any number of threads but the world's.
class Api {
 public:
  /// These are as a `SceneEditor`'s.
  Api(CallQueue& calls, bool attached, std::optional<Drafts> drafts, LoadedScene loaded);

  [[nodiscard]] Reply answer(const Request& request);
  /// How long ago the last request was.
  [[nodiscard]] double seconds_alone() const { return seconds_since(last_request_); }

 private:
  Reply get(std::string_view route, const Arguments& given);
  Reply post(std::string_view route, const Arguments& given);
  Reply frame(const Arguments& given);
  Reply look(const std::function<std::string(const World&)>& read);
  [[nodiscard]] std::uint64_t serial() const;
  void wait_for_steps();
  void keep_up();
  Gallery& gallery();

  CallQueue& calls_;
  bool attached_;
  std::optional<Gallery> gallery_;
  std::filesystem::path folder_;
  std::atomic<Clock::time_point> last_request_ = Clock::now();
  std::atomic<std::size_t> frame_bytes_ = 0;

  std::mutex editor_mutex_;
  SceneEditor editor_;
  Clock::time_point kept_up_;
};

}  // namespace veld::studio
