// `check --setup`: a book narrowed to one of its set-ups, so that every engine starts there and nowhere else.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/flow/model.h"

namespace ruleproof {

struct OneSetup {
  Model model;
  // The readings that the set-up assigns are fixed, and the plays whose assumptions it does not meet are left out.
  Selection selection;
  std::vector<std::string> plays_left_out;
};

// The set-ups and examples that can be named.
std::vector<std::string> setup_names(const Model& model);
// Throws InputError if the book has no such set-up, or if no selected play allows it.
OneSetup narrowed_to(const Model& model, const std::string& setup, const Selection& selection);
// Makes the result, and each claim in it that rests on a search, say where the runs began.
void say_which_setup(const std::string& setup, const std::vector<std::string>& plays_left_out, Result& result);

}  // namespace ruleproof
