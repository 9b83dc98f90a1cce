#include "model/english/orders.h"

#include <algorithm>

#include "model/base/words.h"
#include "model/english/lexicon.h"
#include "model/typing/walk.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

using typed::Op;

std::string passing(Op comparison, const std::string& bound) {
  switch (comparison) {
    case Op::less_equal: return bound + " or less";
    case Op::greater_equal: return bound + " or more";
    case Op::less: return "less than " + bound;
    case Op::greater: return "more than " + bound;
    default: return "exactly " + bound;
  }
}

std::string enclosed(const Noun& noun) { return noun.compound ? "(" + noun.text + ")" : noun.text; }

bool is_local(const typed::Book& book, typed::ExprId id, LocalId local) {
  return book.exprs[id].op == Op::local && book.exprs[id].id<LocalId>() == local;
}

}  // namespace

Noun chooser_of(Speaker& speaker, const typed::Chooser& chooser) {
  if (chooser.kind == typed::Chooser::Kind::named) return speaker.noun(chooser.who);
  return {chooser.kind == typed::Chooser::Kind::outside ? "another rule book" : "somebody"};
}

bool is_may(const typed::Choose& choose) {
  if (choose.options.size() != 2) return false;
  const typed::Option& second = choose.options[1];
  return second.declared.name == "pass" && !second.when && second.body.empty();
}

// Names may not hide each other, so the last local of a name before the sentence is the one in sight.
std::string sentence_in_scope(Speaker& speaker, const typed::Declared& declared, bool denial) {
  const typed::Book& book = speaker.names.book;
  Mention mention{declared};
  std::vector<LocalId> params;
  for (const typed::Property& property : book.properties) {
    if (property.span == declared.span)
      params = property.routine ? book.routines[property.routine].params : property.params;
  }
  for (const bool second : {false, true}) {
    for (const typed::SaysPart& part : says_parts(book, declared, {}, second)) {
      LocalId found;
      for (const LocalId id : part.blank ? book.locals.ids() : IdRange<LocalId>{0}) {
        const typed::Local& local = book.locals[id];
        const bool before = local.span.file == declared.span.file && local.span.begin < declared.span.begin;
        if (local.name == part.text && before && (!found || book.locals[found].span < local.span)) found = id;
      }
      if (found) params.push_back(found);
    }
  }
  mention.slots = slots_of(book, params);
  return own_sentence(speaker.names, speaker.with_params(mention, params), denial);
}

std::string deed_of(Speaker& speaker, const typed::Choose& choose, std::size_t option) {
  const typed::Declared& declared = choose.options[option].declared;
  const std::string words = declared.says.empty() ? speaker.names.of(declared) : sentence_in_scope(speaker, declared);
  const Words parts = split_at_spaces(words);
  if (parts.empty() || declared.says.starts_with('{')) return "";
  const std::string first = lower_case(parts[0]);
  // What a book says of an option is a deed, unless it is plainly something else.
  const bool likely = !declared.says.empty() && !is_adjective(first) && !is_determiner(first) && !is_plural(first) &&
                      !is_preposition(first) && first == parts[0];
  return is_verb(first) || likely ? first + (parts.size() > 1 ? " " + phrase_of(parts, 1) : "") : "";
}

std::string purpose_of(Speaker& speaker, LocalId picked) {
  const typed::Book& book = speaker.names.book;
  const typed::Local& local = book.locals[picked];
  if (speaker.has_telling_name(picked))
    return " as " + noun_of(speaker.names, {{.name = local.name, .called = local.called}, {}, local.type}).text;
  const typed::Stmt* first = nullptr;
  std::string purpose;
  for (const typed::Stmt& stmt : book.stmts) {
    stop_point();
    if (first != nullptr && first->span < stmt.span) continue;
    std::string found;
    if (const auto* assign = std::get_if<typed::Assign>(&stmt.what);
        assign != nullptr && is_local(book, assign->value, picked)) {
      const typed::Expr& target = book.exprs[assign->target];
      const char* link = assign->kind == typed::Assign::Kind::set   ? " as "
                         : assign->kind == typed::Assign::Kind::add ? " to add to "
                                                                    : " to take from ";
      if (target.op == Op::variable)
        found = link + noun_of(speaker.names, mention_of(book, target.id<VariableId>())).text;
    } else if (const auto* call = std::get_if<typed::Do>(&stmt.what)) {
      if (std::ranges::any_of(call->args, [&](typed::ExprId arg) { return is_local(book, arg, picked); }))
        found = " for " + speaker.names.title(book.routines[call->routine]);
    }
    if (found.empty()) continue;
    first = &stmt;
    purpose = found;
  }
  return purpose.empty() && local.type.kind == TypeKind::enumeration ? " as the " + speaker.names.type_noun(local.type)
                                                                     : purpose;
}

void Orders::headed(const std::string& heading, const typed::Block& body, int depth, Span span, bool may_join) {
  // Beyond this many letters, a heading and its one order read better on two lines.
  constexpr std::size_t longest_joined = 130;
  const std::size_t own = lines_.size();
  say(heading + ":", depth, span);
  block(body, depth + 1);
  if (body.empty()) lines_.back().text += " nothing happens.";
  if (!may_join || lines_.size() != own + 2 || heading.size() + lines_.back().text.size() > longest_joined) return;
  const auto is_marked = [&](const typed::Guess& guess) { return guess.span == lines_.back().span; };
  if (std::ranges::any_of(book_.guesses, is_marked)) return;
  lines_[own].text += " " + lines_.back().text;
  const std::size_t start = lines_[own].text.size() - lines_.back().text.size();
  const std::string first = split_at_spaces(lines_.back().text).front();
  const std::string lower = lower_case(first);
  if (is_verb(lower) || is_determiner(lower) || is_preposition(lower) || lower == "that" || lower == "if" ||
      lower == "set" || lower == "now")
    lines_[own].text.replace(start, first.size(), lower);
  lines_.pop_back();
}

void Orders::block(const typed::Block& block, int depth) {
  for (const typed::StmtId id : block) statement(book_.stmts[id], depth);
  for (const typed::StmtId id : block) {
    const auto& what = book_.stmts[id].what;
    if (const auto* let = std::get_if<typed::Let>(&what)) speaker_.forget(let->local);
    if (const auto* roll = std::get_if<typed::Roll>(&what)) speaker_.forget(roll->local);
    if (const auto* pick = std::get_if<typed::Pick>(&what)) speaker_.forget(pick->binders);
  }
}

void Orders::statement(const typed::Stmt& stmt, int depth) {
  stop_point();
  const Span span = stmt.span;
  const auto over = [&](const std::string& before, const typed::Binders& binders, const typed::Block& body) {
    const Group members = speaker_.group(binders);
    const bool renamed = binders.list.size() == 1 && !members.member.starts_with("that ");
    headed(before + "for " + members.each() + (renamed ? ", here called " + members.member : ""), body, depth, span);
    speaker_.forget(binders);
  };
  std::visit(Overloaded{[&](const typed::Assign& what) { say(assignment(what), depth, span); },
                        [&](const typed::Let& what) { say(definition(what), depth, span); },
                        [&](const typed::If& what) { branches(what, depth, span); },
                        [&](const typed::For& what) { over("", what.binders, what.body); },
                        [&](const typed::Repeat& what) {
                          const Noun times = speaker_.noun(what.times);
                          const bool figure = book_.exprs[what.times].op == Op::constant;
                          headed(figure ? "do this " + times.text + " times" : "do this as many times as " + times.text,
                                 what.body, depth, span);
                        },
                        [&](const typed::While& what) {
                          headed("for as long as " + speaker_.clause(what.condition).text(), what.body, depth, span);
                        },
                        [&](const typed::Do& what) {
                          const typed::Routine& routine = book_.routines[what.routine];
                          const char* word = routine.kind == typed::Routine::Kind::phase ? "the phase " : "the step ";
                          what.in_place ? headed(word + speaker_.names.title(routine), routine.body, depth, span)
                                        : say(call(what), depth, span);
                        },
                        [&](const typed::Jump& what) { say(jump(what), depth, span); },
                        [&](const typed::Pick& what) {
                          if (!what.drawn) say(pick(what), depth, span);
                        },
                        [&](const typed::Move& what) { say(move(what), depth, span); },
                        [&](const typed::Announce& what) { say(announcement(what), depth, span); },
                        [&](const typed::Choose& what) { options(what, depth, span); },
                        [&](const typed::AnyOrder& what) {
                          const std::string order =
                              what.chooser.kind == typed::Chooser::Kind::nobody
                                  ? "in any order"
                                  : "in an order that " + clause_of(chooser_of(speaker_, what.chooser), "picks").text();
                          what.binders.list.empty() ? headed(order, what.body, depth, span)
                                                    : over(order + ", ", what.binders, what.body);
                        },
                        [&](const typed::Roll& what) { say(roll(what), depth, span); },
                        [&](const typed::Check& what) {
                          const typed::Property& promise = book_.properties[what.property];
                          say("promise " + speaker_.names.title(promise) + ": at this point, " +
                                  speaker_.clause(promise.condition).text(),
                              depth, span);
                        }},
             stmt.what);
}

void Orders::branches(const typed::If& first, int depth, Span span) {
  std::string opening = "if ";
  for (const typed::If* branch = &first;; opening = "otherwise, if ") {
    headed(opening + speaker_.clause(branch->condition).text(), branch->then, depth, span);
    if (branch->otherwise.empty()) return;
    const typed::Stmt& next = book_.stmts[branch->otherwise[0]];
    const auto* chained = branch->otherwise.size() == 1 ? std::get_if<typed::If>(&next.what) : nullptr;
    if (chained == nullptr)
      return headed("otherwise", branch->otherwise, depth, {span.file, next.span.begin, span.end});
    branch = chained;
    span = next.span;
  }
}

void Orders::options(const typed::Choose& choose, int depth, Span span) {
  const Noun who = chooser_of(speaker_, choose.chooser);
  const auto allowed = [&](const typed::Option& option) { return set_off(speaker_.clause(option.when)); };
  if (is_may(choose)) {
    const typed::Option& option = choose.options[0];
    const std::string deed = deed_of(speaker_, choose, 0);
    const std::string offer =
        who.text + " may " + (deed.empty() ? "pick " + speaker_.names.title(option.declared) : "choose to " + deed);
    const std::string text = option.when ? "if " + allowed(option) + ", " + offer : offer;
    return option.body.empty() ? say(text, depth, span) : headed(text + ". If so", option.body, depth, span);
  }
  say(clause_of(who, "picks one of these:").text(), depth, span);
  for (const typed::Option& option : choose.options) {
    const std::string title = option.declared.says.empty() ? speaker_.names.title(option.declared)
                                                           : in_quotes(sentence_in_scope(speaker_, option.declared));
    headed(title + (option.when ? ", only if " + allowed(option) : ""), option.body, depth + 1, option.declared.whole);
  }
}

std::string Orders::assignment(const typed::Assign& assign) {
  const typed::Expr& value = book_.exprs[assign.value];
  if (value.type.kind == TypeKind::boolean) {
    if (value.op == Op::constant) return with_now(speaker_.clause(assign.target, value.value != 0));
    const std::string target = speaker_.clause(assign.target).text();
    return "note whether " + target + ": that is so if, and only if, " + set_off(speaker_.clause(assign.value));
  }
  if (assign.kind == typed::Assign::Kind::set && value.type.kind != TypeKind::integer && value.op != Op::conditional)
    return with_now(speaker_.equality(assign.target, assign.value));
  const std::string target = speaker_.noun(assign.target).text;
  const Noun amount = speaker_.noun(assign.value);
  if (assign.kind == typed::Assign::Kind::set) return "set " + target + " to " + amount.text;
  return assign.kind == typed::Assign::Kind::add ? "add " + enclosed(amount) + " to " + target
                                                 : "take " + enclosed(amount) + " from " + target;
}

std::string Orders::definition(const typed::Let& let) {
  const typed::Local& local = book_.locals[let.local];
  if (local.type.kind == TypeKind::boolean) {
    const Mention named{{.name = local.name, .called = local.called}, {}, local.type};
    const typed::Expr& value = book_.exprs[let.value];
    if (value.op == Op::constant)
      return "to begin with, " + statement_of(speaker_.names, named, value.value != 0).text();
    return "below, " + speaker_.names.title(named.declared) + " means: " + speaker_.clause(let.value).text();
  }
  const std::string value = speaker_.noun(let.value).text;
  const Noun own = speaker_.introduce(let.local);
  return (local.changeable ? "to begin with, " : "below, ") + clause_of(own, "is").text() + " " + value;
}

std::string Orders::call(const typed::Do& call) {
  const typed::Routine& routine = book_.routines[call.routine];
  Mention mention{routine, slots_of(book_, routine.params)};
  Words given;
  for (std::size_t at = 0; at < call.args.size(); ++at) {
    const typed::Local& param = book_.locals[routine.params[at]];
    mention.args.push_back({speaker_.noun(call.args[at]), param.type});
    const std::string value = enclosed(mention.args.back().noun);
    const bool telling = speaker_.has_telling_name(routine.params[at]);
    const bool speaks_for_itself = !telling && (param.type.kind != TypeKind::enumeration ||
                                                speaker_.names.is_player(param.type) || value.starts_with("th"));
    const std::string role = telling ? speaker_.names.of({.name = param.name, .called = param.called})
                                     : speaker_.names.type_noun(param.type);
    const bool said = speaks_for_itself || value.ends_with(" " + role);
    given.push_back(said ? value
                         : value + " as " +
                               (role.starts_with("the ") ? role
                                : telling                ? in_quotes(role)
                                                         : "the " + role));
  }
  if (!routine.says.empty()) return own_sentence(speaker_.names, mention);
  const std::string title = typed::is_stage(routine) ? speaker_.names.cited(routine) : speaker_.names.title(routine);
  return "carry out " + title + (given.empty() ? "" : (given.size() == 1 ? " for " : " with ") + listed(given));
}

std::string Orders::jump(const typed::Jump& jump) const {
  using Kind = typed::Jump::Kind;
  if (jump.kind == Kind::go_to)
    return "go to " + speaker_.names.title(book_.routines[std::get<typed::Do>(book_.stmts[jump.target].what).routine]);
  return jump.kind == Kind::break_loop ? "stop repeating"
         : jump.kind == Kind::stop     ? "play ends"
                                       : "skip the rest of this step";
}

std::string Orders::pick(const typed::Pick& pick) {
  const Noun who = chooser_of(speaker_, pick.chooser);
  const Group members = speaker_.group(pick.binders);
  if (pick.subset) {
    speaker_.forget(pick.binders);
    return clause_of(who, "picks").text() + " any number of " + members.all() + ", here called " +
           speaker_.introduce(pick.subset).text;
  }
  const bool renamed = pick.binders.list.size() == 1 && !members.member.starts_with("that ");
  const std::string what =
      (pick.binders.list.size() > 1 ? members.range.substr(4) + members.relative(false) : members.one()) +
      (renamed ? ", here called " + members.member : "");
  return pick.random ? "pick at random " + what
                     : clause_of(who, "picks").text() + (pick.seats > 0 ? ", in secret, " : " ") + what;
}

std::string Orders::move(const typed::Move& move) {
  const std::string from = speaker_.pile(move.from).text;
  const std::string way = " from " + from + " to " + speaker_.pile(move.to).text;
  if (move.drawn) return "draw a card" + way;
  if (!move.card) return "move all the cards" + way;
  const std::string card = speaker_.noun(move.card).text;
  return "move " + (book_.exprs[move.card].op == Op::constant ? with_article(card) : card) + way;
}

std::string Orders::announcement(const typed::Announce& announce) {
  Words given;
  for (const typed::ExprId arg : announce.args) given.push_back(enclosed(speaker_.noun(arg)));
  std::string text =
      "announce " + speaker_.names.title(book_.events[announce.event]) + (given.empty() ? "" : " for " + listed(given));
  if (announce.chooser.kind == typed::Chooser::Kind::nobody) return text;
  return text + ". " + with_capital(clause_of(chooser_of(speaker_, announce.chooser), "picks").text()) +
         " the order of what that sets off";
}

std::string Orders::dice_clauses(const typed::Roll& roll) {
  const auto amount = [&](typed::ExprId id) { return enclosed(speaker_.noun(id)); };
  std::string text;
  if (roll.reroll_threshold)
    text += " Reroll once each die that shows " + passing(roll.reroll_comparison, amount(roll.reroll_threshold)) + ".";
  if (roll.rerolls)
    text += " " + as_sentence(chooser_of(speaker_, roll.chooser).text + " may reroll up to " + amount(roll.rerolls) +
                              " of the dice");
  if (roll.written_cap)
    text += " A die on its top face is rolled again and added, up to " + std::to_string(roll.cap) + ".";
  if (roll.kept) text += (roll.keeps_highest ? " Keep the highest " : " Keep the lowest ") + amount(roll.kept) + ".";
  return text;
}

std::string Orders::roll(const typed::Roll& roll) {
  const std::string pool = roll.binders.list.empty() ? "" : "for " + speaker_.group(roll.binders).each() + ", ";
  const typed::Expr& count = book_.exprs[roll.count];
  const bool one = count.op == Op::constant && count.value == 1;
  const std::string die =
      roll.die ? speaker_.names.of(book_.dice[roll.die]) + (one ? " die" : " dice") : "d" + std::to_string(roll.sides);
  const std::string dice = one                        ? with_article(die)
                           : count.op == Op::constant ? std::to_string(count.value) + (roll.die ? " " : "") + die
                                                      : "as many " + die + " as " + speaker_.noun(roll.count).text;
  std::string text = pool + "roll " + dice + "." + dice_clauses(roll);
  if (roll.threshold)
    text += (one && pool.empty() ? " It hits on " : " Each hits on ") +
            passing(roll.comparison, enclosed(speaker_.noun(roll.threshold))) + ".";
  speaker_.forget(roll.binders);
  const Noun result = speaker_.introduce(roll.local);
  const std::string counted = roll.threshold ? "the number of hits" : one && pool.empty() ? "the result" : "the total";
  return result.text == counted ? text : text + " Below, " + clause_of(result, "is").text() + " " + counted;
}

}  // namespace ruleproof::english
