#include "solver/compare/mirrors.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/flow/lowering.h"
#include "solver/compare/edit.h"
#include "solver/compare/mirror/walk.h"
#include "solver/compare/options.h"

namespace ruleproof {
namespace {

// "red and blue"
std::string exchanges(const typed::Book& book, const typed::Mirror& declared) {
  std::vector<std::string> pairs;
  for (const typed::Mirror::ValueSwap& swap : declared.values) {
    const std::vector<std::string>& names = book.enums[swap.enumeration].values;
    pairs.push_back(listed({names[static_cast<std::size_t>(swap.a)], names[static_cast<std::size_t>(swap.b)]}));
  }
  for (const auto& [a, b] : declared.variables)
    pairs.push_back(listed({book.variables[a].name, book.variables[b].name}));
  return joined(pairs, ", and ") + (pairs.size() > 1 ? "," : "");
}

Related mirrored_place(const Model& model, Span span, std::string role) {
  constexpr std::size_t longest = compare::options::longest_quote;
  std::string code = model.sources.quote(span);
  // A long statement is known by its head.
  if (const std::size_t cut = code.rfind(' ', longest); code.size() > longest && cut != std::string::npos) {
    code = code.substr(0, cut) + " …";
  }
  return {model.sources.locate(span), citation_at(model, span), std::move(role), code};
}

Finding asymmetry(const Model& model, const typed::Mirror& declared, const mirror::Asymmetry& difference) {
  const std::string& first = difference.first_owner->name;
  const std::string& second = difference.second_owner->name;
  Finding finding{.id = "asymmetry:" + declared.name + (difference.in_step ? ":" + second : ""),
                  .kind = Kind::asymmetry,
                  .subject = declared.name,
                  .citation = citation_at(model, difference.second),
                  .location = model.sources.locate(difference.second),
                  .engine = Engine::compare};
  finding.message = first == second
                        ? fmt::format("`{}` is not its own mirror image: {}", first, difference.what)
                        : fmt::format("`{}` and `{}` do not mirror each other: {}", first, second, difference.what);
  finding.related = {mirrored_place(model, difference.first, "the place in `" + first + "`"),
                     mirrored_place(model, difference.second, "the place in `" + second + "`")};
  const std::string exchanged = exchanges(model.book, declared);
  finding.notes.push_back(fmt::format("The mirror `{}` says that they match once {} are exchanged in the first.",
                                      declared.name, exchanged));
  if (const auto& contrast = difference.contrast) {
    const std::string where = contrast->state.empty() ? "In every state" : "When " + contrast->state;
    finding.notes.push_back(fmt::format("{}, the mirror image of `{}` {}{}, whereas `{}` {}.", where, first,
                                        contrast->first, difference.aspect.empty() ? "" : " for " + difference.aspect,
                                        second, contrast->second));
  }
  if (!difference.mend.empty()) finding.notes.push_back(difference.mend);
  return finding;
}

Result check_one_mirror(const Model& model, const typed::Mirror& declared, Control& control) {
  Claim claim{.id = "asymmetry:" + declared.name,
              .kind = Kind::asymmetry,
              .subject = declared.name,
              .engine = Engine::compare,
              .scope = {Fact::every_state},
              .citation = declared.citation,
              .location = model.sources.locate(declared.span)};
  if (declared.when)
    claim.scope.emplace_back(Fact::under_condition, model.sources.quote(model.book.exprs[declared.when].span));
  mirror::Walk walk(model, declared, control);
  try {
    walk.run();
    if (const std::optional<Span>& span = walk.judge().undecided) {
      claim.scope = compare::left_undecided(Ground(Fact::counterpart_undecided, model.sources.quote(*span)), control);
    } else if (!walk.guessed.empty() && walk.judge().used_z3) {
      claim.scope.emplace_back(Fact::with_unbounded, walk.guessed);
      claim.scope.emplace_back(Fact::near_zero, compare::options::guessed_range.hi);
    }
    compare::admit_left_out(claim, walk.left_out);
  } catch (const InputError& limit) {
    // The book itself was accepted, so a limit that only the comparison passes must not refuse it.
    claim.scope = {Ground(Fact::too_large_to_compare, limit.diagnostics().front().message)};
  }
  Result result;
  for (const mirror::Asymmetry& difference : walk.differences)
    result.findings.push_back(asymmetry(model, declared, difference));
  if (!result.findings.empty()) claim.scope = {Fact::differs};
  result.claims.push_back(std::move(claim));
  return result;
}

// A named set-up may pass the upper count of units, and an example may give an `int` parameter a value that no play
// does. Neither says which states a mirror is about, so the book is lowered again without them.
std::optional<Model> without_setups(const Model& model) {
  if (model.book.mirrors.empty() || (model.book.setups.empty() && model.book.examples.empty())) return std::nullopt;
  Model plain{model.sources, model.book};
  plain.book.setups.clear();
  plain.book.examples.clear();
  for (typed::UnitType& type : plain.book.unit_types) type.capacity = type.count.hi;
  // A task has a stack for the deepest book allowed.
  run_tasks(1, 1, [&](std::size_t) { plain.graph = flow::Lowering(plain.sources, plain.book).lower(); });
  return plain;
}

}  // namespace

Result check_mirrors(const Model& book, Control& control) {
  const std::optional<Model> plain = without_setups(book);
  const Model& model = plain ? *plain : book;
  const std::vector<typed::Mirror>& mirrors = model.book.mirrors;
  std::vector<Result> parts(mirrors.size());
  run_tasks(mirrors.size(), control.heavy_jobs(),
            [&](std::size_t i) { parts[i] = check_one_mirror(model, mirrors[i], control); });
  Result result;
  for (const Result& part : parts) {
    result.findings.insert(result.findings.end(), part.findings.begin(), part.findings.end());
    result.claims.insert(result.claims.end(), part.claims.begin(), part.claims.end());
  }
  return result;
}

}  // namespace ruleproof
