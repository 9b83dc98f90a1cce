#include "workbench/layout/pieces.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "model/syntax/parser.h"

namespace ruleproof::layout {
namespace {

using Kind = syntax::Token::Kind;

// Whether a `(` or a `-` after this word begins a value, as it would after an operator.
bool leads_a_value(const Piece& word) {
  static const std::set<std::string_view> words{"highest",   "lowest",  "to",     "from",
                                                "meanwhile", "costing", "within", "reach"};
  if (word.kind == Kind::name) return word.starts_item || words.contains(word.text);
  if (word.kind == Kind::reserved) return !word.is("true") && !word.is("false") && !word.is("none") && !word.is("any");
  return word.kind == Kind::symbol && !word.is(")") && !word.is("]") && !word.is("}") && !word.is("%");
}

bool takes_a_space(const Piece& before, const Piece& piece, bool after_sign) {
  static const std::set<std::string_view> none_before{",", ";", ")", "]", ":", "?", ".", "..", "%"};
  static const std::set<std::string_view> none_after{"(", "[", ".", "..", "#"};
  if (after_sign || none_before.contains(piece.text) || none_after.contains(before.text)) return false;
  if (piece.is("(")) return before.kind != Kind::name || leads_a_value(before);
  if (piece.is("[")) return before.kind == Kind::string;
  const bool die = piece.text.size() > 1 && (piece.text[0] == 'd' || piece.text[0] == 'D') &&
                   std::isdigit(static_cast<unsigned char>(piece.text[1])) != 0;
  return !die || before.kind != Kind::number;
}

class Reader {
 public:
  Reader(const SourceFile& file, bool keep_separators) : file_(file), keep_separators_(keep_separators) {
    Sources sources;
    const FileId id = sources.files.add(file);
    Mistakes mistakes(sources);
    syntax::Parser parser(id, file.code, syntax::all_sugar(), tree_, mistakes);
    std::vector<Span> starts;
    parser.item_starts = &starts;
    parser.parse_file();
    mistakes.throw_if_any();
    starts_.insert(starts.begin(), starts.end());
    syntax::Lexer lexer(id, file.code);
    do tokens_.push_back(lexer.next());
    while (tokens_.back().kind != Kind::end);
    tokens_.back().span.begin = tokens_.back().span.end = static_cast<std::uint32_t>(file.code.size());
  }

  Pieces read() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      take_comments_before(tokens_[at].span.begin);
      if (!keep_separators_ && only_separates(at)) {
        done_ = tokens_[at].span.end;
      } else {
        take(tokens_[at]);
      }
    }
    note_the_meaning();
    std::span<Piece> rest = flat_;
    while (!rest.empty()) result_.all.push_back(nested(rest));
    return std::move(result_);
  }

 private:
  bool starts_item(const syntax::Token& token) const {
    return starts_.contains(token.span) && token.kind != Kind::end && token.kind != Kind::symbol;
  }

  bool only_separates(std::size_t at) const {
    const auto separates = [](const syntax::Token& token) {
      return token.kind == Kind::symbol && (token.text == ";" || token.text == ",");
    };
    if (!separates(tokens_[at])) return false;
    while (separates(tokens_[at])) ++at;
    return starts_item(tokens_[at]) || tokens_[at].kind == Kind::end ||
           (tokens_[at].kind == Kind::symbol && tokens_[at].text == "}");
  }

  // Passes the blanks up to a token or comment, and gives how many line ends they hold: none across a fence.
  std::ptrdiff_t pass_to(std::size_t at) {
    const std::ptrdiff_t lines = std::count(&file_.code[done_], &file_.code[at], '\n');
    if (at == file_.code.size() || (!result_.blocks.empty() && at < result_.blocks.back().end)) return lines;
    if (!result_.blocks.empty()) above_.emplace_back();
    result_.blocks.push_back(block_around(file_, at));
    return 1;
  }

  void take_comments_before(std::size_t end) {
    for (; comment_ < tree_.comments.size() && tree_.comments[comment_].begin < end; ++comment_) {
      const Span span = tree_.comments[comment_];
      const std::ptrdiff_t lines = pass_to(span.begin);
      std::string comment = file_.code.substr(span.begin, span.end - span.begin);
      comment.erase(comment.find_last_not_of(" \t") + 1);
      result_.meaning.push_back(comment);
      if (lines == 0 && above_.empty() && !flat_.empty() && flat_.back().comment_beside.empty()) {
        flat_.back().comment_beside = comment;
      } else {
        above_.push_back({comment, lines > 1});
      }
      done_ = span.end;
    }
  }

  void take(const syntax::Token& token) {
    const std::ptrdiff_t lines = pass_to(token.span.begin);
    Piece piece{.kind = token.kind,
                .text = token.kind == Kind::symbol
                            ? token.text
                            : file_.code.substr(token.span.begin, token.span.end - token.span.begin),
                .starts_item = starts_item(token),
                .after_blank_line = lines > 1,
                .above = std::exchange(above_, {})};
    if (!flat_.empty()) {
      const bool after_sign = flat_.back().is("-") && (flat_.size() < 2 || leads_a_value(flat_[flat_.size() - 2]));
      piece.after_space = takes_a_space(flat_.back(), piece, after_sign);
    }
    if (!piece.is(";") && !piece.is(",")) {
      result_.meaning.push_back(piece.starts_item ? "\n" + piece.text : piece.text);
      kept_.push_back(token.span.begin);
    }
    flat_.push_back(std::move(piece));
    done_ = token.span.end;
  }

  // The tokens are there already. This adds what each expression, statement and guess reaches over.
  void note_the_meaning() {
    const auto note = [&](Span span) {
      result_.meaning.push_back(fmt::format("{}-{}", std::ranges::lower_bound(kept_, span.begin) - kept_.begin(),
                                            std::ranges::lower_bound(kept_, span.end) - kept_.begin()));
    };
    for (const syntax::Expr& expr : tree_.exprs) note(expr.span);
    for (const syntax::Stmt& stmt : tree_.stmts) note(stmt.span);
    for (const auto& guess : tree_.guesses) note(guess.first);
  }

  static Piece nested(std::span<Piece>& rest) {
    Piece piece = std::move(rest.front());
    rest = rest.subspan(1);
    const char* closing = piece.is("{") ? "}" : piece.is("(") ? ")" : piece.is("[") ? "]" : nullptr;
    while (closing != nullptr && !rest.empty() && (piece.inside.empty() || !piece.inside.back().is(closing)))
      piece.inside.push_back(nested(rest));
    return piece;
  }

  const SourceFile& file_;
  const bool keep_separators_;
  syntax::Tree tree_;
  std::set<Span> starts_;
  std::vector<syntax::Token> tokens_;

  Pieces result_;
  std::vector<Piece> flat_;
  std::vector<std::uint32_t> kept_;
  std::vector<Aside> above_;
  std::size_t comment_ = 0;
  std::size_t done_ = 0;
};

}  // namespace

Pieces pieces_of(const SourceFile& file, bool keep_separators) { return Reader(file, keep_separators).read(); }

}  // namespace ruleproof::layout
