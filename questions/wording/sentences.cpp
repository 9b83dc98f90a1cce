#include "questions/wording/sentences.h"

#include <algorithm>

#include "platform/stop.h"
#include "questions/wording/english.h"

namespace ruleproof::questions::wording {
namespace {

using text::byte_at;
using text::character_at;
using text::Class;
using text::is_one_of;

// A line that is shorter was not broken for lack of room.
constexpr std::size_t shortest_full_line = 40;
// Text with no stops is cut here, which bounds the work on one sentence.
constexpr std::size_t most_tokens = 200;
constexpr char32_t soft_hyphen = 0xAD;

bool is_address(std::string_view chunk) {
  for (std::size_t at = 1; at + 2 < chunk.size(); ++at) {
    if (chunk.substr(at, 2) == "](") return false;
    const bool inside = text::is_lower(chunk[at - 1]) && is_one_of(chunk[at], "._@") && text::is_lower(chunk[at + 1]) &&
                        text::is_lower(chunk[at + 2]);
    if (inside || chunk.substr(at, 3) == "://") return true;
  }
  return false;
}

class SentenceReader {
 public:
  SentenceReader(const text::PlacedText& text, Vocabulary& vocabulary, std::vector<Sentence>& sentences)
      : text_(text), prose_(text.prose.text), vocabulary_(vocabulary), sentences_(sentences) {
    next_.text = &text;
    next_.paragraph = sentences.empty() ? 0 : sentences.back().paragraph + 1;
  }

  void read() {
    for (std::size_t begin = 0; begin < prose_.size(); begin = text::line_end(prose_, begin) + 1) {
      read_line(begin, text::line_end(prose_, begin));
    }
    end_sentence();
  }

 private:
  void end_sentence() {
    if (!next_.tokens.empty()) sentences_.push_back(next_);
    next_.tokens.clear();
    stopped_ = false;
  }

  void end_paragraph() {
    end_sentence();
    ++next_.paragraph;
    bold_ = false;
  }

  void read_line(std::size_t begin, std::size_t end) {
    const std::string_view line = text::trimmed(prose_.substr(begin, end - begin), " \t\f>");
    // A fence is a mark with nothing after it, and inline code has its closing tick.
    if (text::trimmed(line, "\x01 =-*_|:").empty()) return end_paragraph();
    const std::vector<text::Heading>& headings = text_.numbering.layout.headings;
    const bool titled = heading_ < headings.size() && headings[heading_].offset <= begin;
    const bool heading = titled && headings[heading_].level < text::guessed_level;
    const bool bullet = (is_one_of(line[0], "-*+") && byte_at(line, 1) == ' ') || line.starts_with("•");
    const bool row = line[0] == '|';
    if (heading || bullet || row || next_.heading || next_.in_table) end_paragraph();
    if (character_at(line, 0).type == Class::capital && !next_.tokens.empty()) {
      const bool open = text::leaves_sentence_open(next_.tokens.back().text);
      if (!open && (short_line_ || is_function_word(text::word_after(line, 0).text))) end_sentence();
    }
    if (titled) next_.topic = headings[heading_].topic;
    while (heading_ < headings.size() && headings[heading_].offset <= begin) ++heading_;
    next_.heading = heading;
    next_.in_table = row;
    short_line_ = line.size() < shortest_full_line;
    for (std::size_t at = begin; at < end;) at = read_token(prose_.substr(0, end), at);
  }

  // Returns where the next one may begin.
  std::size_t read_token(std::string_view line, std::size_t at) {
    stop_point();
    const std::vector<text::Rule>& rules = text_.numbering.rules;
    if (rule_ < rules.size() && text_.label(rules[rule_].label).begin <= at) {
      const bool bold = bold_;
      end_paragraph();
      bold_ = bold;
      return std::max(at, text_.label(rules[rule_++].label).end);
    }
    const text::Character first = character_at(line, at);
    const std::string_view rest = line.substr(at);
    if (first.type == Class::space) return at + first.size;
    if (rest.starts_with("**") || rest.starts_with("__")) {
      bold_ = !bold_;
      return at + 2;
    }
    if (rest.starts_with("](")) return std::min(line.find(')', at), line.size() - 1) + 1;
    if (rest[0] == '|' && next_.in_table) end_sentence();
    if (is_one_of(rest[0], "*_\\`[]|#")) return at + 1;
    if (rest[0] == '&' && text::is_letter(byte_at(rest, 1))) {
      if (const std::size_t end = rest.substr(0, 8).find(';'); end != std::string_view::npos) return at + end + 1;
    }
    if (rest[0] == text::code_mark) return add(Token::Type::code, at, at + 1);
    if (!first.in_word()) return add(Token::Type::sign, at, at + first.size);
    if (at >= plain_to_) {
      plain_to_ = std::min(line.find_first_of(" \t", at), line.size());
      if (is_address(line.substr(at, plain_to_ - at))) {
        return add(Token::Type::code, at, line.find_last_not_of(".,;:)*", plain_to_ - 1) + 1);
      }
    }
    const std::size_t end = word_end(line, at);
    const bool number = std::ranges::any_of(line.substr(at, end - at), text::is_digit);
    return add(number ? Token::Type::number : Token::Type::word, at, end);
  }

  static std::size_t word_end(std::string_view line, std::size_t at) {
    for (;;) {
      const text::Character here = character_at(line, at);
      if (!here.in_word()) {
        const Class after = character_at(line, at + here.size).type;
        const bool in_number =
            (here.code == '.' || here.code == ',') && after == Class::digit && text::is_digit(line[at - 1]);
        const bool in_word =
            (here.code == '\'' || here.code == U'’' || here.code == soft_hyphen) && after == Class::small;
        if (!in_number && !in_word) return at;
      }
      at += here.size;
    }
  }

  std::size_t add(Token::Type type, std::size_t begin, std::size_t end) {
    const bool sign = type == Token::Type::sign;
    const bool capital = character_at(prose_, begin).type == Class::capital;
    if ((stopped_ && !sign && (capital || type != Token::Type::word)) || next_.tokens.size() == most_tokens)
      end_sentence();
    if (sign && next_.tokens.empty()) return end;
    const Token token{*vocabulary_.insert(text::case_folded(prose_.substr(begin, end - begin))).first,
                      static_cast<std::uint32_t>(begin),
                      static_cast<std::uint32_t>(end),
                      type,
                      capital,
                      bold_};
    // What opens a bracket or a quote after a stop belongs to the next sentence, which drops it.
    if (stopped_ && token.is(" ( \" “ ‘ ") && text::character_before(prose_, begin).type == Class::space) return end;
    if (!sign) stopped_ = false;
    if (sign && token.is(" . ! ? ")) stopped_ = !next_.tokens.back().is(" e g i vs cf no fig approx ");
    next_.tokens.push_back(token);
    return end;
  }

  const text::PlacedText& text_;
  std::string_view prose_;
  Vocabulary& vocabulary_;
  std::vector<Sentence>& sentences_;
  Sentence next_;
  // The next of each that is due.
  std::size_t heading_ = 0;
  std::size_t rule_ = 0;
  // Up to here, the text is known to be no address.
  std::size_t plain_to_ = 0;
  bool bold_ = false;
  bool stopped_ = false;
  bool short_line_ = false;
};

}  // namespace

const Token& Sentence::operator[](int at) const {
  static constexpr Token none;
  return at < 0 || at >= size() ? none : tokens[static_cast<std::size_t>(at)];
}

int Sentence::find(std::string_view list, int from) const {
  while (from < size() && !(*this)[from].is(list)) ++from;
  return std::min(from, size());
}

std::string Sentence::written(int first, int last) const {
  std::string words;
  const std::string_view prose = text->prose.text;
  for (int at = std::max(first, 0); at <= std::min(last, size() - 1); ++at) {
    const Token& token = (*this)[at];
    const std::size_t gap = words.empty() ? token.begin : (*this)[at - 1].end;
    if (!text::trimmed(prose.substr(gap, token.begin - gap), "*_\\`[]").empty()) words += ' ';
    words += prose[token.begin] == text::code_mark ? "…" : prose.substr(token.begin, token.end - token.begin);
  }
  return words;
}

void read_sentences(const text::PlacedText& text, Vocabulary& vocabulary, std::vector<Sentence>& sentences) {
  SentenceReader(text, vocabulary, sentences).read();
}

}  // namespace ruleproof::questions::wording
