#include "base/array.hpp"

#include <cstring>
#include <new>
#include <utility>

namespace veld {
namespace {

/// The line before an array holds the `Allocator` that gave it.
constexpr std::size_t cache_line = 64;
static_assert(sizeof(Allocator) <= cache_line);

// Null except during a call of a world.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
thread_local const Allocator* allocator_in_scope = nullptr;

}  // namespace

AllocatorScope::AllocatorScope(const Allocator& allocator)
    : outer_(std::exchange(allocator_in_scope, &allocator)) {}

AllocatorScope::~AllocatorScope() { allocator_in_scope = outer_; }

void* take_memory(std::size_t bytes) {
  const Allocator from = allocator_in_scope != nullptr ? *allocator_in_scope : Allocator{};
  void* const start = from.allocate != nullptr
                          ? from.allocate(from.user, bytes + cache_line, cache_line)
                          : ::operator new (bytes + cache_line, std::align_val_t{cache_line});
  if (start == nullptr) throw std::bad_alloc();
  std::memcpy(start, &from, sizeof from);
  return static_cast<std::byte*>(start) + cache_line;
}

void give_back_memory(void* memory, std::size_t bytes) noexcept {
  void* const start = static_cast<std::byte*>(memory) - cache_line;
  Allocator from;
  std::memcpy(&from, start, sizeof from);
  if (from.allocate == nullptr) return ::operator delete (start, std::align_val_t{cache_line});
  from.release(from.user, start, bytes + cache_line, cache_line);
}

}  // namespace veld
