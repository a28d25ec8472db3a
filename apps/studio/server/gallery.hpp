#pragma once

#include <mutex>
#include <string>

#include "files/folder.hpp"
#include "json.hpp"

namespace veld::studio {

/// The scenes in a folder. Any thread may ask.
class Gallery {
 public:
  explicit Gallery(Folder folder) : folder_(std::move(folder)) {}

  [[nodiscard]] Json list() const;
  /// The first seconds of one, as PROTOCOL.md has them. Throws `Error` for a broken scene.
  [[nodiscard]] std::string preview(const std::string& file);

 private:
  Folder folder_;
  std::mutex previewing_;  // one at a time, so that they leave the world its cores
};

}  // namespace veld::studio
