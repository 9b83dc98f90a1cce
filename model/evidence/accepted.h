// Which findings an `accept` covers.
#pragma once

#include <string_view>

#include "model/typing/book.h"

namespace ruleproof {

// Its own id, and every id that goes on from it after a colon.
inline bool accepts(const typed::Accept& accept, std::string_view id) {
  return id.starts_with(accept.id) && (id.size() == accept.id.size() || id[accept.id.size()] == ':');
}

}  // namespace ruleproof
