#include "gallery.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <optional>

#include "clock.hpp"
#include "editor/loaded_scene.hpp"
#include "replay/frame.hpp"
#include "replay/frame_recorder.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

namespace fs = std::filesystem;

/// Its first comment, on one line. Nothing if it is no scene.
std::optional<std::string> about_scene(const fs::path& file) {
  const std::string text = decode(read_file(file), path_text(file)).source->text;
  if (!looks_like_a_scene(text)) return std::nullopt;
  const std::size_t start = text.find("<!--");
  if (start == std::string::npos) return "";
  const std::string comment = text.substr(start + 4, text.find("-->", start + 4) - start - 4);
  return fmt::to_string(fmt::join(split_words(comment), " "));
}

}  // namespace

Json Gallery::list() const {
  // The folder may be someone's home.
  constexpr int deepest = 2;
  constexpr std::size_t most_entries = 20'000;
  constexpr std::size_t most_scenes = 200;
  std::map<std::string, std::string> abouts;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder_.path(),
                                         fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0;
       !error && entry != fs::end(entry) && seen < most_entries && abouts.size() < most_scenes;
       entry.increment(error), ++seen) {
    const std::string name = lower_case(path_text(entry->path().filename()));
    if (entry.depth() == deepest || name.starts_with('.')) entry.disable_recursion_pending();
    if (!name.ends_with(".xml")) continue;
    try {
      if (const auto about = about_scene(folder_.find(entry->path()))) {
        abouts[folder_.name_of(entry->path())] = *about;
      }
    } catch (const Error&) {
      continue;  // it leads outside, or is not text
    }
  }
  Json scenes = Json::array();
  for (const auto& [file, about] : abouts) scenes.push_back({{"file", file}, {"about", about}});
  return {{"scenes", std::move(scenes)}};
}

std::string Gallery::preview(const std::string& file) {
  constexpr double seconds_shown = 8;
  constexpr double most_work = 0.25;  // seconds
  const std::lock_guard lock(previewing_);
  World world(Drafts(folder_, path_from(file)).load(), {.threads = 1});
  const auto stride = static_cast<std::uint64_t>(world.rate() / 2) + 1;
  FrameRecorder recorder(world, file,
                         {.agents = 2000, .bytes = std::size_t{2} << 20U, .least_stride = stride});
  const Clock::time_point start = Clock::now();
  for (; world.time() < seconds_shown && seconds_since(start) < most_work; world.step()) {
    recorder.observe(world);
  }
  return json_block(recorder.scene()) + recorder.finish(world);
}

}  // namespace veld::studio
