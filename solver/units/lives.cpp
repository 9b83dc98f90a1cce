// What is found at the beginning and end of each stage is claimed, and so is that the field makes no move but those
// that were found. The checker confirms both.
#include "solver/units/lives.h"

#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "model/typing/cells.h"
#include "solver/units/forward.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

using States = std::vector<bool>;

void include(States& into, const States& more) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = into[i] || more[i];
}

class Biographer {
 public:
  Biographer(const Subject& subject, VariableId field, smt::Work& work)
      : subject_(subject),
        graph_(subject.graph),
        variable_(subject.model.book.variables[field]),
        store_(field.index),
        forward_(subject, store_, work),
        view_(forward_.view),
        sets_(view_.sets),
        field_(forward_.cells()[0]),
        certificate_(forward_.certificate),
        checker_(subject, work) {
    const typed::Book& book = subject.model.book;
    life_ = {book.unit_types[variable_.owner].name, variable_.name, subject.model.sources.locate(variable_.span)};
    for (const Interval value : sets_.atom(field_).classes)
      life_.states.push_back(show_value(book, variable_.type, value.lo));
    life_.any_size = true;
  }

  bool follow(flow::EntryId id) {
    forward_.go_through(id);
    certificate_.watched = field_;
    open_.clear();
    for (const flow::NodeId node : flow::nodes_of(graph_.entries[id])) record(node);
    return checker_.confirms(sets_.diagram(), certificate_);
  }

  UnitLife finish() {
    for (std::size_t from = 0; from < life_.states.size(); ++from) {
      for (std::size_t to = 0; to < life_.states.size(); ++to) {
        if (from != to && !moves_.contains({from, to})) life_.never.push_back({from, to});
      }
    }
    return std::move(life_);
  }

 private:
  // Nodes come in the order of the text. A stage can have several ends, of which its last node is one.
  void record(flow::NodeId node) {
    const flow::Node& at = graph_.nodes[node];
    const auto* mark = std::get_if<flow::Mark>(&at.what);
    const bool begins = mark != nullptr && mark->kind == flow::Mark::Kind::begin;
    const bool ends = mark != nullptr && mark->kind == flow::Mark::Kind::end;
    while (!open_.empty() && last_end(open_.back().first) < node) open_.pop_back();
    if (begins) open_.emplace_back(node, stage_for(mark->routine));
    if (begins || ends) {
      const States states = forward_.claim(node);
      LifeStage& stage = life_.stages[stage_for(mark->routine)];
      include(begins ? stage.at_start : stage.at_end, states);
      include(stage.inside, states);
    }
    if (forward_.reached(node) != no_state && std::ranges::count(flow::written_by(at), store_) > 0) record_moves(node);
  }

  void record_moves(flow::NodeId node) {
    const std::vector<Change>& changes = view_.changes(node, graph_.nodes[node].next);
    for (std::size_t from = 0; from < life_.states.size(); ++from) {
      const States later =
          forward_.classes_in(view_.after(changes, sets_.both(forward_.reached(node), sets_.is(field_, from))));
      for (std::size_t to = 0; to < later.size(); ++to) {
        if (!later[to] || to == from) continue;
        const std::vector<Interval>& values = sets_.atom(field_).classes;
        certificate_.moves[node].emplace(values[from].lo, values[to].lo);
        moves_.insert({from, to});
        for (const auto& around : open_) life_.stages[around.second].inside[to] = true;
        if (open_.empty()) continue;
        std::vector<LifeMove>& own = life_.stages[open_.back().second].moves;
        const auto place = std::ranges::lower_bound(own, LifeMove{from, to});
        if (place == own.end() || *place != LifeMove{from, to}) own.insert(place, {from, to});
      }
    }
  }

  // Nothing is recursive, so the stage's ends are those before it next begins.
  flow::NodeId last_end(flow::NodeId begin) {
    const auto [found, added] = last_ends_.try_emplace(begin, begin);
    const RoutineId stage = std::get<flow::Mark>(graph_.nodes[begin].what).routine;
    for (flow::NodeId node(begin.index + 1); added && node <= graph_.entries[certificate_.entry].last; ++node.index) {
      const auto* mark = std::get_if<flow::Mark>(&graph_.nodes[node].what);
      if (mark == nullptr || mark->routine != stage) continue;
      if (mark->kind == flow::Mark::Kind::begin) break;
      found->second = node;
    }
    return found->second;
  }

  std::size_t stage_for(RoutineId id) {
    const auto [found, added] = stages_.try_emplace(id, life_.stages.size());
    if (!added) return found->second;
    const typed::Routine& routine = subject_.model.book.routines[id];
    const States none(life_.states.size());
    life_.stages.push_back({routine.name, routine.kind == typed::Routine::Kind::phase ? "phase" : "step", open_.size(),
                            routine.citation, subject_.model.sources.locate(routine.span), none, none, none});
    return found->second;
  }

  const Subject& subject_;
  const flow::Graph& graph_;
  const typed::Variable& variable_;
  flow::StoreId store_;
  Forward forward_;
  Abstraction& view_;
  Sets& sets_;
  AtomId field_;
  steps::Certificate& certificate_;
  steps::Checker checker_;
  UnitLife life_;
  std::set<LifeMove> moves_;
  std::map<RoutineId, std::size_t> stages_;
  std::map<flow::NodeId, flow::NodeId> last_ends_;
  // The stages around the node that is being recorded: where each begins, and its position in the life.
  std::vector<std::pair<flow::NodeId, std::size_t>> open_;
};

}  // namespace

std::vector<VariableId> fields_with_lives(const typed::Book& book) {
  std::set<VariableId> changed;
  for (const typed::Stmt& stmt : book.stmts) {
    const auto* assign = std::get_if<typed::Assign>(&stmt.what);
    if (assign != nullptr && book.exprs[assign->target].op == typed::Op::variable)
      changed.insert(book.exprs[assign->target].id<VariableId>());
  }
  std::vector<VariableId> fields;
  for (const typed::UnitType& type : book.unit_types) {
    const std::size_t before = fields.size();
    for (const TypeKind kind : {TypeKind::enumeration, TypeKind::boolean}) {
      if (fields.size() > before) break;
      std::ranges::copy_if(type.fields, std::back_inserter(fields), [&](VariableId id) {
        const typed::Variable& field = book.variables[id];
        return changed.contains(id) && field.indexes.size() == 1 && field.type.kind == kind &&
               field.type.range.size() > 1 && field.type.range.size() <= options::values_of_a_small_store;
      });
    }
  }
  return fields;
}

std::optional<UnitLife> life_of(const Subject& subject, VariableId field, const std::vector<flow::EntryId>& plays,
                                smt::Work& work) {
  std::optional<UnitLife> life;
  work.within(work.left(), [&] {
    Biographer biographer(subject, field, work);
    if (std::ranges::all_of(plays, [&](flow::EntryId play) { return biographer.follow(play); }))
      life = biographer.finish();
  });
  return life;
}

}  // namespace ruleproof::units
