#pragma once

#include <atomic>
#include <new>

#include "veld/systems.hpp"

namespace veld::worlds {

/// Counts what is taken, and fails when told to: once, or until it is told otherwise.
struct Heap {
  std::atomic<long> calls = 0;
  std::atomic<long> failing_call = -1;
  std::atomic<std::size_t> held = 0;
  bool stays_empty = false;

  Allocator allocator() {
    return {[](void* user, std::size_t bytes, std::size_t alignment) -> void* {
              Heap& heap = *static_cast<Heap*>(user);
              const long beyond = heap.failing_call < 0 ? -1 : heap.calls - heap.failing_call;
              ++heap.calls;
              if (beyond == 0 || (beyond > 0 && heap.stays_empty)) return nullptr;
              heap.held += bytes;
              return ::operator new (bytes, std::align_val_t{alignment});
            },
            [](void* user, void* memory, std::size_t bytes, std::size_t alignment) {
              static_cast<Heap*>(user)->held -= bytes;
              ::operator delete (memory, std::align_val_t{alignment});
            },
            this};
  }
};

}  // namespace veld::worlds
