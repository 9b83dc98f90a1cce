// The memory that a process really holds.
#pragma once

#include <cstddef>
#include <string>

namespace ruleproof {

// Of this process, or of the one with that id. 0 where /proc is not mounted.
std::size_t resident_bytes(const std::string& process = "self");
// Gives the system back the pages that have been freed.
void release_free_memory();

}  // namespace ruleproof
