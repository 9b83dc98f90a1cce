#include "reports/formats/open_points.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/prose/number.h"
#include "platform/stop.h"
#include "reports/formats/markdown_text.h"
#include "reports/text/grievances.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

constexpr std::string_view list_mark = "<!-- Ruleproof wrote this list, and will not replace it once it is edited. ";
// So that the list stays near a page, which holds about so many letters. Only the smaller points give way to that.
constexpr std::size_t letters_of_a_page = 4'000;
constexpr std::size_t longest_case = 200;
constexpr std::size_t fewest_small_points = 3;

// FNV-1a, which unlike std::hash is the same in every release.
std::string seal_of(std::string_view text) {
  std::uint32_t hash = 2'166'136'261U;
  for (const char byte : text) {
    if (byte != ' ' && byte != '\t' && byte != '\r' && byte != '\n')
      hash = (hash ^ static_cast<unsigned char>(byte)) * 16'777'619U;
  }
  return fmt::format("{:08x}", hash);
}

std::string plain_sentence(std::string text) {
  std::erase(text, '`');
  if (text.empty()) return text;
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text.ends_with('.') || text.ends_with('?') || text.ends_with("…") ? text : text + ".";
}

std::string readings_question(const Comparison& comparison) {
  std::vector<std::string> readings;
  for (const OddsColumn& column : comparison.columns) {
    std::string words = english_or(column.description, column.plain_label());
    if (words.ends_with('.')) words.pop_back();
    readings.push_back("“" + words + "”");
  }
  return "Which is meant: " + listed(readings, "or") + "?";
}

std::string question_on(const Finding& finding) {
  switch (finding.kind) {
    case Kind::gap: return "What is the rule here?";
    case Kind::contradiction: return "Which of them prevails?";
    case Kind::rounding: return "Is it rounded up or down?";
    case Kind::out_of_range: return "What happens at the limit?";
    case Kind::dead_end: return "What happens when there is nothing to choose?";
    case Kind::violation: return "Is that allowed? If not, which rule prevents it?";
    case Kind::endless: return "How does play end?";
    case Kind::stall: return "Must somebody give way, and who?";
    case Kind::no_chooser: return "Who chooses?";
    case Kind::order_matters: return "What comes first, or who decides?";
    case Kind::ambiguity:
    case Kind::readings_part:
      return finding.comparison ? readings_question(*finding.comparison) : "Which reading is meant?";
    case Kind::impossible: return "How is it meant to come about?";
    case Kind::unreachable_step:
    case Kind::dead_option:
    case Kind::dead_rule:
    case Kind::unused_transition:
    case Kind::vacuous: return "When is it meant to come into play?";
    case Kind::no_effect: return "What is it meant to change?";
    case Kind::asymmetry: return "Are the two meant to differ?";
    case Kind::failed_example: return "Which is right, the example or the rules?";
    case Kind::duplicate_number: return "Which of them keeps the number?";
    case Kind::dangling_reference:
    case Kind::stale_reference: return "Which rule is meant?";
    case Kind::skipped_number: return "Is a rule missing?";
    case Kind::assumed: return "Is that right?";
    case Kind::vague_wording: return "Which is meant?";
    default: return "Is that intended?";
  }
}

// What nobody does, and dice that hit nothing.
std::string without_idle_sentences(const std::string& run) {
  std::vector<std::string> kept;
  for (std::size_t begin = 0, end = 0; begin < run.size(); begin = end + 1) {
    end = std::min(run.find(". ", begin), run.size() - 1) + 1;
    std::string sentence = run.substr(begin, end - begin);
    if (sentence.find(" does not ") == std::string::npos && !sentence.ends_with("no hits."))
      kept.push_back(std::move(sentence));
  }
  return joined(kept, " ");
}

// Whole sentences, from the set-up on and then as many of the last as there is room for.
std::string case_of(const Finding& finding) {
  if (finding.comparison) return plain_sentence(clipped(finding.comparison->plain_setup(), longest_case));
  if (!finding.witness) return "";
  const std::string setup = plain_sentence(clipped(finding.witness->plain_setup(), longest_case));
  std::string run = plain_sentence(finding.witness->plain_summary());
  const std::size_t room = longest_case - std::min(setup.size(), longest_case / 2);
  if (run.size() > room) run = without_idle_sentences(run);
  if (run.size() > room) {
    const std::size_t start = run.find(". ", run.size() - room);
    run = start == std::string::npos ? "" : "… " + run.substr(start + 2);
  }
  return setup + (setup.empty() || run.empty() ? "" : " ") + run;
}

struct Point {
  std::vector<int> order;
  std::string text;
};

// One answer serves them all: the same hole for each side, or every number that is given twice.
bool is_one_point(const Finding& a, const Finding& b) {
  return a.kind == b.kind && (a.kind == Kind::duplicate_number ||
                              (a.subject == b.subject && a.location == b.location && a.kind != Kind::contradiction));
}

std::string wording_of(const std::vector<const Finding*>& alike) {
  const Finding& finding = *alike.front();
  if (finding.kind == Kind::duplicate_number && alike.size() > 1)
    return "Each of these numbers is given to more than one rule.";
  if (finding.kind == Kind::ambiguity) return "The odds depend on how this is read.";
  std::string words = plain_sentence(finding.plain_message());
  if (const std::vector<std::string>& situations = finding.plain_uncovered(); !situations.empty()) {
    const std::string& shortest = *std::ranges::min_element(situations, {}, &std::string::size);
    words += " " + plain_sentence("That is so when " + shortest + (situations.size() > 1 ? ", among other cases" : ""));
  }
  return alike.size() == 1 ? words : fmt::format("{} ({} more like it.)", words, alike.size() - 1);
}

Point point_of(const std::vector<const Finding*>& alike, bool with_case) {
  stop_point();
  const Finding& finding = *alike.front();
  std::vector<std::string> citations;
  for (const Finding* one : alike) {
    for (std::string& citation : places_at_issue(*one).citations()) {
      if (std::ranges::count(citations, citation) == 0) citations.push_back(std::move(citation));
    }
  }
  Point point{{INT32_MAX}};
  if (const auto number = text::read_number(citations.empty() ? "" : citations[0], 0)) {
    point.order.clear();
    for (const text::Part& part : number->number) point.order.push_back(part.value);
  }
  const std::string& file = finding.location.file;
  std::string where = listed(citations);
  if (where.empty()) where = fmt::format("{}, line {}", file.substr(file.rfind('/') + 1), finding.location.line);
  point.text = fmt::format("**{}** {} **{}**", md_escaped(where + ":"), md_escaped(wording_of(alike)),
                           md_escaped(question_on(finding)));
  if (const std::string story = with_case ? case_of(finding) : ""; !story.empty())
    point.text += "\\\n    *Case:* " + md_escaped(story);
  return point;
}

std::string numbered_list(std::vector<Point> points, std::size_t& number) {
  std::ranges::stable_sort(points, {}, &Point::order);
  std::string text;
  for (const Point& point : points) text += fmt::format("{:<4}{}\n", std::to_string(++number) + ". ", point.text);
  return text;
}

std::string title_of(const BookView& book) {
  const std::string text = book.files.empty() || !book.files[0].markdown ? "" : book.files[0].text.substr(0, 200);
  return text.starts_with("# ") ? text.substr(2, text.find('\n') - 2) : book.path.substr(book.path.rfind('/') + 1);
}

std::string points_of(const Result& result, const BookView& book, const std::vector<Grievance>& grievances) {
  std::vector<std::vector<const Finding*>> groups;
  for (const Grievance& grievance : grievances) {
    const Finding& finding = grievance.first();
    if (finding.known || (has_several_books(result) && finding.book != book.path)) continue;
    // Those on one subject come together.
    const bool joins =
        !groups.empty() && finding.level() != Level::question && is_one_point(*groups.back()[0], finding);
    (joins ? groups.back() : groups.emplace_back()).push_back(&finding);
  }
  std::vector<Point> chief;
  std::vector<Point> small;
  std::size_t letters = 0;
  std::size_t left_out = 0;
  for (const std::vector<const Finding*>& alike : groups) {
    const bool is_chief = alike.front()->level() != Level::question;
    if (is_chief || small.size() < fewest_small_points || letters < letters_of_a_page) {
      letters += (is_chief ? chief : small).emplace_back(point_of(alike, is_chief)).text.size();
    } else {
      ++left_out;
    }
  }
  std::size_t number = 0;
  std::string text = fmt::format("# Open points: {}\n\n", md_escaped(title_of(book)));
  if (!result.cut_short.empty()) text += md_escaped("There may be more, as " + result.cut_short + ".") + "\n\n";
  if (chief.empty() && small.empty()) return text + "None was found.\n";
  text += numbered_list(chief, number);
  if (!small.empty()) text += (chief.empty() ? "" : "\n## Smaller points\n\n") + numbered_list(small, number);
  return left_out == 0 ? text : text + "\nThe full report has " + counted(left_out, "more small point") + ".\n";
}

}  // namespace

std::string render_open_points(const Result& result) {
  const Digest digest = digest_of(result);
  const std::vector<Grievance> grievances = grievances_of(digest);
  std::string text;
  for (const BookView& book : result.books) text += "\n" + points_of(result, book, grievances);
  if (result.books.empty()) text += "\nNothing was checked.\n";
  if (!digest.sums.empty()) text += "\nWhere very many points are alike, only the first few are listed.\n";
  return fmt::format("{}{} -->\n{}", list_mark, seal_of(text), text);
}

bool is_answered_list(std::string_view text) {
  const std::size_t mark = text.substr(0, 2 * list_mark.size()).find(list_mark);
  if (mark == std::string_view::npos) return false;
  text.remove_prefix(mark + list_mark.size());
  const std::size_t end = text.find(" -->");
  return end == std::string_view::npos || text.substr(0, end) != seal_of(text.substr(end + 4));
}

}  // namespace ruleproof
