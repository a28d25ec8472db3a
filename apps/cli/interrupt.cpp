#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

#ifdef _WIN32
#include <windows.h>
#endif

#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

std::atomic<int> received = 0;
std::atomic<std::time_t> first_received_at = 0;

void end_at_once(int signal) {
  remove_temporary_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void note(int signal) {
  const std::time_t now = std::time(nullptr);
  if (received.exchange(signal) == 0) first_received_at = now;
  // Not at once, since `timeout` and others send the signal twice.
  if (signal == SIGINT && now > first_received_at + 1) return end_at_once(signal);
  std::signal(signal, note);  // Windows forgets it each time
}

/// A job in the background, or under nohup, is meant to go on ignoring the terminal.
void handle(std::initializer_list<int> signals, void (*handler)(int)) {
  for (const int signal : signals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

#ifdef _WIN32

std::atomic<bool> noting = false;

/// It runs on a thread of its own. Windows ends the program when it returns, or after 5 seconds.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT) return FALSE;  // which comes as SIGINT
  if (noting) {
    note(SIGTERM);
    Sleep(4000);
  }
  remove_temporary_files();
  return FALSE;
}

#endif

}  // namespace

void Interrupted::end_program() const { end_at_once(signal_); }

void handle_signals() {
  handle({SIGINT, SIGTERM, SIGABRT}, end_at_once);
#ifdef _WIN32
  SetConsoleCtrlHandler(on_console_event, TRUE);
#else
  handle({SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2, SIGXCPU}, end_at_once);
  std::signal(SIGXFSZ, SIG_IGN);  // a write past a quota then fails, like any other
#endif
}

void catch_interrupts() {
  handle({SIGINT, SIGTERM}, note);
#ifdef _WIN32
  noting = true;
#else
  handle({SIGHUP}, note);
  std::signal(SIGPIPE, SIG_IGN);  // the write then fails, like any other
#endif
}

bool interrupted() { return received != 0; }

void throw_if_interrupted() {
  if (received != 0) throw Interrupted(received);
}

}  // namespace veld::cli
