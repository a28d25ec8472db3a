#include "files/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "files/secret.hpp"
#include "json.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

namespace {

constexpr int record_version = 1;

fs::path records_folder() { return state_folder() / "veld" / "unsaved"; }

std::string record_prefix(const fs::path& file) {
  return fmt::format("{:016x}-", text_digest(path_text(file)));
}

fs::path lock_of(fs::path record) { return record.replace_extension(".lock"); }

/// A line of JSON, the saved bytes, and then the edited text, where a person can find it too.
std::string record_bytes(const fs::path& file, const UnsavedEdit& edit) {
  const Json header = {{"version", record_version},
                       {"file", path_text(file)},
                       {"saved", edit.saved_bytes.size()},
                       {"edited", edit.text.size()}};
  return json_line(header) + edit.saved_bytes + edit.text;
}

/// Nothing for one that is damaged, or of a later version; it is left where it is.
std::optional<UnsavedEdit> read_record(const fs::path& record) try {
  const std::string bytes = read_file(record, {}, {.bytes = 4 * max_scene_bytes});
  const std::size_t start = bytes.find('\n') + 1;
  const Json header = Json::parse(bytes.substr(0, start));
  const std::size_t saved = header.at("saved");
  const std::size_t edited = header.at("edited");
  UnsavedEdit edit{bytes.substr(start, saved), bytes.substr(start + saved)};
  if (header.at("version") != record_version || edit.text.size() != edited) return std::nullopt;
  return edit;
} catch (const std::exception&) {
  return std::nullopt;
}

std::vector<fs::path> records_of(const fs::path& file) try {
  const std::string prefix = record_prefix(file);
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(records_folder(), error)) {
    const std::string name = path_text(entry.path().filename());
    if (!name.starts_with(prefix) || !name.ends_with(".edit")) continue;
    found.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::sort(found.begin(), found.end());
  std::vector<fs::path> paths;
  paths.reserve(found.size());
  for (const auto& [time, path] : found) paths.push_back(path);
  return paths;
} catch (const Error&) {
  return {};  // with no such folder, nothing was kept
}

Recovery::Record new_record(const fs::path& file) {
  make_private_folder(records_folder());
  const fs::path path = records_folder() / (record_prefix(file) + make_secret() + ".edit");
  std::unique_ptr<FileLock> lock = FileLock::take(lock_of(path));
  if (!lock) throw Error(fmt::format("cannot make and lock \"{}\"", path_text(lock_of(path))));
  return {path, std::move(lock)};
}

void remove_record(Recovery::Record& record) {
  std::error_code ignored;
  fs::remove(record.path, ignored);
  record.lock.reset();
  fs::remove(lock_of(record.path), ignored);
}

}  // namespace

std::vector<Recovery::Record> Recovery::abandoned(const fs::path& file) {
  std::vector<Record> records;
  for (const fs::path& path : records_of(file)) {
    std::unique_ptr<FileLock> lock = FileLock::take(lock_of(path));
    std::optional<UnsavedEdit> edit = lock ? read_record(path) : std::nullopt;
    if (edit) records.push_back({path, std::move(lock), std::move(*edit)});
  }
  return records;
}

std::optional<std::string> Recovery::bytes_of_deleted(const fs::path& file) {
  std::error_code error;
  if (fs::exists(file, error) || error) return std::nullopt;
  const std::vector<Record> records = abandoned(file);
  if (records.empty()) return std::nullopt;
  return records.back().edit.saved_bytes;
}

void Recovery::adopt(Record record) { adopted_.push_back(std::move(record)); }

void Recovery::keep(const UnsavedEdits& edits) {
  for (auto own = own_.begin(); own != own_.end();) {
    const bool wanted = edits.contains(own->first);
    if (!wanted) remove_record(own->second);
    own = wanted ? std::next(own) : own_.erase(own);
  }
  for (const auto& [file, edit] : edits) {
    if (!own_.contains(file)) own_.emplace(file, new_record(file));
    Record& record = own_.at(file);
    if (record.edit == edit) continue;
    write_with_access(record.path, record_bytes(file, edit));
    record.edit = edit;
  }
  for (Record& record : adopted_) remove_record(record);
  adopted_.clear();
}

}  // namespace veld::studio
