#include "workbench/editions/transplant.h"

#include <algorithm>

#include "solver/compare/correspondence.h"
#include "solver/compare/options.h"
#include "workbench/load.h"

namespace ruleproof::editions {
namespace {

// Nobody would give a name such a beginning.
constexpr std::string_view old_prefix = "as_it_stood_";
constexpr std::string_view new_prefix = "as_it_stands_";

std::string prefixed(std::string_view prefix, std::string name) {
  std::ranges::replace(name, '.', '_');
  return std::string(prefix) + name;
}

bool is_step_or_ruling(const typed::Book& book, const std::string& name) {
  const auto has_it = [&](const typed::Declared& declared) { return declared.name == name; };
  return std::any_of(book.routines.begin(), book.routines.end(), has_it) ||
         std::any_of(book.rulings.begin(), book.rulings.end(), has_it);
}

Tokens without_semicolons(Tokens tokens) {
  std::erase(tokens, CodeToken{";"});
  return tokens;
}

}  // namespace

Transplant::Transplant(const Promises& before, const Promises& after, const LoadOptions& options)
    : before_(before), after_(after), options_(options) {
  learn_renames();
  const std::set<std::string> of_the_rules = shorthands_named(before.rules, before.shorthands);
  std::set<std::string> edited;
  for (const auto& [name, shorthand] : before.shorthands) {
    const auto now = after.shorthands.find(name);
    if (now == after.shorthands.end()) {
      if (!after.names.contains(name)) edited.insert(name);
    } else if (!of_the_rules.contains(name) && !options.defines.contains(name) &&
               !same_code(shorthand.tokens, now->second.tokens, 0)) {
      edited.insert(name);
    }
  }
  taken_along_ = edited;
  for (const auto& [name, shorthand] : before.shorthands) {
    if (edited.empty() || of_the_rules.contains(name)) continue;
    if (std::ranges::any_of(shorthands_named(shorthand.tokens, before.shorthands),
                            [&](const std::string& used) { return edited.contains(used); }))
      taken_along_.insert(name);
  }
}

// Steps and rulings are matched by name alone. But where a promise has a name that is new in the place of one that is
// gone, and is otherwise as long, the one was renamed to the other.
void Transplant::learn_renames() {
  const compare::Correspondence forth(before_.model, after_.model);
  renames_ = forth.renamed();
  new_variables.assign(after_.model.book.variables.size(), true);
  for (const VariableId id : forth.variables) {
    if (id) new_variables[id.index] = false;
  }
  for (const Promise& old : before_.all) {
    const Promise* now = namesake(old);
    if (now == nullptr || now->tokens.size() != old.tokens.size()) continue;
    for (std::size_t at = 2; at < old.tokens.size(); ++at) {
      const std::string& was = old.tokens[at].text;
      const std::string& is = now->tokens[at].text;
      if (is_step_or_ruling(before_.model.book, was) && is_step_or_ruling(after_.model.book, is) &&
          !after_.names.contains(was) && !before_.names.contains(is))
        renames_.emplace(was, is);
    }
  }
}

std::string Transplant::renamed(const std::string& name) const {
  const auto found = renames_.find(name);
  return found == renames_.end() ? name : found->second;
}

const Promise* Transplant::namesake(const Promise& old) const {
  if (!old.is_must_clear) return after_.named(old.declared.name);
  return after_.named(
      code_text(tokens_of(old.declared.name), [&](const CodeToken& token) { return renamed(token.text); }));
}

bool Transplant::same_code(const Tokens& old, const Tokens& now, std::size_t from) const {
  const Tokens a = without_semicolons(old);
  const Tokens b = without_semicolons(now);
  return std::ranges::equal(
      std::span(a).subspan(from), std::span(b).subspan(from),
      [&](const CodeToken& one, const CodeToken& other) { return renamed(one.text) == other.text; });
}

bool Transplant::is_unchanged(const Promise& old, const Promise& now) const {
  const auto is_edited = [&](const CodeToken& token) { return !token.is_member && taken_along_.contains(token.text); };
  return old.tokens[0] == now.tokens[0] && same_code(old.tokens, now.tokens, 2) &&
         std::ranges::none_of(old.tokens, is_edited);
}

// In the same step, the one place with the most of the same tokens just before and after it.
std::optional<std::size_t> Transplant::place_of(const Promise& old) const {
  if (const Promise* now = namesake(old); now != nullptr && now->place) return now->place;
  const std::size_t was = old.place.value_or(0);
  const std::string routine = renamed(before_.routine_around(old.declared.whole));
  const auto matches = [&](std::size_t then, std::size_t now) {
    return then < before_.rules.size() && now < after_.rules.size() &&
           renamed(before_.rules[then].text) == after_.rules[now].text;
  };
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t place = 0; place < after_.rules.size(); ++place) {
    std::size_t earlier = 0;
    std::size_t later = 0;
    while (earlier < compare::options::tokens_around_a_check && matches(was - earlier - 1, place - earlier - 1))
      ++earlier;
    while (later < compare::options::tokens_around_a_check && matches(was + later, place + later)) ++later;
    if (earlier + later == 0 || earlier + later < most || after_.routine_around(after_.rules[place].span) != routine)
      continue;
    best = earlier + later > most ? std::optional(place) : std::nullopt;
    most = earlier + later;
  }
  return best;
}

std::string Transplant::old_code(const Tokens& tokens, const std::string& name) const {
  return code_text(tokens, [&](const CodeToken& token) {
    if (&token == &tokens[1]) return name;
    if (&token == tokens.data()) return token.text;
    return !token.is_member && taken_along_.contains(token.text) ? prefixed(old_prefix, token.text)
                                                                 : renamed(token.text);
  });
}

Model Transplant::load(const std::vector<const Promise*>& olds, const std::vector<const Promise*>& must_clears) const {
  std::string added;
  // A check goes into its line, so that all lines keep their numbers.
  std::map<Span, std::string> inserted;
  std::set<std::string> named;
  for (const Promise* old : olds) {
    named.merge(shorthands_named(old->tokens, before_.shorthands));
    const std::string code = old_code(old->tokens, old_name(*old));
    if (!old->place) {
      added += code + "\n";
    } else if (const std::optional<std::size_t> place = place_of(*old)) {
      inserted[after_.rules[*place].span] += " " + code + "; ";
    } else {
      throw InputError("the place where it stood is gone");
    }
  }
  for (const std::string& name : named) {
    if (taken_along_.contains(name))
      added += old_code(before_.shorthands.at(name).tokens, prefixed(old_prefix, name)) + "\n";
  }
  for (const Promise* now : must_clears)
    added +=
        code_text(now->tokens,
                  [&](const CodeToken& token) { return &token == &now->tokens[1] ? new_name(*now) : token.text; }) +
        "\n";
  const auto& files = after_.model.sources.files;
  const SourceFile& own = files[FileId(0)];
  std::map<std::string, std::string> texts{
      {own.path, own.text + (own.markdown ? "\n\n```rules\n" + added + "```\n" : "\n" + added)}};
  for (auto check = inserted.rbegin(); check != inserted.rend(); ++check) {
    const SourceFile& file = files[check->first.file];
    texts.try_emplace(file.path, file.text).first->second.insert(check->first.begin, check->second);
  }
  return load_model(own.path, with_texts(texts, options_));
}

std::string Transplant::old_name(const Promise& old) { return prefixed(old_prefix, old.declared.name); }

std::string Transplant::new_name(const Promise& now) {
  return now.is_must_clear ? prefixed(new_prefix, now.declared.name) : now.declared.name;
}

std::string Transplant::with_own_names(std::string text) {
  for (std::size_t at = text.find(old_prefix); at != std::string::npos; at = text.find(old_prefix, at))
    text.erase(at, old_prefix.size());
  return text;
}

}  // namespace ruleproof::editions
