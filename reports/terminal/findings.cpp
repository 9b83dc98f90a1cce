// The fewer the findings, the more is shown of each, and the summary comes last, where the eye lands.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "model/base/words.h"
#include "platform/stop.h"
#include "reports/terminal/paint.h"
#include "reports/text/digest.h"
#include "reports/text/doubt_text.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

// Up to this many findings are shown with their examples, and up to this many subjects with all their details.
constexpr std::size_t few_findings = 3;
constexpr std::size_t few_subjects = 10;
// Questions come last, the likeliest first.
constexpr std::size_t questions_shown = 5;

using Subject = std::vector<const Finding*>;

std::vector<Subject> by_subject(const Result& result, const Digest& digest, bool all) {
  std::vector<Subject> subjects;
  std::map<std::tuple<std::string, Kind, std::string>, std::size_t> positions;
  for (const Finding& finding : result.findings) {
    if (finding.known || finding.level() == Level::question || (!all && !digest.shows(finding))) continue;
    // Each place of a shared id is shown with its own case.
    const std::string subject = place_id(finding.subject, finding.shares_id ? finding.place : "");
    const auto [entry, is_new] = positions.emplace(std::tuple(finding.book, finding.kind, subject), subjects.size());
    if (is_new) subjects.emplace_back();
    subjects[entry->second].push_back(&finding);
  }
  return subjects;
}

std::string_view level_ink(Level level) {
  return level == Level::error ? ink::red : level == Level::warning ? ink::yellow : ink::cyan;
}

class FindingsWriter {
 public:
  FindingsWriter(const Result& result, const TerminalStyle& style) : result_(result), style_(style) {}

  std::string write() {
    const Digest digest = digest_of(result_);
    const std::vector<Subject> subjects = by_subject(result_, digest, style_.verbose);
    std::size_t count = 0;
    for (const Subject& subject : subjects) count += subject.size();
    whole_ = style_.verbose || count <= few_findings;
    brief_ = !style_.verbose && subjects.size() > few_subjects;
    for (const Subject& subject : subjects) write_subject(subject);
    for (const std::string& sum : digest.sums) {
      if (!style_.verbose) text_ += wrapped(sum, style_.width, 0, 2) + '\n';
    }
    write_questions();
    write_known();
    write_fixed();
    write_summary(subjects);
    return std::move(text_);
  }

 private:
  void paragraph(const std::string& words, std::size_t indent = 2) { text_ += wrapped(words, style_.width, indent, 2); }

  // How many of a list are shown, noting that --verbose would show more.
  std::size_t shown(std::size_t count, std::size_t most) {
    if (style_.verbose || count <= most + 1) return count;
    left_out_ = true;
    return most;
  }

  std::string some_of(std::vector<std::string> items, std::size_t most) {
    const std::size_t hidden = items.size() - shown(items.size(), most);
    items.resize(items.size() - hidden);
    return joined(items, ", ") + (hidden > 0 ? " and " + with_commas(hidden) + " more" : "");
  }

  // Never wrapped, so that editors and `grep` can read it.
  void write_headline(const Finding& finding) {
    const std::string place = finding.location.file.empty() ? finding.book : place_text(finding.location);
    text_ += fmt::format("{} {} {} {}\n", painted(style_, ink::bold, printable(place) + ":"),
                         painted(style_, level_ink(finding.level()), std::string(level_name(finding.level())) + ":"),
                         painted(style_, ink::bold, printable(finding.plain_message())),
                         painted(style_, ink::faint, "[" + printable(finding.id) + "]"));
    if (has_several_books(result_) && !finding.location.file.empty() && finding.location.file != finding.book) {
      paragraph("In the book " + finding.book + ".");
    }
  }

  void write_details(const Finding& finding) {
    const std::vector<std::string> details = finding_details(finding);
    const std::size_t count = shown(details.size(), whole_ ? 30 : brief_ ? 4 : 8);
    const std::size_t room = style_.width * (whole_ ? 20 : brief_ ? 4 : 6) - 20;
    for (std::size_t at = 0; at < count; ++at) {
      const bool cut = !style_.verbose && display_width(details[at]) > room;
      left_out_ = left_out_ || cut;
      paragraph(cut ? clipped(details[at], room) : details[at]);
    }
    if (count < details.size()) paragraph("… and " + counted(details.size() - count, "more line") + ".");
    if (!finding.comparison) return;
    TextTable table = comparison_table(*finding.comparison);
    const std::size_t hidden = table.size() - shown(table.size(), 9);
    table.resize(table.size() - hidden);
    text_ += table_text(table, 4);
    if (hidden > 0) paragraph("… and " + counted(hidden, "more value") + ".", 4);
  }

  void write_related(const Finding& finding) {
    // An asymmetry is nothing but its two places.
    const bool with_code = whole_ || finding.kind == Kind::asymmetry;
    const std::size_t count = shown(finding.related.size(), with_code ? 4 : brief_ ? 0 : 2);
    for (std::size_t at = 0; at < count; ++at) {
      const Related& related = finding.related[at];
      const bool told = has_reason(finding, related);
      if (with_code || !told)
        paragraph(related_text(told ? Related{related.location, related.citation, related.role} : related));
      if (!with_code || related.code.empty()) continue;
      text_ += "    " + painted(style_, ink::blue, clipped(related.code, 2 * style_.width)) + '\n';
    }
  }

  void write_code(const Finding& finding) {
    const std::vector<std::string> lines = code_details(finding);
    if (!lines.empty()) paragraph("In the book's code:");
    for (const std::string& line : lines) paragraph(line, 4);
  }

  void write_example(const Story& story) {
    if (story.example.empty()) return;
    paragraph("To replay it, paste this into the book:");
    const std::string lines = printable_lines(story.example);
    for (std::size_t start = 0; start < lines.size();) {
      const std::size_t end = std::min(lines.find('\n', start), lines.size());
      text_ += "    " + painted(style_, ink::blue, lines.substr(start, end - start)) + '\n';
      start = end + 1;
    }
  }

  void write_finding(const Finding& finding) {
    stop_point();
    write_headline(finding);
    write_details(finding);
    write_related(finding);
    if (finding.shares_id) {
      paragraph(std::string(accept_one_place));
      text_ += "    " + painted(style_, ink::blue, printable(accept_line(finding))) + '\n';
    }
    if (whole_ || (finding.level() >= Level::warning && !finding.english.advice.empty()))
      paragraph(advice_text(finding));
    if (!whole_) {
      left_out_ = left_out_ || finding.witness;
      return;
    }
    if (style_.verbose) write_code(finding);
    if (finding.witness) write_example(*finding.witness);
  }

  void write_subject(const Subject& subject) {
    const std::size_t in_full = whole_ ? subject.size() : 1;
    for (std::size_t at = 0; at < in_full; ++at) {
      if (at > 0) text_ += '\n';
      write_finding(*subject[at]);
    }
    const std::size_t named = in_full + shown(subject.size() - in_full, 8);
    for (std::size_t at = in_full; at < named; ++at) {
      paragraph("Also: " + subject[at]->plain_message() + " [" + subject[at]->id + "]");
      left_out_ = true;
    }
    if (named < subject.size()) paragraph("… and " + with_commas(subject.size() - named) + " more on this subject.");
    text_ += '\n';
  }

  void write_questions() {
    Subject questions;
    for (const Finding& finding : result_.findings) {
      if (!finding.known && finding.level() == Level::question) questions.push_back(&finding);
    }
    whole_ = style_.verbose;
    const std::size_t count = style_.verbose ? questions.size() : std::min(questions.size(), questions_shown);
    for (std::size_t at = 0; at < count; ++at) write_subject({questions[at]});
    if (count == questions.size()) return;
    text_ += "… and " + counted(questions.size() - count, "more question") + ".\n\n";
    left_out_ = true;
  }

  void write_fixed() {
    if (result_.fixed.empty()) return;
    paragraph("Fixed: " + some_of(result_.fixed, 20), 0);
    const std::size_t count = shown(result_.mended.size(), 10);
    for (std::size_t at = 0; at < count; ++at) paragraph("No longer so: " + result_.mended[at].plain_message() + ".");
    text_ += '\n';
  }

  void write_known() {
    std::vector<const Finding*> known;
    for (const Finding& finding : result_.findings) {
      if (finding.known) known.push_back(&finding);
    }
    const std::size_t count = shown(known.size(), 10);
    for (std::size_t at = 0; at < count; ++at) {
      const Finding& finding = *known[at];
      const std::string reason = finding.known_reason.empty() ? "" : " (" + finding.known_reason + ")";
      const std::string line =
          place_text(finding.location) + ": known: " + finding.plain_message() + " [" + finding.id + "]";
      text_ += painted(style_, ink::faint, printable(line + reason)) + '\n';
    }
    if (count < known.size()) text_ += "… and " + with_commas(known.size() - count) + " more known findings.\n";
    if (!known.empty()) text_ += '\n';
  }

  void write_claims(Status status, const std::string& label) {
    const std::vector<ClaimGroup> groups = claim_groups(result_, status);
    const std::size_t count = shown(groups.size(), 3);
    std::size_t others = 0;
    for (std::size_t at = 0; at < groups.size(); ++at) {
      const ClaimGroup& group = groups[at];
      if (at >= count) {
        others += group.ids.size();
        continue;
      }
      paragraph(fmt::format("{} {}: {}", with_commas(group.ids.size()), label, group.scope));
      if (status != Status::proved) paragraph(some_of(group.ids, 4), 6);
    }
    if (others > 0) paragraph(fmt::format("{} more {}, with other scopes", with_commas(others), label));
  }

  void write_doubts() {
    std::vector<const Claim*> doubted;
    for (const Claim& claim : result_.claims) {
      if (claim.doubt) doubted.push_back(&claim);
    }
    std::ranges::stable_sort(doubted, {}, [](const Claim* claim) { return claim->doubt->always.empty(); });
    doubted.resize(shown(doubted.size(), 1));
    for (const Claim* claim : doubted) paragraph(claim->id + ": " + doubt_text(claim->doubt.value_or(Doubt())));
  }

  void write_summary(const std::vector<Subject>& subjects) {
    for (const std::string& notice : result_.notices) paragraph("Note: " + notice, 0);
    if (!result_.notices.empty()) text_ += '\n';
    Level worst = Level::note;
    for (const Subject& subject : subjects) worst = std::max(worst, subject.front()->level());
    const std::string books = has_several_books(result_) ? books_text(result_) + ": " : "";
    text_ += painted(style_, subjects.empty() && result_.cut_short.empty() ? ink::green : level_ink(worst),
                     books + verdict_text(result_)) +
             '\n';
    for (const std::string& sentence : claims_text(result_)) paragraph(sentence, 0);
    write_claims(Status::proved, "proved");
    write_claims(Status::tested, "only tested");
    write_claims(Status::unknown, "unknown");
    write_doubts();
    if (const std::string assuming = assuming_text(result_); !assuming.empty()) paragraph(assuming);
    if (style_.verbose && result_.stats.states + result_.stats.runs > 0) {
      paragraph(fmt::format("Visited {} and played {}.", counted(result_.stats.states, "state"),
                            counted(result_.stats.runs, "random run")),
                0);
    }
    if (left_out_) text_ += painted(style_, ink::faint, "For everything in full, add --verbose or --html FILE.") + '\n';
  }

  const Result& result_;
  const TerminalStyle& style_;
  std::string text_;
  bool whole_ = false;
  bool brief_ = false;
  bool left_out_ = false;
};

}  // namespace

std::string render_terminal(const Result& result, const TerminalStyle& style) {
  return FindingsWriter(result, style).write();
}

}  // namespace ruleproof
