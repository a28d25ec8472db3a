// What stands between C and C++. Every function of the API is written as
//
//     return VELD_GUARD(world, name, value).run([&] { *value = ...; });
//
// which checks those arguments, holds the handles among them, and turns what is thrown into a
// status.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "arguments.hpp"

namespace veld::c {

/// Knows whether a call is using it: one that may change it, or any number that do not.
class Guarded {
 public:
  [[nodiscard]] bool try_hold(bool alone) const;
  void let_go() const;

 private:
  static constexpr int held_alone = -1;
  mutable std::atomic<int> holders_ = 0;
};

inline constexpr Fault in_use{VELD_BUSY,
                              "is in use: this call came from inside a callback, or from another "
                              "thread while a call was running"};

class Guard {
 public:
  /// `names` is the text of the arguments.
  template <class... Arguments>
  Guard(const char* function, const char* names, const Arguments&... arguments) noexcept
      : function_(function), names_(names) {
    static_cast<void>((... && admit(arguments)));
  }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  template <class Body>
  [[nodiscard]] veld_status run(const Body& body) const noexcept {
    if (status_ != VELD_OK) return status_;
    try {
      body();
      return VELD_OK;
    } catch (...) {
      return report_exception();
    }
  }

  /// Runs `make`, which returns a `unique_ptr`, and hands that to the caller.
  template <class Kind, class Make>
  [[nodiscard]] veld_status create(Kind** handle, const Make& make) const noexcept {
    return run([&] { *handle = make().release(); });
  }

  template <class Kind>
  [[nodiscard]] veld_status destroy(Kind** handle) const noexcept {
    if (status_ != VELD_OK || *handle == nullptr) return status_;
    if (!(*handle)->try_hold(true)) return report(in_use, 0);
    const std::unique_ptr<Kind> last(std::exchange(*handle, nullptr));
    return VELD_OK;
  }

 private:
  template <class Argument>
  bool admit(const Argument& argument) {
    Fault fault = Faults::in(argument);
    if constexpr (std::is_convertible_v<Argument, const Guarded*>) {
      if (!fault) fault = hold(*argument, std::is_convertible_v<Argument, Guarded*>);
    }
    if (fault) status_ = report(fault, admitted_);
    ++admitted_;
    return !fault;
  }

  Fault hold(const Guarded& handle, bool alone);
  [[nodiscard]] veld_status report(Fault fault, std::size_t argument) const noexcept;
  [[nodiscard]] veld_status report_exception() const noexcept;

  const char* function_;
  const char* names_;
  veld_status status_ = VELD_OK;
  std::size_t admitted_ = 0;
  std::array<const Guarded*, 2> held_{};
};

}  // namespace veld::c

// A macro, so that a message can name the argument.
#define VELD_GUARD(...) ::veld::c::Guard(__func__, #__VA_ARGS__, __VA_ARGS__)
