// Chances come from listing every throw. With `reroll up to`, the questions are those that an example answers.
#include "tests/oracle/reference/dice_words.h"

#include <algorithm>
#include <numeric>

#include "model/typing/walk.h"

namespace ruleproof::oracle {
namespace {

using ChanceOf = std::map<Value, double>;

struct AnswersRunOut {};

struct TableDie {
  Value reroll_threshold = 0;
  Value threshold = 0;
  // Which member of the pool rolls it.
  std::size_t member = 0;
  // Where only hits matter, 1 for a hit.
  Value value = 0;
};

class DiceTable {
 public:
  DiceTable(Evaluator& eval, const typed::Roll& roll, const Values& answers, Question& question)
      : eval_(eval), roll_(roll), answers_(answers), question_(question) {
    for (Value face = 1; face <= roll.sides && !roll.die; ++face) faces_.push_back(face);
    if (roll.die) faces_ = eval.book.dice[roll.die].faces;
  }

  Value play() {
    gather();
    if (!roll_.rerolls) return dice_.empty() ? 0 : ask(totals());
    if (roll_.threshold && !roll_.reroll_threshold && !roll_.written_cap && !roll_.kept) return play_for_hits();
    for (TableDie& die : dice_) die.value = ask(one_face());
    for (TableDie& die : dice_) die.value = is_rerolled(die, die.value) ? ask(one_face()) : die.value;
    const auto option_of = [&](const TableDie& die) { return die.value - faces_.front(); };
    for (TableDie& die : pick_some(option_of, faces_.back() - faces_.front() + 1)) {
      die.value = ask(one_face());
      dice_.push_back(die);
    }
    for (TableDie& die : dice_) {
      if (roll_.cap > 0 && die.value == faces_.back()) die.value += ask(exploded(one_face(), roll_.cap - die.value));
    }
    return result_of(dice_);
  }

 private:
  Value amount(typed::ExprId expr) {
    const Value number = eval_.value(expr);
    if (number < 0) eval_.fail("out-of-range");
    return number;
  }

  void gather() {
    eval_.for_each(roll_.binders, [&] {
      const auto count = static_cast<std::size_t>(amount(roll_.count));
      const Value reroll_threshold = roll_.reroll_threshold ? eval_.value(roll_.reroll_threshold) : 0;
      dice_.insert(dice_.end(), count,
                   {reroll_threshold, roll_.threshold ? eval_.value(roll_.threshold) : 0, members_++});
    });
    if (roll_.rerolls) rerolls_ = amount(roll_.rerolls);
    if (roll_.chooser.who) eval_.value(roll_.chooser.who);
    if (roll_.kept) kept_ = static_cast<std::size_t>(amount(roll_.kept));
  }

  Value ask(const ChanceOf& totals, const std::vector<Values>& options = {}) {
    if (used_ < answers_.size()) return answers_[used_++];
    question_.totals = totals;
    question_.options = options;
    throw AnswersRunOut{};
  }

  bool is_rerolled(const TableDie& die, Value face) const {
    return roll_.reroll_threshold && compares(roll_.reroll_comparison, face, die.reroll_threshold);
  }

  ChanceOf one_face() const {
    ChanceOf chances;
    for (const Value face : faces_) chances[face] += 1 / static_cast<double>(faces_.size());
    return chances;
  }

  ChanceOf exploded(const ChanceOf& first, Value cap) const {
    ChanceOf chances;
    for (const auto& [face, chance] : first) {
      if (face != faces_.back() || face >= cap) {
        chances[std::min(face, cap)] += chance;
        continue;
      }
      for (const auto& [more, then] : exploded(one_face(), cap - face)) chances[face + more] += chance * then;
    }
    return chances;
  }

  ChanceOf values_of(const TableDie& die) const {
    ChanceOf standing;
    for (const auto& [face, chance] : one_face()) {
      for (const auto& [second, then] : one_face()) standing[is_rerolled(die, face) ? second : face] += chance * then;
    }
    return roll_.cap > 0 ? exploded(standing, roll_.cap) : standing;
  }

  Value worth_of(const TableDie& die) const {
    return roll_.threshold ? compares(roll_.comparison, die.value, die.threshold) : die.value;
  }

  Value result_of(std::vector<TableDie> dice) const {
    std::ranges::sort(dice, {}, [&](const TableDie& die) { return roll_.keeps_highest ? -die.value : die.value; });
    dice.resize(std::min(dice.size(), kept_));
    Value total = 0;
    for (const TableDie& die : dice) total += worth_of(die);
    return total;
  }

  // Where dice are dropped they are all alike, so a throw is a sorted list of values; and else it is their total.
  ChanceOf totals() const {
    std::map<Values, double> throws{{roll_.kept ? Values() : Values{0}, 1}};
    for (TableDie die : dice_) {
      std::map<Values, double> longer;
      for (const auto& [value, then] : values_of(die)) {
        die.value = value;
        for (const auto& [before, chance] : throws) {
          Values after = roll_.kept ? before : Values{before[0] + worth_of(die)};
          if (roll_.kept) after.insert(std::ranges::upper_bound(after, value), value);
          longer[after] += chance * then;
        }
      }
      throws = std::move(longer);
    }
    ChanceOf chances;
    for (const auto& [values, chance] : throws) {
      std::vector<TableDie> dice = dice_;
      for (std::size_t i = 0; i < values.size(); ++i) dice[i].value = values[i];
      chances[roll_.kept ? result_of(dice) : values[0]] += chance;
    }
    return chances;
  }

  // Takes the dice that the player picks off the table.
  std::vector<TableDie> pick_some(const std::function<Value(const TableDie&)>& option_of, Value pass) {
    std::vector<TableDie> picked;
    while (static_cast<Value>(picked.size()) < rerolls_ && !dice_.empty()) {
      std::set<Values> options{{pass}};
      for (const TableDie& die : dice_) options.insert({option_of(die)});
      const Value option = ask({}, {options.begin(), options.end()});
      if (option == pass) break;
      const auto die = std::ranges::find(dice_, option, option_of);
      picked.push_back(*die);
      dice_.erase(die);
    }
    return picked;
  }

  // One question for the dice of each batch, which is how many of them hit.
  void throw_for_hits(std::vector<TableDie>& dice, const std::function<Value(const TableDie&)>& batch_of) {
    std::map<Value, std::vector<TableDie*>> batches;
    for (TableDie& die : dice) batches[batch_of(die)].push_back(&die);
    for (const auto& entry : batches) {
      ChanceOf hits{{0, 1}};
      for (const TableDie* die : entry.second) {
        ChanceOf more;
        for (const auto& [face, then] : one_face()) {
          for (const auto& [before, chance] : hits)
            more[before + compares(roll_.comparison, face, die->threshold)] += chance * then;
        }
        hits = more;
      }
      Value left = ask(hits);
      for (TableDie* die : entry.second) die->value = left-- > 0;
    }
  }

  Value play_for_hits() {
    const bool by_member = mentions_a_binder(roll_.threshold);
    const Value rows = by_member ? faces_.back() - faces_.front() + 3 : 1;
    const auto row_of = [&](const TableDie& die) {
      return std::clamp(die.threshold, faces_.front() - 1, faces_.front() + rows - 2) - faces_.front() + 1;
    };
    throw_for_hits(dice_, [&](const TableDie& die) { return by_member ? static_cast<Value>(die.member) : 0; });
    std::vector<TableDie> picked =
        pick_some([&](const TableDie& die) { return 2 * row_of(die) + die.value; }, 2 * rows);
    throw_for_hits(picked, row_of);
    const auto add = [](Value sum, const TableDie& die) { return sum + die.value; };
    return std::accumulate(picked.begin(), picked.end(), std::accumulate(dice_.begin(), dice_.end(), Value{0}, add),
                           add);
  }

  bool mentions_a_binder(typed::ExprId id) const {
    bool found = false;
    typed::walk_expression(eval_.book, id, [&](const typed::Expr& expr) {
      for (const typed::Binder& binder : roll_.binders.list)
        found = found || (expr.op == typed::Op::local && expr.id<LocalId>() == binder.local);
    });
    return found;
  }

  Evaluator& eval_;
  const typed::Roll& roll_;
  const Values& answers_;
  Question& question_;
  Values faces_;
  std::vector<TableDie> dice_;
  std::size_t members_ = 0;
  std::size_t used_ = 0;
  Value rerolls_ = 0;
  std::size_t kept_ = SIZE_MAX;
};

}  // namespace

std::optional<Value> play_dice_words(Evaluator& eval, const typed::Roll& roll, const Values& answers,
                                     Question& question) {
  try {
    return DiceTable(eval, roll, answers, question).play();
  } catch (const AnswersRunOut&) {
    return std::nullopt;
  }
}

}  // namespace ruleproof::oracle
