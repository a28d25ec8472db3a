// From a file and all that it includes to one checked scene.
#include <fmt/format.h>

#include "io/aiobjects/reader.hpp"
#include "io/files/reading.hpp"
#include "io/grammar/grammar.hpp"
#include "io/scenes/assets.hpp"
#include "io/scenes/scene_origin.hpp"
#include "io/scenes/scene_reader.hpp"
#include "io/text/encoding.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

class Loader {
 public:
  /// Reads `file` from disk unless its bytes are given.
  Loader(const fs::path& file, std::optional<std::string_view> bytes,
         const LoadOptions& options = {})
      : scene_{.custom_behaviours = {options.customs.begin(), options.customs.end()}},
        grammar_(scene_grammar(options.customs)),
        on_disk_(!options.files.read) {
    const ReadGuard guard(guard_for(keep_origin(options.files), file));
    std::optional<Settings> world;
    if (!attempt([&] { world = bytes ? read(file, *bytes) : read(file, read_file(file)); })) return;
    scene_.world = world.value_or(Settings{});
    Report named;  // of the files that the scene names
    add_map_file(scene_, named);
    add_navmesh(scene_, options, named);
    options.untrained ? protect_networks(scene_) : add_networks(scene_, named);
    reader_errors_.add(named.sorted());
    if (scene_.spawns.empty()) scene_.spawns = default_spawns_;
    if (include_failed_) lose_species();
    reader_errors_.merge(check(scene_));
  }

  [[nodiscard]] std::vector<Diagnostic> diagnostics() const {
    return reader_errors_.report.sorted();
  }

  Scene take_scene(std::vector<Diagnostic>* warnings) {
    reader_errors_.report.throw_errors();
    if (warnings != nullptr) std::ranges::copy(diagnostics(), std::back_inserter(*warnings));
    return std::move(scene_);
  }

 private:
  struct OpenFile {
    fs::path path;
    fs::path identity;
  };

  /// Gives the scene its origin. Returns the source to read by, which fills in the digests.
  FileSource keep_origin(FileSource source) {
    // The studio holds its loads by a guard. A world that it reloads keeps the origin that it had.
    if (ReadGuard::active() && !source.read && source.folder.empty()) return source;
    const auto origin = std::make_shared<SceneOrigin>(SceneOrigin{source});
    scene_.origin = origin;
    if (source.read) {
      source.read = [origin, read = std::move(source.read)](const std::string& path) {
        std::optional<std::string> bytes = read(path);
        origin->digests[path_from(path)] = digest_of_given(bytes);
        return bytes;
      };
    } else if (!source.folder.empty()) {
      std::error_code error;
      const fs::path whole = fs::absolute(source.folder, error);
      if (!error) origin->files.folder = whole;
    }
    return source;
  }

  /// The same for every path to one file.
  [[nodiscard]] fs::path identity_of(const fs::path& file) const {
    std::error_code error;
    const fs::path real = on_disk_ ? fs::weakly_canonical(file, error) : file.lexically_normal();
    return error ? file : real;
  }

  /// False if reading a file stopped at a mistake, which is then reported.
  template <class Read>
  bool attempt(Read read_one) {
    const std::size_t depth = chain_.size();
    try {
      read_one();
    } catch (const Error& error) {
      for (const Diagnostic& diagnostic : error.diagnostics())
        reader_errors_.report.add(diagnostic);
      chain_.resize(depth);
      return false;
    }
    return true;
  }

  /// Adds all that a file holds to the scene, but for its world, which it returns.
  std::optional<Settings> read(const fs::path& file, std::string_view bytes) {
    bytes_ += bytes.size();
    if (bytes_ > max_scene_bytes) {
      full_ = true;
      throw Error(
          fmt::format("cannot read \"{}\": the scene would be larger than {} MiB, its limit",
                      path_text(file), max_scene_bytes >> 20));
    }
    chain_.push_back({file, identity_of(file)});
    XmlElement root = parse_xml(decode(bytes, path_text(file), reader_errors_.report).source);
    std::optional<Settings> world = root.key == "aiobjects" ? read_legacy(root) : read_own(root);
    chain_.pop_back();
    return world;
  }

  std::optional<Settings> read_legacy(XmlElement& root) {
    conform(root, aiobjects_grammar(), reader_errors_);
    const aiobjects::Import import = aiobjects::read(root, reader_errors_.report);
    scene_.species.insert(scene_.species.end(), import.species.begin(), import.species.end());
    std::optional<Settings> world = read_children(root);
    if (chain_.size() > 1) return world;
    default_spawns_ = import.default_spawns;
    return world.value_or(import.default_world);
  }

  std::optional<Settings> read_own(XmlElement& root) {
    if (root.key != "scene") {
      throw_at(root.tag.place,
               fmt::format("a scene file starts with <scene> or <aiobjects>, not {}",
                           in_quotes(root.tag.text)));
    }
    if (const Value version = root.value("version");
        !version.empty() && version.text != "1" && version.text != "1.0") {
      throw_at(version.place,
               fmt::format("cannot read version {} of the format, only version \"1\"",
                           in_quotes(version.text)));
    }
    conform(root, grammar_, reader_errors_);
    return read_children(root);
  }

  std::optional<Settings> read_children(const XmlElement& root) {
    std::optional<Settings> world;
    for (const XmlElement& child : root.children) {
      if (child.key == "world") {
        Report found;
        world = read_world(child, found);
        reader_errors_.add(found.sorted());
      }
      if (child.key == "species") scene_.species.push_back(read_species(child));
      if (child.key == "routine") scene_.routines.push_back(read_routine(child));
      if (child.key == "spawn") scene_.spawns.push_back(read_spawn(child));
      if (child.key == "path") scene_.paths.push_back(read_fields<Path>(child));
      if (child.key == "obstacle") scene_.obstacles.push_back(read_fields<Obstacle>(child));
      if (child.key == "region") scene_.regions.push_back(read_fields<Region>(child));
      if (child.key == "grid") scene_.grids.push_back(read_fields<SceneGrid>(child));
      if (child.key == "include") {
        std::optional<Settings> included;
        if (!attempt([&] { included = include(child); })) include_failed_ = true;
        if (!world) world = included;
      }
    }
    return world;
  }

  std::optional<Settings> include(const XmlElement& element) {
    const XmlAttribute* attribute = element.attribute("file");
    if (attribute == nullptr) throw_at(element.tag.place, "<include> needs a \"file\"");
    const Place& place = attribute->value.place;
    if (attribute->value.empty() || full_) {  // either is already reported
      include_failed_ = true;
      return std::nullopt;
    }
    const fs::path file = file_named(attribute->value);
    const fs::path identity = identity_of(file);
    refuse_cycle(file, identity, place);
    if (!included_.insert(identity).second) return std::nullopt;

    if (chain_.size() > max_nesting) {
      throw_at(place, fmt::format("includes nest more than {} deep, the limit", max_nesting));
    }
    if (included_.size() >= max_scene_files) {
      full_ = true;
      throw_at(place, fmt::format("a scene has at most {} files", max_scene_files));
    }
    return read(file, read_file(file, place));
  }

  void refuse_cycle(const fs::path& file, const fs::path& identity, const Place& place) const {
    std::string cycle;
    for (const OpenFile& open : chain_) {
      if (!cycle.empty() || open.identity == identity) cycle += path_text(open.path) + " -> ";
    }
    if (cycle.empty()) return;
    throw_at(place, fmt::format("a file cannot include itself: {}{}", cycle, path_text(file)));
  }

  /// A species that is named but not found may be in the file that could not be read.
  void lose_species() {
    std::set<std::string_view> found;
    for (const Species& species : scene_.species) found.insert(species.name.text);
    const auto excuse_if_missing = [&](const Value& name) {
      if (!name.empty() && !found.contains(name.text)) reader_errors_.mark_reported(name.place);
    };
    for (const Species& species : scene_.species) excuse_if_missing(species.extends);
    for (const Spawn& spawn : scene_.spawns) excuse_if_missing(spawn.species);
  }

  Scene scene_;
  Grammar grammar_;
  bool on_disk_;
  ReaderErrors reader_errors_;
  std::vector<OpenFile> chain_;  // from the top file to the one being read
  std::set<fs::path> included_;
  std::vector<Spawn> default_spawns_;
  std::size_t bytes_ = 0;
  bool full_ = false;  // a limit on the whole scene is passed
  bool include_failed_ = false;
};

}  // namespace

Scene load_scene(const fs::path& file, std::vector<Diagnostic>* warnings,
                 std::vector<fs::path>* files) {
  return load_scene(file, LoadOptions{}, warnings, files);
}

Scene load_scene(const fs::path& file, const LoadOptions& options,
                 std::vector<Diagnostic>* warnings, std::vector<fs::path>* files) {
  const ReadLog log;
  Loader loader(file, std::nullopt, options);
  if (files != nullptr) files->insert(files->end(), log.read.begin(), log.read.end());
  return loader.take_scene(warnings);
}

Scene parse_scene(std::string_view text, const fs::path& name, std::vector<Diagnostic>* warnings) {
  return Loader(name, text).take_scene(warnings);
}

Scene load_scene(const fs::path& file, std::span<const CustomBehaviour> customs,
                 std::vector<Diagnostic>* warnings) {
  return load_scene(file, LoadOptions{customs}, warnings);
}

Scene parse_scene(std::string_view text, std::span<const CustomBehaviour> customs,
                  const fs::path& name, std::vector<Diagnostic>* warnings) {
  return Loader(name, text, {customs}).take_scene(warnings);
}

Scene parse_scene(std::string_view text, const LoadOptions& options, const fs::path& name,
                  std::vector<Diagnostic>* warnings) {
  return Loader(name, text, options).take_scene(warnings);
}

std::vector<Diagnostic> check_file(const fs::path& file) {
  return Loader(file, std::nullopt).diagnostics();
}

}  // namespace veld
