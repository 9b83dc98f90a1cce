#include "model/evidence/in_english.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "model/base/words.h"
#include "model/evidence/culprits.h"
#include "model/story/telling.h"
#include "platform/control.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

using english::in_quotes;

// Such a finding quotes the prose, and has no code.
bool is_about_prose(const Finding& finding) {
  return finding.engine == Engine::lint || info(finding.kind).command == "lint" ||
         finding.kind == Kind::number_changed || finding.kind == Kind::dropped_book;
}

// "3.1.6", or where a number does not lead to one paragraph "line 40", with its file if the book has several.
std::string paragraph_at(const Model& model, const std::string& citation, const Location& location) {
  const bool exact = citation.find_first_of("0123456789") != std::string::npos &&
                     citation.find_first_not_of("0123456789") != std::string::npos;
  if (exact || location.line < 1) return citation;
  const std::string file = std::filesystem::path(location.file).filename().string();
  return fmt::format("line {}{}", location.line, model.sources.files.size() == 1 ? "" : " of " + file);
}

void add_once(std::vector<std::string>& list, std::string item) {
  if (!item.empty() && std::ranges::count(list, item) == 0) list.push_back(std::move(item));
}

// The usual mend of its kind, unless it is a fault of a draw, a move or an announcement.
std::string mend_for(const Model& model, const Finding& finding) {
  for (const typed::Stmt& stmt : model.book.stmts) {
    const auto* move = std::get_if<typed::Move>(&stmt.what);
    const bool drawn = move != nullptr && move->drawn;
    if (move == nullptr && !std::holds_alternative<typed::Announce>(stmt.what)) continue;
    if (finding.kind != (drawn ? Kind::dead_end : Kind::out_of_range)) continue;
    if (model.sources.locate(stmt.span) != finding.location) continue;
    if (drawn) return "Say what happens when the pile runs out: shuffle cards back in, skip the draw, or end the game.";
    return move != nullptr ? "Say what happens when the card is not there, or allow this only while it is."
                           : "Limit how often these triggers can answer each other.";
  }
  return std::string(info(finding.kind).mend);
}

std::string advice_for(const Model& model, const Finding& finding) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> near;
  std::vector<std::string> all;
  for (const Related& related : finding.related) {
    add_once(all, paragraph_at(model, related.citation, related.location));
    if (related.english.starts_with("does not apply"))
      add_once(near, paragraph_at(model, related.citation, related.location));
  }
  const std::string own = paragraph_at(model, finding.citation, finding.location);
  if (std::ranges::count(model.book.tables, finding.subject, &typed::Table::name) > 0) {
    if (finding.kind == Kind::gap) return "fill in the table at " + own + ", or keep play from looking this up.";
    if (finding.kind == Kind::contradiction)
      return "narrow one of the rows of the table at " + own + ", so that they no longer overlap.";
  }
  if (finding.kind == Kind::gap && !all.empty()) {
    std::vector<std::string>& named = near.empty() ? all : near;
    if (named.size() > most_named)
      return "add a rule for this case beside " + named[0] + ", or widen one of the rules there.";
    return "widen " + listed(named, "or") + ", or add a rule for this case.";
  }
  if (finding.kind == Kind::contradiction && !all.empty())
    return "say in " + listed(all, "or") +
           " which rule prevails, with `overrides`, or narrow one so that they no longer overlap.";
  if (finding.kind == Kind::asymmetry && !all.empty())
    return "make " + (all.size() > 1 ? listed(all) : "the two sides of " + all[0]) +
           " agree, or list the steps that are meant to differ after `except`.";
  if (finding.kind == Kind::violation && !all.empty())
    return "change " + listed(all, "or") + ", which lets this happen; or if it is intended, weaken the promise at " +
           paragraph_at(model, "", finding.location) + ".";
  std::string mend = mend_for(model, finding);
  if (own.empty() || mend.empty() || mend.starts_with("Nothing")) return mend;
  return (own == finding.citation ? "in " : "at ") + own + ", " + english::with_small(mend);
}

// The rolls and picks. Dice say which step they are rolled in, as nothing else tells what they are for.
std::string plain_summary(const Story& story) {
  constexpr std::size_t first_kept = 3;
  constexpr std::size_t last_kept = 6;
  std::vector<std::string> sentences;
  std::string stage;
  for (const Event& event : story.events) {
    if (!event.relevant || event.forced || (event.type != Event::Type::roll && event.type != Event::Type::pick))
      continue;
    const std::string now = event.within.empty() ? "" : event.within.back();
    const bool of_dice = !event.dice.empty() && now != stage && !now.empty();
    std::string text = event.plain();
    if (of_dice && text.starts_with("For ")) text[0] = 'f';
    const std::string title = story.plain_stage(now);
    const std::size_t details = std::min(title.find(" ("), title.size());
    sentences.push_back(of_dice ? "In " + in_quotes(title.substr(0, details)) + title.substr(details) + ", " + text
                                : text);
    stage = event.dice.empty() ? "" : now;
  }
  if (sentences.size() > first_kept + last_kept + 1) {
    const std::size_t left_out = sentences.size() - first_kept - last_kept;
    sentences.erase(sentences.begin() + first_kept + 1, sentences.end() - last_kept);
    sentences[first_kept] = fmt::format("({} more rolls and picks.)", with_commas(left_out));
  }
  return joined(sentences, " ");
}

void quote_first(std::string& text, const std::string& before, const std::string& name) {
  const std::string wanted = before + name;
  for (std::size_t at = text.find(wanted); !name.empty() && at != std::string::npos; at = text.find(wanted, at + 1)) {
    const std::size_t end = at + wanted.size();
    const bool whole = (at == 0 || text[at - 1] == ' ') &&
                       (end == text.size() || std::string_view(" ,.:").find(text[end]) != std::string::npos);
    if (!whole) continue;
    text.replace(at + before.size(), name.size(), "`" + name + "`");
    return;
  }
}

// The notes on a loop have their steps, player and option as bare names.
void quote_names_of_loop(const typed::Book& book, std::string& note) {
  constexpr std::string_view way_out = "One way out is for ";
  if (note.starts_with(way_out)) {
    const english::Words words = english::split_at_spaces(note.substr(way_out.size(), note.find(',') - way_out.size()));
    if (words.size() != 4) return;
    quote_first(note, "to pick ", words[3]);
    quote_first(note, "is for ", words[0]);
    return;
  }
  const std::size_t open = note.find(" (");
  if (!note.starts_with("Play ") || open == std::string::npos) return;
  std::string steps = note.substr(open + 2, note.find(')', open) - open - 2);
  const std::size_t length = steps.size();
  for (const typed::Routine& routine : book.routines) quote_first(steps, "", routine.name);
  note.replace(open + 2, length, steps);
}

}  // namespace

void Translator::shorten(const Relevance::Slice& slice, Story& story) {
  relevance_.mark(slice, story);
  for (Event& event : story.events) {
    if (event.english.empty()) event.english = reword_(event.text);
  }
  // What a finder has added to the summary.
  const std::string told = summarise(story.events);
  const std::string added = story.summary.starts_with(told) ? reword_(story.summary.substr(told.size())) : "";
  story.english_summary = plain_summary(story) + added;
  story.english_summary.erase(0, story.english_summary.find_first_not_of(' '));
  if (story.english_summary.empty() && !story.summary.empty()) story.english_summary = "Play follows its course.";
}

void Translator::interpret(const Relevance::Slice& slice, Comparison& comparison, const Finding& finding) {
  comparison.english_outcome = reword_.outcome(comparison.outcome);
  if (comparison.english_setup.empty() && finding.witness && finding.witness->setup == comparison.setup)
    comparison.english_setup = finding.witness->english_setup;
  for (OddsColumn& column : comparison.columns) {
    column.english_label = reword_.label(column.label);
    if (column.story) shorten(slice, *column.story);
    for (const auto& [value, bounds] : column.values)
      comparison.english_values.try_emplace(value, value == "true"    ? "yes"
                                                   : value == "false" ? "no"
                                                                      : reword_.label(value));
  }
}

// Some messages have their subject, and the outcome that they compare, as bare names.
std::string Translator::message_of(const Finding& finding) {
  std::string text = finding.message;
  if (finding.kind == Kind::endless || finding.kind == Kind::stall) {
    quote_first(text, "", finding.subject);
    return "the play " + reword_(text);
  }
  constexpr std::string_view filters = "their `where` conditions differ";
  if (const std::size_t at = text.find(filters); at != std::string::npos)
    text.replace(at, filters.size(), "they do not apply to the same things");
  constexpr std::string_view arguments = "they give different arguments";
  if (const std::size_t at = text.find(arguments); at != std::string::npos)
    text.replace(at, arguments.size(), "they do the same thing, but not for matching sides or values");
  if (finding.kind == Kind::changed_ruling) quote_first(text, "", finding.subject);
  for (const char* before : {"promise ", "reading of ", "order in "}) quote_first(text, before, finding.subject);
  const std::string odds = finding.comparison ? "the odds of " + finding.comparison->outcome : "";
  const std::size_t at = odds.empty() ? std::string::npos : text.find(odds);
  if (at == std::string::npos || !finding.comparison) return reword_(text);
  const bool yes_or_no = std::ranges::any_of(names_.book.outcomes, [&](const typed::Outcome& outcome) {
    return outcome.name == finding.comparison->outcome &&
           names_.book.exprs[outcome.value].type.kind == TypeKind::boolean;
  });
  return reword_(text.substr(0, at)) + (yes_or_no ? "the odds that " : "the odds on ") +
         reword_.outcome(finding.comparison->outcome) + reword_(text.substr(at + odds.size()));
}

std::string Translator::subject_of(const Finding& finding) {
  for (const RulingId id : names_.book.rulings.ids()) {
    if (names_.book.rulings[id].name == finding.subject)
      return question_of(names_, english::Speaker(names_).in_general(english::mention_of(names_.book, id)));
  }
  return reword_.label(finding.subject);
}

std::string Translator::readings_of(const Finding& finding) {
  std::vector<std::string> parts;
  for (const auto& [name, readings] : finding.readings) {
    std::vector<std::string> titles;
    for (const std::string& reading : readings) titles.push_back(in_quotes(reword_.label(reading)));
    const bool optional = !readings.empty() && (readings[0] == "true" || readings[0] == "false");
    if (optional && readings.size() == 1)
      parts.push_back("the optional rule " + in_quotes(reword_.label(name)) +
                      (readings[0] == "true" ? " is on" : " is off"));
    if (!optional && (name != finding.subject || finding.kind != Kind::ambiguity))
      parts.push_back(in_quotes(reword_.label(name)) + " is read as " + listed(titles, "or"));
  }
  return parts.empty() ? "" : "Seen when " + listed(parts) + ".";
}

void Translator::put_in_english(Finding& finding) {
  stop_point();
  if (is_about_prose(finding)) return;
  reword_.units.clear();
  for (std::size_t at = 0; finding.witness && at < finding.witness->board.units.size(); ++at)
    reword_.units.push_back(finding.witness->board.units[at].plain());
  std::vector<std::string> notes = finding.notes;
  // The advice says that.
  constexpr std::size_t opening = 24;
  std::erase_if(notes, [&](const std::string& note) {
    return finding.level() == Level::question && note.starts_with(info(finding.kind).mend.substr(0, opening));
  });
  for (std::string& note : notes) {
    for (std::size_t at = 0; finding.comparison && at < finding.comparison->columns.size(); ++at)
      quote_first(note, "under ", finding.comparison->columns[at].label);
    if (finding.kind == Kind::endless || finding.kind == Kind::stall) quote_names_of_loop(names_.book, note);
    if (finding.kind == Kind::changed_ruling || note.starts_with("This hole is wider"))
      quote_first(note, "", finding.subject);
    note = english::with_capital(reword_(note));
  }
  finding.english.notes = std::move(notes);
  if (!finding.english.subject.empty()) return;
  const Relevance::Slice none;
  const Relevance::Slice& slice = finding.witness || finding.comparison ? relevance_.slice_of(finding) : none;
  if (finding.witness) shorten(slice, *finding.witness);
  if (finding.comparison) interpret(slice, *finding.comparison, finding);
  if (finding.kind == Kind::violation && finding.witness) {
    const Story& story = *finding.witness;
    const auto is_spoken_of = [&](const Change& change) {
      return slice.read.contains(variable_changed(story, change));
    };
    for (Related& rule : rules_that_break(names_.book, story, is_spoken_of)) finding.related.push_back(std::move(rule));
  }
  for (Related& related : finding.related) {
    if (related.english.empty()) related.english = reword_(related.role);
  }
  finding.english.readings = readings_of(finding);
  if (finding.english.advice.empty()) finding.english.advice = advice_for(names_.model, finding);
  if (finding.english.message.empty()) finding.english.message = message_of(finding);
  // A table's one missing entry is in the message.
  const std::vector<std::string>& situations = finding.english.uncovered;
  const std::string key = finding.english.message.substr(finding.english.message.rfind(' ') + 1);
  if (situations.size() == 1 && situations[0] == "the number looked up is " + key) finding.english.uncovered.clear();
  finding.english.subject = subject_of(finding);
}

void put_in_english(const Model& model, std::vector<Finding>& findings, const Control& control) {
  run_stage(control, Stage::reporting, [&] {
    run_tasks(1, 1, [&](std::size_t) {
      std::optional<Translator> translator;
      for (Finding& finding : findings) {
        if (finding.book.empty() || finding.book == model.sources.files[FileId(0)].path)
          (translator ? *translator : translator.emplace(model)).put_in_english(finding);
      }
    });
  });
}

}  // namespace ruleproof
