#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define VELD_HAS_MXCSR
#else
#include <cfenv>
#endif

namespace veld {

/// While it lives, this thread rounds to nearest, keeps subnormal numbers and traps nothing.
/// Games often choose otherwise, and that must not change a world's bits.
class StandardFloatMode {
 public:
#ifdef VELD_HAS_MXCSR
  StandardFloatMode() : hosts_(_mm_getcsr()) { _mm_setcsr(_MM_MASK_MASK); }
  ~StandardFloatMode() { _mm_setcsr(hosts_); }
#else
  StandardFloatMode() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~StandardFloatMode() { std::fesetenv(&hosts_); }
#endif
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#ifdef VELD_HAS_MXCSR
  unsigned hosts_;
#else
  std::fenv_t hosts_{};
#endif
};

}  // namespace veld
