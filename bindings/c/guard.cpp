#include "guard.hpp"

#include <algorithm>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <string_view>

#include "veld/error.hpp"

namespace veld::c {
namespace {

// Of a fixed size, so that it can tell of a lack of memory, and no destructor pins the library.
thread_local std::array<char, 4096> last_message;

veld_status fail(veld_status status, std::initializer_list<std::string_view> parts) noexcept {
  constexpr std::string_view cut_short = "...";
  constexpr std::size_t room = std::tuple_size_v<decltype(last_message)> - 1;
  char* const text = last_message.data();
  std::size_t size = 0;
  for (const std::string_view part : parts) {
    const std::size_t copied = std::min(part.size(), room - size);
    std::copy_n(part.begin(), copied, text + size);
    size += copied;
    if (copied == part.size()) continue;
    size -= cut_short.size();
    while ((static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;  // a whole character
    std::ranges::copy(cut_short, text + size);
    size += cut_short.size();
    break;
  }
  text[size] = '\0';
  return status;
}

/// The second of "world, items(points, count)" is "points".
std::string_view name_at(std::string_view names, std::size_t place) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool opens = names[i] == '(' || names[i] == '{';
    const bool closes = names[i] == ')' || names[i] == '}';
    if (place == 0 && (closes || names[i] == ',')) return {&names[start], i - start};
    if (opens || names[i] == ' ') start = i + 1;
    depth += static_cast<int>(opens) - static_cast<int>(closes);
    if (depth == 0 && names[i] == ',') --place;
  }
  return {names.data() + start, names.size() - start};
}

veld_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::stale_id:
      return VELD_STALE_ID;
    case ErrorKind::out_of_memory:
      return VELD_OUT_OF_MEMORY;
    case ErrorKind::busy:
      return VELD_BUSY;
    case ErrorKind::bad_input:
      break;
  }
  return VELD_BAD_INPUT;
}

}  // namespace

bool Guarded::try_hold(bool alone) const {
  int seen = 0;
  while (!holders_.compare_exchange_weak(seen, alone ? held_alone : seen + 1)) {
    if (seen == held_alone || (alone && seen != 0)) return false;
  }
  return true;
}

void Guarded::let_go() const {
  if (holders_.load() == held_alone) return holders_.store(0, std::memory_order_release);
  --holders_;
}

Guard::~Guard() {
  for (const Guarded* handle : held_) {
    if (handle != nullptr) handle->let_go();
  }
}

Fault Guard::hold(const Guarded& handle, bool alone) {
  if (!handle.try_hold(alone)) return in_use;
  held_[held_[0] == nullptr ? 0 : 1] = &handle;
  return {};
}

veld_status Guard::report(Fault fault, std::size_t argument) const noexcept {
  return fail(fault.status, {function_, ": \"", name_at(names_, argument), "\" ", fault.why});
}

veld_status Guard::report_exception() const noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return fail(status_of(error.kind()), {error.what()});
  } catch (const std::bad_alloc&) {
    return fail(VELD_OUT_OF_MEMORY, {function_, ": out of memory"});
  } catch (const std::length_error&) {
    return fail(VELD_OUT_OF_MEMORY, {function_, ": out of memory"});
  } catch (const std::exception& error) {
    return fail(VELD_UNEXPECTED, {function_, ": ", error.what()});
  } catch (...) {
    return fail(VELD_UNEXPECTED, {function_, ": a callback threw an exception"});
  }
}

}  // namespace veld::c

const char* veld_error_message() { return veld::c::last_message.data(); }
const char* veld_version() { return VELD_VERSION; }
