// `enum`, `states`, `ambiguity` and `optional`, and their values.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

void register_values(Context& c, std::size_t index) {
  const syntax::Enum& text = c.tree.enums[index];
  const EnumId id = c.book.enums.add({declared(c, text), {}, text.word == "states"});
  c.book.enums[id].map = text.map;
  std::vector<std::string>& values = c.book.enums[id].values;
  std::vector<Span>& spans = c.value_spans[c.value_spans.add({})];
  auto mention = [&](const syntax::Name& name) {
    const auto [known, added] = c.enum_values[name.text].emplace(id, static_cast<Value>(values.size()));
    if (added) {
      values.push_back(name.text);
      spans.push_back(name.span);
    }
    if (!name.called.empty()) c.book.enums[id].values_called[known->second] = name.called;
    refer(c, name, spans[static_cast<std::size_t>(known->second)]);
    return added;
  };
  for (const syntax::Name& name : text.values) {
    if (mention(name)) continue;
    c.mistakes.add(name.span, fmt::format("`{}` already has a value `{}`", text.name.text, name.text),
                   spans[static_cast<std::size_t>(c.enum_values[name.text][id])], "it is declared here too");
  }
  for (const syntax::Transition& entry : text.transitions) {
    mention(entry.from);
    for (const syntax::Name& name : entry.to) mention(name);
  }
  const bool is_optional_rule = text.word == "optional";
  if (is_optional_rule) values = {"false", "true"};
  if (values.empty()) {
    c.mistakes.add(text.name.span, fmt::format("`{}` needs at least one value", text.name.text));
    values.emplace_back();
  }
  if (text.word == "ambiguity" || is_optional_rule) {
    symbol_of(c, Symbol::Kind::enumeration, index).kind = Symbol::Kind::ambiguity;
    c.ambiguities[id] = c.book.ambiguities.add({declared(c, text), id, text.descriptions, is_optional_rule});
  }
}

void resolve_optional_rule(Context& c, const Symbol& symbol) {
  Ambiguity& rule = c.book.ambiguities[c.ambiguities.at(EnumId(symbol.index))];
  if (!rule.is_optional_rule) return;
  c.book.constants.push_back(rule.name);
  const auto define = c.defines.find(rule.name);
  if (define == c.defines.end()) return;
  rule.fixed = define->second == "true";
  if (define->second != "true" && define->second != "false") {
    c.mistakes.add(rule.span, fmt::format("-D gives `{}` the value `{}`, but it must be true or false", rule.name,
                                          define->second));
  }
}

void resolve_edges(Context& c, std::size_t index) {
  const EnumId id(index);
  for (const syntax::Transition& entry : c.tree.enums[index].transitions) {
    std::vector<RoutineId> within;
    within.reserve(entry.within.size());
    for (const syntax::Name& name : entry.within) within.push_back(need_stage(c, name));
    for (const syntax::Name& to : entry.to) {
      c.book.enums[id].edges.push_back(
          {c.enum_values[entry.from.text][id], c.enum_values[to.text][id], within, to.span});
    }
  }
}

std::optional<Value> enum_value(const Context& c, EnumId id, const std::string& name) {
  const auto owners = c.enum_values.find(name);
  if (owners == c.enum_values.end() || !owners->second.contains(id)) return std::nullopt;
  return owners->second.at(id);
}

ExprId enum_constant(Context& c, EnumId id, const syntax::Name& name, Span span) {
  const std::optional<Value> value = enum_value(c, id, name.text);
  if (!value) return {};
  refer(c, name, c.value_spans[id][static_cast<std::size_t>(*value)]);
  return constant(c, *value, enum_type(c, id), span);
}

ExprId infer_enum_value(Context& c, const syntax::Name& name, const Type& expected) {
  const auto owners = c.enum_values.find(name.text);
  if (owners == c.enum_values.end()) {
    const bool dice = name.text.size() > 1 && name.text[0] == 'd' &&
                      name.text.find_first_not_of("0123456789", 1) == std::string::npos;
    if (dice)
      return mistake(c, name.span, fmt::format("an expression cannot roll dice: write `roll x = {}` first", name.text));
    const bool near = expected.enumeration && !closest(name.text, c.book.enums[expected.enumeration].values).empty();
    unknown_name(c, name, "value", near ? c.book.enums[expected.enumeration].values : names_in_scope(c));
    return constant(c, 0, {}, name.span);
  }
  if (owners->second.size() == 1) return enum_constant(c, owners->second.begin()->first, name, name.span);
  std::vector<std::string> spellings;
  for (const auto& owner : owners->second)
    spellings.push_back(fmt::format("`{}.{}`", c.book.enums[owner.first].name, name.text));
  // Where the expected type is unknown because of an earlier mistake, this would only be its echo.
  if (expected.kind == TypeKind::unknown && c.mistakes.any()) return constant(c, 0, {}, name.span);
  if (expected.kind != TypeKind::unknown) {
    return mistake(c, name.span,
                   fmt::format("expected {}, but this is {}", describe(c, expected), listed(spellings, "or")));
  }
  return mistake(c, name.span,
                 fmt::format("`{}` is a value of several enums: write {}", name.text, listed(spellings, "or")));
}

Type common_enum(Context& c, const std::vector<syntax::ExprId>& ids) {
  std::map<EnumId, std::size_t> votes;
  for (const syntax::ExprId id : ids) {
    const auto owners = c.enum_values.find(c.tree.exprs[id].name.text);
    const Written kind = c.tree.exprs[id].kind;
    if ((kind != Written::name && kind != Written::number) || owners == c.enum_values.end()) return {};
    for (const auto& owner : owners->second) ++votes[owner.first];
  }
  std::erase_if(votes, [&](const auto& vote) { return vote.second < ids.size(); });
  return votes.size() == 1 ? enum_type(c, votes.begin()->first) : Type();
}

}  // namespace ruleproof::typed::checking
