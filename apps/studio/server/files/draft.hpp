#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "files/merge.hpp"
#include "veld/tools/encoding.hpp"

namespace veld::studio {

/// What a file held at some time.
struct FileText {
  /// Throws `Error` as `decode` does.
  [[nodiscard]] static FileText from_bytes(std::string bytes, std::string name);

  std::string bytes{};
  std::string text{};
  Encoding encoding{};
};

/// What another program saved.
struct DiskChange {
  std::string from{};
  std::string to{};

  /// With the change made, whatever else the text has in those lines.
  [[nodiscard]] std::string applied_to(const std::string& text) const {
    return merge(from, text, to, Winner::theirs).text;
  }
};

/// One file's text in the studio, and how it stands to the file on disk.
class Draft {
 public:
  explicit Draft(FileText saved) : text_(saved.text), saved_(std::move(saved)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  void set_text(std::string text) { text_ = std::move(text); }
  /// As it would be saved.
  [[nodiscard]] std::string bytes() const;
  /// What the text was made from.
  [[nodiscard]] const FileText& saved() const { return saved_; }

  [[nodiscard]] bool edited() const { return text_ != saved_.text; }
  [[nodiscard]] bool unsaved() const { return edited() || deleted() || conflict(); }
  [[nodiscard]] bool deleted() const { return std::holds_alternative<Deleted>(disk_); }
  /// To save it would erase something of another program's.
  [[nodiscard]] bool conflict() const { return theirs() != nullptr || read_error() != nullptr; }
  /// The file, if it has changed in lines that are edited here too.
  [[nodiscard]] const FileText* theirs() const { return std::get_if<FileText>(&disk_); }
  /// What that has in those lines.
  [[nodiscard]] std::string their_lines() const;
  /// Why the file cannot be read, if it cannot.
  [[nodiscard]] const std::string* read_error() const { return std::get_if<std::string>(&disk_); }

  /// These three tell what is on disk now. A change is merged in and returned, or makes a conflict.
  std::optional<DiskChange> see(FileText on_disk);
  void see_deleted() { disk_ = Deleted{}; }
  void see_unreadable(std::string why) { disk_ = std::move(why); }

  /// Merges in what is on disk, which wins any conflict.
  DiskChange take(FileText on_disk);
  /// Has the text count as made from `base`, and what was saved since as being in conflict with it.
  void rewind_to(const std::string& base);
  void mark_saved();

 private:
  struct AsSaved {};
  struct Deleted {};

  std::string text_;
  FileText saved_;
  std::variant<AsSaved, Deleted, FileText, std::string> disk_{AsSaved{}};
};

}  // namespace veld::studio
