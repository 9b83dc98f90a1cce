// The candidates are added to the book's own text and checked with it, so what is printed is what was checked.
#include "workbench/suggest.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "properties/examples/edited_book.h"
#include "questions/suggest/candidates.h"

namespace ruleproof {
namespace {

using questions::Candidate;

// Unlike the name that it is printed with, this is its own even among candidates for one promise.
std::string trial_name(const Model& model, const Candidate& candidate, std::size_t position) {
  return unused_name(model, fmt::format("{}_{}", candidate.name, position));
}

std::string declaration(const Candidate& candidate, const std::string& name) {
  return fmt::format("{} {}{}\n", candidate.keyword, name, candidate.rest);
}

// Those that the book refuses, such as a sum that could pass 64 bits, are dropped.
Model with_candidates(const Model& model, const LoadOptions& load, std::vector<Candidate>& candidates) {
  const auto load_with = [&](const std::vector<Candidate>& some) {
    std::string text;
    for (std::size_t i = 0; i < some.size(); ++i) text += declaration(some[i], trial_name(model, some[i], i));
    return load_edited(model, load, {}, "", text);
  };
  try {
    return load_with(candidates);
  } catch (const InputError&) {
    std::erase_if(candidates, [&](const Candidate& candidate) {
      try {
        load_with({candidate});
        return false;
      } catch (const InputError&) {
        return true;
      }
    });
    return load_with(candidates);
  }
}

}  // namespace

std::vector<Suggestion> suggest_promises(const Model& model, const LoadOptions& load, CheckSettings settings,
                                         Control& control) {
  const Inquiry unchecked(model, settings.selection);
  const questions::Outline outline(model.book);
  const std::uint64_t runs = settings.runs.value_or(budgets_for(settings.effort).runs);
  std::vector<Candidate> candidates = questions::candidate_promises(
      {model, model.book, outline, settings.selection, unchecked, {.runs = runs}, settings.seed, control});
  if (candidates.empty()) return {};
  settings.no_questions = true;
  const Result result = check_book(with_candidates(model, load, candidates), settings, control);
  std::vector<Suggestion> suggestions;
  std::set<std::string> made;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::string name = trial_name(model, candidates[i], i);
    const auto holds = [&name](const Claim& claim) {
      return claim.subject == name && (claim.kind == Kind::violation || claim.kind == Kind::asymmetry) &&
             (claim.status() == Status::proved || claim.status() == Status::tested);
    };
    const auto claim = std::ranges::find_if(result.claims, holds);
    if (claim == result.claims.end() || std::ranges::count(result.findings, name, &Finding::subject) > 0) continue;
    if (made.insert(candidates[i].name).second)
      suggestions.push_back({declaration(candidates[i], unused_name(model, candidates[i].name)), *claim});
  }
  return suggestions;
}

}  // namespace ruleproof
