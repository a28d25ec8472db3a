#include "veld/scene_watcher.hpp"

#include "io/files/reading.hpp"
#include "io/scenes/scene_origin.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

/// All that a load looks for, as a missing file may yet be made.
std::vector<fs::path> files_sought(const fs::path& file, const FileSource& source) {
  const ReadLog log;
  try {
    static_cast<void>(load_scene(file, {.files = source}));
  } catch (const Error&) {
    return log.sought;  // the first change tells what is wrong
  }
  return log.sought;
}

bool may_read(const FileSource& source, const fs::path& file) {
  try {
    return source.folder.empty() || is_within(source, file);
  } catch (const Error&) {
    return false;
  }
}

/// Any confinement of the scene allows this much.
FileSource folder_of_scene(const fs::path& file) {
  return {.folder = file.has_parent_path() ? file.parent_path() : "."};
}

}  // namespace

SceneWatcher::SceneWatcher(fs::path file)
    : file_(std::move(file)), unsettled_since_(fs::file_time_type::clock::now()) {
  // The world is not known yet, so what is outside the scene's folder is noted but not opened.
  watch({file_}, {});
  watch(files_sought(file_, folder_of_scene(file_)), {});
}

SceneWatcher::SceneWatcher(fs::path file, FileSource files)
    : file_(std::move(file)), own_source_(std::move(files)) {
  watch({file_}, *own_source_);
  watch(files_sought(file_, *own_source_), *own_source_);
}

SceneWatcher::Seen SceneWatcher::look_at(const fs::path& file, const FileSource& source) {
  if (source.read) return {file, {}, digest_of_given(source.read(name_for_game(file)))};
  std::error_code missing;  // then both have a value that no file has
  return {file, fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

void SceneWatcher::watch(const std::vector<fs::path>& files, const FileSource& source) {
  for (const fs::path& file : files) {
    if (std::ranges::find(seen_, file, &Seen::file) == seen_.end() && may_read(source, file)) {
      seen_.push_back(look_at(file, source));
    }
  }
}

void SceneWatcher::settle(const SceneOrigin& origin, fs::file_time_type since) {
  const FileSource& source = origin.files;
  if (source.read) {
    seen_.clear();
    for (const auto& [file, digest] : origin.digests) seen_.push_back({file, {}, digest});
    watch({file_}, source);
    return;
  }
  const FileSource folder = folder_of_scene(file_);
  if (std::ranges::all_of(seen_, [&](const Seen& seen) { return may_read(folder, seen.file); })) {
    return;
  }
  std::erase_if(seen_, [&](const Seen& seen) { return !may_read(source, seen.file); });
  const std::size_t known = seen_.size();
  watch(files_sought(file_, source), source);
  for (std::size_t i = known; i < seen_.size(); ++i) {
    if (seen_[i].time > since) seen_[i].time = {};
  }
}

Reload SceneWatcher::poll(World& world) {
  const SceneOrigin anywhere;
  const std::shared_ptr<const SceneOrigin> kept = world.scene().origin;  // past the reload
  const SceneOrigin& origin = kept ? *kept : anywhere;
  const FileSource& source = own_source_ ? *own_source_ : origin.files;
  if (unsettled_since_) settle(origin, *unsettled_since_);
  unsettled_since_.reset();

  // They are looked at before they are read, so that a save in between shows next time.
  for (Seen& seen : seen_) {
    const Seen now = look_at(seen.file, source);
    changed_ = std::exchange(seen, now) != now || changed_;
  }
  if (!changed_) return Reload::unchanged;
  const Reload result = reload(world, source);
  changed_ = false;  // only now, so that the next poll tries again if memory ran out
  return result;
}

Reload SceneWatcher::reload(World& world, const FileSource& source) {
  diagnostics_.clear();
  const ReadLog log;
  try {
    world.reload(load_scene(file_, {.customs = world.scene().custom_behaviours, .files = source},
                            &diagnostics_));
  } catch (const Error& error) {
    watch(log.sought, source);
    diagnostics_ = error.diagnostics();
    for (const Diagnostic& diagnostic : diagnostics_) world.log(diagnostic);
    return Reload::refused;
  }
  std::erase_if(seen_, [&](const Seen& seen) {
    return std::ranges::find(log.sought, seen.file) == log.sought.end();
  });
  watch(log.sought, source);
  return Reload::applied;
}

}  // namespace veld
