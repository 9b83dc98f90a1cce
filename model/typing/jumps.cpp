// Where `break`, `return` and `goto` may go.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

// The name by which a `goto` finds a statement, or nothing.
std::string Checker::label(syntax::StmtId id) const {
  const auto& what = tree_.stmts[id].what;
  if (const auto* call = std::get_if<syntax::Do>(&what)) return call->name.text;
  if (const auto* inner = std::get_if<syntax::Inline>(&what)) return tree_.routines[inner->routine].name.text;
  return "";
}

StmtId Checker::goto_target(const Frame& frame, const syntax::Name& name) {
  const syntax::Block& block = *frame.block;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < block.size(); ++place) {
    if (label(block[place]) == name.text) places.push_back(place);
  }
  if (places.empty()) return {};
  if (places.size() > 1) {
    mistakes_.add(name.span, fmt::format("`{}` is done {} in this block, so `goto` could mean either", name.text,
                                         counted(places.size(), "time")));
  }
  for (std::size_t place = frame.position + 1; place < places[0]; ++place) {
    const syntax::Stmt& skipped = tree_.stmts[block[place]];
    if (std::holds_alternative<syntax::Let>(skipped.what) || std::holds_alternative<syntax::Roll>(skipped.what) ||
        std::holds_alternative<syntax::Pick>(skipped.what)) {
      mistakes_.add(name.span,
                    fmt::format("this `goto` jumps over the local that line {} declares: move that line into a step",
                                sources_.locate(skipped.span).line));
    }
  }
  return StmtId(block[places[0]].index);
}

Jump Checker::check(const syntax::Jump& text, Span span) {
  if (text.word == "stop") return {Jump::Kind::stop};
  const auto kind = text.word == "break"    ? Jump::Kind::break_loop
                    : text.word == "return" ? Jump::Kind::return_from
                                            : Jump::Kind::go_to;
  std::vector<std::string> labels;
  for (auto frame = scope_.frames.rbegin(); frame != scope_.frames.rend(); ++frame) {
    if (frame->kind == Frame::Kind::any_order) {
      mistakes_.add(span, fmt::format("`{}` cannot leave an `any order`", text.word));
      return {};
    }
    if (frame->kind == (kind == Jump::Kind::break_loop ? Frame::Kind::loop : Frame::Kind::routine) &&
        kind != Jump::Kind::go_to)
      return {kind};
    if (frame->kind == Frame::Kind::routine) tied_in_place_.insert(frame->routine);
    if (frame->kind != Frame::Kind::block || kind != Jump::Kind::go_to) continue;
    if (const StmtId target = goto_target(*frame, text.target)) return {kind, target};
    for (const syntax::StmtId id : *frame->block) labels.push_back(label(id));
  }
  if (kind == Jump::Kind::break_loop) {
    mistakes_.add(span, "`break` is not inside a loop");
  } else if (find(text.target.text) != nullptr) {
    mistakes_.add(text.target.span,
                  fmt::format("`{}` does not stand directly in any block around this `goto`", text.target.text));
  } else {
    unknown_name(text.target, "step or phase", labels);
  }
  return {};
}

}  // namespace ruleproof::typed
