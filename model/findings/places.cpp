#include "model/findings/places.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>
#include <utility>

#include "model/findings/result.h"

namespace ruleproof {
namespace {

struct Named {
  std::string_view id;
  // With no white space.
  std::string place;
};

Named split(std::string_view name) {
  const std::size_t mark = name.find('@');
  if (mark == std::string_view::npos) return {name};
  Named named{name.substr(0, mark), std::string(name.substr(mark + 1))};
  named.id = named.id.substr(0, named.id.find_last_not_of(' ') + 1);
  std::erase(named.place, ' ');
  return named;
}

bool goes_on_from(std::string_view id, std::string_view start) {
  return id.starts_with(start) && (id.size() == start.size() || id[start.size()] == ':');
}

// Names, numbers and runs of signs.
std::multiset<std::string> words_of(const std::string& code) {
  const auto sort_of = [](unsigned char byte) {
    return byte == ' ' ? 0 : byte != '_' && std::ispunct(byte) != 0 ? 1 : 2;
  };
  std::multiset<std::string> words;
  for (auto begin = code.begin(); begin != code.end();) {
    const auto end = std::find_if(begin, code.end(), [&](char byte) { return sort_of(byte) != sort_of(*begin); });
    if (*begin != ' ') words.emplace(begin, end);
    begin = end;
  }
  return words;
}

bool same_code(const std::string& a, const std::string& b) { return split("@" + a).place == split("@" + b).place; }

bool similar_code(const std::string& a, const std::string& b) {
  const std::multiset<std::string> first = words_of(a);
  const std::multiset<std::string> second = words_of(b);
  std::vector<std::string> shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return 2 * shared.size() > std::min(first.size(), second.size());
}

}  // namespace

std::string place_id(const std::string& id, const std::string& place) {
  return place.empty() ? id : id + " @ " + place;
}

bool covers(std::string_view pattern, std::string_view place_id) {
  const Named accepted = split(pattern);
  const Named found = split(place_id);
  const bool any_place = pattern.find('@') == std::string_view::npos;
  return goes_on_from(found.id, accepted.id) && (any_place || accepted.place == found.place);
}

bool concerns(std::string_view pattern, std::string_view claim_id) {
  const std::string_view id = split(pattern).id;
  return goes_on_from(claim_id, id) || goes_on_from(id, claim_id);
}

std::vector<const Finding*> among(std::vector<const Finding*> findings, std::vector<std::string> places) {
  if (std::ranges::count(places, "") > 0) return findings;
  std::vector<const Finding*> found;
  for (const auto pairs : {same_code, similar_code}) {
    for (const Finding*& finding : findings) {
      const auto other =
          std::ranges::find_if(places, [&](const std::string& one) { return pairs(finding->place, one); });
      if (other == places.end()) continue;
      places.erase(other);
      found.push_back(std::exchange(finding, nullptr));
    }
    std::erase(findings, nullptr);
  }
  return found;
}

}  // namespace ruleproof
