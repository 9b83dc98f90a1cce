// Walks the two sides of one mirror side by side.
//
// Throughout, `a` is of the first side and `b` of the second. Statements keep the original's ids; what they hold is
// turned into its image on the way in.
#pragma once

#include <set>

#include "solver/compare/mirror/alignment.h"
#include "solver/compare/mirror/judge.h"
#include "solver/compare/mirror/reordering.h"
#include "solver/compare/options.h"

namespace ruleproof::mirror {

// The first difference in one step of the second side.
struct Asymmetry {
  // The two steps, or the mirror's own two sides.
  const typed::Declared* first_owner = nullptr;
  const typed::Declared* second_owner = nullptr;
  bool in_step = false;
  // "they roll different dice"
  std::string what;
  Span first;
  Span second;
  std::optional<DifferingState> contrast;
  // What the contrast is about, if not the values of the two places: "whether x is among them".
  std::string aspect;
  std::string mend;
};

class Walk {
 public:
  Walk(const Model& model, const typed::Mirror& mirror, Control& control);
  void run();

  std::vector<Asymmetry> differences;
  const ExprJudge& judge() const { return judge_; }
  // The name of a number that nothing bounds, if one was taken from `guessed_range`.
  std::string guessed;
  // What was neither found to differ nor proved alike, in words.
  std::set<std::string> left_out;

 private:
  // A loop whose image has another order, which may matter.
  struct UntriedOrder {
    Reordering reordering;
    std::vector<Value> members;
    Asymmetry place;
  };

  // walk.cpp
  bool settled() const { return reported_.contains(here_.second_owner); }
  void differ(const std::string& what, Span first, Span second);
  void differ(const std::string& what) { differ(what, here_.first, here_.second); }
  void equal(typed::ExprId a, typed::ExprId b, const std::string& what);
  void equal_in(const std::string& aspect, typed::ExprId a, typed::ExprId b, const std::string& what);
  void conditions(typed::ExprId a, typed::ExprId b, const std::string& what);
  Interval range_of(LocalId local, std::optional<Interval> estimate);
  void pair(LocalId a, LocalId b, std::optional<Interval> first = {}, std::optional<Interval> second = {});
  void same_limits(LocalId a, LocalId b);
  void pair_outer_locals(const typed::Routine& a, const typed::Routine& b);
  void functions();
  void routines(RoutineId a, RoutineId b, const std::vector<typed::ExprId>& a_args,
                const std::vector<typed::ExprId>& b_args);
  void blocks(const typed::Block& a, const typed::Block& b);

  // binders.cpp
  void binders(const typed::Binders& a, const typed::Binders& b);
  void domains(const typed::Binder& a, const typed::Binder& b);
  std::optional<Interval> range_of(const typed::Domain& domain);
  typed::ExprId among(typed::ExprId item, const typed::Domain& domain);

  // loops.cpp
  void compare(const typed::For& a, const typed::For& b);
  typed::Domain in_image_order(typed::Domain domain);
  void orders(const typed::Domain& first, typed::StmtId loop, std::size_t binder);
  void kinds_in_order(const typed::Domain& first, typed::StmtId loop, std::size_t binder);
  std::string what_choosers_see(const typed::Local& member) const;
  // Settles the untried orders from the first on, which are within a routine of the second side, if it stands alone.
  void try_orders(RoutineId routine, std::size_t first);
  typed::ExprId comes_before(typed::ExprId x, typed::ExprId y, const typed::Domain& domain);

  // statements.cpp
  typed::Block seated_like(typed::Block a, const typed::Block& b);
  void choosers(const typed::Chooser& a, const typed::Chooser& b);
  typed::ExprId assigned(typed::Assign::Kind kind, typed::ExprId target, typed::ExprId value);
  struct FaceTest {
    typed::Op comparison;
    typed::ExprId threshold;
  };
  void same_faces(FaceTest a, FaceTest b, Interval faces, const std::string& question, const std::string& what);
  Interval total_of(const typed::Roll& roll, const typed::Binders& members, typed::ExprId count);
  void compare(const typed::Assign& a, const typed::Assign& b);
  void compare(const typed::Let& a, const typed::Let& b);
  void compare(const typed::If& a, const typed::If& b);
  void compare(const typed::Repeat& a, const typed::Repeat& b);
  void compare(const typed::While& a, const typed::While& b);
  void compare(const typed::Do& a, const typed::Do& b);
  void compare(const typed::Jump& a, const typed::Jump& b);
  void compare(const typed::Pick& a, const typed::Pick& b);
  void compare(const typed::Choose& a, const typed::Choose& b);
  void compare(const typed::AnyOrder& a, const typed::AnyOrder& b);
  void compare(const typed::Roll& a, const typed::Roll& b);
  void compare(const typed::Check& a, const typed::Check& b);

  // cards.cpp
  void compare(const typed::Move& a, const typed::Move& b);
  void compare(const typed::Announce& a, const typed::Announce& b);
  void triggers();

  static constexpr Type boolean{.kind = TypeKind::boolean, .range = {0, 1}};
  static constexpr Type integer{.kind = TypeKind::integer, .open = true};

  const Model& model_;
  const typed::Mirror& mirror_;
  Control& control_;
  Image image_;
  // It grows as expressions are made, so references to its expressions and locals do not last.
  const typed::Book& book_;
  ExprJudge judge_;
  Aligner aligner_;
  // The steps and the statements being compared.
  Asymmetry here_;
  typed::StmtId stmt_;
  std::vector<UntriedOrder> untried_;
  // Those that must mirror each other, for the announcements so far.
  std::vector<std::pair<RoutineId, RoutineId>> triggers_;
  std::set<const typed::Declared*> reported_;
  std::set<std::tuple<RoutineId, RoutineId, const typed::Declared*, std::vector<Interval>>> walked_;
  // For `goto`: each statement of the first side in the blocks so far, with its counterpart if it has one.
  std::map<typed::StmtId, typed::StmtId> counterparts_;
  std::map<LocalId, Interval> ranges_;
};

}  // namespace ruleproof::mirror
