#include "editor/history.hpp"

#include <utility>

namespace veld::studio {
namespace {

void join(Change& first, Change next) {
  if (!first.branch) first.branch = std::move(next.branch);
  first.before.texts.merge(next.before.texts);
  next.after.texts.merge(first.after.texts);
  first.after.texts = std::move(next.after.texts);
  std::vector<Edit>& back = first.before.edits;
  back.insert(back.begin(), next.before.edits.begin(), next.before.edits.end());
  std::vector<Edit>& forth = first.after.edits;
  forth.insert(forth.end(), next.after.edits.begin(), next.after.edits.end());
}

std::size_t memory_of(const std::deque<Change>& changes) {
  std::size_t bytes = 0;
  for (const Change& change : changes) {
    if (change.branch) bytes += change.branch->timeline.memory;
    for (const Change::Side* side : {&change.before, &change.after}) {
      for (const auto& [name, text] : side->texts) bytes += text.size();
      for (const Edit& edit : side->edits) bytes += edit.memory;
    }
  }
  return bytes;
}

}  // namespace

void History::add(Change change) {
  constexpr std::size_t most_changes = 500;
  constexpr std::size_t most_memory = std::size_t{64} << 20U;
  if (undone_.empty() && !done_.empty() && !change.gesture.empty() &&
      change.gesture == done_.back().gesture) {
    return join(done_.back(), std::move(change));
  }
  undone_.clear();
  done_.push_back(std::move(change));
  while (done_.size() > most_changes || (done_.size() > 1 && memory_of(done_) > most_memory)) {
    done_.pop_front();
  }
}

void History::rebase(const std::string& file, const DiskChange& on_disk) {
  for (std::deque<Change>* changes : {&done_, &undone_}) {
    for (Change& change : *changes) {
      for (Texts* texts : {&change.before.texts, &change.after.texts}) {
        if (const auto text = texts->find(file); text != texts->end()) {
          text->second = on_disk.applied_to(text->second);
        }
      }
    }
    std::erase_if(*changes, [](const Change& change) {
      return change.before.texts == change.after.texts && change.after.edits.empty() &&
             !change.of_agents;
    });
  }
}

void History::forget_branches() {
  for (std::deque<Change>* changes : {&done_, &undone_}) {
    std::erase_if(*changes, [](const Change& change) { return change.of_agents; });
    for (Change& change : *changes) change.branch.reset();
  }
}

void History::undone() {
  undone_.push_back(std::move(done_.back()));
  done_.pop_back();
}

void History::redone() {
  done_.push_back(std::move(undone_.back()));
  undone_.pop_back();
}

}  // namespace veld::studio
