// How a ruling or a table comes to its answer, or to a gap or a contradiction.
#include "model/flow/values.h"
#include "platform/stop.h"

namespace ruleproof::flow {
namespace {

bool sets_aside(const typed::Rule& rule, RuleId other) {
  return !rule.otherwise && std::binary_search(rule.sets_aside.begin(), rule.sets_aside.end(), other);
}

// Deciding a ruling again without each of its exceptions takes the cube of its rules, which is too much beyond this.
constexpr std::size_t most_rules_decided_again = 24;

// Whether the other rule cannot decide while this one applies.
bool keeps_out(const typed::Book& book, RuleId rule, RuleId other) {
  return book.rules[other].otherwise ? !book.rules[rule].otherwise : sets_aside(book.rules[rule], other);
}

enum CellState : Value { answered, hole, clash };

// Writes a row's value to each of its cells within the box.
void fill_row(const typed::TableRow& row, Value value, const std::vector<Type>& box, std::size_t index,
              std::size_t offset, std::vector<Value>& values, std::vector<Value>& states) {
  if (index == box.size()) {
    states[offset] =
        states[offset] == hole || (states[offset] == answered && values[offset] == value) ? answered : clash;
    values[offset] = value;
    return;
  }
  const Interval range = box[index].range;
  for (const Interval key : row.keys[index]) {
    const Interval both{std::max(key.lo, range.lo), std::min(key.hi, range.hi)};
    for (std::uint64_t i = 0; i < both.size(); ++i) {
      fill_row(row, value, box, index + 1, offset * range.size() + static_cast<std::size_t>(both.lo - range.lo) + i,
               values, states);
    }
  }
}

}  // namespace

// For each rule, whether it decides; with `without`, as if that rule did not apply.
std::vector<ExprId> Values::deciding(const typed::Ruling& ruling, const std::vector<ExprId>& applies, RuleId without,
                                     Prelude& prelude) {
  auto any_applies = [&](const auto& counts) {
    std::vector<ExprId> terms;
    for (std::size_t i = 0; i < applies.size(); ++i) {
      if (ruling.rules[i] != without && counts(book.rules[ruling.rules[i]])) terms.push_back(applies[i]);
    }
    return b.any_of(terms);
  };
  std::vector<ExprId> decides;
  for (std::size_t i = 0; i < applies.size(); ++i) {
    const RuleId id = ruling.rules[i];
    // `overrides` has no cycles, so some rule is left whenever any applies.
    const ExprId holds =
        id == without ? b.constant(0)
        : book.rules[id].otherwise
            ? b.logical_not(any_applies([](const typed::Rule&) { return true; }))
            : b.all_of({applies[i],
                        b.logical_not(any_applies([&](const typed::Rule& rule) { return sets_aside(rule, id); }))});
    decides.push_back(b.share(holds, prelude));
  }
  return decides;
}

ExprId Values::first_answer(const std::vector<Candidate>& candidates, const Type& type, Prelude& prelude) {
  ExprId answer;
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    if (b.known(candidate->decides) != 0)
      answer = answer ? b.conditional(candidate->decides, candidate->value, answer) : candidate->value;
  }
  return answer ? b.share(answer, prelude) : b.constant(type.range.lo);
}

ExprId Values::any_differs(const std::vector<Candidate>& candidates, ExprId answer) {
  std::vector<ExprId> terms;
  for (const Candidate& candidate : candidates) {
    if (b.known(candidate.decides) != 0)
      terms.push_back(b.all_of({candidate.decides, b.binary(Op::not_equal, candidate.value, answer)}));
  }
  // The answer is that of the first to decide, so the first of all cannot differ from it.
  return b.any_of({terms.begin() + (terms.empty() ? 0 : 1), terms.end()});
}

// The placeholder keeps the interval of the whole from widening.
ExprId Values::unanswered(ExprId notes, ProbeId probe, typed::ExprId meanwhile, const Type& type, Value placeholder) {
  if (!meanwhile) return b.sequence({notes, b.fail(probe)}, b.constant(placeholder));
  return b.sequence({notes}, checked(lower(meanwhile), type, Overrun::result, book.exprs[meanwhile].span));
}

ExprId Values::contradictions(RulingId id, const std::vector<Candidate>& candidates,
                              const std::vector<ExprId>& params) {
  const typed::Ruling& ruling = book.rulings[id];
  const ProbeId probe = probes.unanswered(Kind::contradiction, id);
  const std::vector<Type> types = probes.types_of(ruling.params);
  Prelude notes;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    for (std::size_t j = i + 1; j < candidates.size() && b.known(candidates[i].decides) != 0; ++j) {
      stop_point();
      const typed::Rule& first = book.rules[ruling.rules[i]];
      const typed::Rule& second = book.rules[ruling.rules[j]];
      const bool agree = b.known(candidates[i].value) && b.known(candidates[i].value) == b.known(candidates[j].value);
      if (agree || b.known(candidates[j].decides) == 0 || first.otherwise != second.otherwise ||
          (!first.otherwise && (sets_aside(first, ruling.rules[j]) || sets_aside(second, ruling.rules[i])))) {
        continue;
      }
      std::vector<ExprId> shown = params;
      shown.insert(shown.end(), {candidates[i].value, candidates[j].value});
      const ExprId detail = probes.detail(types, params, b.constant(static_cast<Value>(i * candidates.size() + j)));
      const ExprId both = b.all_of({candidates[i].decides, candidates[j].decides,
                                    b.binary(Op::not_equal, candidates[i].value, candidates[j].value)});
      notes.push_back(b.when(both, b.note(probe, second.whole, detail, shown)));
    }
  }
  return b.sequence(notes, b.constant(0));
}

// Whether the ruling would have given the same answer, with no fault, had the rule not applied.
ExprId Values::same_without(const typed::Ruling& ruling, const std::vector<ExprId>& applies, RuleId rule,
                            ExprId answer) {
  return silently(
      [&] {
        Prelude prelude;
        const std::vector<ExprId> decides = deciding(ruling, applies, rule, prelude);
        std::vector<ExprId> terms{b.any_of(decides)};
        for (std::size_t i = 0; i < decides.size(); ++i) {
          if (b.known(decides[i]) == 0) continue;
          terms.push_back(b.any_of(
              {b.logical_not(decides[i]), b.binary(Op::equal, lower(book.rules[ruling.rules[i]].value), answer)}));
        }
        return b.sequence(prelude, b.all_of(terms));
      },
      0);
}

// `same_without` for each rule, given that it decides and that the deciding rules agree. Without it the others that
// decide still do, and are joined by those that it alone kept out. That a rule is kept out by just one, and whether it
// agrees, are the same whichever that one is, so they are worked out once.
std::vector<ExprId> Values::same_without_each(const typed::Ruling& ruling, const std::vector<ExprId>& applies,
                                              const std::vector<ExprId>& decides, ExprId answer, Prelude& prelude) {
  const std::vector<RuleId>& rules = ruling.rules;
  std::vector<ExprId> next_in_line;
  std::vector<ExprId> disagrees;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    ExprId keepers = b.constant(0);
    for (std::size_t j = 0; j < rules.size(); ++j) {
      if (keeps_out(book, rules[j], rules[i])) keepers = b.binary(Op::add, keepers, applies[j]);
    }
    const typed::Rule& rule = book.rules[rules[i]];
    const ExprId waits = rule.otherwise ? b.constant(1) : applies[i];
    next_in_line.push_back(b.share(b.all_of({waits, b.binary(Op::equal, keepers, 1)}), prelude));
    const ExprId differs = silently([&] { return b.binary(Op::not_equal, lower(rule.value), answer); }, 1);
    disagrees.push_back(b.share(b.all_of({next_in_line.back(), differs}), prelude));
  }
  std::vector<ExprId> same;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    std::vector<ExprId> answers;
    std::vector<ExprId> objections;
    for (std::size_t j = 0; j < rules.size(); ++j) {
      const bool kept_out = keeps_out(book, rules[i], rules[j]);
      if (j != i) answers.push_back(kept_out ? next_in_line[j] : decides[j]);
      if (kept_out) objections.push_back(disagrees[j]);
    }
    same.push_back(b.all_of({b.any_of(answers), b.logical_not(b.any_of(objections))}));
  }
  return same;
}

// A fault in the value of a deciding rule leaves no answer to compare. Inside a property or an outcome it ends no run,
// so nothing would withhold a `no-effect`: each deciding exception then counts as having an effect.
ExprId Values::effects_of_faults(const typed::Ruling& ruling, const std::vector<ExprId>& decides) {
  const auto is_exception = [&](RuleId rule) { return !book.rules[rule].overrides.empty(); };
  if (std::none_of(ruling.rules.begin(), ruling.rules.end(), is_exception)) return b.constant(0);
  Prelude notes;
  for (std::size_t i = 0; i < decides.size(); ++i) {
    if (!is_exception(ruling.rules[i]) || b.known(decides[i]) == 0) continue;
    notes.push_back(b.when(decides[i], b.note(probes.matters(ruling.rules[i]), book.rules[ruling.rules[i]].whole)));
  }
  const auto no_fault = [&] {
    Prelude values;
    for (std::size_t i = 0; i < decides.size(); ++i) {
      const typed::ExprId written = book.rules[ruling.rules[i]].value;
      const ExprId value = checked(lower(written), ruling.type, Overrun::result, book.exprs[written].span);
      if (b.graph.exprs[value].fails) values.push_back(b.conditional(decides[i], value, b.constant(0)));
    }
    return b.sequence(values, b.constant(0));
  };
  return b.when(silently(no_fault, 1), b.sequence(notes, b.constant(0)));
}

ExprId Values::ruling_body(RulingId id, const std::vector<ExprId>& params) {
  const typed::Ruling& ruling = book.rulings[id];
  const bool loud = context.subject != nullptr;
  Prelude prelude{b.note(loud ? probes.asked(id) : ProbeId(), ruling.span, {}, params)};
  std::vector<ExprId> applies;
  for (const RuleId rule_id : ruling.rules) {
    const typed::Rule& rule = book.rules[rule_id];
    applies.push_back(rule.when ? b.share(lower(rule.when), prelude) : b.constant(rule.otherwise ? 0 : 1));
  }
  const std::vector<ExprId> decides = deciding(ruling, applies, {}, prelude);
  for (std::size_t i = 0; loud && i < decides.size(); ++i) {
    prelude.push_back(b.when(decides[i], b.note(probes.decides(ruling.rules[i]), book.rules[ruling.rules[i]].whole)));
  }
  if (loud) prelude.push_back(effects_of_faults(ruling, decides));
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < decides.size(); ++i) {
    const typed::ExprId written = book.rules[ruling.rules[i]].value;
    const ExprId value = checked(lower(written), ruling.type, Overrun::result, book.exprs[written].span);
    candidates.push_back(
        {decides[i], b.share(b.conditional(decides[i], value, b.constant(b.range(value).lo)), prelude)});
  }
  const ExprId answer = first_answer(candidates, ruling.type, prelude);
  const ExprId pairs = candidates.size() > 1 ? contradictions(id, candidates, params) : b.constant(0);
  const ExprId clashes = b.known(pairs) ? b.constant(0) : b.share(any_differs(candidates, answer), prelude);
  std::vector<ExprId> all_same;
  for (std::size_t i = 0; loud && i < decides.size(); ++i) {
    const typed::Rule& rule = book.rules[ruling.rules[i]];
    if (rule.overrides.empty() || b.known(decides[i]) == 0) continue;
    if (decides.size() > most_rules_decided_again && all_same.empty())
      all_same = same_without_each(ruling, applies, decides, answer, prelude);
    const ExprId same = all_same.empty() ? same_without(ruling, applies, ruling.rules[i], answer) : all_same[i];
    const ExprId differs = b.any_of({clashes, b.logical_not(same)});
    prelude.push_back(b.when(b.all_of({decides[i], differs}), b.note(probes.matters(ruling.rules[i]), rule.whole)));
  }

  std::vector<ExprId> shown = params;
  shown.push_back(answer);
  ExprId result = b.sequence({b.note(loud ? probes.answered(id) : ProbeId(), ruling.span, {}, shown)}, answer);
  const Value placeholder = b.range(answer).lo;
  if (b.known(clashes) != 0) {
    const ProbeId probe = probes.unanswered(Kind::contradiction, id);
    result = b.conditional(
        clashes, unanswered(loud ? pairs : b.constant(0), probe, ruling.meanwhile, ruling.type, placeholder), result);
  }
  if (std::none_of(ruling.rules.begin(), ruling.rules.end(), [&](RuleId rule) { return book.rules[rule].otherwise; })) {
    const ProbeId probe = probes.unanswered(Kind::gap, id);
    const ExprId noted =
        b.note(loud ? probe : ProbeId(), ruling.whole, probes.detail(probes.types_of(ruling.params), params), params);
    result =
        b.conditional(b.any_of(applies), result, unanswered(noted, probe, ruling.meanwhile, ruling.type, placeholder));
  }
  return b.sequence(prelude, result);
}

// The CellState and the value of a small table of constants, as arrays over the indexes that can be asked.
std::optional<std::pair<ExprId, ExprId>> Values::dense_table(const typed::Table& table,
                                                             const std::vector<ExprId>& params, Prelude& prelude) {
  std::vector<Type> box = table.indexes;
  double cells = 1;
  for (std::size_t i = 0; i < box.size(); ++i) {
    box[i].range = b.range(params[i]);
    cells *= static_cast<double>(box[i].range.size());
  }
  const auto constant = [&](const typed::TableRow& row) { return book.exprs[row.value].op == typed::Op::constant; };
  // An array is worth its room if it is small, or not much larger than the rows that it replaces.
  constexpr std::size_t free_cells = 256;
  constexpr std::size_t cells_for_each_row = 4;
  // A map's terrain has a few rows with many keys.
  std::size_t places = 0;
  for (const Type& index : table.indexes) {
    if (index.enumeration && book.enums[index.enumeration].map) places += index.range.size();
  }
  if (cells > static_cast<double>(free_cells + cells_for_each_row * (table.rows.size() + places)) ||
      !std::all_of(table.rows.begin(), table.rows.end(), constant))
    return std::nullopt;
  std::vector<Value> values(static_cast<std::size_t>(cells));
  std::vector<Value> states(values.size(), hole);
  for (const typed::TableRow& row : table.rows) fill_row(row, book.exprs[row.value].value, box, 0, 0, values, states);
  const auto first = static_cast<std::size_t>(std::find(states.begin(), states.end(), answered) - states.begin());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    if (states[cell] != answered) values[cell] = first < values.size() ? values[first] : table.type.range.lo;
  }
  const ExprId cell = b.share(offset(box, params), prelude);
  const ExprId state = b.share(b.lookup(std::move(states), cell), prelude);
  return std::pair(state, b.lookup(std::move(values), cell));
}

ExprId Values::table_body(TableId id, const std::vector<ExprId>& params) {
  const typed::Table& table = book.tables[id];
  Prelude prelude;
  std::vector<ExprId> on_table;
  std::vector<ExprId> keys;
  for (std::size_t i = 0; i < params.size(); ++i) {
    const Interval edges = table.indexes[i].range;
    on_table.push_back(b.between(params[i], edges));
    keys.push_back(edges.contains(b.range(params[i])) ? params[i] : b.narrow(params[i], edges, prelude));
  }
  ExprId missing;
  ExprId clashes;
  ExprId answer;
  if (const auto dense = dense_table(table, keys, prelude)) {
    missing = b.binary(Op::equal, dense->first, hole);
    clashes = b.binary(Op::equal, dense->first, clash);
    answer = dense->second;
  } else {
    std::vector<Candidate> candidates;
    std::vector<ExprId> matches;
    for (const typed::TableRow& row : table.rows) {
      std::vector<ExprId> all_keys;
      for (std::size_t i = 0; i < keys.size(); ++i) {
        std::vector<ExprId> parts;
        for (const Interval key : row.keys[i]) parts.push_back(b.between(keys[i], key));
        all_keys.push_back(b.any_of(parts));
      }
      matches.push_back(b.share(b.all_of(all_keys), prelude));
      const ExprId value = checked(lower(row.value), table.type, Overrun::result, book.exprs[row.value].span);
      candidates.push_back(
          {matches.back(), b.share(b.conditional(matches.back(), value, b.constant(b.range(value).lo)), prelude)});
    }
    answer = first_answer(candidates, table.type, prelude);
    missing = b.logical_not(b.any_of(matches));
    clashes = any_differs(candidates, answer);
  }
  auto trouble = [&](Kind kind) {
    const ProbeId probe = probes.unanswered(kind, id);
    const ExprId noted = b.note(context.subject != nullptr ? probe : ProbeId(), table.span,
                                probes.detail(table.indexes, params), params);
    return unanswered(noted, probe, table.meanwhile, table.type, b.range(answer).lo);
  };
  const ExprId unless_missing = b.conditional(clashes, trouble(Kind::contradiction), answer);
  const ExprId inside = b.sequence(prelude, b.conditional(missing, trouble(Kind::gap), unless_missing));
  return b.conditional(b.all_of(on_table), inside, trouble(Kind::gap));
}

}  // namespace ruleproof::flow
