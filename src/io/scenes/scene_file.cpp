#include "veld/scene_file.hpp"

#include <fmt/format.h>

#include "io/files/reading.hpp"
#include "io/text/encoding.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

namespace fs = std::filesystem;

namespace {

std::string read_from(const FileSource& source, const fs::path& file) {
  const ReadGuard guard(guard_for(source, file));
  return read_file(file);
}

}  // namespace

SceneFile::SceneFile(fs::path file, FileSource files)
    : file_(std::move(file)),
      files_(std::move(files)),
      on_disk_(read_from(files_, file_)),
      text_(on_disk_),
      scene_(parse_scene(text_, {.files = files_}, file_)) {}

void SceneFile::set_param(std::string_view species, std::string_view name, const Value& value) {
  Report already_told;
  const Decoded decoded = decode(text_, path_text(file_), already_told);
  const XmlElement root = parse_xml(decoded.source);
  std::string edited =
      encode(with_param(root, scene_, species, name, trimmed(value.text)), decoded.encoding);
  scene_ = parse_scene(edited, {.files = files_}, file_);
  text_ = std::move(edited);
}

void SceneFile::save() {
  std::error_code ignored;
  if (fs::is_regular_file(file_, ignored) && read_file(file_) != on_disk_) {
    throw Error(
        fmt::format("cannot write \"{}\": it has changed since it was opened; open it again",
                    path_text(file_)));
  }
  write_file(file_, text_);
  on_disk_ = text_;
}

void SceneFile::save(const fs::path& file) {
  write_file(file, text_);
  std::error_code ignored;
  if (fs::equivalent(file, file_, ignored)) on_disk_ = text_;
}

}  // namespace veld
