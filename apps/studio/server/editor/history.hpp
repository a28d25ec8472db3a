#pragma once

#include <deque>
#include <string>
#include <vector>

#include "files/drafts.hpp"
#include "world/timeline.hpp"

namespace veld::studio {

/// One thing to undo.
struct Change {
  struct Side {
    Texts texts{};
    std::vector<Edit> edits{};  // for what no text holds
  };

  std::string label{};
  std::string gesture{};
  Side before{};
  Side after{};
};

class History {
 public:
  /// It joins the last one, if that was of the same gesture. The oldest are forgotten.
  void add(Change change);
  /// Puts another program's change into every text of the file, so that no undo or redo takes it
  /// back. Those that are left with nothing to do are forgotten.
  void rebase(const std::string& file, const DiskChange& on_disk);

  /// Null if there is none.
  [[nodiscard]] const Change* to_undo() const { return done_.empty() ? nullptr : &done_.back(); }
  [[nodiscard]] const Change* to_redo() const {
    return undone_.empty() ? nullptr : &undone_.back();
  }
  void undone();
  void redone();

 private:
  std::deque<Change> done_;
  std::deque<Change> undone_;
};

}  // namespace veld::studio
