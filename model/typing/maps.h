// What a typed book says of its maps and paths.
#pragma once

#include "model/base/map.h"
#include "model/typing/book.h"

namespace ruleproof::typed {

// The map that values of the type are places of, or null.
inline const Map* map_of(const Book& book, const Type& type) {
  return type.enumeration ? book.enums[type.enumeration].map.get() : nullptr;
}

// `path(left -> entered from … to … where … costing … within …)`. What is not written is absent.
struct PathParts {
  explicit PathParts(const Expr& path)
      : place(path.binders.list.back().domain.type),
        left(path.binders.list.size() > 1 ? path.binders.list.front().local : LocalId()),
        entered(path.binders.list.back().local),
        from(path.args[0]),
        to(path.args[1]),
        where(path.binders.where),
        cost(path.value != 0 ? path.args[2] : ExprId()),
        limit(path.args.size() > (cost ? 3U : 2U) ? path.args.back() : ExprId()) {}

  // What must be left of the limit for a search to look further. With no limit nothing is paid.
  Value least() const { return limit && !cost ? 1 : 0; }

  Type place;
  LocalId left;
  LocalId entered;
  ExprId from;
  ExprId to;
  ExprId where;
  ExprId cost;
  ExprId limit;
};

}  // namespace ruleproof::typed
