// Lowers typed expressions, spelling out every check that they imply.
#pragma once

#include <functional>

#include "model/flow/probes.h"
#include "model/flow/shown.h"

namespace ruleproof::flow {

// What a step must remember as it begins, for the `old`s of the properties after it.
struct OldState {
  std::vector<std::pair<StoreId, ExprId>> values;
  // From a variable's store to its copy.
  std::map<StoreId, StoreId> copies;
  std::size_t serial = 0;
  // Keep no value by itself, so that all `old`s read one and the same state.
  bool copies_only = false;
};

// A domain whose expressions have been evaluated, so that each may be used many times.
struct Members {
  // With no `lo`, the items, each counting only if its guard holds.
  ExprId lo;
  ExprId hi;
  std::vector<ExprId> items;
  std::vector<ExprId> guards;
  // If present, a member from `lo` to `hi` counts only where this holds of it.
  std::function<ExprId(ExprId)> admits;
};

class Values {
 public:
  // What the faults of an expression are reported under. With no subject, nothing is noted at all.
  struct Context {
    const typed::Declared* subject = nullptr;
    OldState* old = nullptr;
    bool reading_old = false;
    // An `implies`, and the probe that its left side reaches by being true.
    typed::ExprId watched_implies;
    ProbeId left_side_true;
  };

  Values(const Sources& sources, const typed::Book& book);

  const typed::Book& book;
  Builder b;
  Probes probes;
  Context context;

  ExprId lower(typed::ExprId id);
  // As `lower`, but it notes nothing, and gives the fallback where it meets a fault.
  ExprId silently(const std::function<ExprId()>& make, Value fallback);
  // The value must be one that may be used many times.
  void bind(LocalId local, ExprId value);
  ExprId bound(LocalId local) const { return locals_[local]; }
  std::vector<ExprId> bound(const std::vector<LocalId>& locals) const;
  const IdVector<LocalId, ExprId>& bindings() const { return locals_; }
  void rebind(const IdVector<LocalId, ExprId>& bindings) { locals_ = bindings; }

  // The value, after a check that it is of the type.
  ExprId checked(ExprId value, const Type& type, Overrun overrun, Span span, const std::string& variable = "");
  // Where a `variable` expression's cell is in its store; absent for a scalar.
  ExprId offset(const typed::Expr& expr);
  ExprId offset(const std::vector<Type>& types, const std::vector<ExprId>& indexes);
  ExprId fault(Kind kind, Span span, const std::vector<ExprId>& shown, const std::string& detail = "");

  // folds.cpp
  // `keep` makes an evaluated expression fit to be used many times.
  Members members(const typed::Domain& domain, const std::function<ExprId(ExprId)>& keep);
  Members every_value(const Type& type);
  // A local array with a mark for each value of a finite type.
  StoreId add_subset(const Type& type, const std::string& name);
  // For these two, the value must be one that may be used many times.
  ExprId is_marked(StoreId marks, Interval all, ExprId value);
  ExprId is_member(ExprId value, const typed::Domain& domain);
  // The members one by one, if they are known and so few that what is done for each can be written out.
  std::optional<Members> written_out(const Members& members, std::size_t most);
  // Adds up (`sum`) or asks for any of (`exists`) what `body` gives for each member. `max` takes the greatest, or 0, of
  // a body that is never negative and notes nothing.
  ExprId fold(Op op, const Members& members, const Type& type, const std::function<ExprId(ExprId)>& body);
  ExprId fold(Op op, const typed::Binders& binders, const std::function<ExprId()>& body, std::size_t first = 0);
  ExprId fold(Op op, const std::vector<Type>& types, const std::function<ExprId(const std::vector<ExprId>&)>& body);
  // How often at most the expression being lowered is evaluated by the loops around it.
  double repetitions() const { return repetitions_; }

  // cards.cpp
  // How many of a card a pile holds.
  ExprId held(typed::ExprId pile, ExprId card);
  Members kinds_in(typed::ExprId pile);
  // For a value that no run takes outside its type. The states in which it would be outside lead nowhere.
  ExprId surely_within(ExprId value, const Type& type);

  // functions.cpp
  ExprId ask(RulingId id, const std::vector<ExprId>& args);
  ExprId ask(TableId id, const std::vector<ExprId>& args);

 private:
  // A rule or a row of a table.
  struct Candidate {
    ExprId decides;
    ExprId value;
  };
  using Callee = std::variant<DefId, RulingId, TableId>;
  struct Variants {
    std::map<std::vector<Interval>, FunctionId> by_arguments;
    std::vector<Interval> widest;
  };

  // values.cpp
  ExprId lower_content(typed::ExprId id, const typed::Expr& expr);
  ExprId division(const typed::Expr& expr);
  ExprId membership(const typed::Expr& expr);
  ExprId variable(const typed::Expr& expr);
  ExprId old(const typed::Expr& expr);

  // folds.cpp
  ExprId extreme(const typed::Expr& expr);

  // functions.cpp
  std::vector<ExprId> arguments(const typed::Expr& expr, const std::vector<LocalId>& params);
  ExprId call(Callee callee, const std::string& name, const std::vector<Type>& types, const std::vector<ExprId>& args);
  ExprId body_of(Callee callee, const std::vector<ExprId>& params);

  // maps.cpp
  ExprId on_map(const typed::Expr& expr);
  ExprId path(const typed::Expr& expr);

  // rulings.cpp
  ExprId ruling_body(RulingId id, const std::vector<ExprId>& params);
  std::vector<ExprId> deciding(const typed::Ruling& ruling, const std::vector<ExprId>& applies, RuleId without,
                               Prelude& prelude);
  ExprId effects_of_faults(const typed::Ruling& ruling, const std::vector<ExprId>& decides);
  ExprId same_without(const typed::Ruling& ruling, const std::vector<ExprId>& applies, RuleId rule, ExprId answer);
  std::vector<ExprId> same_without_each(const typed::Ruling& ruling, const std::vector<ExprId>& applies,
                                        const std::vector<ExprId>& decides, ExprId answer, Prelude& prelude);
  ExprId contradictions(RulingId id, const std::vector<Candidate>& candidates, const std::vector<ExprId>& params);
  ExprId first_answer(const std::vector<Candidate>& candidates, const Type& type, Prelude& prelude);
  ExprId any_differs(const std::vector<Candidate>& candidates, ExprId answer);
  ExprId unanswered(ExprId notes, ProbeId probe, typed::ExprId meanwhile, const Type& type, Value placeholder);
  ExprId table_body(TableId id, const std::vector<ExprId>& params);
  std::optional<std::pair<ExprId, ExprId>> dense_table(const typed::Table& table, const std::vector<ExprId>& params,
                                                       Prelude& prelude);

  IdVector<LocalId, ExprId> locals_;
  std::vector<bool> assigned_;
  // By callee; the subject, if the callee's faults name it; whether it notes; and the `old` state that it reads.
  std::map<std::tuple<Callee, const typed::Declared*, bool, std::size_t>, Variants> functions_;
  std::size_t subject_uses_ = 0;
  std::size_t copies_ = 1;
  double repetitions_ = 1;
  std::size_t depth_ = 0;
};

}  // namespace ruleproof::flow
