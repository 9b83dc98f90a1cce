// Which cells of the state an entry can read and write.
#pragma once

#include <vector>

#include "model/model.h"

namespace ruleproof {

// Each list is by cell, and may hold too many cells but never too few.
struct CellUse {
  // By the play, its properties or its outcomes. What only the assumptions read is left out, unless they can fault.
  std::vector<bool> read;
  std::vector<bool> assumed;
  std::vector<bool> written;
};

CellUse cell_use(const Model& model, const flow::Entry& entry);

}  // namespace ruleproof
