// The message for each kind of alarm.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/flow/shown.h"
#include "model/story/telling.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

std::string clipped(std::string text) {
  constexpr std::size_t longest = 160;
  if (text.size() <= longest) return text;
  return text.substr(0, std::min(text.rfind(' ', longest), text.size())) + " …";
}

}  // namespace

std::array<RuleId, 2> clashing_rules(const typed::Book& book, const flow::Probe& probe, Value detail) {
  const std::vector<RuleId>& rules = book.rulings[std::get<RulingId>(probe.about)].rules;
  auto pair = static_cast<std::uint64_t>(detail);
  for (std::size_t digit = 2; digit < probe.digits.size(); ++digit) pair /= probe.digits[digit].radix;
  return {rules[pair / rules.size()], rules[pair % rules.size()]};
}

std::string Teller::message(const TracedNote& note, std::span<const Value> cells) const {
  const flow::Probe& probe = model_.graph.probes[note.hit.probe];
  switch (probe.kind) {
    case Kind::gap:
    case Kind::contradiction: return unanswered(note);
    case Kind::out_of_range: return overrun(note);
    case Kind::violation: return violation(note, cells);
    case Kind::rounding:
      return fmt::format("`{}` comes to {} / {}, and no rule says which way to round",
                         clipped(model_.sources.quote(model_.graph.exprs[note.expr].span)), note.shown[0],
                         note.shown[1]);
    case Kind::illegal_transition: {
      const typed::Enum& states = book_.enums[std::get<EnumId>(probe.about)];
      const auto count = static_cast<Value>(states.values.size());
      const Value from = note.hit.detail / count;
      const Value to = note.hit.detail % count;
      std::vector<std::string> places;
      for (const typed::Edge& edge : states.edges) {
        for (const RoutineId stage : edge.from == from && edge.to == to ? edge.within : std::vector<RoutineId>())
          places.push_back(cited(book_.routines[stage]));
      }
      return fmt::format("a `{}` changes from {} to {}, which {}", states.name,
                         states.values[static_cast<std::size_t>(from)], states.values[static_cast<std::size_t>(to)],
                         places.empty() ? "its chart does not allow" : "is allowed only in " + listed(places, "or"));
    }
    case Kind::dead_end: return fmt::format("a choice must be made in `{}`, and no option is allowed", probe.subject);
    default: return fmt::format("there is a real choice in `{}`, and no rule says who makes it", probe.subject);
  }
}

std::string Teller::unanswered(const TracedNote& note) const {
  const flow::Probe& probe = model_.graph.probes[note.hit.probe];
  if (const auto* table = std::get_if<TableId>(&probe.about)) {
    return fmt::format("the table has {} for `{}`", probe.kind == Kind::gap ? "no entry" : "two different entries",
                       asking(*table, note.shown));
  }
  const typed::Ruling& ruling = book_.rulings[std::get<RulingId>(probe.about)];
  const std::string question = asking(std::get<RulingId>(probe.about), note.shown);
  if (probe.kind == Kind::gap) {
    return ruling.type.kind == TypeKind::boolean ? fmt::format("no rule says whether `{}` holds here", question)
                                                 : fmt::format("no rule says what `{}` is here", question);
  }
  const std::array<RuleId, 2> rules = clashing_rules(book_, probe, note.hit.detail);
  const std::size_t answers = ruling.params.size();
  return fmt::format("two rules disagree on `{}`: {} says {}, and {} says {}", question, cited(book_.rules[rules[0]]),
                     value(ruling.type, note.shown[answers]), cited(book_.rules[rules[1]]),
                     value(ruling.type, note.shown[answers + 1]));
}

std::string Teller::overrun(const TracedNote& note) const {
  const std::string& variable = model_.graph.probes[note.hit.probe].detail;
  const std::string code = clipped(model_.sources.quote(model_.graph.exprs[note.expr].span));
  const Value found = note.shown[1];
  const std::string range = fmt::format("{}..{}", note.shown[2], note.shown[3]);
  switch (static_cast<flow::Overrun>(note.shown[0])) {
    case flow::Overrun::value: return fmt::format("`{}` would become {}, outside its range {}", variable, found, range);
    case flow::Overrun::index:
      return fmt::format("`{}` has no place {}: its index runs over {}", variable, found, range);
    case flow::Overrun::argument:
      return fmt::format("the argument `{}` is {}, outside its range {}", code, found, range);
    case flow::Overrun::result: return fmt::format("the result `{}` is {}, outside its range {}", code, found, range);
    case flow::Overrun::divisor: return fmt::format("`{}` divides by zero", code);
    case flow::Overrun::no_unit: return fmt::format("`{}` needs a unit, and there is none", code);
    case flow::Overrun::repeats: return fmt::format("something is to be repeated {} times (`{}`)", found, code);
    default: return fmt::format("{} dice are to be rolled (`{}`)", found, code);
  }
}

std::string Teller::violation(const TracedNote& note, std::span<const Value> cells) const {
  const flow::Probe& probe = model_.graph.probes[note.hit.probe];
  if (const auto* id = std::get_if<VariableId>(&probe.about)) {
    const typed::Variable& variable = book_.variables[*id];
    const std::size_t offset = cell_offset(variable, note.shown);
    return fmt::format(
        "`{}` is still {} when {} ends, and should be back at {}", show_cell(book_, variable, offset, units_),
        value(variable.type, cells[variable.first_cell + offset]), cited(book_.routines[variable.must_clear_by]),
        value(variable.type, variable.initial.value_or(0)));
  }
  const typed::Property& property = book_.properties[std::get<PropertyId>(probe.about)];
  std::string moment;
  if (property.routine) {
    const std::string args = flow::detail_suffix(probe, note.hit.detail);
    moment = fmt::format(" {} `{}{}`", property.moment == typed::Property::Moment::before ? "before" : "after",
                         book_.routines[property.routine].name, args.empty() ? "" : "(" + args.substr(1) + ")");
  }
  return fmt::format("the promise `{}` is broken{}", property.name, moment);
}

}  // namespace ruleproof
