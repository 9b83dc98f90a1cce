// Tells apart the findings that share an id. A place is named by its code, so that no edit elsewhere changes the name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

struct Finding;

// "dead-end:turn @ take: roll card in 1..deck", or with no place the id alone.
std::string place_id(const std::string& id, const std::string& place);

// Whether an `accept` of `pattern` covers the finding with this id and place. It covers its own id and every id that
// goes on from it after a colon, at the place that it names, or if it names none at every place. White space does not
// count.
bool covers(std::string_view pattern, std::string_view place_id);
// Whether it could cover a finding that refutes this claim.
bool concerns(std::string_view pattern, std::string_view claim_id);

// Of the findings with one id, those whose place is among the places that the id has in another edition. A place that
// is not there by name may have been edited, and pairs with one left over that has most of its words. An empty place,
// as in a baseline that names none, stands for all.
std::vector<const Finding*> among(std::vector<const Finding*> findings, std::vector<std::string> places);

}  // namespace ruleproof
