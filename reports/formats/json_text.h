// The one way in which JSON becomes text.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "model/source/source.h"

namespace ruleproof {

using Json = nlohmann::ordered_json;

// Indented, ending in a line end, valid UTF-8 whatever the strings hold, and with no raw control character.
std::string json_text(const Json& json);

Json location_json(const Location& place);

}  // namespace ruleproof
