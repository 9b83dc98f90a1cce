// The memory that a process really holds.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ruleproof {

// Of this process, or of the one with that id. 0 where /proc is not mounted.
std::size_t resident_bytes(const std::string& process = "self");
// Gives the system back the pages that have been freed.
void release_free_memory();
// For a block from `malloc` or `new` that is about to be filled. If it is large, then with small pages much of the time
// would go on getting and finding them. It is only advice.
void prefer_large_pages(void* block);

template <class Item>
std::vector<Item> zeros_on_large_pages(std::size_t count) {
  std::vector<Item> items;
  items.reserve(count);
  prefer_large_pages(items.data());
  items.resize(count);
  return items;
}

}  // namespace ruleproof
