#include "solver/units/situation.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/units/backward.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

// For some atoms, the classes that each may have.
using Cube = std::map<AtomId, std::vector<bool>>;

Set set_of(Sets& sets, const Cube& cube) {
  Set set = any_state;
  for (const auto& part : cube)
    set = sets.both(set, sets.where(part.first, [&](std::size_t which) { return part.second[which]; }));
  return set;
}

// A cube that has a state of `wanted` in it, lies within `whole`, and can be widened no further.
Cube widest_cube(Sets& sets, Set wanted, Set whole) {
  Cube cube;
  while (wanted != any_state) {
    const std::span<const Set> children = sets.diagram().children_of(wanted);
    const auto which = static_cast<std::size_t>(std::ranges::find_if(children, std::identity()) - children.begin());
    std::vector<bool>& classes = cube[sets.diagram().tests[wanted].atom];
    classes.resize(children.size());
    classes[which] = true;
    wanted = children[which];
  }
  const auto is_inside = [&] { return sets.without(set_of(sets, cube), whole) == no_state; };
  for (auto& [atom, classes] : cube) {
    const std::vector<bool> narrow = std::exchange(classes, std::vector<bool>(classes.size(), true));
    if (!is_inside()) classes = narrow;
  }
  for (auto& [atom, classes] : cube) {
    for (auto&& allowed : classes) {
      if (allowed) continue;
      allowed = true;
      allowed = is_inside();
    }
  }
  std::erase_if(cube, [](const auto& part) { return std::ranges::count(part.second, false) == 0; });
  return cube;
}

// What the properties of a moment can name, beside the state.
struct Moment {
  RoutineId stage;
  std::map<flow::StoreId, std::string> params;
  // Of the parameters that are constant at this place.
  std::vector<std::string> givens;
};

std::string value_text(const typed::Book& book, const Type& type, Value value) {
  const std::string name = show_value(book, type, value);
  const auto has_it = [&](const typed::Enum& other) { return std::ranges::count(other.values, name) > 0; };
  const bool is_shared = type.enumeration && std::count_if(book.enums.begin(), book.enums.end(), has_it) > 1;
  return is_shared && !book.enums[type.enumeration].name.empty() ? book.enums[type.enumeration].name + "." + name
                                                                 : name;
}

// The note that follows the beginning of a stage shows its arguments.
Moment moment_at(const Subject& subject, flow::NodeId begin) {
  const flow::Graph& graph = subject.graph;
  const typed::Book& book = subject.model.book;
  Moment moment{std::get<flow::Mark>(graph.nodes[begin].what).routine};
  const auto* effect = std::get_if<flow::Effect>(&graph.nodes[graph.nodes[begin].next].what);
  if (effect == nullptr) return moment;
  const flow::Expr* note = &graph.exprs[effect->expr];
  while (note->op == flow::Op::sequence) note = &graph.exprs[note->args[0]];
  const std::vector<LocalId>& params = book.routines[moment.stage].params;
  for (std::size_t i = 0; note->op == flow::Op::note && i < params.size() && i + 1 < note->args.size(); ++i) {
    const flow::Expr& arg = graph.exprs[note->args[i + 1]];
    const typed::Local& param = book.locals[params[i]];
    if (arg.op == flow::Op::load) moment.params.emplace(arg.id<flow::StoreId>(), param.name);
    if (arg.op == flow::Op::constant)
      moment.givens.push_back(param.name + " == " + value_text(book, param.type, arg.value));
  }
  return moment;
}

// One cube, as a condition in the language of the book.
class CubeWriter {
 public:
  CubeWriter(Abstraction& abstraction, const Moment& moment, const Cube& cube)
      : abstraction_(abstraction), book_(abstraction.subject.model.book), moment_(moment), cube_(cube) {}

  std::string text() {
    for (const auto& [id, classes] : cube_) name_by_parameter(id, classes);
    for (const auto& [id, classes] : cube_) {
      const Atom& atom = abstraction_.sets.atom(id);
      if (atom.kind == Atom::Kind::present && classes[1]) unit(UnitTypeId(atom.id), atom.offset);
    }
    for (const auto& [id, classes] : cube_) {
      if (abstraction_.sets.atom(id).kind != Atom::Kind::present && !naming_.contains(id)) write(id, classes);
    }
    const std::string all = conditions_.empty() ? "true" : joined(conditions_, " and ");
    return binders_.empty() ? all : fmt::format("some({}: {})", joined(binders_, ", "), all);
  }

 private:
  const flow::Store& store_of(AtomId id) const { return abstraction_.subject.graph.stores[abstraction_.store_of(id)]; }

  void name_by_parameter(AtomId id, const std::vector<bool>& classes) {
    const auto param = moment_.params.find(abstraction_.store_of(id));
    if (param == moment_.params.end() || !store_of(id).type.unit || std::ranges::count(classes, true) != 1) return;
    const Interval values = abstraction_.sets.atom(id)
                                .classes[static_cast<std::size_t>(std::ranges::find(classes, true) - classes.begin())];
    if (!values.single() || values.lo == 0) return;
    const std::pair place(store_of(id).type.unit, static_cast<std::size_t>(values.lo) - 1);
    if (names_.contains(place)) return;
    add_name(place, param->second);
    naming_.insert(id);
  }

  void add_name(std::pair<UnitTypeId, std::size_t> place, const std::string& name) {
    for (const auto& [other, other_name] : names_) {
      if (other.first == place.first) conditions_.push_back(fmt::format("{} != {}", name, other_name));
    }
    names_.emplace(place, name);
  }

  std::string unit(UnitTypeId type, std::size_t place) {
    if (const auto found = names_.find({type, place}); found != names_.end()) return found->second;
    const auto is_taken = [&](const std::string& name) {
      const auto is_param = [&](LocalId param) { return book_.locals[param].name == name; };
      return std::ranges::any_of(book_.routines[moment_.stage].params, is_param) ||
             std::ranges::any_of(names_, [&](const auto& known) { return known.second == name; });
    };
    std::string name = "u";
    for (int number = 2; is_taken(name); ++number) name = fmt::format("u{}", number);
    binders_.push_back(fmt::format("{} in {}", name, book_.unit_types[type].name));
    add_name({type, place}, name);
    return name;
  }

  std::string subject_of(AtomId id) {
    const Atom atom = abstraction_.sets.atom(id);
    if (atom.kind == Atom::Kind::reading) return book_.ambiguities[AmbiguityId(atom.id)].name;
    const flow::Store& store = store_of(id);
    if (store.role == flow::Store::Role::local) return moment_.params.at(flow::StoreId(atom.id));
    if (store.role == flow::Store::Role::count) return fmt::format("count(each in {})", store.name);
    const typed::Variable& variable = book_.variables[VariableId(atom.id)];
    const std::vector<Value> indexes = cell_indexes(variable, atom.offset);
    std::string text = variable.name;
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      const Type& type = variable.indexes[i];
      const std::string index =
          type.unit ? unit(type.unit, static_cast<std::size_t>(indexes[i]) - 1) : value_text(book_, type, indexes[i]);
      text = i == 0 && variable.owner ? fmt::format("{}.{}", index, text) : fmt::format("{}[{}]", text, index);
    }
    return text;
  }

  void write(AtomId id, const std::vector<bool>& allowed) {
    const std::string name = subject_of(id);
    const Atom atom = abstraction_.sets.atom(id);
    const Type type = atom.kind == Atom::Kind::reading
                          ? Type{TypeKind::enumeration, book_.ambiguities[AmbiguityId(atom.id)].readings}
                          : store_of(id).type;
    if (type.kind == TypeKind::boolean) return conditions_.push_back(allowed[1] ? name : "not " + name);
    if (!type.unit && !type.enumeration) return write_number(name, atom.classes, allowed);
    const bool negated =
        type.unit ? allowed.back() : 2 * static_cast<std::size_t>(std::ranges::count(allowed, true)) > allowed.size();
    std::vector<std::string> values;
    for (std::size_t which = 0; which < allowed.size(); ++which) {
      const Value value = atom.classes[which].lo;
      const bool is_unit = type.unit && value > 0;
      if (allowed[which] == negated || (is_unit && negated && !names_.contains({type.unit, value - 1}))) continue;
      values.push_back(is_unit ? unit(type.unit, static_cast<std::size_t>(value) - 1) : value_text(book_, type, value));
    }
    if (values.size() == 1) conditions_.push_back(fmt::format("{} {} {}", name, negated ? "!=" : "==", values[0]));
    if (values.size() > 1)
      conditions_.push_back(fmt::format("{} {} {{{}}}", name, negated ? "not in" : "in", joined(values, ", ")));
  }

  void write_number(const std::string& name, const std::vector<Interval>& classes, const std::vector<bool>& allowed) {
    std::vector<std::string> runs;
    for (std::size_t first = 0; first < allowed.size(); ++first) {
      if (!allowed[first]) continue;
      std::size_t last = first;
      while (last + 1 < allowed.size() && allowed[last + 1]) ++last;
      const Interval values{classes[first].lo, classes[last].hi};
      runs.push_back(values.single()              ? fmt::format("{} == {}", name, values.lo)
                     : first == 0                 ? fmt::format("{} <= {}", name, values.hi)
                     : last + 1 == allowed.size() ? fmt::format("{} >= {}", name, values.lo)
                                                  : fmt::format("{} in {}..{}", name, values.lo, values.hi));
      first = last;
    }
    conditions_.push_back(runs.size() == 1 ? runs[0] : "(" + joined(runs, " or ") + ")");
  }

  Abstraction& abstraction_;
  const typed::Book& book_;
  const Moment& moment_;
  const Cube& cube_;
  std::map<std::pair<UnitTypeId, std::size_t>, std::string> names_;
  // The atoms that say no more than which unit a parameter is.
  std::set<AtomId> naming_;
  std::vector<std::string> binders_;
  std::vector<std::string> conditions_;
};

// Empty if it takes too many.
std::vector<std::string> alternatives(Abstraction& abstraction, const Moment& moment, Set set) {
  Sets& sets = abstraction.sets;
  std::vector<std::string> all;
  // Exchanging the places gives a cube with the same words, so there can be more cubes than alternatives.
  Set left = set;
  for (std::size_t cubes = 0; left != no_state; ++cubes) {
    const Cube cube = widest_cube(sets, left, set);
    left = sets.without(left, set_of(sets, cube));
    if (std::string text = CubeWriter(abstraction, moment, cube).text(); std::ranges::count(all, text) == 0)
      all.push_back(std::move(text));
    if (all.size() > options::alternatives || cubes > options::alternatives * options::alternatives) return {};
  }
  return all;
}

// The set, with nothing in it that the moment cannot name. A place that is asked about is taken to be filled.
Set nameable(Abstraction& abstraction, const Moment& moment, Set set) {
  return abstraction.sets.forgetting(set, [&](AtomId id) {
    const flow::StoreId store = abstraction.store_of(id);
    return store && abstraction.subject.graph.stores[store].role == flow::Store::Role::local &&
           (abstraction.sets.atom(id).kind == Atom::Kind::passed || !moment.params.contains(store));
  });
}

std::string property_text(const Subject& subject, flow::EntryId entry, flow::ProbeId probe, const Moment& moment,
                          const std::vector<std::string>& bad) {
  const typed::Book& book = subject.model.book;
  const std::string& stage = book.routines[moment.stage].name;
  const std::string first_name = fmt::format("{}_at_{}", subject.graph.probes[probe].subject, stage);
  std::string name = first_name;
  const auto has_name = [&](const typed::Property& other) { return other.name == name; };
  for (int number = 2; std::any_of(book.properties.begin(), book.properties.end(), has_name); ++number)
    name = fmt::format("{}_{}", first_name, number);
  const std::string play = book.plays.size() > 1 ? " of " + book.routines[subject.graph.entries[entry].play].name : "";
  const std::string givens = moment.givens.empty() ? "" : joined(moment.givens, " and ") + " implies ";
  const bool is_whole = bad.size() == 1 && bad[0].starts_with("some(");
  return fmt::format("always {}{} before {}: {}not {}", name, play, stage, givens,
                     is_whole ? bad[0] : "(" + joined(bad, " or ") + ")");
}

}  // namespace

Doubt bare_doubt(const Subject& subject, flow::EntryId entry, flow::NodeId node) {
  const typed::Book& book = subject.model.book;
  const flow::Node& at = subject.graph.nodes[node];
  return {
      .play = book.routines[subject.graph.entries[entry].play].name,
      .location = subject.model.sources.locate(at.span),
      .situation = fmt::format("`{}` may get there, as far as can be told from a few units and short stretches of play",
                               book.routines[at.routine].name)};
}

// The nearest beginning that every run passes on its way to the node, and at which the cause can be put in words. The
// one just before the node is no use, as the property would be the very one that is in doubt.
Doubt doubt_about(Abstraction& abstraction, flow::EntryId entry, flow::ProbeId probe, flow::NodeId node, Set reaching) {
  const Subject& subject = abstraction.subject;
  Doubt doubt = bare_doubt(subject, entry, node);
  if (reaching == any_state) return doubt;
  const std::vector<flow::ProbeId> no_lemmas;
  std::size_t beginnings = 0;
  std::set<std::string> everything;
  for (const flow::Store& store : subject.graph.stores) everything.insert(store.name);
  for (const steps::Stretch& stretch : steps::stretches_around(subject, entry, node, options::nodes_of_a_stretch)) {
    const flow::Node& first = subject.graph.nodes[stretch.first];
    const auto* mark = std::get_if<flow::Mark>(&first.what);
    if (mark == nullptr || mark->kind != flow::Mark::Kind::begin || first.next == node) continue;
    if (++beginnings > options::beginnings) break;
    const Moment moment = moment_at(subject, stretch.first);
    for (const std::set<std::string>& kept : {everything, {}}) {
      const Set cause = Backward(abstraction, entry, {{node, reaching}}, no_lemmas, {kept}).at_start_of(stretch);
      const Set named = nameable(abstraction, moment, cause);
      const std::vector<std::string> bad =
          named == cause ? alternatives(abstraction, moment, named) : std::vector<std::string>();
      if (bad.empty() || std::ranges::count(bad, "true") > 0) continue;
      doubt.situation = fmt::format("`{}` may begin with `{}`", subject.model.book.routines[moment.stage].name, bad[0]);
      doubt.always = property_text(subject, entry, probe, moment, bad);
      return doubt;
    }
  }
  const Moment here{subject.graph.nodes[node].routine};
  if (const Set named = nameable(abstraction, here, reaching); named > any_state) {
    doubt.situation = fmt::format("`{}` may come to `{}`", subject.model.book.routines[here.stage].name,
                                  CubeWriter(abstraction, here, widest_cube(abstraction.sets, named, named)).text());
  } else {
    doubt.situation = fmt::format("`{}` may get there", subject.model.book.routines[here.stage].name);
  }
  return doubt;
}

}  // namespace ruleproof::units
