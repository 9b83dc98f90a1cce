// Where `break`, `return` and `goto` may go.
#include <fmt/core.h>

#include "model/base/one_of.h"
#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

// For the rest of its block.
bool declares_local(const syntax::Stmt& stmt) {
  return std::visit(Overloaded{[](const OneOf<syntax::Let, syntax::Roll, syntax::Pick> auto&) { return true; },
                               [](const OneOf<syntax::Assign, syntax::If, syntax::For, syntax::Loop, syntax::Do,
                                              syntax::Inline, syntax::Jump, syntax::Choose, syntax::AnyOrder,
                                              syntax::Check, syntax::Move, syntax::Announce> auto&) { return false; }},
                    stmt.what);
}

StmtId goto_target(Context& c, const Frame& frame, const syntax::Name& name) {
  const syntax::Block& block = *frame.block;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < block.size(); ++place) {
    if (label(c, block[place]) == name.text) places.push_back(place);
  }
  if (places.empty()) return {};
  if (places.size() > 1) {
    c.mistakes.add(name.span, fmt::format("`{}` is done {} in this block, so `goto` could mean either", name.text,
                                          counted(places.size(), "time")));
  }
  for (std::size_t place = frame.position + 1; place < places[0]; ++place) {
    const syntax::Stmt& skipped = c.tree.stmts[block[place]];
    if (declares_local(skipped)) {
      c.mistakes.add(name.span,
                     fmt::format("this `goto` jumps over the local that line {} declares: move that line into a step",
                                 c.sources.locate(skipped.span).line));
    }
  }
  return StmtId(block[places[0]].index);
}

}  // namespace

std::string label(const Context& c, syntax::StmtId id) {
  const auto& what = c.tree.stmts[id].what;
  if (const auto* call = std::get_if<syntax::Do>(&what)) return call->name.text;
  if (const auto* inner = std::get_if<syntax::Inline>(&what)) return c.tree.routines[inner->routine].name.text;
  return "";
}

Jump check(Context& c, const syntax::Jump& text, Span span) {
  if (text.word == "stop") return {Jump::Kind::stop};
  const auto kind = text.word == "break"    ? Jump::Kind::break_loop
                    : text.word == "return" ? Jump::Kind::return_from
                                            : Jump::Kind::go_to;
  const Symbol* symbol = find_symbol(c, text.target.text);
  if (symbol != nullptr) refer(c, text.target, *symbol);
  std::vector<std::string> labels;
  for (auto frame = c.scope.frames.rbegin(); frame != c.scope.frames.rend(); ++frame) {
    if (frame->kind == Frame::Kind::any_order) {
      c.mistakes.add(span, fmt::format("`{}` cannot leave an `any order`", text.word));
      return {};
    }
    if (frame->kind == (kind == Jump::Kind::break_loop ? Frame::Kind::loop : Frame::Kind::routine) &&
        kind != Jump::Kind::go_to)
      return {kind};
    if (frame->kind == Frame::Kind::routine) c.tied_in_place.insert(frame->routine);
    if (frame->kind != Frame::Kind::block || kind != Jump::Kind::go_to) continue;
    if (const StmtId target = goto_target(c, *frame, text.target)) return {kind, target};
    for (const syntax::StmtId id : *frame->block) labels.push_back(label(c, id));
  }
  if (kind == Jump::Kind::break_loop) {
    c.mistakes.add(span, "`break` is not inside a loop");
  } else if (symbol != nullptr) {
    c.mistakes.add(text.target.span,
                   fmt::format("`{}` does not stand directly in any block around this `goto`", text.target.text));
  } else {
    unknown_name(c, text.target, "step or phase", labels);
  }
  return {};
}

}  // namespace ruleproof::typed::checking
