#include "solver/explore/questions.h"

#include "model/flow/queries.h"
#include "solver/explore/telling.h"

namespace ruleproof {
namespace {

const std::string& subject_of(const Model& model, const flow::Order& order) {
  return model.book.routines[model.graph.nodes[order.begin].routine].name;
}

// A promise about a unit that is renumbered on the way means nothing. Another set-up has that unit in a distinguished
// place.
bool follows_its_units(const GroupSearch& search, const flow::Whenever& whenever, Value detail) {
  const Model& model = search.stepper.model();
  const std::vector<LocalId>& params = model.book.properties[whenever.property].params;
  for (std::size_t position = params.size(); position-- > 0;) {
    const Type& type = model.book.locals[params[position]].type;
    const auto radix = static_cast<Value>(model.graph.probes[whenever.premise].digits.at(position).radix);
    if (type.unit && search.renumberer.may_move(type.unit, detail % radix + type.range.lo)) return false;
    detail /= radix;
  }
  return true;
}

}  // namespace

GraphQuestions::GraphQuestions(const Task& task, bool asked)
    : task_(task),
      entry_(task.model.graph.entries[task.scenario.entry]),
      promise_work_(Allowance::of(task.budget).work) {
  if (!asked) return;
  for (Claim& claim : graph_claims(task.model, entry_)) {
    const auto known = task.known.answers.find(claim.id);
    const bool answered = known != task.known.answers.end();
    // A broken promise may yet be broken for other parameters.
    const auto is_here = [&](const Finding& found) { return found.place.empty() || found.location == claim.location; };
    const bool refuted = answered && std::ranges::any_of(known->second.findings, is_here);
    if ((answered && known->second.proved()) || (refuted && claim.kind != Kind::violation)) continue;
    questions_.push_back({std::move(claim)});
  }
  for (const flow::Order& order : entry_.orders) {
    const bool by_nobody =
        std::get<flow::Choice>(task.model.graph.nodes[order.choice].what).by == flow::Choice::By::nobody;
    if (by_nobody && find(order) != nullptr) orders_[order.begin] = &order;
  }
}

void GraphQuestions::OpenQuestion::refute(const GroupSearch& search, const std::function<Finding()>& tell) {
  if (untold || !can_be_told(search, [&] { findings.push_back(tell()); })) cut = untold = true;
}

GraphQuestions::OpenQuestion* GraphQuestions::find(Kind kind, const std::string& subject) {
  const auto found = std::find_if(questions_.begin(), questions_.end(), [&](const OpenQuestion& question) {
    return question.claim.kind == kind && question.claim.subject == subject;
  });
  return found == questions_.end() || (kind != Kind::violation && !found->findings.empty()) ? nullptr : &*found;
}

GraphQuestions::OpenQuestion* GraphQuestions::find(const flow::Order& order) {
  const Location place = task_.model.sources.locate(task_.model.graph.nodes[order.begin].span);
  const auto found = std::ranges::find_if(questions_, [&](const OpenQuestion& question) {
    return question.claim.location == place && question.claim.subject == subject_of(task_.model, order);
  });
  return found == questions_.end() || !found->findings.empty() ? nullptr : &*found;
}

bool GraphQuestions::is_open(Kind kind) const {
  return std::any_of(questions_.begin(), questions_.end(), [&](const OpenQuestion& question) {
    return question.claim.kind == kind && (kind == Kind::violation || (question.findings.empty() && !question.untold));
  });
}

void GraphQuestions::prepare(ProgramOptions& options) const {
  options.stop_at_orders = !orders_.empty();
  for (const flow::Whenever& whenever : entry_.whenevers) {
    options.watched[whenever.premise.index] = options.watched[whenever.goal.index] = is_open(Kind::violation);
  }
}

void GraphQuestions::prepare(GroupSearch& search) const {
  search.watches_promises = is_open(Kind::violation);
  for (const auto& [begin, order] : orders_) search.stepper.order_stops.push_back(begin);
}

void GraphQuestions::add_ordered_cells(std::vector<bool>& cells) const {
  for (const auto& [begin, order] : orders_) {
    const std::vector<bool> written = cells_written(task_.model, begin, order->end);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (written[cell]) cells[cell] = true;
    }
  }
}

bool GraphQuestions::ask(GroupSearch& search) {
  search.graph.states.seal();
  if (is_open(Kind::order_matters)) ask_of_orders(search);
  if (!is_open(Kind::endless) && !is_open(Kind::stall) && !is_open(Kind::violation)) return true;
  const Liveness liveness(search);
  const std::string& play = task_.model.book.routines[entry_.play].name;
  if (OpenQuestion* endless = find(Kind::endless, play)) {
    if (const auto loop = liveness.endless())
      endless->refute(search, [&] { return tell_endless(search, endless->claim, *loop); });
  }
  if (search.watches_promises) ask_of_promises(search, liveness);
  OpenQuestion* stall = find(Kind::stall, play);
  const std::optional<StateLoop> loop = stall == nullptr ? std::nullopt : liveness.stall();
  if (!loop) return true;
  // Like states that were not told to be alike can split a loop into parts, of which one looks like a stall.
  if (!search.renumberer.idle() && search.renumberer.has_relations()) return false;
  stall->refute(search, [&] { return tell_stall(search, stall->claim, *loop); });
  return true;
}

void GraphQuestions::ask_of_promises(GroupSearch& search, const Liveness& liveness) {
  for (const Promise promise : liveness.promises_made()) {
    const flow::Whenever& whenever = entry_.whenevers[promise.whenever];
    const typed::Property& property = task_.model.book.properties[whenever.property];
    OpenQuestion* question = find(Kind::violation, property.name);
    if (question == nullptr || !follows_its_units(search, whenever, promise.detail)) continue;
    // An opening is one move that passes choices, so what is lost after it need not have been at its checkpoint.
    const bool at_once = property.kind == typed::Property::Kind::can_reach;
    if (at_once && !search.stepper.opening.empty()) continue;
    const std::string id =
        question->claim.id + flow::detail_suffix(task_.model.graph.probes[whenever.premise], promise.detail);
    const auto has_this_id = [&](const Finding& finding) { return finding.id == id; };
    if (std::any_of(question->findings.begin(), question->findings.end(), has_this_id)) continue;
    const std::uint64_t work = search.graph.targets.size() + search.promises.all().size();
    if (work > promise_work_ || task_.control.stopped()) {
      question->cut = true;
      continue;
    }
    promise_work_ -= work;
    if (const auto path = liveness.broken(promise, at_once)) {
      question->refute(search, [&] { return tell_broken_promise(search, question->claim, promise, *path); });
    }
  }
}

void GraphQuestions::ask_of_orders(GroupSearch& search) {
  const StateTable& states = search.graph.states;
  if (states.size() == 0) return;
  if (!comparer_) comparer_.emplace(search.stepper, Allowance::of(task_.budget), task_.control);
  comparer_->fit(search.stepper.slots_of(states.key(0)));
  for (std::uint32_t state = 0; state < states.size(); ++state) {
    const auto order = orders_.find(search.stepper.packer().node_of(states.key(state)));
    if (order == orders_.end()) continue;
    OpenQuestion* question = find(*order->second);
    if (question == nullptr) continue;
    if (const auto difference = comparer_->compare(*order->second, states.key(state))) {
      question->refute(search, [&] { return tell_order(search, question->claim, *order->second, state, *difference); });
    }
    question->cut = question->cut || comparer_->gave_up();
  }
}

std::map<std::string, GraphAnswer> GraphQuestions::answers(bool exhaustive) const {
  std::map<std::string, GraphAnswer> answers;
  for (const OpenQuestion& question : questions_) {
    // The orders of one step share an id, and so an answer.
    GraphAnswer& answer =
        answers.try_emplace(question.claim.id, GraphAnswer{Engine::explore, exhaustive}).first->second;
    answer.whole = answer.whole && !question.cut;
    answer.findings.insert(answer.findings.end(), question.findings.begin(), question.findings.end());
  }
  return answers;
}

}  // namespace ruleproof
