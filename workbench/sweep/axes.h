// What `odds --vary` can vary, and the set-up that each point starts from.
#pragma once

#include <string>
#include <vector>

#include "model/findings/sweep.h"
#include "model/flow/model.h"

namespace ruleproof::sweep {

struct Axis : SweepAxis {
  enum class Of : std::uint8_t { constant, reading, cell, units } of = Of::constant;
};

// Whether `NAME=VALUES` is about a constant or a reading, which needs no set-up to be understood.
bool is_about_the_book(const Model& model, const std::string& written);
// Reads `NAME=VALUES`, or a name alone for all its values. Throws InputError.
Axis read_axis(const Model& model, const Setup& base, const std::string& written);

// Whether these axes give all that the book leaves open at set-up.
bool fix_the_setup(const Model& model, const std::vector<std::string>& written);

// The statements of a set-up that is `base` but for these cells and counts of units. Throws InputError.
std::string setup_statements(const Model& model, const Setup& base, const std::vector<Axis>& axes,
                             const std::vector<std::string>& at);

}  // namespace ruleproof::sweep
