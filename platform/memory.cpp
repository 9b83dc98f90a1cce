#include "platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>

namespace ruleproof {

std::size_t resident_bytes(const std::string& process) {
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(getpagesize());
}

void release_free_memory() { malloc_trim(0); }

// The advice covers every page that the block touches. Were its mapping split, `realloc` would have to copy it.
void prefer_large_pages(void* block) {
  constexpr std::size_t large = std::size_t{8} << 20U;
  const std::size_t bytes = malloc_usable_size(block);
  if (bytes < large) return;
  const std::size_t before = reinterpret_cast<std::uintptr_t>(block) % static_cast<std::size_t>(getpagesize());
  madvise(static_cast<std::byte*>(block) - before, before + bytes, MADV_HUGEPAGE);
}

}  // namespace ruleproof
