// What the text of a book says, whether or not any run gets there.
#pragma once

#include <set>
#include <string>

#include "model/typing/walk.h"

namespace ruleproof::oracle {

// "Status:ready->hit"
std::string edge_name(const typed::Enum& chart, Value from, Value to);
bool uses_old(const typed::Book& book, typed::ExprId expr);
// Through any def or table.
bool asks_a_ruling(const typed::Book& book, typed::ExprId expr);
// Whether the domain of one binder mentions a binder before it.
bool depends_on_binders(const typed::Book& book, const typed::Binders& binders, std::size_t position);
// At any depth of `do`.
bool assigns_to_state(const typed::Book& book, RoutineId routine);
// The steps and phases that stand in a routine or are done by it, looking through procedures.
std::set<RoutineId> nodes_inside(const typed::Book& book, RoutineId routine);

struct Referred {
  std::set<RulingId> rulings;
  std::set<TableId> tables;
  std::set<VariableId> variables;
};
// What plays, properties and outcomes refer to, even indirectly.
Referred referred(const typed::Book& book);
// Those that are read or assigned, even indirectly.
std::set<VariableId> variables_used(const typed::Book& book, RulingId ruling);
std::set<VariableId> variables_used(const typed::Book& book, const typed::Mirror& mirror);

}  // namespace ruleproof::oracle
