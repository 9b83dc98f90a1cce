#include "platform/memory.h"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace ruleproof {

std::size_t resident_bytes(const std::string& process) {
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(getpagesize());
}

void release_free_memory() { malloc_trim(0); }

}  // namespace ruleproof
