// Edits a book in small ways, and tells which edits its checks notice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/findings/mutation.h"
#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

struct MutateRequest {
  // Edit only this file of the book: a path from here, or from the book's folder.
  std::string file;
  // Try only this many of the edits, picked by the seed.
  std::optional<std::uint64_t> sample;
};

// `load` is how the model was loaded.
MutationResult mutate_book(const Model& model, const LoadOptions& load, const MutateRequest& request,
                           const CheckSettings& settings, Control& control, const Sink& sink = {});

}  // namespace ruleproof
