#include "model/prose/references.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// Whether one of the few words before a place, in the same sentence, passes a test.
template <class Test>
bool preceded_by(std::string_view prose, std::size_t at, int words, const Test& test) {
  for (; words > 0; --words) {
    const Word word = word_before(prose, at);
    const bool full_stop = among(word.text, " . ! ? ") && character_at(prose, word.end).type == Class::space;
    if (word.text.empty() || full_stop) return false;
    if (test(word)) return true;
    at = word.begin;
  }
  return false;
}

bool qualifies_other_book(std::string_view word) {
  return among(word,
               " base core series standard original old older previous earlier former main parent other companion"
               " official first 1st 2nd 3rd ");
}

bool names_other_book(std::string_view word) {
  return among(word, " rulebook playbook manual handbook booklet book expansion supplement edition volume module ");
}

// "4.3 of the base game", "Series Rules 4.3", "formerly 4.3"
bool leads_elsewhere(std::string_view prose, const Reference& reference) {
  const Word last = word_before(prose, reference.begin);
  const auto marks_other = [&](const Word& word) {
    const std::string next = word_after(prose, word.end).text;
    return among(word.text, " formerly previously deleted removed renumbered ") ||
           (qualifies_other_book(word.text) && among(next, " game rules rule rulebook section case edition ")) ||
           (names_other_book(word.text) && word_before(prose, word.begin).text != "this");
  };
  if (among(last.text, " was old former ") || preceded_by(prose, reference.begin, 4, marks_other)) return true;
  Word word = word_after(prose, reference.end);
  if (among(word.text, " was has is ")) {
    const std::string words = " " + first_words(prose.substr(word.end, 60), 3) + " ";
    return among("deleted", words) || among("removed", words) || among("reserved", words) || among("unused", words);
  }
  // Past any further numbers of the same list.
  for (int step = 0; step < 12 && (is_digit(byte_at(word.text, 0)) || among(word.text, " . , and or to - – "));
       ++step) {
    if (word.text == "." && !is_digit(byte_at(prose, word.end))) return false;
    word = word_after(prose, word.end);
  }
  if (!among(word.text, " of in from ( ")) return false;
  const bool of = word.text == "of";
  for (int step = 0; step < 5; ++step) {
    word = word_after(prose, word.end);
    if (among(word.text, " this these ") || !character_at(word.text, 0).in_word()) return false;
    const bool title = of && step < 2 && character_at(prose, word.begin).type == Class::capital &&
                       !among(word_after(prose, word.end).text, " phase segment step section chapter ");
    if (names_other_book(word.text) || marks_other(word) || title) return true;
  }
  return false;
}

bool is_measure(std::string_view prose, const Reference& reference, bool announced) {
  const char next = byte_at(prose, reference.end);
  if (is_one_of(next, "%\"+") || (is_one_of(next, ":,") && is_digit(byte_at(prose, reference.end + 1)) && !announced)) {
    return next != '"' || !announced;
  }
  if (reference.number.size() > 2 && reference.number[2].style == Style::arabic) return false;
  Word word = word_after(prose, reference.end);
  // "1.5 to 2.5 inches", "a 1.5-inch base", "1.5 to 1"
  if (among(word.text, " to - – or and x × by : ")) {
    const Word other = word_after(prose, word.end);
    const std::optional<WrittenNumber> written = read_number(prose, other.begin);
    if (written && written->number.size() == 1 && among(word.text, " to : x × ")) return true;
    if (written || word.text == "-") word = written ? word_after(prose, written->end) : other;
  }
  const bool title = character_at(prose, word.begin).type == Class::capital;
  if (is_unit(word.text) && word.text != "\"") return !announced || (!title && looks_like_fraction(reference.number));
  return !announced && character_at(word.text, 0).in_word() && !leaves_sentence_open(word.text) &&
         is_unit(word_after(prose, word.end).text);
}

bool is_date_or_version(std::string_view prose, const Reference& reference) {
  const auto of_version = [](const Word& word) { return speaks_of_version(word.text); };
  const auto of_date = [](const Word& word) {
    return among(word.text, " date updated revised published printed released written posted copyright © since ");
  };
  return speaks_of_version(leading_word(prose, reference.begin).text) ||
         preceded_by(prose, reference.begin, 3, of_version) || preceded_by(prose, reference.begin, 4, of_date) ||
         speaks_of_version(word_after(prose, reference.end).text);
}

bool is_announced(std::string_view prose, const Reference& reference) {
  Word word = leading_word(prose, reference.begin);
  if (word.text == "[" || word.text == "(") word = leading_word(prose, word.begin);
  if (word.text == "also")
    return word_before(prose, word.begin).text == "see" || !looks_like_fraction(reference.number);
  // "House Rules 2.1" is a title and its version.
  if (word.text == "rules" && is_upper(prose[word.begin]) &&
      is_upper(byte_at(prose, word_before(prose, word.begin).begin))) {
    return word_before(prose, word.begin).text == "see";
  }
  if (word.text == "per") return word_before(prose, word.begin).text == "as" || !looks_like_fraction(reference.number);
  if (points_to_rule(word.text)) return true;
  const std::string earlier = word_before(prose, word.begin).text;
  if (among(word.text, " in under by ")) {
    return among(
        earlier,
        " as described explained defined given listed shown stated specified detailed outlined covered noted"
        " found provided required allowed permitted forbidden governed discussed mentioned out procedure rules ");
  }
  if (among(word.text, " to with ")) {
    return among(earlier, " according refer refers subject pursuant exception accordance contrary ");
  }
  // "see Retreats, 4.3"
  const auto see = [](const Word& other) { return among(other.text, " see cf "); };
  return among(word.text, " , ; : ") && preceded_by(prose, word.begin, 5, see);
}

// With nothing to announce it, a number of two parts must stand where a quantity would not.
bool stands_like_reference(std::string_view prose, const Reference& reference) {
  const Word before = leading_word(prose, reference.begin);
  const Word after = word_after(prose, reference.end);
  const bool bracketed = among(before.text, " ( [ ; ") && among(after.text, " ) ] , ; - – and ");
  const Number& number = reference.number;
  if (number[0].style != Style::arabic) return bracketed || number.size() > 2;
  if (among(before.text, " table figure fig diagram chart example map illustration ")) return false;
  // In a comparison, or in a table of figures.
  if (among(before.text, " = > < ≥ ≤ ") || is_digit(byte_at(after.text, 0))) return false;
  if (number.size() > 2 && (number[2].style == Style::arabic || number[2].joint == '(')) {
    const bool after_name =
        character_at(prose, before.begin).type == Class::capital && !leaves_sentence_open(before.text);
    const bool like_date = number.size() == 3 && number[1].value <= 31 &&
                           (number[2].value > 12 || number[2].width > 0 || number[1].width > 0);
    return !after_name && before.text != "on" && !(like_date && !bracketed && !among(before.text, " in under "));
  }
  const auto of_quantity = [](const Word& word) { return speaks_of_quantity(word.text); };
  if (preceded_by(prose, reference.begin, bracketed ? 4 : 8, of_quantity)) return false;
  if (bracketed) return true;
  const bool ends_phrase = !character_at(after.text, 0).in_word() || leaves_sentence_open(after.text) ||
                           among(after.text, " applies apply instead here ");
  if (among(after.text, " says states allows forbids covers explains describes ")) return !looks_like_fraction(number);
  const bool compares = among(word_before(prose, before.begin).text, " is are be stays or ");
  if (among(before.text, " in under ")) return ends_phrase && !compares;
  return ends_phrase && !looks_like_fraction(number) &&
         among(before.text, " from using use apply follow follows following obey obeys consult ignore despite ");
}

// "1.2 or 1.3", "4.1–4.3"
bool continues_list(std::string_view prose, const Reference& reference, const Reference& last) {
  const std::string_view between = prose.substr(last.end, reference.begin - last.end);
  return between.size() < 20 && among(trimmed(between, " \n*_,;[]").empty() ? "and" : trimmed(between, " \n*_,;[]"),
                                      " and or and/or to through & / - – — ");
}

bool is_within_a_token(std::string_view prose, std::size_t at) {
  if (at == 0) return false;
  const Character before = character_before(prose, at);
  if ((before.in_word() && before.size < 3) || before.code == '.') return true;
  // An address, a file's name or a link's target.
  const std::size_t from = at - std::min<std::size_t>(at, 200);
  std::string_view token = prose.substr(from, at - from);
  token.remove_prefix(token.find_last_of(" \t\n") + 1);
  const std::size_t target = token.rfind("](");
  const bool in_target = target != std::string_view::npos && token.find(')', target) == std::string_view::npos;
  return in_target || token.find("://") != std::string_view::npos || token.starts_with("www.") ||
         among(prose.substr(at - before.size, before.size), " $ € £ + @ = × ± # ~ ");
}

}  // namespace

std::vector<Reference> find_references(std::string_view prose, const Numbering& numbering) {
  std::vector<Reference> references;
  const Layout& layout = numbering.layout;
  auto label = layout.labels.begin();
  auto heading = layout.headings.begin();
  Topic topic = Topic::rules;
  // A number that opens a line besides its entry in the contents is there, even if it was not believed.
  std::unordered_map<std::string, int> openings;
  for (const Label& opening : layout.labels) {
    if (opening.opens_line && is_full(opening.number)) ++openings[key_of(opening.number)];
  }
  for (std::size_t at = 0; at < prose.size(); ++at) {
    if ((!is_digit(prose[at]) && !is_upper(prose[at])) ||
        (at > 0 && (is_digit(prose[at - 1]) || is_letter(prose[at - 1]))))
      continue;
    std::optional<WrittenNumber> written = read_number(prose, at);
    if (!written || !is_full(written->number)) continue;
    Reference reference{std::move(written->number), at, written->end};
    at = reference.end;
    for (; heading != layout.headings.end() && heading->offset <= reference.begin; ++heading) topic = heading->topic;
    for (; label != layout.labels.end() && label->end < reference.end; ++label) {
      if (label->standing == Standing::rule && label->topic == Topic::rules &&
          label->start > (heading == layout.headings.begin() ? 0 : heading[-1].offset))
        topic = Topic::rules;
    }
    const bool labels = label != layout.labels.end() && label->begin == reference.begin;
    if ((labels && label->standing == Standing::rule) || topic == Topic::history) continue;
    const bool listed = !references.empty() && continues_list(prose, reference, references.back());
    const bool entry = labels && label->standing == Standing::entry;
    if (entry && openings[key_of(reference.number)] > 1) continue;
    const bool link =
        character_before(prose, reference.begin).code == '[' && prose.substr(reference.end).starts_with("](");
    reference.announced = entry || link || topic == Topic::index || is_announced(prose, reference);
    if (!entry) {
      if (is_within_a_token(prose, reference.begin) || is_measure(prose, reference, reference.announced)) continue;
      if (!reference.announced && is_date_or_version(prose, reference)) continue;
      if (!reference.announced && !listed && !stands_like_reference(prose, reference)) continue;
      if (leads_elsewhere(prose, reference)) continue;
    }
    reference.announced = reference.announced || (listed && references.back().announced);
    references.push_back(std::move(reference));
  }
  return references;
}

std::vector<Remark> find_lost_references(std::string_view prose) {
  constexpr std::array complaints{
      "reference source not found", "bookmark not defined",         "verweisquelle konnte nicht gefunden",
      "referenz nicht gefunden",    "source du renvoi introuvable", "no se encuentra el origen",
      "источник ссылки не найден"};
  constexpr std::size_t longest_complaint = 5;
  std::vector<Remark> lost;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    if (prose[at] != '!' && prose[at] != ':') continue;
    const Word error = word_before(prose, at);
    if (!among(error.text, " error fehler erreur ошибка ")) continue;
    const std::string words = first_words(prose.substr(at), longest_complaint);
    if (std::ranges::none_of(complaints, [&](const char* complaint) { return words.starts_with(complaint); })) continue;
    lost.push_back({error.begin,
                    "a cross-reference has lost its target, and the word processor's complaint stands here in its "
                    "place; insert it afresh"});
  }
  return lost;
}

}  // namespace ruleproof::text
