// Tells which plays an edit can have changed, so that the others need not be played again.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

// By the name of each play, its sweeps included.
using Fingerprints = std::map<std::string, std::string>;
Fingerprints fingerprints_of(const Model& model);

std::vector<std::string> changed_plays(const Fingerprints& original, const Model& edited);

}  // namespace ruleproof
