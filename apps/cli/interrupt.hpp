// Signals, such as Ctrl-C or a closed terminal. None leaves a half-written file behind.
#pragma once

#include <exception>

namespace veld::cli {

class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}
  /// Dies of the signal after all, so that a shell's loop stops too.
  void end_program() const;

 private:
  int signal_;
};

/// From now on, a signal that ends the program first removes its temporary files.
void handle_signals();

/// For a command that has work to save: Ctrl-C, a closed terminal and a request to end are then
/// only noted, for the next two to tell. Another Ctrl-C, a second or two later, ends it at once.
void catch_interrupts();
[[nodiscard]] bool interrupted();
void throw_if_interrupted();

}  // namespace veld::cli
