// Lets one case of a visitor take several kinds by name. Unlike a plain `auto`, it does not take a kind that is added
// later, so that a visitor which has not been taught the new kind fails to compile.
#pragma once

#include <concepts>

namespace ruleproof {

template <class Kind, class... Kinds>
concept OneOf = (std::same_as<Kind, Kinds> || ...);

}  // namespace ruleproof
