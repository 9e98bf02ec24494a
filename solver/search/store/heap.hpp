// What the stores ask of the system's memory.
#pragma once

#include <cstdlib>
#include <new>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace twixt::search {

// Each thread has a heap of its own, and cannot use what is freed in another's.
inline void return_free_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

inline constexpr std::size_t kLargePage = std::size_t{2} << 20;

// Asks for large pages. With small ones, most reads of a large store also miss the cache of addresses.
template <class Thing>
struct LargePageAllocator {
  using value_type = Thing;

  LargePageAllocator() = default;
  template <class Other>
  explicit LargePageAllocator(const LargePageAllocator<Other>& /*other*/) {}

  static Thing* allocate(std::size_t count) {
    void* memory = ::operator new(count * sizeof(Thing), alignment(count));
#ifdef __GLIBC__
    if (const std::size_t pages = count * sizeof(Thing) / kLargePage)
      ::madvise(memory, pages * kLargePage, MADV_HUGEPAGE);
#endif
    return static_cast<Thing*>(memory);
  }
  static void deallocate(Thing* things, std::size_t count) { ::operator delete(things, alignment(count)); }

  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{count * sizeof(Thing) >= kLargePage ? kLargePage : alignof(std::max_align_t)};
  }
  friend bool operator==(const LargePageAllocator&, const LargePageAllocator&) = default;
};

template <class Thing>
using LargeVector = std::vector<Thing, LargePageAllocator<Thing>>;

}  // namespace twixt::search
