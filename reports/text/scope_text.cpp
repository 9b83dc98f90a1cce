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

Grounds with_plain_names(Grounds grounds) {
  for (Ground& ground : grounds) {
    if (ground.fact == Fact::in_play) ground.name = "“" + spaced(ground.name) + "”";
    ground.parts = with_plain_names(std::move(ground.parts));
  }
  return grounds;
}

struct Extent {
  // The most units up to which every battle was searched, in the play where that is least.
  std::uint64_t whole = UINT64_MAX;
  // The plays in which not even the smallest battles were.
  std::vector<std::string> unfinished;
  std::uint64_t random_runs = 0;
  std::uint64_t random_units = 0;

  void add(const Grounds& grounds, const std::string& play) {
    for (const Ground& ground : grounds) {
      if (ground.fact == Fact::every_battle) whole = std::min(whole, ground.count);
      if (ground.fact == Fact::random_runs || ground.fact == Fact::random_battles) random_runs += ground.count;
      if (ground.fact == Fact::up_to_units) random_units = std::max(random_units, ground.count);
      add(ground.parts, ground.fact == Fact::in_play ? ground.name : "");
    }
    const auto is_whole = [](const Ground& ground) {
      return ground.fact == Fact::every_battle || ground.fact == Fact::every_run;
    };
    if (!play.empty() && std::ranges::none_of(grounds, is_whole)) unfinished.push_back("“" + play + "”");
  }
};

}  // namespace

std::string reach_text(const Claim& claim) {
  if (claim.status() == Status::unknown) return "It could not be settled.";
  Extent extent;
  extent.add(claim.scope, "");
  const std::string sizes = extent.whole == UINT64_MAX ? "" : "every battle of up to " + counted(extent.whole, "unit");
  const std::string caveat = claim.assuming.empty() ? "." : ", as far as play gets before it meets a defect.";
  if (claim.status() == Status::proved) {
    if (claim.kind == Kind::impossible) return "It can come about: a run was found in which it does.";
    if (claim.any_size) return "It holds in a battle of any size" + caveat;
    return "It holds in " + (sizes.empty() ? "every run that the book allows" : sizes) + caveat;
  }
  std::vector<std::string> tried;
  for (std::string& play : extent.unfinished) play = spaced(play);
  if (!sizes.empty())
    tried.push_back(sizes + (extent.unfinished.empty() ? "" : " (but for some in " + listed(extent.unfinished) + ")"));
  if (extent.random_runs > 0) {
    tried.push_back(extent.random_units == 0 ? counted(extent.random_runs, "random run")
                                             : counted(extent.random_runs, "random battle") + " of up to " +
                                                   counted(extent.random_units, "unit"));
  }
  return "It held in " + (tried.empty() ? "all that was searched" : joined(tried, ", and in ")) +
         ". The rest was not tried.";
}

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 4> names{"proved", "refuted", "tested", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view engine_name(Engine engine) {
  constexpr std::array<std::string_view, 9> names{"",        "flow",    "explore", "fuzz", "smt",
                                                  "compare", "example", "lint",    "units"};
  return names.at(static_cast<std::size_t>(engine));
}

std::string plain_scope(const Grounds& grounds) { return scope_text(with_plain_names(grounds)); }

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
