// Which findings an `accept` covers, and the names of the places by which it can tell them apart.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/placeholder.h"
#include "model/findings/places.h"
#include "model/flow/model.h"

namespace ruleproof {

// Takes a finding's full name. An id with no place is covered only by an `accept` that names none.
inline bool accepts(const typed::Accept& accept, std::string_view full_name) {
  return accept.reason != placeholder_reason && covers(accept.id, full_name);
}

// The code of a statement or expression; before it, the declaration that it stands in, unless that is the subject; and
// after it, which one it is if that declaration has the same code earlier: "take: deck -= 1 #2".
std::string place_name(const Model& model, Span span, const std::string& subject);
// Empty unless the probe is `by_place`.
std::string place_name(const Model& model, flow::ProbeId probe);
// That of the finding which an alarm gives.
std::string full_name(const Model& model, flow::Hit hit);

}  // namespace ruleproof
