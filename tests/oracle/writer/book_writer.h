// The inside of `random_book`.
//
// Each book draws its own subset of the language and its own rashness. A rare construct is then common in some books,
// and meets the others there; and about half of all books avoid faults, so that runs go deep and no finding is
// withheld.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tests/oracle/writer/book_text.h"
#include "tests/oracle/writer/random_book.h"

namespace ruleproof::oracle {

class BookWriter {
 public:
  BookWriter(std::uint64_t seed, Focus focus);
  Text book();

 private:
  // Enough for pairs of like units beside an odd one, and few enough to try every set-up.
  static constexpr int most_units = 5;
  // Stands for the name of a step until the steps are known.
  static constexpr std::string_view clearing_mark = " must clear by ?";

  struct Sort {
    enum Kind : std::uint8_t { boolean, number, enumeration, unit } kind = boolean;
    // Of the enum or unit type.
    int index = 0;
    int lo = 0;
    int hi = 0;
    // `int`, or a unit that may be `none`.
    bool wide = false;
  };
  // Anything that an expression can name.
  struct Thing {
    enum Kind : std::uint8_t { variable, field, table, function, local } kind = local;
    Text name;
    Sort sort;
    std::vector<Sort> params;
    bool changeable = false;
    // It starts as `any`.
    bool open = false;
    // A number is kept this far from the range of its sort.
    std::int64_t base = 0;
  };
  struct UnitType {
    Text name;
    int least = 0;
    int most = 0;
  };
  struct Enum {
    Text name;
    Texts values;
    Text subset;
    std::vector<std::pair<int, int>> edges;
  };
  struct Names {
    std::vector<Thing> things;
    std::vector<Enum> ambiguities;
    std::vector<UnitType> unit_types;
  };
  struct Routine {
    Text name;
    std::vector<Thing> params;
    bool is_node = true;
    bool used = false;
  };
  // What may be written at a place.
  struct Scope {
    std::vector<Thing> locals;
    // Each has the sort of its members.
    std::vector<Thing> subsets;
    // Whether `goto` may go to each name that it would find.
    std::map<Text, bool> targets;
    bool may_break = false;
    bool may_return = false;
    bool may_stop = true;
    bool may_look_back = false;
    int depth = 0;
  };
  enum class Form : std::uint8_t {
    assign,
    let,
    branch,
    loop,
    repeat,
    cycle,
    call,
    step,
    jump,
    pick,
    options,
    may,
    order,
    dice,
    draw,
    check,
    // Only in the books that have them.
    cards,
    announce
  };
  enum class Feature : std::uint8_t {
    units,
    references,
    arrays,
    states,
    tables,
    rulings,
    defs,
    readings,
    assumptions,
    markers,
    properties,
    whenevers
  };
  // The kinds of place at which two editions can differ.
  enum class Site : std::uint8_t {
    literal,
    expression,
    extension,  // one more term of a condition or a sum
    rewording,  // other words with the same meaning
    statement,
    rule,
    declaration,
    outcome,
    assumption,
    // Things that only one edition reads, or has.
    units_read,
    variable_read,
    readings_read,
    own_variable
  };
  using Writing = std::function<Text()>;

  int between(int lo, int hi) { return lo + static_cast<int>(random_() % static_cast<std::uint64_t>(hi - lo + 1)); }
  bool chance(int percent) { return between(1, 100) <= percent; }
  bool rash() { return chance(rashness_); }
  bool with(Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }
  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[static_cast<std::size_t>(between(0, static_cast<int>(items.size()) - 1))];
  }
  Text any_of(const Texts& words) { return one_of(words); }
  Text fresh(const Text& stem) { return names_.emplace_back(stem + std::to_string(names_.size() + 1)); }
  const Enum& enum_of(const Sort& sort) const { return enums_[static_cast<std::size_t>(sort.index)]; }

  // random_book.cpp
  void several(bool wanted, int least, int most, void (BookWriter::*add)());
  void add_routine();
  void add_play();
  Text of_play();
  void add_property();
  void add_watch();
  void add_assumption();

  // random_state.cpp
  Sort some_sort();
  Sort some_index();
  Text spelt(const Sort& sort) const;
  int size_of(const Sort& sort) const;
  void add_enum(bool states);
  Text chart(const Enum& states);
  Text starting_cells(const Thing& thing, std::size_t level);
  Text cell_declaration(Thing thing, int cells);
  void add_units();
  void add_variable();
  void add_ambiguity();
  void add_state();

  // random_rulings.cpp
  Text parameters(Scope& scope, int most, bool finite);
  Text rows(const Thing& table, std::size_t level);
  void add_table();
  void add_def();
  void add_ruling();

  // random_expressions.cpp
  Text literal(const Sort& sort);
  static Text applied(const Thing& thing, const Texts& args);
  std::optional<Text> spelling(const Thing& thing, const Scope& scope, int depth);
  std::optional<Text> mention(const Thing& thing, const Scope& scope, int depth);
  std::optional<Text> named(const Sort& sort, const Scope& scope, int depth);
  std::optional<Text> fitting(const Sort& sort, const Scope& scope, int depth);
  Text value(const Sort& sort, const Scope& scope, int depth);
  Text truth(const Scope& scope, int depth);
  Text plain_truth(const Scope& scope, int depth);
  Text reading();
  Text comparison(const Scope& scope, int depth);
  Text number(const Scope& scope, int depth);
  Text plain_number(const Scope& scope, int depth);
  Text counting(Scope scope);
  Text ranged(int lo, int hi, const Scope& scope, int depth);
  Text domain(Sort& sort, const Scope& scope, bool never_empty);
  Text binders(Scope& scope, int most, bool never_empty);
  Text promise(const Scope& scope);

  // random_statements.cpp
  Text block(Scope scope, int most);
  Text body(Scope scope, int most = 2);
  Text statement(Form form, Scope& scope);
  Text assignment(const Scope& scope);
  Text consequence(const Scope& scope);
  Text for_loop(Scope scope);
  Text declaration(Scope& scope);
  Text guarded_step(Scope scope);
  Text branch(const Scope& scope);
  Text cycle(Scope scope);
  Text call(std::size_t routine, const Scope& scope);
  std::optional<std::size_t> callee(const Scope& scope);
  Text inline_step(const Text& name, Scope scope);
  Text jump(const Scope& scope);
  Text chooser(const Scope& scope);
  Text options(const Scope& scope);
  Text any_order(Scope scope);
  Text dice(Scope& scope);
  Text pick(Scope& scope, bool random);

  // random_cards.cpp
  void add_cards();
  std::optional<Text> some_pile(const Scope& scope);
  Text card_statement(Scope scope);
  Text cards_in_setup();
  void add_event();
  void add_triggers();
  Text announcement(const Scope& scope);

  // random_choices.cpp
  Text die_with_words(const Scope& outer, const Scope& inner, bool hitting);
  Text choose_some(Scope& scope);
  Text choose_together(Scope& scope);

  // random_maps.cpp
  Text areas(Enum& made);
  Text grid(Enum& made);
  void add_map();
  bool has_map() const { return place_.kind == Sort::enumeration; }
  Text path(const Scope& scope, int depth);
  Text map_truth(const Scope& scope, int depth);
  Text map_number(const Scope& scope, int depth);

  // random_corners.cpp
  Text limit_on_setups();
  void draw_themes();
  Text corner(const Scope& scope);
  Text marked_step(const Text& name, const Scope& scope);

  // random_outcomes.cpp
  Text points(const Text& value, const Sort& sort);
  Text field_points(const Text& unit, const Sort& sort);
  Text score(const Thing& thing);
  Text result();
  void add_outcome();

  // huge_numbers.cpp
  std::int64_t huge();
  Text moved(const Text& number, std::int64_t from, std::int64_t to);
  Text detour(const Text& number);
  Text compared(const Text& left, const Text& sign, const Text& right);

  // random_setups.cpp
  std::optional<Text> constant(const Sort& sort, const std::vector<int>& units, std::int64_t base = 0);
  Text cell_override(const Thing& thing, const std::vector<int>& units);
  void add_setup();

  // random_mirrors.cpp
  std::optional<std::pair<Text, Text>> twin_variables();
  void add_mirror();

  // random_edits.cpp
  void allow_edits(Site site);
  void draw_edit_rates();
  bool edits(Site site);
  Text in_edition(std::size_t edition, const Writing& write);
  // Each gives the same text in both editions, unless this place is drawn for an edit.
  Text rewritten(Site site, const Writing& write);
  Text added(Site site, const Writing& write);
  Text reworded(const Text& plain, const Text& other);
  void set_aside(const std::function<void()>& declare);
  void add_own_variable();

  std::mt19937_64 random_;
  Focus focus_;
  bool huge_ = false;
  bool in_mirror_ = false;
  bool wants_map_ = false;
  // The places of the map, once there is one.
  Sort place_;
  bool map_is_grid_ = false;
  // In percent.
  std::map<Site, int> edit_rates_;
  // While a text is written that only one edition has.
  std::optional<std::size_t> edition_;
  std::array<Names, 2> own_;
  int rashness_ = 0;
  std::bitset<16> features_;
  std::vector<Form> forms_;
  Texts names_;
  // What is left to spend on set-ups, as a factor, and on statements.
  int setups_ = 24;
  int statements_ = 0;
  std::vector<Enum> enums_;
  std::vector<UnitType> unit_types_;
  std::vector<Thing> things_;
  // The variables and fields that both editions assign, once for each assignment.
  std::vector<Thing> assigned_;
  // The readings of each ambiguity.
  std::vector<Enum> ambiguities_;
  std::vector<Routine> routines_;
  std::vector<Routine> nodes_;
  // Without the index for the card.
  std::vector<Thing> piles_;
  Sort card_;
  bool deck_is_whole_ = false;
  std::vector<Routine> events_;
  Texts plays_;
  // A condition on the set-up, and a variable that only runs make true. The book may have no marker.
  Text theme_;
  Text marker_;
  Texts declarations_;
};

}  // namespace ruleproof::oracle
