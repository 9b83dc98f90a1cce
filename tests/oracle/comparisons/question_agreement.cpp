// Holds the fact of each question against the reference, going only by what the report says.
//
// That something happens is written into the book as a promise, which some run must break. That something makes no
// difference is tried by changing it, after which every run must go as before. Figures are worked out again.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "model/load/load.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/figures.h"
#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {
namespace {

using typed::ExprId;
using typed::Op;
// Nothing where the reference has no way to tell.
using Verdict = std::optional<bool>;

Texts split_at(const Text& whole, char mark) {
  Texts parts(1);
  for (const char letter : whole) {
    if (letter == mark) parts.emplace_back();
    if (letter != mark) parts.back() += letter;
  }
  return parts;
}

// Up to the next space or comma.
Text word_after(const Text& sentence, const Text& lead, std::size_t from = 0) {
  const std::size_t begin = sentence.find(lead, from) + lead.size();
  return sentence.substr(begin, sentence.find_first_of(" ,:", begin) - begin);
}

// A report gives three digits.
bool shows(const Text& figure, double value) {
  const double given = std::stod(figure) / (figure.ends_with('%') ? 100 : 1);
  return std::abs(given - value) <= 1e-9 + 6e-3 * std::abs(value);
}

class QuestionTrial {
 public:
  QuestionTrial(const Specimen& specimen, const Json& question)
      : specimen_(specimen),
        book_(specimen.model.book),
        question_(question),
        id_(split_at(question.value("id", ""), ':')),
        message_(question.value("message", "")),
        quoted_(split_at(message_, '`')),
        line_(question.at("location").value("line", 0)) {}

  Verdict judge() const {
    const Text& kind = id_[0];
    if (kind == "never-cleared")
      return is_broken(promise("before " + quoted(1), no_cell(id_[1], word_after(message_, "still be "))));
    if (kind == "no-escape") return is_hit_after_leaving();
    if (kind == "gone-but-acts" || kind == "odd-one-out") return lets_such_a_unit_through();
    if (kind == "one-way-ban") return gets_both();
    if (kind == "acts-on-itself" && message_.find("pick itself") != Text::npos) return picks_itself();
    if (kind == "never-set") return is_never_given();
    if (kind == "never-read") return is_never_read();
    if (kind == "cleared-too-soon") return is_never_found();
    if (kind == "changes-nothing") return can_be_struck();
    if (kind == "can-wait") return can_wait();
    if (kind == "readings-part") return readings_part();
    if (kind == "more-is-worse") return has_both_means();
    return std::nullopt;
  }

 private:
  const Text& quoted(std::size_t position) const { return quoted_.at(2 * position + 1); }

  VariableId variable_named(const Text& name) const {
    for (const VariableId id : book_.variables.ids()) {
      if (qualified_name(book_, book_.variables[id]) == name) return id;
    }
    return {};
  }
  template <class Key, class Declaration>
  static Key named(const IdVector<Key, Declaration>& all, const Text& name) {
    return Key(static_cast<std::size_t>(std::ranges::find(all, name, &Declaration::name) - all.begin()));
  }

  // Promises.

  Text no_cell(const Text& name, const Text& value) const {
    const typed::Variable& variable = book_.variables[variable_named(name)];
    Texts binders;
    Text cell = variable.name;
    for (const Type& type : variable.indexes) {
      const Text index = "index" + std::to_string(binders.size());
      cell = variable.owner && binders.empty() ? text({index, ".", cell}) : text({cell, "[", index, "]"});
      binders.push_back(text({index, " in ", type.unit ? book_.unit_types[type.unit].name : show_type(book_, type)}));
    }
    const Text differs = text({cell, " != ", value});
    return binders.empty() ? differs : text({"all(", joined(binders, ", "), ": ", differs, ")"});
  }
  Text promise(const Text& moment, const Text& condition) const {
    return text({specimen_.text, "always asked ", moment, ": ", condition, "\n"});
  }
  // Each statement has a line of its own.
  Text with_check(int line, const Text& condition) const {
    Texts lines = lines_of(specimen_.text);
    lines.insert(lines.begin() + line - 1, "check asked: " + condition);
    return joined(lines, "\n") + "\n";
  }
  static bool is_broken(const Text& book) {
    return std::ranges::any_of(find_truth(load_text(book).book, state_budget).some_run,
                               [](const Text& id) { return is_about(id, "violation:asked"); });
  }

  // The binder of a `choose some` is gone after it.
  Verdict picks_itself() const {
    const Text line = lines_of(specimen_.text).at(line_ - 1);
    const Text differs = quoted(2) + " != " + quoted(3);
    if (!line.starts_with("choose some")) return is_broken(with_check(line_ + 1, differs));
    return is_broken(
        with_check(line_ + 1, text({"all(", quoted(2), " in ", word_after(line, " as "), ": ", differs, ")"})));
  }

  Verdict is_hit_after_leaving() const {
    if (id_.size() > 2) return std::nullopt;
    return is_broken(promise("after " + quoted(2), fmt::format("all(u in {0} where old(u.{1}): u.{2} == old(u.{2}))",
                                                               quoted(0), quoted(1), quoted(3))));
  }

  // Only the books of markers have one name for every unit.
  bool is_of_markers() const { return static_cast<bool>(variable_named("Man.fled")); }

  Verdict lets_such_a_unit_through() const {
    if (!is_of_markers() || (id_[0] == "odd-one-out" && message_.find(" whose ") == Text::npos)) return std::nullopt;
    const Text field = split_at(id_[2], '.').back();
    return is_broken(with_check(
        line_, text({"m.", field, " != ", id_[0] == "odd-one-out" ? word_after(message_, "` is ") : "true"})));
  }

  Verdict gets_both() const {
    if (!is_of_markers()) return std::nullopt;
    return is_broken(with_check(line_, id_[1].starts_with("Man.") ? "not m" + id_[1].substr(3) : "not " + id_[1]));
  }

  Verdict is_never_given() const {
    if (id_.size() < 3 || !variable_named(id_[1])) return std::nullopt;
    const Text condition = no_cell(id_[1], id_[2]);
    Texts lines = lines_of(promise("", condition));
    std::set<int, std::greater<>> assignments;
    for (const typed::Stmt& stmt : book_.stmts) {
      if (std::holds_alternative<typed::Assign>(stmt.what))
        assignments.insert(specimen_.model.sources.locate(stmt.span).end_line);
    }
    for (const int line : assignments) lines[line - 1] += fmt::format(";  check asked{}: {}", line, condition);
    return std::ranges::none_of(find_truth(load_text(joined(lines, "\n")).book, state_budget).some_run,
                                [](const Text& id) { return id.starts_with("violation:asked"); });
  }

  // Changes.

  static bool play_alike(const Truth& a, const Truth& b) {
    return std::ranges::all_of(a.surveys, [&](const auto& one) {
      const auto other = b.surveys.find(one.first);
      return one.first.sweep.index() != 0 ||
             (other != b.surveys.end() && other->second.fingerprint == one.second.fingerprint);
    });
  }
  bool plays_as_before(const typed::Book& changed) const {
    return play_alike(specimen_.truth, find_truth(changed, state_budget));
  }
  static void fix(typed::Expr& expr, Value value) { expr = {Op::constant, expr.type, expr.span, value}; }

  // The one that the question points at.
  ExprId pointed_at() const {
    const Json& where = question_.at("location");
    ExprId found;
    for (const ExprId id : book_.exprs.ids()) {
      if (!book_.exprs[id].span.file) continue;
      const Location at = specimen_.model.sources.locate(book_.exprs[id].span);
      if (at.line == line_ && at.column == where.value("column", 0) && at.end_column == where.value("end_column", 0))
        found = id;
    }
    return found;
  }

  // With nothing assigned to it, it may as well read as its least value or as its greatest.
  Verdict is_never_read() const {
    const VariableId variable = variable_named(id_[1]);
    if (id_.size() > 2 || !variable || book_.variables[variable].type.kind == TypeKind::unit) return std::nullopt;
    const auto is_it = [&](const typed::Expr& expr) {
      return expr.op == Op::variable && expr.id<VariableId>() == variable;
    };
    const auto read_as = [&](Value value) {
      typed::Book copy = book_;
      const ExprId once = copy.exprs.add({.value = 1});
      for (typed::Stmt& stmt : copy.stmts) {
        const auto* assign = std::get_if<typed::Assign>(&stmt.what);
        if (assign != nullptr && is_it(book_.exprs[assign->target])) stmt.what = typed::Repeat{once};
      }
      for (typed::Expr& expr : copy.exprs) {
        if (is_it(expr)) fix(expr, value);
      }
      return find_truth(copy, state_budget);
    };
    const Interval range = book_.variables[variable].type.range;
    return specimen_.truth.has_fault ? Verdict() : play_alike(read_as(range.lo), read_as(range.hi));
  }

  Verdict is_never_found() const {
    if (message_.find("does nothing") != Text::npos) {
      const Text step = quoted(1);
      Texts kept;
      for (const typed::Variable& variable : book_.variables) {
        if (variable.indexes.empty()) kept.push_back(fmt::format("{0} == old({0})", variable.name));
        if (variable.owner && variable.indexes.size() == 1)
          kept.push_back(fmt::format("all(unit in {1}: unit.{0} == old(unit.{0}))", variable.name,
                                     book_.unit_types[variable.owner].name));
      }
      if (is_broken(promise("after " + step, joined(kept, " and ")))) return false;
      if (!is_of_markers()) return true;
      return std::ranges::any_of(split_at(message_.substr(0, message_.find(" when ")), ' '), [&](const Text& value) {
        return has(Texts{"true", "resting", "scouting", "guarding"}, value) &&
               !is_broken(promise("before " + step, no_cell(id_[1], value)));
      });
    }
    typed::Book copy = book_;
    typed::Expr& test = copy.exprs[pointed_at()];
    fix(test, test.op == Op::not_equal ? 1 : 0);
    return specimen_.truth.has_fault ? Verdict() : plays_as_before(copy);
  }

  Verdict can_be_struck() const {
    const Text& part = id_[2];
    typed::Book copy = book_;
    if (part == "rule") {
      const RuleId rule = named(book_.rules, id_[1]);
      std::erase(copy.rulings[book_.rules[rule].ruling].rules, rule);
      return plays_as_before(copy);
    }
    if (part == "division") return std::nullopt;
    const ExprId around = pointed_at();
    const auto is_struck = [&](ExprId id) {
      return book_.exprs[id].span.file && specimen_.model.sources.quote(book_.exprs[id].span) == quoted(0);
    };
    if (part == "branch" || (part == "modifier" && is_struck(around))) {
      fix(copy.exprs[around], 0);
      return plays_as_before(copy);
    }
    // The same words may stand there twice, and one of them will do.
    bool found = false;
    typed::walk_expression(book_, around, [&](const typed::Expr& whole) {
      for (std::size_t i = 0; i < whole.args.size() && whole.args.size() > 1 && !found; ++i) {
        if (!is_struck(whole.args[i])) continue;
        copy = book_;
        typed::Expr& changed = copy.exprs[ExprId(static_cast<std::size_t>(&whole - &*book_.exprs.begin()))];
        changed.args.erase(changed.args.begin() + static_cast<std::ptrdiff_t>(i));
        if (changed.args.size() == 1) changed = book_.exprs[changed.args[0]];
        found = plays_as_before(copy);
      }
    });
    return found;
  }

  // Graphs and figures.

  // Of each play under each combination of readings, from each set-up that it admits.
  bool some_graph(const std::function<bool(const Start&, const Values& setup, const StateGraph&)>& wanted) const {
    for (const auto& entry : specimen_.truth.surveys) {
      for (const Values& setup :
           entry.first.sweep.index() == 0 ? all_setups(book_, state_budget) : std::vector<Values>()) {
        Seen seen;
        Run run(book_, entry.first, seen);
        const Pause pause = run.begin(setup);
        if (pause == Pause::rejected || !run.admitted()) continue;
        std::size_t budget = state_budget;
        StateGraph graph(budget);
        graph.add(run, pause);
        if (wanted(entry.first, setup, graph)) return true;
      }
    }
    return false;
  }

  bool can_wait() const {
    return some_graph([this](const Start& start, const Values&, const StateGraph& graph) {
      return book_.routines[start.play].name == quoted(0) && has(can_be_kept_going(graph), true);
    });
  }

  // What "the chance that `x` is v", "the chance of `x`" or "the mean of `x`" counts.
  Payoff payoff_of(const Text& outcome, const Text& value) const {
    const OutcomeId id = named(book_.outcomes, outcome);
    return [this, id, value](const StateGraph::State& state) -> double {
      const std::optional<Value> end = state.pause == Pause::end ? state.run.outcomes[id.index] : std::nullopt;
      if (!end || value.empty()) return static_cast<double>(end.value_or(0));
      return show_value(book_, book_.exprs[book_.outcomes[id].value].type, *end) == value ? 1 : 0;
    };
  }

  Verdict has_both_means() const {
    const Text being = message_.find(" being ") == Text::npos ? "" : word_after(message_, " being ");
    if (message_.find("best play") != Text::npos) return std::nullopt;
    const std::size_t figures = message_.rfind(", from ");
    return std::ranges::all_of(Texts{", from ", " to "}, [&](const Text& lead) {
      const bool is_range = word_after(message_, lead, figures) == "between";
      const Text lowest = word_after(message_, is_range ? lead + "between " : lead, figures);
      return some_graph([&](const Start&, const Values&, const StateGraph& graph) {
        const Figure figure = mean_payoff(graph, payoff_of(id_[2], being)).lowest;
        return !figure.settled || shows(lowest, figure.value);
      });
    });
  }

  Verdict readings_part() const {
    const AmbiguityId id = named(book_.ambiguities, id_[1]);
    Texts said = question_.value("notes", Texts());
    said.push_back(message_);
    for (const Text& sentence : said) {
      const bool best = sentence.find("part under best play") != Text::npos;
      if ((best || sentence.find("part under random choices") != Text::npos) && !has_both_figures(id, sentence, best))
        return false;
    }
    return std::ranges::any_of(specimen_.truth.surveys, [&](const auto& one) {
      Start other = one.first;
      other.readings[id.index] = 0;
      return specimen_.truth.surveys.at(other).fingerprint != one.second.fingerprint;
    });
  }

  // "…`outcome` [is VALUE] is A under `one` and B under `other`"
  bool has_both_figures(AmbiguityId id, const Text& sentence, bool best) const {
    const Texts parts = split_at(sentence, '`');
    const Texts middle = split_at(parts[parts.size() - 5], ' ');
    const Payoff payoff = payoff_of(parts[parts.size() - 6], middle.size() > 5 ? middle[2] : "");
    const Texts figures{middle[middle.size() - 3], word_after(parts[parts.size() - 3], " and ")};
    const Texts readings{parts[parts.size() - 4], parts[parts.size() - 2]};
    // Best play is worked out on payoffs that are not negative.
    constexpr double lift = 1'000;
    const double lifted = figures[0].ends_with('%') ? 0 : lift;
    const double sign = sentence.find("plays to lower") == Text::npos ? 1 : -1;
    std::map<std::pair<Start, Values>, std::set<std::size_t>> shown;
    return some_graph([&](Start start, const Values& setup, const StateGraph& graph) {
      const Text& reading =
          book_.enums[book_.ambiguities[id].readings].values[std::exchange(start.readings[id.index], 0)];
      const auto which = static_cast<std::size_t>(std::ranges::find(readings, reading) - readings.begin());
      if (which == readings.size()) return false;
      const Payoff worth = [&](const StateGraph::State& state) { return sign * payoff(state) + lifted; };
      const Figure figure =
          best ? best_payoff(graph, worth, word_after(sentence, ": if ")) : random_payoff(graph, worth);
      if (!figure.settled || std::abs(figure.value - lifted) > lift ||
          shows(figures[which], sign * (figure.value - lifted)))
        shown[{start, setup}].insert(which);
      return shown[{start, setup}].size() == 2;
    });
  }

  const Specimen& specimen_;
  const typed::Book& book_;
  const Json& question_;
  Texts id_;
  Text message_;
  Texts quoted_;
  int line_;
};

}  // namespace

Complaints compare_questions(const Specimen& book, Tally& tally) {
  Complaints out;
  const Json report = report_of("check", {book.text});
  for (const Json& question : report.at("questions")) {
    const Verdict verdict = QuestionTrial(book, question).judge();
    const Text kind = question.at("kind");
    ++tally["questions"];
    ++tally[text({verdict ? "confirmed " : "not compared ", kind})];
    tally["questions confirmed"] += verdict.value_or(false) ? 1 : 0;
    if (!verdict.value_or(true))
      out.push_back(
          text({"`check` wrongly asks ", kind, "\n", question.value("id", ""), ": ", question.value("message", "")}));
  }
  return out;
}

}  // namespace ruleproof::oracle
