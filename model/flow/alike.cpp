// Whether a choice is a real one. Two units are alike, and so one option, if exchanging them changes nothing: no cell
// about either, no reference to either, and no local that the choice can see.
#include "model/flow/lowering.h"

namespace ruleproof::flow {

ExprId Lowering::alike(UnitTypeId type, ExprId a, ExprId b) {
  auto exchanged = [&](ExprId unit) {
    Prelude prelude;
    const ExprId shared = b_.share(unit, prelude);
    return b_.sequence(prelude, b_.conditional(b_.binary(Op::equal, shared, a), b,
                                               b_.conditional(b_.binary(Op::equal, shared, b), a, shared)));
  };
  std::vector<ExprId> differences;
  for (const LocalId local : visible_) {
    if (book_.locals[local].type.unit == type)
      differences.push_back(b_.binary(Op::not_equal, exchanged(values_.bound(local)), values_.bound(local)));
    if (book_.locals[local].members.unit != type) continue;
    const auto marks = b_.graph.exprs[values_.bound(local)].id<StoreId>();
    const Interval all = book_.locals[local].members.range;
    differences.push_back(b_.binary(Op::not_equal, values_.is_marked(marks, all, a), values_.is_marked(marks, all, b)));
  }
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    const auto about_type = [&](const Type& index) { return index.unit == type; };
    const auto axes = std::count_if(variable.indexes.begin(), variable.indexes.end(), about_type);
    const bool refers = variable.type.unit == type;
    if (axes == 0 && !refers) continue;
    // Of a plain field, only the two units' own cells can differ.
    const bool own_row = axes == 1 && !refers;
    std::vector<Type> domains = variable.indexes;
    if (own_row) std::replace_if(domains.begin(), domains.end(), about_type, Type{.kind = TypeKind::integer});
    differences.push_back(values_.fold(Op::exists, domains, [&](std::vector<ExprId> indexes) {
      std::vector<ExprId> image = indexes;
      for (std::size_t i = 0; i < indexes.size(); ++i) {
        if (!about_type(variable.indexes[i])) continue;
        image[i] = own_row ? b : exchanged(indexes[i]);
        if (own_row) indexes[i] = a;
      }
      const ExprId cell = b_.load(StoreId(id.index), values_.offset(variable.indexes, indexes));
      const ExprId other = b_.load(StoreId(id.index), values_.offset(variable.indexes, image));
      return b_.binary(Op::not_equal, refers ? exchanged(cell) : cell, other);
    }));
  }
  return b_.any_of({b_.binary(Op::equal, a, b), b_.logical_not(b_.any_of(differences))});
}

ExprId Lowering::several_options(const typed::Binders& binders) {
  std::vector<LocalId> locals;
  for (const typed::Binder& binder : binders.list) locals.push_back(binder.local);
  const std::vector<Type> types = probes_.types_of(locals);
  if (std::none_of(types.begin(), types.end(), [](const Type& type) { return static_cast<bool>(type.unit); })) {
    return b_.binary(Op::less, b_.constant(1), values_.fold(Op::sum, binders, [&] { return b_.constant(1); }));
  }
  // `none` is like no unit.
  auto same = [&](const Type& type, ExprId x, ExprId y) {
    if (!type.unit) return b_.binary(Op::equal, x, y);
    Prelude prelude;
    const ExprId both_units = b_.all_of({b_.binary(Op::not_equal, x, 0), b_.binary(Op::not_equal, y, 0)});
    const Interval units{1, type.range.hi};
    const ExprId first = type.range.lo == 0 ? b_.narrow(x, units, prelude) : x;
    const ExprId second = type.range.lo == 0 ? b_.narrow(y, units, prelude) : y;
    return b_.conditional(both_units, b_.sequence(prelude, alike(type.unit, first, second)),
                          b_.binary(Op::equal, x, y));
  };
  return values_.fold(Op::exists, binders, [&] {
    const std::vector<ExprId> first = values_.bound(locals);
    const ExprId another = values_.fold(Op::exists, binders, [&] {
      const std::vector<ExprId> second = values_.bound(locals);
      std::vector<ExprId> agreements;
      for (std::size_t i = 0; i < types.size(); ++i) {
        agreements.push_back(same(types[i], first[i], second[i]));
        for (std::size_t j = 0; j < i && types[i].unit; ++j) {
          if (types[j].unit != types[i].unit) continue;
          agreements.push_back(b_.binary(Op::equal, b_.binary(Op::equal, first[i], first[j]),
                                         b_.binary(Op::equal, second[i], second[j])));
        }
      }
      return b_.logical_not(b_.all_of(agreements));
    });
    for (std::size_t i = 0; i < locals.size(); ++i) values_.bind(locals[i], first[i]);
    return another;
  });
}

}  // namespace ruleproof::flow
