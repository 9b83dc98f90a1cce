#include "reports/text/scope_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "model/base/words.h"

namespace ruleproof {
namespace {

struct FactWords {
  std::string_view joiner;
  std::string_view words;
};

constexpr std::array fact_words{
#define FACT(fact, status, joiner, words) FactWords{joiner, words},
#include "model/findings/facts.def"
#undef FACT
};

// Plays of which the same is said are named together, and not at all if they are all that the book has.
Grounds grouped_plays(const Ground& plays) {
  std::vector<std::pair<Grounds, std::vector<std::string>>> groups;
  for (const Ground& play : plays.parts) {
    auto group = std::ranges::find_if(groups, [&](const auto& other) { return other.first == play.parts; });
    if (group == groups.end()) group = groups.insert(group, {play.parts, {}});
    group->second.push_back(play.name);
  }
  if (groups.size() == 1 && plays.parts.size() == plays.count) return groups[0].first;
  Grounds named;
  for (const auto& [said, names] : groups) named.emplace_back(Fact::in_play, listed(names), said);
  return named;
}

}  // namespace

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 4> names{"proved", "refuted", "tested", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view engine_name(Engine engine) {
  constexpr std::array<std::string_view, 9> names{"",        "flow",    "explore", "fuzz", "smt",
                                                  "compare", "example", "lint",    "units"};
  return names.at(static_cast<std::size_t>(engine));
}

std::string scope_text(const Grounds& grounds) {
  std::string text;
  for (const Ground& ground : grounds) {
    const auto [joiner, words] = fact_words.at(static_cast<std::size_t>(ground.fact));
    const bool by_play = !ground.parts.empty() && ground.parts[0].fact == Fact::in_play;
    if (!text.empty()) text += joiner;
    text += fmt::format(fmt::runtime(words), fmt::arg("count", with_commas(ground.count)),
                        fmt::arg("s", ground.count == 1 ? "" : "s"), fmt::arg("es", ground.count == 1 ? "" : "es"),
                        fmt::arg("name", ground.name),
                        fmt::arg("parts", scope_text(by_play ? grouped_plays(ground) : ground.parts)));
  }
  return text;
}

}  // namespace ruleproof
