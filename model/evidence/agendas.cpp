// An agenda is a routine's body with all left out that neither runs a phase or step nor jumps over one. So it has no
// loop and no way through that the body lacks, and a step that runs in two places stands in both.
#include "model/evidence/agendas.h"

#include <algorithm>

#include "model/base/words.h"
#include "model/english/speaker.h"
#include "model/typing/walk.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

bool same_items(const std::vector<AgendaItem>& a, const std::vector<AgendaItem>& b) {
  return std::ranges::equal(a, b, [](const AgendaItem& one, const AgendaItem& other) {
    return one.type == other.type && one.text == other.text && one.stage == other.stage &&
           same_items(one.within, other.within);
  });
}

class AgendaMaker {
 public:
  AgendaMaker(const Model& model, const std::function<Use(RoutineId)>& use_of)
      : model_(model), book_(model.book), names_(model), use_of_(use_of), parts_(book_.routines.size()) {}

  std::vector<Agenda> all() {
    constexpr std::array kinds{"play", "phase", "step", "procedure"};
    std::vector<Agenda> agendas;
    for (const RoutineId id : book_.routines.ids()) {
      const typed::Routine& routine = book_.routines[id];
      agendas.push_back({{routine.name, kinds.at(static_cast<std::size_t>(routine.kind)), routine.citation,
                          model_.sources.locate(routine.span), std::nullopt, use_of_(id)},
                         part_of(id).items});
    }
    return agendas;
  }

 private:
  using Type = AgendaItem::Type;

  // How far out the items matter: a `break` only to its loop, and a `return` only to its routine.
  enum class Reach : std::uint8_t { none, loop, routine, play };

  struct Part {
    std::vector<AgendaItem> items;
    Reach reach = Reach::none;

    void add(Type type, std::string text, Part inner) {
      if (inner.reach == Reach::none) return;
      items.push_back({.type = type, .text = std::move(text), .within = std::move(inner.items)});
      reach = std::max(reach, inner.reach);
    }
  };

  // A routine that is being read counts as empty, so triggers that set one another off end.
  const Part& part_of(RoutineId id) {
    std::optional<Part>& known = parts_[id.index];
    if (known) return *known;
    known.emplace();
    Part part = block(book_.routines[id].body);
    const bool idle = part.reach == Reach::routine;
    return known.emplace(idle ? Part() : std::move(part));
  }

  Part block(const typed::Block& statements) {
    Part part;
    for (const typed::StmtId id : statements) {
      stop_point();
      std::visit([&](const auto& what) { this->add(what, part); }, book_.stmts[id].what);
    }
    return part;
  }

  Part loop_body(const typed::Block& body) {
    Part part = block(body);
    return part.reach == Reach::loop ? Part() : part;
  }

  english::Speaker speaker() const { return english::Speaker(names_); }
  std::string noun(typed::ExprId id) const { return speaker().noun(id).text; }
  std::string clause(typed::ExprId id, bool truth = true) const { return speaker().clause(id, truth).text(); }
  std::string each(const typed::Binders& binders) const { return speaker().group(binders).each(); }
  std::string title(const typed::Declared& declared) const { return names_.title(declared); }
  std::string chooser(const typed::Chooser& who) const { return who.who ? noun(who.who) : "somebody"; }

  // No other statement holds or runs any.
  void add(const auto& /*statement*/, Part& /*part*/) {}

  void add(const typed::Do& call, Part& part) {
    if (!typed::is_stage(book_.routines[call.routine]) && part_of(call.routine).reach != Reach::play) return;
    std::vector<std::string> arguments;
    for (const typed::ExprId argument : call.args) {
      const typed::Expr& value = book_.exprs[argument];
      if (value.op == typed::Op::constant && value.type.enumeration) arguments.push_back(noun(argument));
    }
    part.items.push_back({Type::stage, joined(arguments, ", "), call.routine.index});
    part.reach = Reach::play;
  }

  void add(const typed::Announce& announce, Part& part) {
    const typed::Event& event = book_.events[announce.event];
    Part triggers{.reach = event.triggers.empty() ? Reach::none : Reach::play};
    for (const RoutineId trigger : event.triggers) triggers.items.push_back({.stage = trigger.index});
    part.add(Type::any_order, "each of these that " + title(event) + " sets off", triggers);
  }

  void add(const typed::If& test, Part& part) {
    Part then = block(test.then);
    Part otherwise = block(test.otherwise);
    if (then.reach == Reach::none && otherwise.reach == Reach::none) return;
    if (same_items(then.items, otherwise.items)) {
      part.items.insert(part.items.end(), then.items.begin(), then.items.end());
      part.reach = std::max(part.reach, then.reach);
      return;
    }
    if (then.reach == Reach::none) return part.add(Type::branch, "if " + clause(test.condition, false), otherwise);
    part.add(Type::branch, "if " + clause(test.condition), std::move(then));
    part.add(Type::alternative, "otherwise", std::move(otherwise));
  }

  void add(const typed::While& loop, Part& part) {
    Part body = loop_body(loop.body);
    if (body.reach == Reach::none) return;
    const typed::Expr& condition = book_.exprs[loop.condition];
    const bool always = condition.op == typed::Op::constant && condition.value != 0;
    part.add(Type::loop, always ? "again and again" : "again and again, while " + clause(loop.condition), body);
  }

  void add(const typed::Repeat& loop, Part& part) {
    Part body = loop_body(loop.body);
    if (body.reach == Reach::none) return;
    const bool fixed = book_.exprs[loop.times].op == typed::Op::constant;
    part.add(Type::loop, fixed ? noun(loop.times) + " times" : "as many times as " + noun(loop.times), body);
  }

  void add(const typed::For& loop, Part& part) {
    Part body = loop_body(loop.body);
    if (body.reach != Reach::none) part.add(Type::loop, "for " + each(loop.binders), body);
  }

  void add(const typed::AnyOrder& order, Part& part) {
    Part body = block(order.body);
    if (body.reach == Reach::none) return;
    const std::string how =
        order.chooser.who ? "in the order that " + chooser(order.chooser) + " picks" : "in any order";
    if (order.binders.list.empty()) return part.add(Type::any_order, how, body);
    part.add(Type::loop, "for " + each(order.binders) + ", " + how, body);
  }

  void add(const typed::Choose& choice, Part& part) {
    const std::size_t earlier = part.items.size();
    for (const typed::Option& option : choice.options) {
      Part body = block(option.body);
      if (body.reach == Reach::none) continue;
      const bool first = part.items.size() == earlier;
      part.add(first ? Type::branch : Type::alternative,
               (first ? "if " : "or if ") + chooser(choice.chooser) + " chooses " + title(option.declared), body);
    }
  }

  void add(const typed::Jump& jump, Part& part) {
    using Way = typed::Jump::Kind;
    std::string text = jump.kind == Way::break_loop ? "leave the loop"
                       : jump.kind == Way::stop     ? "play ends"
                                                    : "skip the rest of this";
    if (jump.kind == Way::go_to)
      text = "go to " + title(book_.routines[std::get<typed::Do>(book_.stmts[jump.target].what).routine]);
    part.items.push_back({Type::jump, std::move(text)});
    part.reach = std::max(part.reach, jump.kind == Way::break_loop    ? Reach::loop
                                      : jump.kind == Way::return_from ? Reach::routine
                                                                      : Reach::play);
  }

  const Model& model_;
  const typed::Book& book_;
  english::Names names_;
  const std::function<Use(RoutineId)>& use_of_;
  std::vector<std::optional<Part>> parts_;
};

}  // namespace

std::vector<Agenda> agendas_of(const Model& model, const std::function<Use(RoutineId)>& use_of) {
  return AgendaMaker(model, use_of).all();
}

}  // namespace ruleproof
