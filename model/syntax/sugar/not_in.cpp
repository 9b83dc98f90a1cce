// `x not in D` stands for `not (x in D)`. Both halves have the span of the whole, as neither is written alone.
#include "model/syntax/sugar.h"

namespace ruleproof::syntax {
namespace {

void rewrite_not_in(Tree& tree, Mistakes& /*mistakes*/) {
  for (const ExprId id : tree.exprs.ids()) {
    if (tree.exprs[id].kind != Expr::Kind::binary || tree.exprs[id].name.text != "not in") continue;
    Expr test = tree.exprs[id];
    test.name.text = "in";
    const ExprId inner = tree.exprs.add(test);
    tree.exprs[id] = {.kind = Expr::Kind::unary, .span = test.span, .name = {"not", test.name.span}, .args = {inner}};
  }
}

}  // namespace

void add_not_in(Sugar& sugar) {
  sugar.operators.push_back({.word = "not", .precedence = comparison, .second_word = "in", .takes_domain = true});
  sugar.rewrites.push_back(rewrite_not_in);
}

}  // namespace ruleproof::syntax
