// Tells a designer what naming the players' aims would bring.
#pragma once

#include <string>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof::questions {

// One sentence for a book in which players choose and nobody has an aim, and else none.
std::vector<std::string> notice_of_aims(const Model& model);

}  // namespace ruleproof::questions
