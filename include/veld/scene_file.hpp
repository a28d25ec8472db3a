#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "veld/io.hpp"
#include "veld/scene.hpp"

namespace veld {

/// A scene file of either dialect, open for editing. An edit changes the bytes of one value, and
/// keeps comments, order, spelling, encoding, line ends and all that Veld does not understand.
///
///     veld::SceneFile file("savanna.xml");
///     file.set_param("tiger", "sight", 120);
///     file.save();
class SceneFile {
 public:
  /// Opens the file. It and all that it names come from `files`, after each edit too.
  /// Throws `Error` as `load_scene` does.
  explicit SceneFile(std::filesystem::path file, FileSource files = {});

  /// Gives a param a new value, or adds it to a species that does not have it written.
  /// Throws `Error`, and changes nothing, if the species is not in this very file, if the name is
  /// a slip for another param's, or if the scene would then have an error.
  void set_param(std::string_view species, std::string_view name, const Value& value);

  /// The bytes that `save` writes, in the file's own encoding.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The scene as edited, with all that it includes.
  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// Writes the file back atomically. Throws `Error` if another program has changed it meanwhile.
  void save();
  /// Writes a copy atomically. Its includes stay as written, so they are relative to the copy.
  void save(const std::filesystem::path& file);

 private:
  std::filesystem::path file_;
  FileSource files_;
  std::string on_disk_;
  std::string text_;
  Scene scene_;
};

}  // namespace veld
