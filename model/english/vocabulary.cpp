#include "model/english/vocabulary.h"

#include <algorithm>
#include <cctype>

#include "model/english/grammar.h"
#include "model/source/markdown.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

constexpr std::size_t longest_phrase = 3;
// Enough to meet every term of a game, and little enough to read at once.
constexpr std::size_t most_bytes_read = std::size_t{1} << 20U;

struct Token {
  std::string text;
  // Nothing but a space or a hyphen stands between it and the one before.
  bool joined = false;
  bool starts_sentence = false;
};

bool is_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 && static_cast<unsigned char>(letter) < 0x80;
}

// Headings are left out, as they have capitals of their own.
void add_tokens(std::string_view text, std::vector<Token>& tokens) {
  Token next{.starts_sentence = true};
  for (std::size_t at = 0; at < text.size();) {
    stop_point();
    const char letter = text[at];
    if (letter == '#' && (at == 0 || text[at - 1] == '\n')) {
      at = std::min(text.find('\n', at), text.size());
      next = {.starts_sentence = true};
    } else if (is_letter(letter)) {
      while (at < text.size() && is_letter(text[at])) next.text += text[at++];
      const bool number = std::isdigit(static_cast<unsigned char>(next.text[0])) != 0;
      tokens.push_back(next);
      next = {.joined = true, .starts_sentence = number && next.starts_sentence};
    } else {
      const bool new_paragraph = letter == '\n' && at + 1 < text.size() && !is_letter(text[at + 1]);
      next.starts_sentence =
          next.starts_sentence || new_paragraph || std::string_view(".!?:|").find(letter) != text.npos;
      next.joined = next.joined && !next.starts_sentence && (letter == ' ' || letter == '\n' || letter == '-');
      ++at;
    }
  }
}

std::string as_in_mid_sentence(const Token& token) {
  const bool acronym = token.text.size() > 1 && lower_case(token.text.substr(1)) != token.text.substr(1);
  return token.starts_sentence && !acronym ? "" : token.text;
}

template <class Visit>
void each_phrase(const std::vector<Token>& tokens, const Visit& visit) {
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    stop_point();
    std::string phrase = tokens[first].text;
    for (std::size_t last = first; last < std::min(first + longest_phrase, tokens.size()); ++last) {
      if (last > first && !tokens[last].joined) break;
      if (last > first) phrase += " " + tokens[last].text;
      visit(first, last, phrase);
    }
  }
}

Usages usages_in(const Sources& sources) {
  std::vector<Token> tokens;
  std::size_t room = most_bytes_read;
  for (const SourceFile& file : sources.files) {
    if (!file.parts) continue;
    const std::string_view text = std::string_view(file.parts->prose.text).substr(0, room);
    add_tokens(text, tokens);
    room -= text.size();
  }
  Usages usages;
  each_phrase(tokens, [&](std::size_t first, std::size_t last, const std::string& phrase) {
    const std::string lower = lower_case(phrase);
    if (first == last || (lower != phrase && !as_in_mid_sentence(tokens[first]).empty())) usages.try_emplace(lower);
  });
  each_phrase(tokens, [&](std::size_t first, std::size_t /*last*/, const std::string& phrase) {
    const auto found = usages.find(lower_case(phrase));
    if (found == usages.end()) return;
    Usage& usage = found->second;
    const std::string before = first > 0 && tokens[first].joined ? lower_case(tokens[first - 1].text) : "";
    ++usage.uses;
    usage.after_the += before == "the" ? 1 : 0;
    usage.after_a += before == "a" || before == "an" ? 1 : 0;
    if (!as_in_mid_sentence(tokens[first]).empty()) ++usage.spellings[phrase];
  });
  return usages;
}

}  // namespace

std::string Usage::capitalised() const {
  // Lower case sorts last, and wins a tie.
  std::string best;
  std::size_t most = 0;
  for (const auto& [spelling, count] : spellings) {
    if (count < most) continue;
    best = spelling;
    most = count;
  }
  return best == lower_case(best) ? "" : best;
}

const Usages& Vocabulary::usages(const Sources& sources) const {
  const std::scoped_lock lock(mutex_);
  if (!usages_) usages_ = usages_in(sources);
  return *usages_;
}

}  // namespace ruleproof::english
