#include "veld/c/scene.h"

#include "behaviours.hpp"
#include "handles.hpp"

using namespace veld;
using namespace veld::c;

namespace {

FileSource source_of(veld_files files) {
  FileSource source;
  if (files.folder != nullptr) source.folder = path_from_c(files.folder);
  if (files.read == nullptr) return source;
  source.read = [files](const std::string& path) -> std::optional<std::string> {
    const void* bytes = nullptr;
    std::size_t size = 0;
    if (!files.read(files.user, path.c_str(), &bytes, &size)) return std::nullopt;
    if (bytes == nullptr && size > 0) throw Error("the game gave a size for a file, but no bytes");
    return size == 0 ? "" : std::string(static_cast<const char*>(bytes), size);
  };
  return source;
}

/// Gives `read` the game's behaviours and files, and the game's log all that `read` finds.
template <class Read>
std::unique_ptr<veld_scene> read_with(const veld_scene_def* given, const Read& read) {
  const veld_scene_def def = given != nullptr ? *given : veld_default_scene_def();
  std::vector<Diagnostic> warnings;
  std::unique_ptr<veld_scene> scene;
  try {
    const auto customs = customs_of({def.behaviours, def.behaviour_count});
    scene = std::make_unique<veld_scene>(
        read(LoadOptions{.customs = customs, .files = source_of(def.files)}, &warnings));
  } catch (const Error& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) write_to(def.log, diagnostic);
    throw;
  }
  for (const Diagnostic& warning : warnings) write_to(def.log, warning);
  return scene;
}

}  // namespace

veld_scene_def veld_default_scene_def() { return {}; }

veld_status veld_scene_load(const char* file, const veld_scene_def* def, veld_scene** scene) {
  return VELD_GUARD(file, maybe(def), scene).create(scene, [&] {
    return read_with(def, [&](const LoadOptions& options, auto* warnings) {
      return load_scene(path_from_c(file), options, warnings);
    });
  });
}

veld_status veld_scene_parse(const void* bytes, size_t size, const char* name,
                             const veld_scene_def* def, veld_scene** scene) {
  return VELD_GUARD(Bytes{bytes, size}, name, maybe(def), scene).create(scene, [&] {
    return read_with(def, [&](const LoadOptions& options, auto* warnings) {
      return parse_scene({static_cast<const char*>(bytes), size}, options, path_from_c(name),
                         warnings);
    });
  });
}

veld_status veld_scene_destroy(veld_scene** scene) { return VELD_GUARD(scene).destroy(scene); }

veld_status veld_scene_save(const veld_scene* scene, const char* file) {
  return VELD_GUARD(scene, file).run([&] { save_scene(scene->scene, path_from_c(file)); });
}

veld_status veld_scene_set_seed(veld_scene* scene, uint64_t seed) {
  return VELD_GUARD(scene).run([&] { scene->scene.world.seed = seed; });
}

veld_status veld_scene_set_param(veld_scene* scene, const char* species, const char* param,
                                 float value) {
  return VELD_GUARD(scene, species, param, value).run([&] {
    set_param(scene->scene, species, param, value);
  });
}

veld_status veld_scene_set_population(veld_scene* scene, const char* species, int count) {
  return VELD_GUARD(scene, species, Whole{count}).run([&] {
    set_population(scene->scene, species, count);
  });
}

veld_status veld_watcher_create(const char* file, veld_watcher** watcher) {
  return VELD_GUARD(file, watcher).create(watcher, [&] {
    return std::make_unique<veld_watcher>(SceneWatcher(path_from_c(file)));
  });
}

veld_status veld_watcher_create_from(const char* file, veld_files files, veld_watcher** watcher) {
  return VELD_GUARD(file, watcher).create(watcher, [&] {
    return std::make_unique<veld_watcher>(SceneWatcher(path_from_c(file), source_of(files)));
  });
}

veld_status veld_watcher_destroy(veld_watcher** watcher) {
  return VELD_GUARD(watcher).destroy(watcher);
}

veld_status veld_watcher_poll(veld_watcher* watcher, veld_world* world, veld_reload* result) {
  return VELD_GUARD(watcher, world, result).run([&] {
    *result = static_cast<veld_reload>(watcher->watcher.poll(world->get()));
  });
}

veld_status veld_watcher_report(veld_watcher* watcher, const char** text) {
  return VELD_GUARD(watcher, text).run([&] {
    std::string report;
    for (const Diagnostic& diagnostic : watcher->watcher.diagnostics()) {
      report += (report.empty() ? "" : "\n") + to_string(diagnostic);
    }
    watcher->report = std::move(report);
    *text = watcher->report.c_str();
  });
}
