#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "files/drafts.hpp"
#include "world/session.hpp"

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
  /// For a change to agents, or one that dropped a future: the branch that undoing or redoing it
  /// goes over to. A game's world has none.
  std::shared_ptr<SessionBranch> branch{};
  bool of_agents = false;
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
  /// For a world that starts anew.
  void forget_branches();
  void forget_next_undo() { done_.pop_back(); }
  void forget_redos() { undone_.clear(); }
  void undone();
  void redone();

 private:
  std::deque<Change> done_;
  std::deque<Change> undone_;
};

}  // namespace veld::studio
