// A book together with its mirror image: a second copy of every expression, local, def, table and ruling, in which the
// values and variables of one mirror are exchanged. Both read the same state.
#pragma once

#include "model/typing/book.h"

namespace ruleproof::mirror {

class Image {
 public:
  Image(const typed::Book& original, const typed::Mirror& mirror);

  // The original's ids keep their meaning here. It has no `meanwhile`, which would pass off a fault as a value.
  typed::Book book;

  // The image of something in the original.
  typed::ExprId of(typed::ExprId id) const { return shifted(id, exprs_); }
  LocalId of(LocalId id) const { return shifted(id, locals_); }
  DefId of(DefId id) const { return shifted(id, defs_); }
  TableId of(TableId id) const { return shifted(id, tables_); }
  RulingId of(RulingId id) const { return shifted(id, rulings_); }
  RuleId of(RuleId id) const { return shifted(id, rules_); }
  VariableId of(VariableId id) const;
  Value exchanged(const Type& type, Value value) const;
  typed::Binders of(typed::Binders binders) const;
  template <class Item>
  std::vector<Item> of(std::vector<Item> items) const {
    for (Item& item : items) item = of(item);
    return items;
  }
  LocalId original(LocalId image) const { return LocalId(image.index - locals_); }

 private:
  template <class Key>
  static Key shifted(Key id, std::size_t by) {
    return id ? Key(id.index + by) : id;
  }
  std::vector<Interval> exchanged(const Type& type, const std::vector<Interval>& keys) const;
  Value exchanged_value(const typed::Expr& expr) const;

  const typed::Mirror& mirror_;
  std::size_t exprs_;
  std::size_t locals_;
  std::size_t defs_;
  std::size_t tables_;
  std::size_t rulings_;
  std::size_t rules_;
};

}  // namespace ruleproof::mirror
