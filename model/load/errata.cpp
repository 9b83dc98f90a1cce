#include "model/load/errata.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "import/characters.h"
#include "model/base/words.h"
#include "model/source/markdown.h"
#include "model/syntax/parser.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

using syntax::Listed;
using Role = Listed::Role;

bool is_erratum(const Listed& entry) { return entry.role == Role::replacement || entry.role == Role::withdrawal; }
FileId file_of(const Listed& entry) { return entry.opening.file; }

// The prose above the block of some code, back to the last block, heading or numbered rule.
Span paragraph_of(const SourceFile& file, Span code) {
  if (!file.parts) return {code.file};
  Span paragraph{code.file};
  bool is_prose = true;
  bool begins = true;
  for (const text::MarkdownEvent& event : file.parts->events) {
    using Type = text::MarkdownEvent::Type;
    const bool parts = event.block == MD_BLOCK_CODE || event.block == MD_BLOCK_H;
    if (event.type == Type::enter_block && parts) is_prose = false;
    if (event.type == Type::leave_block && parts) is_prose = begins = true;
    if (event.type != Type::text || !event.offset) continue;
    const auto end = static_cast<std::uint32_t>(*event.offset + event.text.size());
    if (end > code.begin) break;
    if (!is_prose) continue;
    if (std::exchange(begins, false)) paragraph.begin = *event.offset;
    paragraph.end = end;
  }
  if (begins) return {code.file};
  for (const NumberedRule& rule : file.numbers) {
    if (rule.offset < paragraph.end) paragraph.begin = std::max(paragraph.begin, rule.offset);
  }
  paragraph.begin = static_cast<std::uint32_t>(text::line_begin(file.text, paragraph.begin));
  return paragraph;
}

class Errata {
 public:
  Errata(const Includes& includes, Sources& sources, const syntax::Tree& tree, Mistakes& mistakes)
      : includes_(includes), sources_(sources), tree_(tree), mistakes_(mistakes) {
    for (const Listed& entry : tree.outline) {
      if (entry.heading.whole.file) by_name_[entry.heading.name.text].push_back(&entry);
    }
  }

  syntax::Tree amended_tree() {
    for (const auto& entry : by_name_) settle(entry.second);
    for (const auto& [old, erratum] : std::map(struck_by_)) {
      if (old->role == Role::inline_stage) follow_the_body_around(*old, *erratum);
    }
    for (const Listed& entry : tree_.outline) strike(entry);
    for (const FileId id : sources_.files.ids())
      syntax::Parser(id, sources_.files[id].code, syntax::all_sugar(), amended_, mistakes_).parse_file();
    for (const auto& [name, erratum] : moving_inline_) move_inline(name, *erratum);
    amended_.comments = tree_.comments;
    amended_.lost_names.insert(tree_.lost_names.begin(), tree_.lost_names.end());
    return std::move(amended_);
  }

 private:
  // Directly or not.
  bool includes(FileId outer, FileId inner) {
    const auto [entry, is_new] = under_.try_emplace(outer);
    for (std::vector<FileId> due{outer}; is_new && !due.empty();) {
      const auto own = includes_.find(due.back());
      due.pop_back();
      if (own == includes_.end()) continue;
      for (const auto& include : own->second) {
        if (entry->second.insert(include.second).second) due.push_back(include.second);
      }
    }
    return entry->second.contains(inner);
  }

  bool can_amend(const Listed& erratum, const Listed& old) {
    return file_of(old) != file_of(erratum) && !includes(file_of(old), file_of(erratum));
  }

  // Of the errata on one name, the outermost counts.
  void settle(const std::vector<const Listed*>& namesakes) {
    const Listed* last = nullptr;
    for (const Listed* erratum : namesakes) {
      if (!is_erratum(*erratum)) continue;
      require_an_original(*erratum, namesakes);
      for (const Listed* other : namesakes) {
        if (is_erratum(*other) && other < erratum) require_an_order(*other, *erratum);
      }
      if (last == nullptr || includes(file_of(*erratum), file_of(*last))) last = erratum;
    }
    if (last == nullptr) return;
    for (const Listed* old : namesakes) {
      if (old != last && old->role != Role::withdrawal && (is_erratum(*old) || can_amend(*last, *old)))
        struck_by_[old] = last;
    }
  }

  void require_an_original(const Listed& erratum, const std::vector<const Listed*>& namesakes) {
    const syntax::Name& name = erratum.heading.name;
    const Listed* out_of_reach = nullptr;
    for (const Listed* old : namesakes) {
      if (is_erratum(*old)) continue;
      if (can_amend(erratum, *old)) return;
      out_of_reach = old;
    }
    if (tree_.lost_names.contains(name.text)) return;
    if (out_of_reach != nullptr) {
      return mistakes_.add(name.span, fmt::format("an erratum amends an included file, but `{}` stands at {}; edit it "
                                                  "there, or move the erratum to a file that includes that one",
                                                  shown(erratum), sources_.file_and_line(out_of_reach->opening)));
    }
    std::vector<std::string> names;
    for (const Listed& other : tree_.outline) {
      if (!is_erratum(other)) names.push_back(other.heading.name.text);
    }
    const bool replaces = erratum.role == Role::replacement;
    const std::string meant = name.text.find(' ') == std::string::npos ? closest(name.text, names) : "";
    mistakes_.add(name.span,
                  fmt::format("no included file has `{}` to {}{}", shown(erratum), replaces ? "replace" : "withdraw",
                              !meant.empty() ? "; did you mean `" + meant + "`?"
                              : replaces     ? "; include the file that has it, or leave out `replace`"
                                             : "; include the file that has it"));
  }

  void require_an_order(const Listed& first, const Listed& second) {
    if (includes(file_of(first), file_of(second)) || includes(file_of(second), file_of(first))) return;
    if (first.role == Role::withdrawal && second.role == Role::withdrawal) return;
    mistakes_.add(second.heading.name.span,
                  fmt::format("`{}` is also amended at {}, and nothing says which erratum counts; {}", shown(second),
                              sources_.file_and_line(first.opening),
                              file_of(first) == file_of(second) ? "keep one of them"
                                                                : "let the later sheet include the earlier"));
  }

  // An inline step goes with the body that it stands in, and so does an earlier sheet's erratum on it.
  void follow_the_body_around(const Listed& old, const Listed& erratum) {
    const auto around = std::ranges::find_if(struck_by_, [&](const auto& other) {
      return other.first != &old && other.first->heading.whole.contains(old.heading.whole);
    });
    if (around == struck_by_.end()) {
      if (erratum.role == Role::replacement) moving_inline_[old.heading.name.text] = &erratum;
      return;
    }
    gone_with_body_.insert(&old);
    const Listed& outer = *around->second;
    const auto is_elsewhere = [&](const Listed* other) {
      return other != &old && other != &erratum && file_of(*other) == file_of(outer);
    };
    if (erratum.role == Role::withdrawal || file_of(outer) == file_of(erratum)) return;
    if (includes(file_of(outer), file_of(erratum))) {
      struck_by_.emplace(&erratum, &outer);
    } else if (!includes(file_of(erratum), file_of(outer)) ||
               std::ranges::none_of(by_name_[old.heading.name.text], is_elsewhere)) {
      mistakes_.add(erratum.heading.name.span,
                    fmt::format("`{}` stood in `{}`, which is amended as a whole at {}; amend that instead", shown(old),
                                shown(*around->first), sources_.file_and_line(outer.opening)));
    }
  }

  void strike(const Listed& entry) {
    stop_point();
    const Span whole = entry.heading.whole;
    if (!whole.file) return;
    SourceFile& file = sources_.files[whole.file];
    const std::string& name = entry.heading.name.text;
    const auto moving = moving_inline_.find(name);
    const bool moves = moving != moving_inline_.end() && !struck_by_.contains(moving->second);
    file.has_errata = file.has_errata || is_erratum(entry);
    if (entry.role == Role::withdrawal) text::blank(file.code, whole.begin, whole.end);
    if (entry.role == Role::replacement && !moves) text::blank(file.code, entry.opening.begin, entry.opening.end);
    const auto struck = struck_by_.find(&entry);
    if (struck == struck_by_.end() || gone_with_body_.contains(&entry)) return;
    const Listed& erratum = *struck->second;
    const bool withdrawn = erratum.role == Role::withdrawal;
    const Span fresh = erratum.heading.whole;
    file.struck.push_back({whole, paragraph_of(file, whole), fresh, paragraph_of(sources_.files[fresh.file], fresh)});
    text::blank(file.code, whole.begin, whole.end);
    if (withdrawn) amended_.withdrawn[name] = erratum.heading.name.span;
    std::string citation = entry.heading.citation.value_or(sources_.number_above(whole));
    if (!withdrawn && !citation.empty()) amended_.old_citations.emplace(name, std::move(citation));
    if (entry.role != Role::inline_stage || !moves) return;
    for (const Span kept : {entry.opening, entry.heading.name.span})
      file.code.replace(kept.begin, kept.end - kept.begin, file.text, kept.begin, kept.end - kept.begin);
    const std::size_t brace = file.code.find(' ', entry.heading.name.span.end);
    file.code[brace] = '{';
    file.code[file.code.find(' ', brace)] = '}';
  }

  void move_inline(const std::string& name, const Listed& erratum) {
    std::vector<syntax::Routine>& routines = amended_.routines;
    const auto place =
        std::ranges::find_if(routines, [&](const auto& one) { return one.is_inline && one.name.text == name; });
    const auto fresh =
        std::ranges::find_if(routines, [&](const auto& one) { return one.name.span == erratum.heading.name.span; });
    if (place == routines.end() || struck_by_.contains(&erratum)) return;
    if (fresh == routines.end() || (fresh->word != "step" && fresh->word != "phase") || !fresh->params.empty()) {
      mistakes_.give_up(
          erratum.heading.name.span,
          fmt::format("`{}` stands inline at {}, so only a step or phase without parameters can replace it", name,
                      sources_.file_and_line(place->name.span)));
    }
    *place = std::move(*fresh);
    place->is_inline = true;
    const auto index = static_cast<std::size_t>(fresh - routines.begin());
    routines.erase(fresh);
    for (syntax::Stmt& stmt : amended_.stmts) {
      auto* stage = std::get_if<syntax::Inline>(&stmt.what);
      if (stage != nullptr && stage->routine > index) --stage->routine;
    }
  }

  std::string shown(const Listed& entry) const { return sources_.quote(entry.heading.name.span); }

  const Includes& includes_;
  Sources& sources_;
  const syntax::Tree& tree_;
  Mistakes& mistakes_;
  syntax::Tree amended_;
  std::map<FileId, std::set<FileId>> under_;
  std::map<std::string, std::vector<const Listed*>> by_name_;
  std::map<const Listed*, const Listed*> struck_by_;
  // Inline steps whose bodies around them are struck out too; and by name, the replacements of the others.
  std::set<const Listed*> gone_with_body_;
  std::map<std::string, const Listed*> moving_inline_;
};

}  // namespace

void apply_errata(const Includes& includes, Sources& sources, syntax::Tree& tree, Mistakes& mistakes) {
  if (std::ranges::any_of(tree.outline, is_erratum)) tree = Errata(includes, sources, tree, mistakes).amended_tree();
}

}  // namespace ruleproof
