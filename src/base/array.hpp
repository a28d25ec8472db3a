// Arrays whose memory comes from the game's allocator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "veld/systems.hpp"

namespace veld {

/// While one lives, the arrays that its thread grows take their memory from this allocator. An
/// array notes where its memory came from, so it can be freed at any time, on any thread.
class AllocatorScope {
 public:
  explicit AllocatorScope(const Allocator& allocator);
  AllocatorScope(const AllocatorScope&) = delete;
  AllocatorScope& operator=(const AllocatorScope&) = delete;
  ~AllocatorScope();

 private:
  const Allocator* outer_;
};

/// It starts on a cache line, so that no vector of it straddles two. Throws `std::bad_alloc`.
[[nodiscard]] void* take_memory(std::size_t bytes);
void give_back_memory(void* memory, std::size_t bytes) noexcept;

template <class T>
struct ScopedAllocator {
  using value_type = T;

  ScopedAllocator() = default;
  template <class Other>
  ScopedAllocator(const ScopedAllocator<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): an item may well be a pointer
  T* allocate(std::size_t count) { return static_cast<T*>(take_memory(count * sizeof(T))); }
  void deallocate(T* array, std::size_t count) {
    give_back_memory(static_cast<void*>(array), count * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)
  friend bool operator==(ScopedAllocator, ScopedAllocator) = default;
};

template <class T>
using Array = std::vector<T, ScopedAllocator<T>>;

/// Scratch arrays only grow, so that a warm step neither allocates nor clears them.
template <class Items>
inline void grow_to(Items& items, std::size_t size) {
  if (items.size() >= size) return;
  if (items.capacity() < size) items.reserve(size + size / 8);
  items.resize(size);
}

/// Makes room for `more` items, so that adding them cannot fail.
template <class Items>
void reserve_more(Items& items, std::size_t more) {
  if (items.size() + more <= items.capacity()) return;
  items.reserve(std::max(items.size() + more, items.size() + items.size() / 2));
}

}  // namespace veld
