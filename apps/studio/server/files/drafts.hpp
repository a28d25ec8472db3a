// A scene's files, as they are being edited.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "files/draft.hpp"
#include "files/folder.hpp"
#include "files/recovery.hpp"
#include "json.hpp"
#include "veld/tools/files.hpp"

namespace veld::studio {

/// Whole texts, by the names of their files.
using Texts = std::map<std::string, std::string>;
using DiskChanges = std::map<std::string, DiskChange>;

class Drafts {
 public:
  /// Nothing is read until `load`.
  Drafts(Folder folder, const std::filesystem::path& file,
         std::vector<CustomBehaviour> customs = {});

  [[nodiscard]] const Folder& folder() const { return folder_; }
  /// Of the scene's own file.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// That one, and then those that it includes, and its map if that is plain text.
  [[nodiscard]] std::vector<std::string> names() const;
  /// These throw `Error` for a file that is not open.
  [[nodiscard]] const Draft& at(const std::string& name) const;
  [[nodiscard]] Draft& at(const std::string& name);
  [[nodiscard]] const std::string& text(const std::string& name) const { return at(name).text(); }
  /// Reads a file, unless it is open. It stays so, whether the scene includes it or not.
  Draft& open(const std::string& name);
  /// The same, but a file that is missing is taken to be empty. It is made when it is saved.
  Draft& open_or_create(const std::string& name);
  /// The includes that the last `load` did not find.
  [[nodiscard]] const std::set<std::string>& missing() const { return missing_; }
  void set_texts(const Texts& texts);
  [[nodiscard]] UnsavedEdits unsaved() const;

  /// The scene that the drafts make. Throws `Error` as `load_scene` does, and for any file outside
  /// the folder.
  [[nodiscard]] Scene load(std::vector<Diagnostic>* warnings = nullptr);

  /// Nothing if no file of the scene has changed on disk. Else the changes that were merged in.
  [[nodiscard]] std::optional<DiskChanges> look_at_disk();
  /// Has the next look read every text, since a file's time and size may hide a change.
  void forget_stamps();
  /// Throws `Error` and writes nothing if a file has a conflict.
  void save();
  /// Writes one file, whatever is on disk.
  void write(const std::string& name);

  [[nodiscard]] Json json() const;

 private:
  using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] std::vector<std::string> shown() const;
  [[nodiscard]] bool is_absent(const std::string& name) const;
  [[nodiscard]] bool is_paintable(const std::string& name) const;
  [[nodiscard]] FileStamp stamp_of(const std::string& name) const;
  std::optional<DiskChange> read_again(const std::string& name);

  Folder folder_;
  std::string name_;
  std::vector<CustomBehaviour> customs_;
  std::map<std::string, Draft> drafts_;
  std::set<std::string> used_;  // by the scene
  std::set<std::string> missing_;
  std::map<std::string, std::optional<FileStamp>> stamps_;  // of maps, meshes and networks too
};

}  // namespace veld::studio
