#include "files/draft.hpp"

#include "files/page_text.hpp"

namespace veld::studio {

FileText FileText::from_bytes(std::string bytes, std::string name) {
  const auto [source, encoding] = decode(bytes, std::move(name));  // the load tells the warnings
  return {std::move(bytes), source->text, encoding};
}

std::string Draft::bytes() const {
  return edited() ? encode(text_, saved_.encoding) : saved_.bytes;
}

std::string Draft::their_lines() const {
  if (theirs() == nullptr) return "";
  return merge(saved_.text, text_, theirs()->text, Winner::ours).losing_lines;
}

std::optional<DiskChange> Draft::see(FileText on_disk) {
  if (on_disk.bytes == saved_.bytes) {
    disk_ = AsSaved{};
  } else if (merge(saved_.text, text_, on_disk.text, Winner::theirs).conflict) {
    disk_ = std::move(on_disk);
  } else {
    return take(std::move(on_disk));
  }
  return std::nullopt;
}

DiskChange Draft::take(FileText on_disk) {
  DiskChange change{saved_.text, on_disk.text};
  text_ = change.applied_to(text_);
  saved_ = std::move(on_disk);
  disk_ = AsSaved{};
  return change;
}

void Draft::rewind_to(const std::string& base) {
  disk_ = saved_;
  saved_.text = from_page(saved_.text, base);
  saved_.bytes = encode(saved_.text, saved_.encoding);
}

void Draft::mark_saved() {
  saved_ = {bytes(), text_, saved_.encoding};
  disk_ = AsSaved{};
}

}  // namespace veld::studio
