// Values, locals and names.
#include "model/english/speaker.h"

#include <algorithm>

#include "platform/stop.h"

namespace ruleproof::english {

using typed::Op;

Speaker::Level::Level(Speaker& speaker) : speaker_(speaker) {
  stop_point();
  if (speaker_.depth_ == 0) speaker_.parts_ = 0;
  ++speaker_.depth_;
  ++speaker_.parts_;
}

bool Speaker::Level::too_far() const {
  constexpr std::size_t deepest = 40;
  constexpr std::size_t most_parts = 600;
  return speaker_.depth_ > deepest || speaker_.parts_ > most_parts;
}

Noun Speaker::value(const Type& type, Value value) const {
  return type.unit && value != 0 && units_ ? Noun{units_({type.unit, value})} : names.value(type, value);
}

bool Speaker::has_telling_name(LocalId id) const {
  const typed::Local& local = book_.locals[id];
  const std::string words = phrase_of(words_of(local.name));
  return !local.called.empty() ||
         (local.name.size() > 2 && words != "other" && words != lower_case(names.type_noun(local.type)));
}

Noun Speaker::introduce(LocalId id) {
  const typed::Local& local = book_.locals[id];
  nouns_.erase(id);
  const auto is_free = [&](const Noun& noun) {
    return std::ranges::none_of(nouns_, [&](const auto& other) { return other.second.text == noun.text; });
  };
  if (local.is_subset()) return nouns_[id] = {names.title({.name = local.name, .called = local.called}), true};
  const std::string general = names.type_noun(local.type);
  std::vector<Noun> candidates;
  if (has_telling_name(id)) {
    const Mention named{{.name = local.name, .called = local.called}, {}, local.type};
    candidates.push_back(noun_of(names, named));
  } else if (local.type.kind == TypeKind::enumeration || local.type.kind == TypeKind::unit) {
    candidates = {{"that " + general}, {"the other " + general}};
  }
  const auto found = std::ranges::find_if(candidates, is_free);
  const bool number = local.type.kind == TypeKind::integer;
  return nouns_[id] = found != candidates.end() ? *found : Noun{number ? local.name : general + " " + local.name};
}

Noun Speaker::local(LocalId id) {
  if (facts.locals.contains(id)) return value(book_.locals[id].type, facts.locals.at(id));
  return nouns_.contains(id) ? nouns_.at(id) : introduce(id);
}

Mention Speaker::with_values(Mention mention, std::span<const Value> values) const {
  for (std::size_t at = 0; at < std::min(mention.slots.size(), values.size()); ++at)
    mention.args.push_back({value(mention.slots[at].type, values[at]), mention.slots[at].type});
  return mention;
}

Mention Speaker::with_params(Mention mention, const std::vector<LocalId>& params) {
  for (const LocalId param : params) mention.args.push_back({local(param), book_.locals[param].type});
  return mention;
}

Mention Speaker::in_general(Mention mention) const {
  std::set<std::string> met;
  for (const typed::Slot& slot : mention.slots) {
    const std::string general = names.type_noun(slot.type);
    mention.args.push_back({{met.insert(general).second ? with_article(general) : "another " + general}, slot.type});
  }
  return mention;
}

Clause Speaker::answer(const Mention& mention, Value held) const {
  switch (mention.type.kind) {
    case TypeKind::boolean: return statement_of(names, mention, held != 0);
    case TypeKind::enumeration: return being(names, mention, std::vector{held}, true);
    case TypeKind::integer: return amounting(names, mention, std::to_string(held));
    default: return being(names, mention, value(mention.type, held), true);
  }
}

std::optional<Mention> Speaker::mention(typed::ExprId id) {
  const typed::Expr& expr = book_.exprs[id];
  Mention result;
  switch (expr.op) {
    case Op::variable: result = mention_of(book_, expr.id<VariableId>()); break;
    case Op::def: result = mention_of(book_, expr.id<DefId>()); break;
    case Op::ruling: result = mention_of(book_, expr.id<RulingId>()); break;
    case Op::table: result = mention_of(book_, expr.id<TableId>()); break;
    default: return std::nullopt;
  }
  // `u.side` beside `u` says nothing new.
  const auto is_field_of_another = [&](const typed::Expr& arg) {
    if (arg.op != Op::variable || arg.args.size() != 1 || !book_.variables[arg.id<VariableId>()].owner) return false;
    const typed::Expr& unit = book_.exprs[arg.args[0]];
    const bool names_it = arg.id<VariableId>() == names.side_field(unit.type.unit) ||
                          arg.id<VariableId>() == names.kind_field(unit.type.unit);
    return names_it && unit.op == Op::local && std::ranges::any_of(expr.args, [&](typed::ExprId other) {
             return book_.exprs[other].op == Op::local && book_.exprs[other].value == unit.value;
           });
  };
  for (const typed::ExprId arg : expr.args) {
    const typed::Expr& given = book_.exprs[arg];
    result.args.push_back({noun(arg), given.type, implied_.contains(arg) || is_field_of_another(given)});
  }
  return result;
}

std::optional<Value> Speaker::fixed(typed::ExprId id) {
  Facts timeless(book_);
  timeless.locals = facts.locals;
  return timeless.value_of(id);
}

std::string Speaker::as_code(const typed::Expr& expr) const { return "`" + names.model.sources.quote(expr.span) + "`"; }

std::vector<Speaker::Part> Speaker::parts_of(typed::ExprId id, bool truth, bool all) const {
  std::vector<Part> parts;
  std::vector<Part> waiting{{id, truth}};
  while (!waiting.empty()) {
    stop_point();
    const Part part = waiting.back();
    waiting.pop_back();
    const typed::Expr& expr = book_.exprs[part.id];
    if (expr.op == Op::logical_not) {
      waiting.push_back({expr.args[0], !part.truth});
    } else if (expr.op == (part.truth == all ? Op::logical_and : Op::logical_or)) {
      waiting.insert(waiting.end(), {{expr.args[1], part.truth}, {expr.args[0], part.truth}});
    } else if (expr.op == Op::implies && all && !part.truth) {
      waiting.insert(waiting.end(), {{expr.args[1], false}, {expr.args[0], true}});
    } else {
      parts.push_back(part);
    }
  }
  return parts;
}

}  // namespace ruleproof::english
