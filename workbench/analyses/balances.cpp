// Holds each `balance` to its odds, under every combination of the readings that its set-up leaves open.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/odds/balance.h"
#include "workbench/analyses/analysis.h"

namespace ruleproof {
namespace {

using Basis = BalanceFigure::Basis;

class BalanceJudge {
 public:
  BalanceJudge(const Checking& check, const typed::Balance& balance, Result& result)
      : check_(check),
        book_(check.model.book),
        balance_(balance),
        result_(result),
        claim_(check.unknown(Kind::violation, balance, Fact::no_engine)) {}

  void judge() {
    const CheckSettings& settings = check_.settings;
    const Budgets& budgets = budgets_for(settings.effort);
    claim_.scope.clear();
    std::vector<Scenario> all = scenarios(check_.model, selection());
    std::erase_if(all, [&](const Scenario& one) { return !check_.model.graph.entries[one.entry].is_play(); });
    const bool varied_alone = std::erase_if(all, has_open_reading) > 0;
    const BalanceBudget budget{settings.explore ? settings.states.value_or(budgets.reading_states / all.size()) : 0,
                               settings.fuzz ? settings.runs.value_or(budgets.runs / all.size()) : 0, settings.seed};
    for (const Scenario& scenario : all)
      weigh(scenario, balance_figure(check_.model, balance_, scenario, budget, check_.control));
    if (varied_alone) claim_.scope.emplace_back(Fact::no_combinations);
    if (finding_) {
      claim_.scope = {Fact::differs};
      claim_.engine = finding_->engine;
      claim_.complete = true;
      finding_->readings = readings_that_matter(all);
      result_.findings.push_back(std::move(*finding_));
    }
    result_.claims.push_back(std::move(claim_));
  }

 private:
  // As for an example, the readings that the set-up assigns are part of the promise.
  Selection selection() const {
    Selection chosen{{book_.routines[balance_.play].name}, check_.settings.selection.readings};
    const auto fix = [&](const typed::NamedSetup& named) {
      for (const AmbiguityId id : book_.ambiguities.ids()) {
        const std::optional<Value> reading = named.readings[id.index];
        if (reading && named.name == balance_.setup)
          chosen.readings[book_.ambiguities[id].name] = reading_name(id, *reading);
      }
    };
    std::ranges::for_each(book_.setups, fix);
    std::ranges::for_each(book_.examples, fix);
    return chosen;
  }

  const std::string& reading_name(AmbiguityId id, Value reading) const {
    return book_.enums[book_.ambiguities[id].readings].values[static_cast<std::size_t>(reading)];
  }

  // Those under which it is broken, of each ambiguity that has others under which it was weighed.
  std::map<std::string, std::vector<std::string>> readings_that_matter(const std::vector<Scenario>& weighed) const {
    std::map<std::string, std::vector<std::string>> readings = check_.inquiry.readings(broken_);
    for (const auto& fixed : check_.inquiry.readings(weighed)) readings.erase(fixed.first);
    return readings;
  }

  // Figures are right to 1e-9, relative above 1.
  bool is_low(double figure) const { return figure < balance_.least - 1e-9 * std::max(1.0, std::abs(figure)); }
  bool is_high(double figure) const { return figure > balance_.most + 1e-9 * std::max(1.0, std::abs(figure)); }

  void rest_on(const Ground& ground) {
    if (std::ranges::count(claim_.scope, ground) == 0) claim_.scope.push_back(ground);
  }

  void weigh(const Scenario& scenario, const BalanceFigure& figure) {
    result_.stats.states += figure.stats.states;
    result_.stats.runs += figure.stats.runs;
    for (const std::string& fault : figure.faults) {
      if (std::ranges::count(claim_.assuming, fault) == 0) claim_.assuming.push_back(fault);
    }
    if (figure.basis == Basis::unknown) return give_up(figure);
    claim_.engine = figure.basis == Basis::estimate ? Engine::fuzz : Engine::explore;
    const bool in_part = is_low(figure.range.min) || is_high(figure.range.max);
    const bool wholly = is_low(figure.range.max) || is_high(figure.range.min);
    if (figure.basis == Basis::choices ? in_part : wholly) return refute(scenario, figure, wholly);
    if (figure.basis == Basis::estimate)
      return rest_on({balance_.best_for ? Fact::odds_searched : Fact::odds_estimated, figure.stats.runs});
    if (in_part) return rest_on({Fact::odds_unknown, "best play was only found to give " + range_text(figure.range)});
    rest_on(Fact::odds_worked_out);
  }

  void give_up(const BalanceFigure& figure) {
    const Ground why(Fact::odds_unknown, figure.obstacle);
    if (figure.is_ill_posed && std::ranges::count(claim_.scope, why) == 0) {
      result_.notices.push_back(fmt::format("{}:{}: the balance `{}` was not checked: {}.", claim_.location.file,
                                            claim_.location.line, balance_.name, figure.obstacle));
    }
    rest_on(why);
  }

  std::string amount_text(double amount, int digits) const {
    return balance_.is_chance ? fmt::format("{:.{}g}%", 100 * amount, digits)
                              : fmt::format("{:.{}g}", amount, digits + 2);
  }

  // With enough digits to tell each end from those of the promise.
  std::string range_text(const Bounds& range) const {
    constexpr int usual_digits = 4;
    constexpr int most_digits = 12;
    const auto text = [&](double amount) {
      const double passed = is_low(amount) ? balance_.least : balance_.most;
      int digits = usual_digits;
      while (digits < most_digits && (is_low(amount) || is_high(amount)) &&
             amount_text(amount, digits) == amount_text(passed, digits))
        ++digits;
      return amount_text(amount, digits);
    };
    return text(range.min) == text(range.max) ? text(range.min) : text(range.min) + " to " + text(range.max);
  }

  std::string subject_text() const {
    const typed::Outcome& outcome = book_.outcomes[balance_.outcome];
    if (!balance_.comparison)
      return fmt::format("the {} of `{}`", balance_.is_chance ? "chance" : "mean", outcome.name);
    constexpr std::array words{"", "not ", "below ", "at most ", "above ", "at least "};
    const auto position = static_cast<std::size_t>(*balance_.comparison) - static_cast<std::size_t>(typed::Op::equal);
    return fmt::format("the chance that `{}` is {}{}", outcome.name, words.at(position),
                       show_value(book_, book_.exprs[outcome.value].type, balance_.compared));
  }

  Finding describe(const BalanceFigure& figure, bool wholly) const {
    constexpr int digits_as_written = 10;
    Finding finding{.id = claim_.id,
                    .kind = claim_.kind,
                    .subject = claim_.subject,
                    .citation = claim_.citation,
                    .location = claim_.location,
                    .engine = claim_.engine};
    const auto& who = balance_.best_for;
    finding.message = fmt::format(
        "{}{}{} {} {}, and `{}` promises {} to {}", balance_.setup.empty() ? "" : "from `" + balance_.setup + "`, ",
        who ? "with best play by " + book_.enums[who->enumeration].values[static_cast<std::size_t>(who->player)] + ", "
            : "",
        subject_text(), figure.basis == Basis::estimate ? "is estimated at" : "is", range_text(figure.range),
        balance_.name, amount_text(balance_.least, digits_as_written), amount_text(balance_.most, digits_as_written));
    if (figure.basis == Basis::estimate) {
      finding.notes.push_back(fmt::format(
          "That is the 99.9% confidence interval of {} in which {}.", counted(figure.stats.runs, "run"),
          who ? "the players searched ahead, which is good play and may not be the best" : "every choice was random"));
    } else if (!wholly) {
      finding.notes.emplace_back(
          "Where in that range it falls depends on how the players choose. To promise it of good play "
          "alone, write `best for WHO` before the `:`.");
    }
    finding.english.advice = "change the set-up or the rules that tipped it, or widen the range if that is intended.";
    finding.notes.insert(finding.notes.end(), figure.warnings.begin(), figure.warnings.end());
    const typed::Outcome& outcome = book_.outcomes[balance_.outcome];
    finding.related.push_back({check_.model.sources.locate(outcome.whole), outcome.citation, "the outcome",
                               check_.model.sources.quote(outcome.whole)});
    return finding;
  }

  void refute(const Scenario& scenario, const BalanceFigure& figure, bool wholly) {
    broken_.push_back(scenario);
    if (finding_) return;
    Finding& finding = finding_.emplace(describe(figure, wholly));
    std::vector<std::string> readings;
    for (const AmbiguityId id : check_.model.graph.entries[scenario.entry].ambiguities) {
      const std::string& reading = reading_name(id, scenario.readings[id.index]);
      readings.push_back(fmt::format("`{}` as `{}`", book_.ambiguities[id].name, reading));
    }
    if (!readings.empty()) finding.notes.push_back(fmt::format("That figure takes {}.", listed(readings)));
  }

  const Checking& check_;
  const typed::Book& book_;
  const typed::Balance& balance_;
  Result& result_;
  Claim claim_;
  std::optional<Finding> finding_;
  std::vector<Scenario> broken_;
};

}  // namespace

Result weigh_the_balances(const Checking& check) {
  Result result;
  const std::vector<std::string>& plays = check.settings.selection.plays;
  for (const typed::Balance& balance : check.model.book.balances) {
    // A check from one set-up says nothing of the others.
    if (const auto& only = check.model.book.only_setup; only && only->name != balance.setup) continue;
    if (plays.empty() || std::ranges::count(plays, check.model.book.routines[balance.play].name) > 0)
      BalanceJudge(check, balance, result).judge();
  }
  return result;
}

}  // namespace ruleproof
