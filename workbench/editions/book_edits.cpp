#include "workbench/editions/book_edits.h"

#include <algorithm>
#include <utility>

#include "import/characters.h"
#include "model/syntax/parser.h"
#include "platform/stop.h"
#include "properties/examples/edited_book.h"

namespace ruleproof::editions {
namespace {

constexpr std::string_view cells_word = "cells";
// Beyond this many pairs of lines, all between the first and the last that differ is one hunk.
constexpr std::size_t most_line_pairs = 1'000'000;

std::string_view code_in(const Sources& sources, const Declaration& declaration) {
  const SourceFile& file = sources.files[declaration.whole.file];
  return declaration.word == cells_word ? file.text : file.code;
}

Declaration cells_of(const SourceFile& file, const std::string& table, Span grid) {
  Declaration cells{std::string(cells_word), table, grid};
  for (std::uint32_t begin = grid.begin; begin < grid.end;) {
    const auto end = std::min(static_cast<std::uint32_t>(text::line_end(file.text, begin)), grid.end);
    std::string row = file.text.substr(begin, end - begin);
    std::erase(row, ' ');
    if (!row.empty()) cells.tokens.push_back({std::move(row), {grid.file, begin, end}});
    begin = end + 1;
  }
  return cells;
}

std::vector<Declaration> declarations_of(const Sources& sources) {
  syntax::Tree tree;
  Mistakes mistakes(sources);
  std::vector<Declaration> all;
  for (const FileId id : sources.files.ids()) {
    syntax::Parser(id, sources.files[id].code, syntax::all_sugar(), tree, mistakes).parse_file();
    for (const auto& [table, grid] : sources.files[id].grids) all.push_back(cells_of(sources.files[id], table, grid));
  }
  for (const syntax::Listed& entry : tree.outline) {
    Span whole = entry.heading.whole;
    if (entry.role == syntax::Listed::Role::inline_stage || !whole.file) continue;
    whole.begin = std::min(whole.begin, entry.opening.begin);
    Tokens tokens = tokens_of(sources, whole);
    if (tokens.empty() || tokens[0].text == "include" || tokens[0].text == "accept") continue;
    all.push_back({tokens[0].text, entry.heading.name.text, whole, std::move(tokens)});
  }
  return all;
}

// By path. What errata struck out is gone from the texts, and so are their own words.
std::map<std::string, std::string> amended_texts(const Sources& sources) {
  std::map<std::string, std::string> texts;
  for (const SourceFile& file : sources.files) texts[file.path] = file.text;
  for (const SourceFile& file : sources.files) {
    for (const Struck& old : file.struck) {
      for (const Span span : {old.code, old.erratum}) {
        const SourceFile& own = sources.files[span.file];
        texts[own.path].replace(span.begin, span.end - span.begin, own.code, span.begin, span.end - span.begin);
      }
    }
  }
  return texts;
}

std::set<std::string> names_in(const std::vector<Declaration>& declarations) {
  std::set<std::string> names;
  for (const Declaration& declaration : declarations) {
    for (const CodeToken& token : declaration.tokens) names.insert(token.text);
  }
  return names;
}

bool names(const Declaration* declaration, const std::string& name) {
  return declaration != nullptr && std::ranges::count(declaration->tokens, name, &CodeToken::text) > 0;
}

struct TokenLine {
  std::string key;
  Span span;
  // The brackets that it opens, less those that it closes.
  int opens = 0;
};

std::vector<TokenLine> lines_of(const Sources& sources, const Declaration& declaration) {
  const std::string_view code = code_in(sources, declaration);
  std::vector<TokenLine> lines;
  for (const CodeToken& token : declaration.tokens) {
    if (lines.empty() || token.span.begin >= lines.back().span.end) {
      const auto end = static_cast<std::uint32_t>(text::line_end(code, token.span.begin));
      lines.push_back({"", {token.span.file, token.span.begin, std::min(end, declaration.whole.end)}});
    }
    lines.back().key += token.text + " ";
    lines.back().opens += text::among(token.text, " { ( [ ") ? 1 : text::among(token.text, " } ) ] ") ? -1 : 0;
  }
  return lines;
}

Span span_of_lines(const std::vector<TokenLine>& lines, std::size_t first, std::size_t end) {
  if (first < end) return {lines[first].span.file, lines[first].span.begin, lines[end - 1].span.end};
  const std::uint32_t at = first < lines.size() ? lines[first].span.begin : lines.back().span.end;
  return {lines.back().span.file, at, at};
}

// What a longest common subsequence of the lines leaves over.
std::vector<Hunk> hunks_between(const std::vector<TokenLine>& old, const std::vector<TokenLine>& now) {
  if (old.empty() || now.empty()) return {};
  std::size_t first = 0;
  while (first < std::min(old.size(), now.size()) && old[first].key == now[first].key) ++first;
  std::size_t rows = old.size() - first;
  std::size_t columns = now.size() - first;
  for (; rows > 0 && columns > 0 && old[first + rows - 1].key == now[first + columns - 1].key; --columns) --rows;
  const auto hunk = [&](std::size_t row, std::size_t row_end, std::size_t column, std::size_t column_end) {
    return Hunk{span_of_lines(old, first + row, first + row_end),
                span_of_lines(now, first + column, first + column_end)};
  };
  if (rows * columns > most_line_pairs) return {hunk(0, rows, 0, columns)};
  const auto same = [&](std::size_t row, std::size_t column) {
    return row < rows && column < columns && old[first + row].key == now[first + column].key;
  };
  std::vector common(rows + 1, std::vector<std::uint32_t>(columns + 1));
  for (std::size_t row = rows; row-- > 0;) {
    for (std::size_t column = columns; column-- > 0;) {
      common[row][column] = same(row, column) ? common[row + 1][column + 1] + 1
                                              : std::max(common[row + 1][column], common[row][column + 1]);
    }
  }
  std::vector<Hunk> hunks;
  for (std::size_t row = 0, column = 0; row < rows || column < columns; ++row, ++column) {
    std::pair start(row, column);
    std::pair from = start;
    while (!same(row, column) && (row < rows || column < columns))
      ++(column == columns || (row < rows && common[row + 1][column] >= common[row][column + 1]) ? row : column);
    // Of lines that were only put in or only taken out, each whole statement is an edit of its own.
    for (int open = 0; start.first == row && from.second + 1 < column; ++from.second) {
      if ((open += now[first + from.second].opens) == 0)
        hunks.push_back(hunk(row, row, std::exchange(start.second, from.second + 1), from.second + 1));
    }
    for (int open = 0; start.second == column && from.first + 1 < row; ++from.first) {
      if ((open += old[first + from.first].opens) == 0)
        hunks.push_back(hunk(std::exchange(start.first, from.first + 1), from.first + 1, column, column));
    }
    if (start != std::pair(row, column)) hunks.push_back(hunk(start.first, row, start.second, column));
  }
  return hunks;
}

}  // namespace

bool BookEdit::mentions(const std::string& name) const {
  return latest().name == name || names(before, name) || names(after, name);
}

BookEdits::BookEdits(const Model& before, const Model& after, const LoadOptions& options)
    : before_(before),
      after_(after),
      options_(options),
      old_(declarations_of(before.sources)),
      new_(declarations_of(after.sources)) {
  learn_renames();
  pair_up();
}

// A name is renamed if two declarations differ only in names that the other edition has nowhere.
void BookEdits::learn_renames() {
  const std::set<std::string> old_names = names_in(old_);
  const std::set<std::string> new_names = names_in(new_);
  const auto shape = [](const Declaration& declaration, const std::set<std::string>& shared) {
    return code_text(declaration.tokens,
                     [&](const CodeToken& token) { return shared.contains(token.text) ? token.text + " " : "? "; });
  };
  std::multimap<std::string, const Declaration*> by_shape;
  for (const Declaration& now : new_) by_shape.emplace(shape(now, old_names), &now);
  std::map<std::string, std::string> renames;
  std::set<std::string> taken;
  for (const Declaration& old : old_) {
    if (old.word == cells_word) continue;
    const auto [twin, end] = by_shape.equal_range(shape(old, new_names));
    if (twin == end || twin->second->tokens.size() != old.tokens.size()) continue;
    for (std::size_t at = 0; at < old.tokens.size(); ++at) {
      const std::string& name = twin->second->tokens[at].text;
      if (old.tokens[at].text != name && !renames.contains(old.tokens[at].text) && taken.insert(name).second)
        renames[old.tokens[at].text] = name;
    }
    by_shape.erase(twin);
  }
  for (Declaration& old : old_) {
    if (renames.contains(old.name)) old.name = renames[old.name];
    for (CodeToken& token : old.tokens) {
      if (renames.contains(token.text)) token.text = renames[token.text];
    }
  }
}

// First those with the same code, as an `assume` has no other name; then by word and name; and then by name alone.
void BookEdits::pair_up() {
  std::map<const Declaration*, const Declaration*> old_of;
  std::set<const Declaration*> paired;
  const auto pair_by = [&](const auto& key) {
    std::multimap<std::string, const Declaration*> waiting;
    for (const Declaration& old : old_) {
      if (!paired.contains(&old)) waiting.emplace(key(old), &old);
    }
    for (const Declaration& now : new_) {
      const auto old = old_of.contains(&now) ? waiting.end() : waiting.find(key(now));
      if (old == waiting.end()) continue;
      paired.insert(old_of[&now] = old->second);
      waiting.erase(old);
    }
  };
  pair_by([](const Declaration& one) {
    std::string code = one.word == cells_word ? one.name : "";
    for (const CodeToken& token : one.tokens) code += " " + token.text;
    return code;
  });
  pair_by([](const Declaration& one) { return one.word == "assume" ? one.word : one.word + " " + one.name; });
  pair_by([](const Declaration& one) { return one.word == cells_word ? one.name + " " + one.word : one.name; });
  for (const Declaration& now : new_) {
    stop_point();
    const Declaration* old = old_of.contains(&now) ? old_of[&now] : nullptr;
    if (old == nullptr) {
      edits_.push_back({nullptr, &now});
    } else if (old->tokens != now.tokens) {
      edits_.push_back({old, &now, hunks_between(lines_of(before_.sources, *old), lines_of(after_.sources, now))});
    }
  }
  for (const Declaration& old : old_) {
    if (!paired.contains(&old)) edits_.push_back({&old, nullptr});
  }
}

// A ruling that comes back brings its rules.
std::set<std::size_t> BookEdits::with_what_they_need(std::set<std::size_t> edits) const {
  for (std::vector<std::size_t> waiting(edits.begin(), edits.end()); !waiting.empty();) {
    const BookEdit& undone = edits_[waiting.back()];
    waiting.pop_back();
    const bool brings_ruling = undone.after == nullptr && undone.before->word == "ruling";
    for (std::size_t at = 0; at < edits_.size(); ++at) {
      stop_point();
      if (edits_[at].after != nullptr) continue;
      const Declaration& gone = *edits_[at].before;
      const bool needed = names(undone.before, gone.name) ||
                          (brings_ruling && gone.word == "rule" && names(&gone, undone.before->name));
      if (needed && edits.insert(at).second) waiting.push_back(at);
    }
  }
  return edits;
}

std::set<std::size_t> BookEdits::with_neighbours(const std::set<std::size_t>& edits) const {
  std::set<std::size_t> wider = edits;
  for (const std::size_t own : edits) {
    // Such as the values that an enum gained.
    std::set<std::string> declared{edits_[own].latest().name};
    for (const CodeToken& token : edits_[own].latest().tokens) {
      if (token.is_name && edits_[own].before != nullptr && !names(edits_[own].before, token.text))
        declared.insert(token.text);
    }
    for (std::size_t at = 0; at < edits_.size(); ++at) {
      stop_point();
      const auto is_used = [&](const std::string& name) { return names(edits_[at].after, name); };
      if (std::ranges::any_of(declared, is_used) || names(edits_[own].before, edits_[at].latest().name))
        wider.insert(at);
    }
  }
  return with_what_they_need(std::move(wider));
}

std::set<std::string> BookEdits::names_under(const std::string& name) const {
  std::multimap<std::string, const Declaration*> by_name;
  for (const std::vector<Declaration>* edition : {&old_, &new_}) {
    for (const Declaration& one : *edition) {
      by_name.emplace(one.name, &one);
      // `rule NAME: RULING = …`
      if (one.word == "rule" && one.tokens.size() > 3) by_name.emplace(one.tokens[3].text, &one);
    }
  }
  std::set<std::string> found{name};
  for (std::vector<std::string> waiting{name}; !waiting.empty();) {
    const auto [begin, end] = by_name.equal_range(waiting.back());
    waiting.pop_back();
    for (auto entry = begin; entry != end; ++entry) {
      for (const CodeToken& token : entry->second->tokens) {
        if (token.is_name && found.insert(token.text).second) waiting.push_back(token.text);
      }
    }
  }
  return found;
}

std::string BookEdits::old_code(Span span, const Declaration& declaration) const {
  std::string code(code_in(before_.sources, declaration).substr(span.begin, span.end - span.begin));
  for (auto token = declaration.tokens.rbegin(); token != declaration.tokens.rend(); ++token) {
    if (token->is_name && is_within(token->span, span))
      code.replace(token->span.begin - span.begin, token->span.end - token->span.begin, token->text);
  }
  return code;
}

std::string BookEdits::code_undone(const BookEdit& edit, const Hunk* only) const {
  if (edit.before == nullptr) return "";
  if (std::ranges::none_of(edit.hunks, [&](const Hunk& hunk) { return &hunk == only; }))
    return old_code(edit.before->whole, *edit.before);
  const Span whole = edit.after->whole;
  const std::string_view code = code_in(after_.sources, *edit.after);
  std::string middle = old_code(only->before, *edit.before);
  if (only->after.begin == only->after.end) middle = only->after.end == whole.end ? "\n" + middle : middle + "\n";
  return std::string(code.substr(whole.begin, only->after.begin - whole.begin)) + middle +
         std::string(code.substr(only->after.end, whole.end - only->after.end));
}

// The order of declarations means nothing, so what is undone is blanked where it stands and written at the end.
std::optional<Model> BookEdits::undo(const std::set<std::size_t>& edits, const std::string& addition,
                                     const Hunk* only) const {
  std::map<std::string, std::string> texts = amended_texts(after_.sources);
  std::map<Span, std::string, std::greater<>> cells;
  std::string appended;
  for (const std::size_t at : edits) {
    const BookEdit& edit = edits_[at];
    if (edit.latest().word == cells_word) {
      if (edit.before != nullptr && edit.after != nullptr) cells[edit.after->whole] = code_undone(edit, only);
      continue;
    }
    appended += code_undone(edit, only) + "\n";
    if (edit.after == nullptr) continue;
    const SourceFile& file = after_.sources.files[edit.after->whole.file];
    std::string& text = texts[file.path];
    for (std::size_t byte = edit.after->whole.begin; byte < edit.after->whole.end; ++byte) {
      if (file.code[byte] != ' ' && file.code[byte] != '\n') text[byte] = ' ';
    }
  }
  for (const auto& [grid, rows] : cells)
    texts[after_.sources.files[grid.file].path].replace(grid.begin, grid.end - grid.begin, rows);
  const SourceFile& own = after_.sources.files[FileId(0)];
  texts[own.path] = with_declarations(std::move(texts[own.path]), own.markdown, appended + addition);
  LoadOptions options = options_;
  options.spare_defines = options.may_be_empty = true;
  options.read = [&](const std::string& path) { return texts.contains(path) ? texts[path] : options_.read(path); };
  try {
    return load_model(own.path, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace ruleproof::editions
