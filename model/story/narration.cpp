// Runs the machine node by node, and writes down what happens.
#include <fmt/core.h>

#include <bit>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "model/story/cards.h"
#include "model/story/narrator.h"
#include "model/story/throws.h"
#include "model/story/ways.h"
#include "model/story/wording.h"
#include "model/typing/cells.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

// "rolls 1, 2, 3", broken into lines.
void add_list(std::vector<std::string>& lines, const std::string& word, const std::vector<ScriptEntry>& entries) {
  constexpr std::size_t width = 100;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i == 0 || lines.back().size() > width) {
      lines.push_back(word + " " + entries[i].text);
    } else {
      lines.back() += ", " + entries[i].text;
    }
  }
}

}  // namespace

struct Narration::State {
  static constexpr std::uint64_t most_nodes = 30'000'000;

  const Model& model;
  const flow::Graph& graph;
  const flow::Entry& entry;
  Teller teller;
  Machine machine;
  std::vector<Value> start_cells;
  std::vector<Value> cells;
  NarrationOptions options;
  Scenario scenario;
  Narrator narrator{model, scenario, teller};
  // The node whose notes and changes are being told.
  flow::NodeId told_node = entry.start;
  Stop stop = Stop::mark;
  std::vector<Event> events;
  std::vector<std::string> within;
  std::vector<Met> met;
  std::set<flow::Hit> reported;
  Script script;
  // What a sweep asks with.
  std::vector<Value> arguments;
  bool folding = false;
  bool comes_round = false;
  WayTeller ways{model};

  const flow::Node& node() const { return graph.nodes[machine.node()]; }
  const flow::Choice& choice() const { return std::get<flow::Choice>(node().what); }

  void add(Event::Type type, std::string text, Span span, std::vector<Die> dice = {},
           std::vector<Change> changes = {}) {
    const bool essential = type == Event::Type::finding || type == Event::Type::end;
    if (events.size() >= options.most_events && !essential) return fold(changes);
    folding = false;
    events.push_back({type, std::move(text), citation_at(model, span), model.sources.locate(span), within,
                      std::move(dice), std::move(changes)});
  }

  // Gives the event that was just added its English, unless it was folded away.
  template <class Word>
  void in_english(const Word& word) {
    if (!folding) events.back().english = word();
  }

  void fold(const std::vector<Change>& changes) {
    if (!folding) events.push_back({Event::Type::change, "Play goes on, too long to tell."});
    folding = true;
    std::vector<Change>& all = events.back().changes;
    for (const Change& change : changes) {
      const auto same = std::find_if(all.begin(), all.end(), [&](const Change& other) {
        return other.unit == change.unit && other.name == change.name;
      });
      if (same == all.end()) {
        all.push_back(change);
      } else {
        same->to = change.to;
      }
    }
  }

  void meet(const TracedNote& note, Span span) {
    const bool enough = options.target && note.hit != options.target &&
                        (met.size() >= options.most_other_defects || reported.contains(*options.target));
    if (enough || !reported.insert(note.hit).second) return;
    const Occasion occasion{model, graph.probes[note.hit.probe], &note, &teller, machine.slots()};
    met.push_back({note.hit, message_for(occasion), span, narrator.defect(occasion, machine, told_node, cells),
                   note.shown, cells});
    add(Event::Type::finding, fmt::format("The defect: {}.", met.back().message), span);
    in_english([&] { return "The defect: " + met.back().english + "."; });
  }

  void tell_way(ToldWay told) {
    if (events.size() >= options.most_events) return;
    add(Event::Type::ruling, std::move(told.text), told.span);
    events.back().english = std::move(told.english);
    events.back().way = std::move(told.way);
  }

  void tell_ways(const flow::Node& done, Stop at) {
    if (graph.searches.empty()) return;
    const auto is_new_defect = [&](const TracedNote& note) {
      return graph.probes[note.hit.probe].role == flow::Probe::Role::alarm && !reported.contains(note.hit) &&
             (!options.target || note.hit == options.target);
    };
    const bool defect = at == Stop::fault || std::ranges::any_of(machine.notes, is_new_defect);
    for (ToldWay& told : ways.after(done, machine, defect)) tell_way(std::move(told));
  }

  void tell_notes(Span at) {
    std::vector<RuleId> deciding;
    std::set<std::string> told;
    for (const TracedNote& note : machine.notes) {
      const flow::Probe& probe = graph.probes[note.hit.probe];
      if (probe.role == flow::Probe::Role::alarm) meet(note, graph.exprs[note.expr].span);
      if (probe.kind == Kind::unreachable_step) begin_stage(std::get<RoutineId>(probe.about), note.shown);
      if (probe.kind == Kind::dead_rule && probe.role == flow::Probe::Role::cover)
        deciding.push_back(std::get<RuleId>(probe.about));
      if (probe.role == flow::Probe::Role::premise && probe.kind == Kind::dead_rule) {
        std::erase_if(deciding,
                      [&](RuleId rule) { return model.book.rules[rule].ruling == std::get<RulingId>(probe.about); });
      }
      if (probe.role != flow::Probe::Role::trace || note.in_search) continue;
      if (std::holds_alternative<VariableId>(probe.about)) tell_move(note, at);
      if (const auto* event = std::get_if<EventId>(&probe.about)) {
        add(Event::Type::change, CardTeller(model, teller).announcement(*event, note.shown), at);
        in_english([&] { return narrator.announces(*event, note.shown); });
      }
      if (std::holds_alternative<RulingId>(probe.about) && events.size() < options.most_events)
        tell_answer(note, deciding, told, at);
    }
    machine.notes.clear();
    machine.signals.clear();
  }

  void tell_answer(const TracedNote& note, const std::vector<RuleId>& deciding, std::set<std::string>& told, Span at) {
    const auto id = std::get<RulingId>(graph.probes[note.hit.probe].about);
    std::vector<std::string> rules;
    for (const RuleId rule : deciding) {
      if (model.book.rules[rule].ruling != id) continue;
      if (rules.empty()) at = model.book.rules[rule].whole;
      rules.push_back(cited(model.book.rules[rule]));
    }
    const std::string text = fmt::format("`{}` is {}, by {}.", teller.asking(id, note.shown),
                                         teller.value(model.book.rulings[id].type, note.shown.back()), listed(rules));
    if (!told.insert(text).second || (!events.empty() && events.back().text == text)) return;
    add(Event::Type::ruling, text, at);
    in_english([&] { return narrator.answers(id, note.shown, deciding); });
  }

  void tell_move(const TracedNote& note, Span at) {
    if (std::optional<Event> move = CardTeller(model, teller).move(note.shown, cells, machine.slots()))
      add(move->type, std::move(move->text), at, {}, std::move(move->changes));
  }

  void tell_changes(const flow::Node& done) {
    const auto* assign = std::get_if<flow::Assign>(&done.what);
    if (assign == nullptr || graph.stores[assign->store].role != flow::Store::Role::variable) return;
    if (model.book.variables[VariableId(assign->store.index)].is_pile) return;
    const flow::Store& store = graph.stores[assign->store];
    for (std::size_t offset = 0; offset < store.size; ++offset) {
      Value& before = cells[store.first + offset];
      const Value now = machine.slots()[store.first + offset];
      if (before == now) continue;
      const Change change = teller.change(VariableId(assign->store.index), offset, before, now);
      const std::string owner = change.unit == 0 ? "" : fmt::format("#{}.", change.unit);
      add(Event::Type::change, fmt::format("`{}{}` goes from {} to {}.", owner, change.name, change.from, change.to),
          done.span, {}, {change});
      in_english([&] { return narrator.changes(VariableId(assign->store.index), offset, before, now); });
      before = now;
    }
  }

  void tell_hand(flow::NodeId done) {
    const auto hand = graph.hands.find(done);
    if (hand == graph.hands.end()) return;
    const flow::StoreId result = std::get<flow::Assign>(graph.nodes[done].what).store;
    add(Event::Type::roll, hand_text(graph, hand->second, result, machine.slots()), graph.nodes[done].span);
  }

  void begin_stage(RoutineId id, std::span<const Value> args) {
    const typed::Routine& stage = model.book.routines[id];
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < args.size(); ++i)
      shown.push_back(teller.value(model.book.locals[stage.params[i]].type, args[i]));
    within.push_back(shown.empty() ? stage.name : fmt::format("{}({})", stage.name, joined(shown, ", ")));
    add(Event::Type::step,
        fmt::format("{} `{}` begins.",
                    stage.event                                 ? "Trigger"
                    : stage.kind == typed::Routine::Kind::phase ? "Phase"
                                                                : "Step",
                    within.back()),
        stage.span);
    narrator.remember(id, args);
    in_english([&] { return narrator.begins(id, args, within.back()); });
  }

  // Goes on from the machine's latest stop, at which it was working on the node `done`, to the next question. A state
  // that comes round again with no question on the way is found by Brent's method.
  void run_on(Stop reached, flow::NodeId done) {
    std::vector<Value> remembered;
    flow::NodeId remembered_at;
    std::uint64_t loops = 0;
    std::uint64_t nodes = 0;
    const auto goes_on = [&](Stop at) {
      stop_point();
      told_node = done;
      tell_ways(graph.nodes[done], at);
      tell_notes(graph.nodes[done].span);
      tell_changes(graph.nodes[done]);
      tell_hand(done);
      done = machine.node();
      ++nodes;
      if (at != Stop::mark) return at == Stop::choice && machine.option_count() == 1;
      const auto* mark = std::get_if<flow::Mark>(&node().what);
      if (mark != nullptr && mark->kind == flow::Mark::Kind::end) {
        within.pop_back();
        narrator.leave(mark->routine);
      }
      if (mark == nullptr || mark->kind != flow::Mark::Kind::loop) return true;
      comes_round = done == remembered_at && std::ranges::equal(remembered, machine.slots());
      if (std::has_single_bit(++loops)) {
        remembered.assign(machine.slots().begin(), machine.slots().end());
        remembered_at = done;
      }
      return nodes <= most_nodes && !comes_round;
    };
    stop = drive(
        machine, reached, goes_on, [] { return RollAnswer(); }, [&] { return ChoiceAnswer(tell_pick(0)); });
    if (stop == Stop::mark) stop = Stop::loop;
    if (stop == Stop::fault) told_node = machine.node();
    if (stop == Stop::fault && machine.fault() && graph.probes[machine.fault()].kind == Kind::dead_end)
      meet({{machine.fault(), 0}}, node().span);
    if (stop == Stop::end && entry.is_play()) add(Event::Type::end, "The run ends.", {});
    if (stop == Stop::loop)
      add(Event::Type::end, "Play goes round and round, with no roll and no choice.", node().span);
  }

  std::vector<std::string> entries_for(std::size_t index) const {
    const std::span<const Value> option = machine.option(index);
    const std::vector<std::string>& labels = choice().labels;
    if (!labels.empty()) {
      const std::string& label = labels[static_cast<std::size_t>(option[0])];
      // A name stands for the first waiting item that has it, so a later one goes by its position.
      for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (labels[static_cast<std::size_t>(machine.option(earlier)[0])] == label)
          return {std::to_string(option[0] + 1)};
      }
      return {label};
    }
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < option.size(); ++i)
      entries.push_back(teller.value(graph.stores[choice().binders[i].store].type, option[i]));
    return entries;
  }

  std::string chooser_as_written() const {
    if (choice().by != flow::Choice::By::named) return choice().by == flow::Choice::By::outside ? "outside" : "";
    return model.book.enums[choice().who_enum].values[static_cast<std::size_t>(machine.chooser())];
  }

  std::string chooser() const {
    switch (choice().by) {
      case flow::Choice::By::named: return chooser_as_written();
      case flow::Choice::By::chance: return "Chance";
      case flow::Choice::By::outside: return "Another rule book";
      default: return "Somebody";
    }
  }

  // Gives the option, for the machine to take.
  std::span<const Value> tell_pick(std::size_t index) {
    const std::span<const Value> option = machine.option(index);
    const bool forced = machine.option_count() == 1;
    if (choice().of == flow::Choice::Of::arguments) {
      arguments.assign(option.begin(), option.end());
      return option;
    }
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < option.size(); ++i) {
      const flow::Store& store = graph.stores[choice().binders[i].store];
      parts.push_back(!choice().labels.empty() ? choice().labels[static_cast<std::size_t>(option[0])]
                      : store.type.unit || store.type.enumeration
                          ? teller.described(store.type, option[i])
                          : store.name + " = " + teller.value(store.type, option[i]));
    }
    narrator.remember(machine, index);
    const bool by_chance = choice().by == flow::Choice::By::chance;
    if (choice().trigger)
      parts = {fmt::format("{}({})", model.book.routines[choice().trigger].name, joined(parts, ", "))};
    if (!forced) {
      for (std::string& text : entries_for(index))
        (by_chance ? script.rolls : script.picks).push_back({std::move(text)});
      if (!by_chance) script.picks.back().chooser = chooser_as_written();
      // A draw is told with its move.
      if (choice().weight) return option;
      const std::string deed = pick_text(graph, choice(), option, listed(parts));
      add(by_chance ? Event::Type::roll : Event::Type::pick, fmt::format("{} {}.", chooser(), deed), node().span);
      in_english([&]() -> std::string {
        return english_or(narrator.picks(machine, index),
                          english::as_sentence(narrator.chooser(machine).text + " " + narrator.reworded(deed)));
      });
    } else if (parts != std::vector<std::string>{"pass"} && !choice().sets_order() && !choice().weight &&
               choice().of != flow::Choice::Of::subset) {
      add(Event::Type::pick, fmt::format("The only option is {}.", listed(parts)), node().span);
      events.back().forced = true;
      in_english([&] { return narrator.picks(machine, index); });
    }
    if (std::optional<ToldWay> told = ways.picked(index, option)) tell_way(std::move(*told));
    return option;
  }
};

Program Narration::compile(const Model& model, const Scenario& scenario, std::vector<flow::ExprId> roots) {
  return {model, scenario, {.every_choice = true, .trace = true, .roots = std::move(roots)}};
}

Narration::Narration(const Model& model, const Scenario& scenario, const Setup& setup, Program program, bool begin,
                     const NarrationOptions& options)
    : state_(new State{model, model.graph, model.graph.entries[scenario.entry], Teller(model, scenario, setup),
                       Machine(std::move(program)), setup.cells, setup.cells, options, scenario}) {
  if (begin) {
    state_->run_on(state_->machine.start(setup.cells), state_->entry.start);
  } else {
    std::ranges::copy(setup.cells, state_->machine.slots().begin());
    state_->stop = Stop::end;
  }
}

Narration::~Narration() = default;

Stop Narration::stop() const { return state_->stop; }

bool Narration::never_ends() const { return state_->comes_round; }

std::string Narration::chooser() const { return state_->chooser_as_written(); }

const Machine& Narration::machine() const { return state_->machine; }

const std::vector<Met>& Narration::met() const { return state_->met; }

Script Narration::script() const { return state_->script; }

Board Narration::board() const { return state_->teller.board(state_->machine.slots()); }

std::string Narration::question() const {
  const State& state = *state_;
  if (const auto* pool = std::get_if<flow::Roll>(&state.node().what)) {
    return fmt::format("{} for {}", pool_text(pool_of(state.machine)), state.graph.stores[pool->store].name);
  }
  std::vector<std::string> names;
  for (const flow::ChoiceBinder& binder : state.choice().binders)
    names.push_back(state.graph.stores[binder.store].name);
  if (state.choice().of == flow::Choice::Of::reroll) return state.chooser() + " chooses a die to reroll";
  if (state.choice().of == flow::Choice::Of::subset)
    return fmt::format("{} chooses one more for {}, or none", state.chooser(), names[0]);
  if (state.choice().seats > 0) return fmt::format("{} chooses {} in secret", state.chooser(), listed(names));
  if (state.choice().weight) return "a card is drawn";
  if (const RoutineId trigger = state.choice().trigger)
    return fmt::format("{} chooses for which {} `{}` runs next", state.chooser(), listed(names),
                       state.model.book.routines[trigger].name);
  const char* what = state.choice().sets_order() ? "what comes next" : "an option";
  return fmt::format("{} chooses {}", state.chooser(), state.choice().labels.empty() ? listed(names) : what);
}

std::string Narration::option_text(std::size_t index) const { return joined(state_->entries_for(index), ", "); }

std::string Narration::plain_question() const {
  const State& state = *state_;
  if (std::holds_alternative<flow::Roll>(state.node().what))
    return english::with_small(state.narrator.rolls(state.machine, pool_text(pool_of(state.machine))));
  return english_or(state.narrator.question(state.machine), state.narrator.reworded(question()));
}

std::string Narration::plain_option(std::size_t index) const { return state_->narrator.option(state_->machine, index); }

std::vector<std::pair<std::string, std::string>> Narration::missing_options() const {
  return state_->narrator.missing_options(state_->machine);
}

const Teller& Narration::teller() const { return state_->teller; }

void Narration::choose(std::size_t index) {
  const flow::NodeId node = state_->machine.node();
  state_->run_on(state_->machine.choose(state_->tell_pick(index)), node);
}

void Narration::roll(std::span<const Value> faces) {
  State& state = *state_;
  const Pool pool = pool_of(state.machine);
  const Value total = total_of(pool, faces);
  for (const Value face : faces)
    state.script.rolls.push_back({std::to_string(face), {.kind = TypeKind::integer, .open = true}, face});
  ToldThrow told = tell_throw(pool, std::get<flow::Roll>(state.node().what).part, faces);
  state.add(Event::Type::roll, std::move(told.text), state.node().span, std::move(told.dice));
  state.in_english([&] { return state.narrator.rolls(state.machine, state.events.back().text); });
  const flow::NodeId node = state.machine.node();
  state.run_on(state.machine.roll(total), node);
}

Value Narration::evaluate(flow::ExprId root) {
  const Value result = state_->machine.evaluate(root);
  state_->tell_notes(state_->graph.exprs[root].span);
  return result;
}

Story Narration::story(const std::string& name, const std::vector<std::string>& expects, bool with_choosers) const {
  const State& state = *state_;
  const typed::Book& book = state.model.book;
  Story story{.play = book.routines[state.entry.play].name,
              .readings = state.teller.readings(),
              .setup = state.teller.setup_sentence(),
              .summary = summarise(state.events),
              .board = state.teller.board(state.start_cells),
              .events = state.events,
              .english_setup = english::as_sentence(state.teller.plain_setup()),
              .english_stages = state.narrator.stages()};
  for (Event& event : story.events) {
    if (event.english.empty()) event.english = state.narrator.reworded(event.text);
  }
  story.maps = map_views(state.model, state.teller, story);
  story.units = static_cast<int>(story.board.units.size());
  std::vector<std::string> lines = state.teller.setup_statements();
  if (const auto* ruling = std::get_if<RulingId>(&state.entry.sweep);
      ruling != nullptr && state.arguments.size() == book.rulings[*ruling].params.size()) {
    lines.push_back("ask " + state.teller.asking(*ruling, state.arguments));
  }
  if (const auto* table = std::get_if<TableId>(&state.entry.sweep); table != nullptr && !state.arguments.empty()) {
    lines.push_back("ask " + state.teller.asking(*table, state.arguments));
  }
  add_list(lines, "rolls", state.script.rolls);
  std::vector<ScriptEntry> picks = state.script.picks;
  for (ScriptEntry& pick : picks) {
    if (with_choosers && !pick.chooser.empty()) pick.text += " by " + pick.chooser;
  }
  add_list(lines, "picks", picks);
  for (const std::string& expectation : expects) lines.push_back("expect " + expectation);
  story.example = fmt::format("example {} of {} {{{}}}", name, story.play,
                              lines.empty() ? " " : "\n  " + joined(lines, "\n  ") + "\n");
  return story;
}

}  // namespace ruleproof
