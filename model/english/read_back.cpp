// A read-back is made from the code, and never from a declaration's own `says`: it is there to check that code against
// the prose. Where one declaration uses another, it does go by the other's words.
#include "model/english/read_back.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/base/map.h"
#include "model/base/words.h"
#include "model/english/orders.h"
#include "model/english/setups.h"
#include "model/typing/cells.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

using typed::Op;

// Of a longer list, the rest are counted.
constexpr std::size_t most_items = 40;

std::string some_of(Words items, std::string_view conjunction = "and") {
  if (items.size() > most_items + 1) {
    const std::size_t more = items.size() - most_items;
    items.resize(most_items);
    items.push_back(with_commas(more) + " more");
  }
  return listed(items, conjunction);
}

std::string span_of_values(Interval range) {
  return range.single() ? std::to_string(range.lo) : std::to_string(range.lo) + " to " + std::to_string(range.hi);
}

struct Entry {
  Span span;
  std::vector<Line> lines;
};

class Reader {
 public:
  explicit Reader(const Names& names) : names_(names), book_(names.book), speaker_(names) {}

  std::vector<Entry> entries() {
    const auto each = [&](const auto&... lists) {
      const auto read = [&](const auto& list) {
        for (const auto id : list.ids()) enter(list[id].whole, [&] { tell(id); });
      };
      (read(lists), ...);
    };
    const auto all = [&](const auto&... lists) {
      const auto read = [&](const auto& one) { enter(one.whole, [&] { tell(one); }); };
      (std::for_each(lists.begin(), lists.end(), read), ...);
    };
    each(book_.enums, book_.unit_types, book_.variables, book_.tables, book_.defs, book_.rulings, book_.rules,
         book_.outcomes);
    all(book_.named_constants, book_.sets, book_.dice, book_.events, book_.balances, book_.routines, book_.properties,
        book_.mirrors, book_.setups, book_.examples);
    for (const typed::Assumption& one : book_.assumptions) {
      enter(one.span, [&] {
        say((one.play ? "at the start of " + names_.title(book_.routines[one.play]) : "at the start of every play") +
            ", " + speaker_.clause(one.condition).text());
      });
    }
    for (const typed::Accept& one : book_.accepts)
      enter(one.span, [&] { say("the finding `" + one.id + "` is intended: " + one.reason); });
    std::ranges::stable_sort(entries_, {}, &Entry::span);
    return std::move(entries_);
  }

 private:
  template <class Tell>
  void enter(Span span, const Tell& tell) {
    stop_point();
    if (!span.file) return;
    span_ = span;
    speaker_.forget_all();
    tell();
    if (!lines_.empty()) entries_.push_back({span, std::exchange(lines_, {})});
  }

  void say(std::string text, int depth = 0, Span span = {}) {
    lines_.push_back({as_sentence(std::move(text)), depth, span.file ? span : span_});
  }

  std::string values_of(const Type& type) const {
    if (type.kind == TypeKind::integer) return type.open ? "a number" : "from " + span_of_values(type.range);
    return with_article(names_.type_noun(type)) + (type.unit && type.range.lo == 0 ? " or none" : "");
  }

  // "for any side and unit, "
  std::string for_any(const std::vector<LocalId>& params) {
    Words nouns;
    for (const LocalId param : params) {
      const std::string general = names_.type_noun(book_.locals[param].type);
      const std::string own = speaker_.introduce(param).text;
      nouns.push_back(own == "that " + general ? general : fmt::format("{} ({})", general, own));
    }
    return nouns.empty() ? "" : "for any " + listed(nouns) + ", ";
  }

  void tell(EnumId id) {
    const typed::Enum& own = book_.enums[id];
    const auto ambiguity = std::ranges::find(book_.ambiguities, id, &typed::Ambiguity::readings);
    Words values;
    for (std::size_t at = 0; at < own.values.size(); ++at) values.push_back(names_.word(id, static_cast<Value>(at)));
    if (ambiguity != book_.ambiguities.end() && ambiguity->is_optional_rule)
      return say(names_.title(own) + " is an optional rule, and the book is checked with it and without");
    if (own.map) return tell_map(id, values);
    if (!own.copies.empty()) {
      for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = std::to_string(own.copies[at]) + " × " + values[at];
      return say("the cards of the kind " + names_.title(own) + " are " + some_of(values));
    }
    if (ambiguity != book_.ambiguities.end()) {
      say(names_.title(own) + " can be read in " + counted(values.size(), "way") +
          ", of which the first is the default:");
      for (std::size_t at = 0; at < values.size(); ++at) {
        const bool described = at < ambiguity->descriptions.size() && !ambiguity->descriptions[at].empty();
        say(in_quotes(values[at]) + (described ? ": " + ambiguity->descriptions[at] : ""), 1);
      }
      return;
    }
    say(with_article(names_.of(own)) + " is one of these: " + some_of(values, "or") +
        (own.edges.empty() ? "" : ". It may change only:"));
    for (const typed::Edge& edge : own.edges) {
      Words places;
      for (const RoutineId stage : edge.within) places.push_back(names_.title(book_.routines[stage]));
      say("from " + names_.word(id, edge.from) + " to " + names_.word(id, edge.to) +
              (places.empty() ? "" : ", during " + listed(places, "or")),
          1, edge.span);
    }
  }

  void tell_map(EnumId id, const Words& places) {
    const typed::Enum& own = book_.enums[id];
    const std::string opening = "the map has " + counted(places.size(), names_.of(own), plural_phrase(names_.of(own)));

    if (own.map->is_grid())
      return say(opening + " in " + counted(static_cast<std::uint64_t>(own.map->columns()), "column") + ", from " +
                 places.front() + " to " + places.back());
    say(opening + ":");
    for (std::size_t at = 0; at < std::min(places.size(), most_items); ++at) {
      Words next;
      for (const Map::Link& link : own.map->links_from(static_cast<Value>(at)))
        next.push_back(places[static_cast<std::size_t>(link.to)]);
      say(places[at] + (next.empty() ? " leads nowhere" : " leads to " + some_of(next)), 1);
    }
    if (places.size() > most_items) say("and " + with_commas(places.size() - most_items) + " more", 1);
  }

  void tell(const typed::Balance& own) {
    const Mention outcome = mention_of(book_, own.outcome);
    const bool truth = outcome.type.kind == TypeKind::boolean;
    std::string figure = "the mean of " + (truth ? names_.title(outcome.declared) : noun_of(names_, outcome).text);
    if (own.is_chance && !own.comparison) figure = "the chance that " + statement_of(names_, outcome, true).text();
    if (own.comparison) {
      const Op op = *own.comparison;
      const char* relation = op == Op::equal        ? ""
                             : op == Op::not_equal  ? "not "
                             : op == Op::less       ? "less than "
                             : op == Op::less_equal ? "at most "
                             : op == Op::greater    ? "more than "
                                                    : "at least ";
      figure = "the chance that " + names_.title(outcome.declared) + " is " + relation +
               names_.value(outcome.type, own.compared).text;
    }
    const auto bound = [&](double value) {
      return own.is_chance ? fmt::format("{:g}%", 100 * value) : fmt::format("{:g}", value);
    };
    std::string text = "promise " + names_.title(own) + ": " +
                       (own.setup.empty() ? "" : "from the set-up " + names_.title({.name = own.setup}) + ", ");
    if (own.best_for)
      text +=
          "with the best play of " +
          names_.value({.kind = TypeKind::enumeration, .enumeration = own.best_for->enumeration}, own.best_for->player)
              .text +
          ", ";
    say(text + figure + " is from " + bound(own.least) + " to " + bound(own.most));
  }

  void tell(UnitTypeId id) {
    const typed::UnitType& own = book_.unit_types[id];
    const std::string noun = names_.unit_noun(id, "");
    say("play has " + span_of_values(own.count) + " " + (own.count.hi == 1 ? noun : plural_phrase(noun)) +
        (own.fields.empty() ? "" : ". The book keeps track of:"));
    for (const VariableId field : own.fields) say(record(field), 1, book_.variables[field].whole);
  }

  void tell(VariableId id) {
    if (book_.variables[id].is_pile) return say(pile(id));
    if (!book_.variables[id].owner) say("the book keeps track of " + record(id));
  }

  std::string pile(VariableId id) {
    const typed::Variable& own = book_.variables[id];
    Words cards;
    for (std::size_t kind = 0; kind < own.indexes.back().range.size(); ++kind) {
      const Value count = names_.first_setup().cells[own.first_cell + kind];
      if (count > 0)
        cards.push_back(std::to_string(count) + " × " +
                        names_.word(own.indexes.back().enumeration, static_cast<Value>(kind)));
    }
    return pile_of(names_, speaker_.in_general(mention_of(book_, id))).text +
           " is a pile of cards in no order. At the start it " +
           (cards.empty() ? "is empty" : "holds " + some_of(cards));
  }

  void tell(const typed::Event& own) {
    say(for_any(own.params) + names_.title(own) + " can be announced, and then sets off its triggers");
  }

  std::string record(VariableId id) {
    const typed::Variable& own = book_.variables[id];
    const Mention mention = speaker_.in_general(mention_of(book_, id));
    const bool truth = own.type.kind == TypeKind::boolean;
    std::string text = truth ? "whether " + statement_of(names_, mention, true).text() : noun_of(names_, mention).text;
    if (!truth && !text.ends_with(names_.type_noun(own.type)))
      text += ", which " + clause_of({"", noun_of(names_, mention).plural}, "is").text() + " " + values_of(own.type);
    const std::span<const Value> cells = std::span(names_.first_setup().cells).subspan(own.first_cell, own.cell_count);
    Words starts;
    const bool alike = std::ranges::adjacent_find(cells, std::not_equal_to()) == cells.end();
    for (std::size_t at = 0; !is_declared_any(own) && at < std::min(cells.size(), alike ? 1 : most_items); ++at) {
      const std::vector<Value> indexes = cell_indexes(own, at);
      Words keys;
      for (std::size_t index = own.owner ? 1 : 0; index < indexes.size(); ++index)
        keys.push_back(names_.value(own.indexes[index], indexes[index]).text);
      if (own.owner && indexes[0] > 1) break;
      starts.push_back(names_.value(own.type, cells[at]).text + (alike ? "" : " for " + listed(keys)));
    }
    text += !is_declared_any(own) ? ". At the start: " + some_of(starts) : ". The set-up decides it";
    return own.must_clear_by ? text + ". Promise: it is so again whenever " +
                                   names_.title(book_.routines[own.must_clear_by]) + " ends"
                             : text;
  }

  std::string keys_of(const Type& type, const std::vector<Interval>& keys) const {
    Words texts;
    for (const Interval key : keys) {
      if (type.kind == TypeKind::integer) texts.push_back(span_of_values(key));
      for (std::uint64_t step = 0; type.kind != TypeKind::integer && step < key.size(); ++step)
        texts.push_back(names_.value(type, key.lo + static_cast<Value>(step)).text);
    }
    return some_of(texts, "or");
  }

  void tell(TableId id) {
    const typed::Table& own = book_.tables[id];
    Words indexes;
    for (const Type& index : own.indexes) indexes.push_back(names_.type_noun(index));
    say("the table " + names_.title(own) + " gives, by " + listed(indexes) + ":");
    // Rows that differ in their last index alone share a line.
    std::vector<std::pair<std::string, Words>> groups;
    for (const typed::TableRow& row : own.rows) {
      stop_point();
      Words outer;
      for (std::size_t at = 0; at + 1 < own.indexes.size(); ++at)
        outer.push_back(keys_of(own.indexes[at], row.keys[at]));
      if (groups.empty() || groups.back().first != listed(outer)) groups.push_back({listed(outer), {}});
      if (!row.keys.back().empty())
        groups.back().second.push_back(speaker_.noun(row.value).text + " for " +
                                       keys_of(own.indexes.back(), row.keys.back()));
    }
    for (std::size_t at = 0; at < std::min(groups.size(), most_items); ++at) {
      Words& cells = groups[at].second;
      if (cells.size() > most_items) cells.back() = "and " + with_commas(cells.size() - most_items + 1) + " more";
      if (cells.size() > most_items) cells.erase(cells.begin() + most_items - 1, cells.end() - 1);
      say((groups[at].first.empty() ? "" : "for " + groups[at].first + ": ") + joined(cells, "; "), 1);
    }
    if (groups.size() > most_items) say("and " + counted(groups.size() - most_items, "more row"), 1);
    if (own.meanwhile) say("where it has no entry, the check goes on with " + speaker_.noun(own.meanwhile).text, 1);
  }

  void tell(DefId id) {
    const typed::Def& own = book_.defs[id];
    for_any(own.params);
    const Mention mention = speaker_.with_params(mention_of(book_, id), own.params);
    if (own.type.kind != TypeKind::boolean)
      return say(clause_of(noun_of(names_, mention), "is").text() + " " + speaker_.noun(own.body).text);
    const std::string stated = statement_of(names_, mention, true).text();
    say((stated.find("“") != std::string::npos ? names_.title(own) : in_quotes(stated)) +
        " means: " + speaker_.clause(own.body).text());
  }

  void tell(RulingId id) {
    const typed::Ruling& own = book_.rulings[id];
    const std::string general = for_any(own.params);
    const Mention mention = speaker_.with_params(mention_of(book_, id), own.params);
    std::string text = general + "the rules must say " + question_of(names_, mention);
    if (own.meanwhile && own.type.kind == TypeKind::boolean && book_.exprs[own.meanwhile].op == Op::constant) {
      text += ". Where they do not, the check goes on as if " +
              statement_of(names_, mention, book_.exprs[own.meanwhile].value != 0).text();
    } else if (own.meanwhile) {
      text += (own.type.kind == TypeKind::boolean ? ". Where they do not, the check goes by "
                                                  : ". Where they do not, the check goes on with ") +
              speaker_.noun(own.meanwhile).text;
    }
    say(text);
  }

  void tell(RuleId id) {
    const typed::Rule& own = book_.rules[id];
    const typed::Ruling& ruling = book_.rulings[own.ruling];
    for_any(ruling.params);
    const std::optional<Clause> when = own.when ? speaker_.fixing(own.when, ruling.params) : std::nullopt;
    const Mention mention = speaker_.with_params(mention_of(book_, own.ruling), ruling.params);
    const typed::Expr& value = book_.exprs[own.value];
    std::string text;
    if (value.type.kind != TypeKind::boolean) {
      text = clause_of(noun_of(names_, mention), "is").text() + " " + speaker_.noun(own.value).text;
    } else if (value.op == Op::constant) {
      text = statement_of(names_, mention, value.value != 0).text();
    } else {
      text = statement_of(names_, mention, true).text() + " if, and only if, " + set_off(speaker_.clause(own.value));
    }
    if (when) text = "when " + set_off(*when) + ", " + text;
    if (own.otherwise) text = "when no other rule applies, " + text;
    Words losers;
    for (const RuleId other : own.overrides) losers.push_back(names_.rule(other));
    say(text + (losers.empty() ? "" : ". This prevails over " + some_of(losers)));
    speaker_.facts.locals.clear();
  }

  void tell(OutcomeId id) {
    const typed::Outcome& own = book_.outcomes[id];
    std::string text = "what counts at the end" + (own.play ? " of " + names_.title(book_.routines[own.play]) : "") +
                       ", as " + names_.title(own) + ": " + speaker_.noun(own.value).text;
    const bool truth = book_.exprs[own.value].type.kind == TypeKind::boolean;
    for (const typed::Aim& aim : own.aims) {
      const Noun who = names_.value({.kind = TypeKind::enumeration, .enumeration = aim.enumeration}, aim.player);
      const char* wish = truth      ? (aim.high ? "wants that" : "wants to prevent that")
                         : aim.high ? "wants it high"
                                    : "wants it low";
      text += ". " + with_capital(clause_of(who, wish).text());
    }
    say(text);
  }

  void tell(const typed::Constant& own) {
    const typed::Expr& value = book_.exprs[own.value];
    say(names_.title(own) + " is " +
        (value.type.kind == TypeKind::boolean ? (value.value != 0 ? "true" : "false")
                                              : names_.value(value.type, value.value).text));
  }

  void tell(const typed::NamedSet& own) {
    Words members;
    for (const typed::ExprId item : own.members.items) members.push_back(speaker_.noun(item).text);
    say(names_.title(own) + " stands for " + (members.empty() ? "nothing" : some_of(members)));
  }

  void tell(const typed::OwnDie& own) {
    Words faces;
    for (const Value face : own.faces) faces.push_back(std::to_string(face));
    say(with_article(names_.of(own)) + " die has the faces " + some_of(faces));
  }

  void tell(const typed::Routine& own) {
    using Kind = typed::Routine::Kind;
    // A book with no play is given one, which stands nowhere in its text.
    if (own.is_inline || (own.body.empty() && names_.model.sources.quote(own.span) != own.name)) return;
    const char* word = own.kind == Kind::play    ? "the play "
                       : own.kind == Kind::phase ? "the phase "
                       : own.kind == Kind::step  ? "the step "
                                                 : "the procedure ";
    std::string given = for_any(own.params);
    if (own.event) {
      const std::string when = own.when ? " and " + set_off(speaker_.clause(own.when)) : "";
      const std::string heading = "the trigger " + names_.title(own) + ", " + given + "whenever " +
                                  names_.title(book_.events[own.event]) + " is announced" + when;
      return Orders(speaker_, lines_).headed(heading, own.body, 0, span_, false);
    }
    if (!given.empty()) given = ", " + given.substr(0, given.size() - 2);
    Orders(speaker_, lines_).headed(word + names_.title(own) + given, own.body, 0, span_, false);
  }

  void tell(const typed::Property& own) {
    if (own.kind != typed::Property::Kind::check) say("promise " + names_.title(own) + ": " + promise_of(names_, own));
  }

  void tell(const typed::Mirror& own) {
    const auto title = [&](const typed::Mirror::Side& side) {
      return std::visit(Overloaded{[&](RoutineId id) { return names_.title(book_.routines[id]); },
                                   [&](DefId id) { return names_.title(book_.defs[id]); },
                                   [&](RulingId id) { return names_.title(book_.rulings[id]); }},
                        side);
    };
    Words pairs;
    for (const typed::Mirror::ValueSwap& swap : own.values) {
      const Type type{.kind = TypeKind::enumeration, .enumeration = swap.enumeration};
      pairs.push_back(names_.value(type, swap.a).text + " and " + names_.value(type, swap.b).text);
    }
    for (const auto& [a, b] : own.variables)
      pairs.push_back(names_.title(book_.variables[a]) + " and " + names_.title(book_.variables[b]));
    Words exceptions;
    for (const RoutineId stage : own.except) exceptions.push_back(names_.title(book_.routines[stage]));
    say("promise " + names_.title(own) + ": " + title(own.a) + " and " + title(own.b) + " are the same" +
        (pairs.empty() ? "" : " once " + joined(pairs, ", and ") + " change places") +
        (own.when ? ", whenever " + speaker_.clause(own.when).text() : "") +
        (exceptions.empty() ? "" : ", but for " + listed(exceptions)));
  }

  std::string opening(const typed::NamedSetup& own, const Cast& cast) const {
    std::string text = cast.setup([](VariableId) { return true; });
    for (const AmbiguityId id : book_.ambiguities.ids()) {
      const std::optional<Value>& reading = own.readings[id.index];
      if (reading && book_.ambiguities[id].is_optional_rule)
        text += "; the optional rule " + names_.title(book_.ambiguities[id]) + (*reading != 0 ? " is on" : " is off");
      if (reading && !book_.ambiguities[id].is_optional_rule)
        text += "; " + names_.title(book_.ambiguities[id]) + " is read as " +
                in_quotes(names_.word(book_.ambiguities[id].readings, *reading));
    }
    return text;
  }

  void tell(const typed::NamedSetup& own) {
    say("the set-up " + names_.title(own) + ": " + opening(own, Cast(names_, own.setup)));
  }

  void tell(const typed::Example& own) {
    const Cast cast(names_, own.setup);
    Speaker speaker(names_, cast.namer());
    say("the example " + names_.title(own) + ", of " + names_.title(book_.routines[own.play]) + ":");
    say(opening(own, cast), 1);
    for (const bool rolls : {true, false}) {
      Words entries;
      for (const ScriptEntry& entry : rolls ? own.script.rolls : own.script.picks) {
        const bool value = entry.type.kind == TypeKind::integer || entry.type.kind == TypeKind::unit;
        entries.push_back(value ? speaker.value(entry.type, entry.value).text
                                : in_quotes(names_.spelt(words_of(entry.text))));
      }
      if (!entries.empty()) say((rolls ? "the rolls, in order: " : "the picks, in order: ") + some_of(entries), 1);
    }
    for (const typed::ExprId ask : own.asks) say("look up " + speaker.noun(ask).text, 1, book_.exprs[ask].span);
    for (const typed::ExprId expect : own.expects)
      say("expected: " + speaker.clause(expect).text(), 1, book_.exprs[expect].span);
    if (!own.until.empty()) say("expected: it does not run into the finding `" + own.until + "`", 1);
  }

  const Names& names_;
  const typed::Book& book_;
  Speaker speaker_;
  Span span_;
  std::vector<Line> lines_;
  std::vector<Entry> entries_;
};

bool fence_between(const SourceFile& file, std::uint32_t begin, std::uint32_t end) {
  if (!file.markdown || end <= begin) return false;
  const std::string_view text = std::string_view(file.text).substr(begin, end - begin);
  for (const std::string_view fence : {"```", "~~~"}) {
    const std::size_t at = text.find(fence);
    if (at != text.npos && file.code[begin + at] != fence[0]) return true;
  }
  return false;
}

// A mark is on the statement or declaration that begins where it does, or within it, as `quiet` and `replace` come
// first.
std::string reason_for(const typed::Book& book, Span span, std::set<std::size_t>& told) {
  Words reasons;
  for (std::size_t at = 0; at < book.guesses.size(); ++at) {
    const Span marked = book.guesses[at].span;
    const bool on_it = marked.file == span.file && marked.begin <= span.begin && span.begin < marked.end;
    if (on_it && told.insert(at).second) reasons.push_back(book.guesses[at].reason);
  }
  return joined(reasons, "; ");
}

}  // namespace

std::string promise_of(const Names& names, const typed::Property& promise) {
  using Kind = typed::Property::Kind;
  const typed::Book& book = names.book;
  Speaker speaker(names);
  Words given;
  for (const LocalId param : promise.routine ? book.routines[promise.routine].params : promise.params) {
    speaker.introduce(param);
    if (!promise.routine) given.push_back(names.type_noun(book.locals[param].type));
  }
  std::string text = promise.play ? "in " + names.title(book.routines[promise.play]) + ", " : "";
  const std::string condition = speaker.clause(promise.condition).text();
  if (promise.kind == Kind::leads_to || promise.kind == Kind::can_reach) {
    const char* link = promise.kind == Kind::leads_to ? ", then whatever happens, it can still come about that "
                                                      : ", it can come about that ";
    return text + (given.empty() ? "" : "for any " + listed(given) + ", ") + "whenever " + condition + link +
           speaker.clause(promise.goal).text();
  }
  const bool before = promise.moment == typed::Property::Moment::before;
  const std::string moment =
      promise.routine ? names.title(book.routines[promise.routine]) + (before ? " begins, " : " ends, ") : "";
  if (promise.kind == Kind::possible)
    return text + "it can happen that" + (moment.empty() ? " " : ", as " + moment) + condition;
  return text +
         (!moment.empty()               ? "whenever " + moment
          : promise.kind == Kind::check ? ""
                                        : "at all times, ") +
         condition;
}

std::vector<ReadBack> read_back(const Names& names) {
  const Sources& sources = names.model.sources;
  std::vector<ReadBack> blocks;
  std::set<std::size_t> told;
  Span whole;
  for (Entry& entry : Reader(names).entries()) {
    if (entry.span.file != whole.file || fence_between(sources.files[whole.file], whole.end, entry.span.begin)) {
      blocks.emplace_back();
      whole = entry.span;
    }
    whole.end = std::max(whole.end, entry.span.end);
    blocks.back().location = sources.locate(whole);
    for (Line& line : entry.lines)
      blocks.back().lines.push_back(
          {std::move(line.text), line.depth, sources.locate(line.span), reason_for(names.book, line.span, told)});
  }
  return blocks;
}

void add_english(const Names& names, BookView& view) {
  const typed::Book& book = names.book;
  view.read_backs = read_back(names);
  view.prose_cover = prose_cover(names.model);
  const auto name_all = [&](const auto&... lists) {
    const auto add = [&](const typed::Declared& declared) {
      view.english_names.try_emplace(declared.name, names.of(declared));
    };
    (std::for_each(lists.begin(), lists.end(), add), ...);
  };
  name_all(book.routines, book.rulings, book.rules, book.properties, book.outcomes, book.mirrors, book.tables,
           book.defs, book.enums, book.unit_types, book.setups, book.examples, book.variables);
  for (const EnumId id : book.enums.ids()) {
    Value value = 0;
    for (const std::string& name : book.enums[id].values)
      view.english_names[book.enums[id].name + "." + name] = names.word(id, value++);
  }
  for (const typed::Property& promise : book.properties) {
    Speaker speaker(names);
    view.english_promises.try_emplace(
        promise.name,
        as_sentence(promise.says.empty() ? promise_of(names, promise) : sentence_in_scope(speaker, promise)));
  }
  for (const typed::Outcome& outcome : book.outcomes)
    view.english_promises.try_emplace(outcome.name, as_sentence(Speaker(names).noun(outcome.value).text));
}

}  // namespace ruleproof::english
