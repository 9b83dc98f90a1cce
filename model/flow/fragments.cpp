#include "model/flow/fragments.h"

#include "model/flow/values.h"

namespace ruleproof::flow {

struct Fragments::Parts {
  Parts(const Sources& sources, const typed::Book& book) : values(sources, book) { values.context = {&nameless, &old}; }
  typed::Declared nameless;
  OldState old{.serial = 1, .copies_only = true};
  Values values;
};

Fragments::Fragments(const Sources& sources, const typed::Book& book)
    : parts_(std::make_unique<Parts>(sources, book)) {}

Fragments::~Fragments() = default;

StoreId Fragments::add_free(const Type& type, Interval range) {
  return parts_->values.b.scalar(Store::Role::local, range, type);
}

StoreId Fragments::add_free_subset(const Type& members) { return parts_->values.add_subset(members, ""); }

void Fragments::bind(LocalId local, StoreId store) {
  Builder& b = parts_->values.b;
  parts_->values.bind(local, b.load(store, b.graph.stores[store].axes.empty() ? ExprId() : b.constant(0)));
}

ExprId Fragments::lower(typed::ExprId expr) { return parts_->values.lower(expr); }

ExprId Fragments::ask(RulingId ruling) {
  Values& values = parts_->values;
  return values.ask(ruling, values.bound(values.book.rulings[ruling].params));
}

ExprId Fragments::ask(TableId table, const std::vector<StoreId>& indexes) {
  std::vector<ExprId> args;
  args.reserve(indexes.size());
  for (const StoreId index : indexes) args.push_back(parts_->values.b.load(index));
  return parts_->values.ask(table, args);
}

const Graph& Fragments::graph() const { return parts_->values.b.graph; }

}  // namespace ruleproof::flow
