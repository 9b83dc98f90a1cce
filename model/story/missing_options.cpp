// Why a choice lacks an option. That its condition is false is known from the run; the speaker only picks the part.
#include <algorithm>
#include <set>

#include "model/base/limits.h"
#include "model/story/narrator.h"

namespace ruleproof {
namespace {

// As many as a reader would look through.
constexpr std::size_t most_missing_options = 50;

// Nothing where they are not known here.
std::vector<Value> candidates_of(const typed::Book& book, const typed::Domain& domain, english::Facts& facts) {
  if (domain.kind == typed::Domain::Kind::pile || domain.kind == typed::Domain::Kind::subset) return {};
  std::vector<Value> values;
  for (const typed::ExprId item : domain.items) {
    const std::optional<Value> value = facts.value_of(item);
    if (!value) return {};
    values.push_back(*value);
  }
  if (domain.kind == typed::Domain::Kind::list) return values;
  Interval range = domain.kind == typed::Domain::Kind::range ? Interval{values[0], values[1]} : domain.type.range;
  if (domain.type.kind == TypeKind::unit) range = {1, facts.cells[book.unit_types[domain.type.unit].count_cell]};
  values.clear();
  for (std::uint64_t step = 0; step < std::min<std::uint64_t>(range.size(), limits::units); ++step)
    values.push_back(range.lo + static_cast<Value>(step));
  return values;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> Narrator::missing_options(const Machine& machine) const {
  const flow::Node& node = model_.graph.nodes[machine.node()];
  const auto& choice = std::get<flow::Choice>(node.what);
  const typed::Stmt* stmt = statement_at(node.span);
  if (stmt == nullptr || choice.binders.size() != 1 || choice.of == flow::Choice::Of::subset) return {};
  std::set<Value> offered;
  for (std::size_t at = 0; at < machine.option_count(); ++at) offered.insert(machine.option(at)[0]);
  english::Speaker speaker = speaker_at(machine, machine.node());
  speaker.facts.cells = machine.slots();
  std::vector<std::pair<std::string, std::string>> missing;
  if (const auto* choose = std::get_if<typed::Choose>(&stmt->what)) {
    for (std::size_t at = 0; at < choose->options.size(); ++at) {
      const typed::Option& option = choose->options[at];
      if (option.when && !offered.contains(static_cast<Value>(at)))
        missing.emplace_back(speaker.names.cited(option.declared), speaker.reason(option.when, false).text());
    }
  }
  const auto* pick = std::get_if<typed::Pick>(&stmt->what);
  if (pick == nullptr || pick->binders.list.size() != 1 || !pick->binders.where) return missing;
  const typed::Binder& binder = pick->binders.list[0];
  for (const Value value : candidates_of(model_.book, binder.domain, speaker.facts)) {
    if (offered.contains(value) || missing.size() == most_missing_options) continue;
    speaker.facts.locals[binder.local] = value;
    missing.emplace_back(speaker.value(model_.book.locals[binder.local].type, value).text,
                         speaker.reason(pick->binders.where, false).text());
  }
  return missing;
}

}  // namespace ruleproof
