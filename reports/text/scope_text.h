// The grounds of a claim in words.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/result.h"

namespace ruleproof {

std::string_view status_name(Status status);
// As in JSON: "smt", or nothing for `Engine::none`.
std::string_view engine_name(Engine engine);
// "every battle of up to 3 units; 400,000 random battles of up to 12 units"
std::string scope_text(const Grounds& grounds);
// The same, with the plays named as a designer reads them.
std::string plain_scope(const Grounds& grounds);
// How far a promise that is not broken is known to hold, over all plays, by the size of the battle and in sentences.
std::string reach_text(const Claim& claim);

}  // namespace ruleproof
