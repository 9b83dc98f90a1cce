#include "model/typing/events.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/typing/walk.h"

namespace ruleproof::typed {
namespace {

// Counts saturate at the cap, which also stands for a loop that has no bound in the text.
class TriggerCounter {
 public:
  TriggerCounter(const Book& book, std::size_t cap) : book_(book), cap_(cap) {}

  std::size_t of(EventId id, std::size_t depth) {
    // An event that is met again on its own way has no bound. Each link of a chain sets off a trigger.
    const auto [known, is_new] = events_.try_emplace(id, cap_);
    if (!is_new || depth > cap_) return known->second;
    std::size_t total = 0;
    for (const RoutineId trigger : book_.events[id].triggers)
      total = std::min(cap_, total + 1 + of(trigger, depth + 1));
    return known->second = total;
  }

 private:
  std::size_t of(RoutineId id, std::size_t depth) {
    if (const auto known = routines_.find(id); known != routines_.end()) return known->second;
    const std::size_t once = of(book_.routines[id].body, depth);
    bool jumps = false;
    const std::function<void(const Stmt&)> look = [&](const Stmt& stmt) {
      const auto* jump = std::get_if<Jump>(&stmt.what);
      const auto* call = std::get_if<Do>(&stmt.what);
      jumps = jumps || (jump != nullptr && jump->target);
      if (call != nullptr && call->in_place) walk_statements(book_, book_.routines[call->routine].body, look);
    };
    walk_statements(book_, book_.routines[id].body, look);
    return routines_[id] = once > 0 && jumps ? cap_ : once;
  }

  std::size_t of(const Block& block, std::size_t depth) {
    std::size_t total = 0;
    for (const StmtId id : block) total = std::min(cap_, total + of(book_.stmts[id], depth));
    return total;
  }

  std::size_t of(const Stmt& stmt, std::size_t depth) {
    if (const auto* announce = std::get_if<Announce>(&stmt.what)) return of(announce->event, depth);
    if (const auto* call = std::get_if<Do>(&stmt.what)) return of(call->routine, depth);
    std::size_t most = 0;
    for (const Block* block : blocks_in(stmt)) most = std::max(most, of(*block, depth));
    return std::min(cap_, most * passes(stmt));
  }

  // How often it runs one of its blocks.
  std::size_t passes(const Stmt& stmt) const {
    if (const auto* loop = std::get_if<For>(&stmt.what)) return members(loop->binders);
    if (const auto* order = std::get_if<AnyOrder>(&stmt.what)) return members(order->binders);
    if (const auto* repeat = std::get_if<Repeat>(&stmt.what)) {
      const Expr& times = book_.exprs[repeat->times];
      return times.op == Op::constant ? std::min(cap_, static_cast<std::size_t>(times.value)) : cap_;
    }
    return std::holds_alternative<If>(stmt.what) || std::holds_alternative<Choose>(stmt.what) ? 1 : cap_;
  }

  std::size_t members(const Binders& binders) const {
    std::size_t count = 1;
    for (const auto& [local, domain] : binders.list) {
      const std::uint64_t size = domain.kind == Domain::Kind::list ? domain.items.size()
                                 : domain.type.open                ? cap_
                                                                   : domain.type.range.size();
      count = std::min(cap_, count * std::min<std::size_t>(size, cap_));
    }
    return count;
  }

  const Book& book_;
  std::size_t cap_;
  std::map<EventId, std::size_t> events_;
  std::map<RoutineId, std::size_t> routines_;
};

void add_announcements(const Book& book, RoutineId routine, std::set<RoutineId>& seen,
                       std::vector<const Announce*>& found) {
  if (!seen.insert(routine).second) return;
  walk_statements(book, book.routines[routine].body, [&](const Stmt& stmt) {
    if (const auto* announce = std::get_if<Announce>(&stmt.what)) found.push_back(announce);
    if (const auto* call = std::get_if<Do>(&stmt.what)) add_announcements(book, call->routine, seen, found);
  });
}

}  // namespace

std::vector<const Announce*> announcements_in(const Book& book, RoutineId routine) {
  std::set<RoutineId> seen;
  std::vector<const Announce*> found;
  add_announcements(book, routine, seen, found);
  return found;
}

std::vector<const Announce*> echoes_of(const Book& book, EventId event) {
  std::set<RoutineId> seen;
  std::vector<const Announce*> found;
  for (std::size_t next = 0; next <= found.size(); ++next) {
    for (const RoutineId trigger : book.events[next == 0 ? event : found[next - 1]->event].triggers)
      add_announcements(book, trigger, seen, found);
  }
  return found;
}

bool may_echo_for_ever(const Book& book, EventId event) {
  return std::ranges::count(echoes_of(book, event), event, &Announce::event) > 0;
}

std::size_t most_set_off(const Book& book, EventId event, std::size_t cap) {
  return TriggerCounter(book, cap).of(event, 0);
}

}  // namespace ruleproof::typed
