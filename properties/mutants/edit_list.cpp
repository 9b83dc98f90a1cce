#include "properties/mutants/edit_list.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>

#include "model/typing/cells.h"

namespace ruleproof::mutation {
namespace {

bool in_word(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || std::isalnum(code) != 0 || byte == '_';
}

}  // namespace

std::string EditList::text(Span span) const {
  if (!span.file || span.end < span.begin) return "";
  return model_.sources.files[span.file].text.substr(span.begin, span.end - span.begin);
}

std::vector<Span> EditList::tokens(Span span) const {
  std::vector<Span> found;
  if (!span.file) return found;
  const std::string& code = model_.sources.files[span.file].code;
  for (std::uint32_t at = span.begin; at < span.end;) {
    const std::uint32_t begin = at++;
    if (std::isspace(static_cast<unsigned char>(code[begin])) != 0) continue;
    if (code.compare(begin, 2, "//") == 0) {
      while (at < span.end && code[at] != '\n') ++at;
      continue;
    }
    if (code[begin] == '"') {
      while (at < span.end && code[at] != '"') at += code[at] == '\\' ? 2 : 1;
      ++at;
    } else if (in_word(code[begin])) {
      while (at < span.end && in_word(code[at])) ++at;
    } else if (at < span.end && code[at] == '=' && std::string_view("<>=!+-").find(code[begin]) != std::string::npos) {
      ++at;
    }
    found.push_back({span.file, begin, std::min(at, span.end)});
  }
  return found;
}

Span EditList::find(Span within, std::string_view token) const {
  for (Span each : tokens(within)) {
    if (text(each) == token) return each;
  }
  return {};
}

Span EditList::span_of(typed::ExprId expr) const {
  Span span = book().exprs[expr].span;
  if (!span.file) return span;
  const std::string& code = model_.sources.files[span.file].code;
  int open = 0;
  int unopened = 0;
  for (Span token : tokens(span)) {
    if (code[token.begin] == '(') ++open;
    if (code[token.begin] == ')') open > 0 ? --open : ++unopened;
  }
  while (unopened > 0 && span.begin > 0) unopened -= code[--span.begin] == '(' ? 1 : 0;
  while (open > 0 && span.end < code.size()) open -= code[span.end++] == ')' ? 1 : 0;
  return span;
}

std::string EditList::operand(typed::ExprId expr) const {
  using typed::Op;
  const Op op = book().exprs[expr].op;
  const bool tight = op <= Op::ruling || op == Op::abs || (op >= Op::div_down && op <= Op::max) || op >= Op::count;
  return tight ? text(span_of(expr)) : "(" + text(span_of(expr)) + ")";
}

void EditList::replace(Span span, std::string replacement, std::string edit, bool reorders) {
  if (!span.file || span.end <= span.begin || text(span) == replacement) return;
  mutants_.push_back({span, std::move(replacement), std::move(edit), reorders});
}

void EditList::replace(typed::ExprId expr, std::string replacement, std::string edit) {
  if (expr) replace(span_of(expr), std::move(replacement), std::move(edit));
}

void EditList::remove(const typed::Declared& declared, std::string edit) {
  for (const SourceFile& file : model_.sources.files) {
    for (const Struck& old : file.struck) {
      if (old.erratum.contains(declared.whole))
        return replace(old.erratum, "withdraw " + declared.name, std::move(edit));
    }
  }
  replace(declared.whole, "", std::move(edit));
}

void EditList::change_number(Span span, const Type& type, Value value) {
  const std::string written = text(span);
  const bool in_grid = span.file && model_.sources.files[span.file].is_in_grid(span.begin);
  const bool literal = (in_grid || written == std::to_string(value)) && value < INT64_MAX;
  if (type.open || value < type.range.hi)
    replace(span, literal ? std::to_string(value + 1) : "(" + written + " + 1)", "number changed");
  if (type.open || value > type.range.lo)
    replace(span, literal ? std::to_string(value - 1) : "(" + written + " - 1)", "number changed");
}

void EditList::change_constant(Span span, const Type& type, Value value) {
  if (type.kind == TypeKind::integer) return change_number(span, type, value);
  if (type.kind == TypeKind::boolean) return replace(span, value != 0 ? "false" : "true", "truth reversed");
  if (type.kind != TypeKind::enumeration) return;
  const auto count = static_cast<Value>(book().enums[type.enumeration].values.size());
  if (count < 2) return;
  replace(span, show_value(book(), type, (value + 1) % count), count == 2 ? "side swapped" : "value changed");
}

void EditList::change_comparison(Span within, typed::Op comparison) {
  using typed::Op;
  constexpr std::array<std::tuple<Op, const char*, const char*>, 6> signs{{{Op::equal, "==", "!="},
                                                                           {Op::not_equal, "!=", "=="},
                                                                           {Op::less, "<", "<="},
                                                                           {Op::less_equal, "<=", "<"},
                                                                           {Op::greater, ">", ">="},
                                                                           {Op::greater_equal, ">=", ">"}}};
  for (const auto& [op, sign, other] : signs) {
    if (op == comparison) replace(find(within, sign), other, "comparison changed");
  }
}

std::vector<Mutant> EditList::take() {
  const auto key = [](const Mutant& mutant) { return std::tie(mutant.span, mutant.replacement); };
  std::stable_sort(mutants_.begin(), mutants_.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  mutants_.erase(std::unique(mutants_.begin(), mutants_.end(), [&](auto& a, auto& b) { return key(a) == key(b); }),
                 mutants_.end());
  return std::move(mutants_);
}

}  // namespace ruleproof::mutation
