// Findings, claims and witnesses as plain data: all that a report may show.
//
// Most things are worded twice: in the book's code, which ids, baselines and the JSON's first fields hold, and in
// English. A report for people shows the English, through the `plain…()` functions, which fall back on the code, and
// keeps the code one fold away. English is raw text like any other: it may quote a name in “ ”, and has code in ` `
// only where that is to be typed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/findings/games.h"
#include "model/findings/grounds.h"
#include "model/findings/kinds.h"
#include "model/findings/life.h"
#include "model/findings/places.h"
#include "model/source/source.h"

namespace ruleproof {

struct Document;
// See map_view.h.
struct MapView;
struct Way;

inline const std::string& english_or(const std::string& english, const std::string& code) {
  return english.empty() ? code : english;
}

struct NamedValue {
  std::string name;
  std::string value;
  // "the attacker's fuel" for `fuel[attacker]`, and "air base" or "yes" for a value.
  std::string english_name;
  std::string english_value;
  // On a board: it bears on the finding. The others are for a fold.
  bool relevant = true;

  const std::string& plain_name() const { return english_or(english_name, name); }
  const std::string& plain_value() const { return english_or(english_value, value); }
};

struct Counter {
  // As in `#3`.
  int number = 0;
  std::string type;
  // The value of the field that tells sides apart, if the type has one.
  std::string side;
  std::vector<NamedValue> fields;
  // What the story calls it, to head its counter: "the defender's second bomber". The number is for the example alone.
  std::string english;

  std::string plain() const { return english.empty() ? "#" + std::to_string(number) + " " + type : english; }
};

struct Pile {
  struct Cards {
    // As a change names it: "hand[north][shield]".
    std::string cell;
    std::string name;
    std::int64_t count = 0;
  };
  // "north's hand"
  std::string title;
  // Also those of which it holds none.
  std::vector<Cards> kinds;
};

// A state. It leaves out the variables and fields that the play neither reads nor changes.
struct Board {
  std::vector<Counter> units;
  // Each cell by its full name: "fuel[attacker]".
  std::vector<NamedValue> variables;
  std::vector<Pile> piles;
};

struct Change {
  // The unit whose field it is, or 0 for a variable.
  int unit = 0;
  std::string name;
  std::string from;
  std::string to;
  // What the board shows after it.
  std::string english_to;

  const std::string& plain_to() const { return english_or(english_to, to); }
};

struct Die {
  int sides = 6;
  int face = 1;
  // Absent in a sum.
  std::optional<bool> hit;
  // False for a face that was rerolled or dropped.
  bool counts = true;
};

struct Event {
  enum class Type : std::uint8_t { step, roll, pick, change, ruling, finding, end } type = Type::step;
  // One sentence.
  std::string text;
  std::string citation;
  Location location;
  // The phases and steps being run, outermost first.
  std::vector<std::string> within;
  std::vector<Die> dice;
  std::vector<Change> changes;
  // A pick that had one option.
  bool forced = false;
  // Where a path was looked for, or taken. Else null.
  std::shared_ptr<const Way> way;
  std::string english;
  // It bears on the finding. A replay steps through these, and the others on request; it applies the changes of all.
  bool relevant = true;

  const std::string& plain() const { return english_or(english, text); }
};

// A run that the machine has replayed.
struct Story {
  std::string play;
  // The readings that it consults.
  std::vector<NamedValue> readings;
  int units = 0;
  // Ready to be pasted into the book.
  std::string example;
  // The set-up in a sentence, and the dice and choices in a few.
  std::string setup;
  std::string summary;
  Board board;
  std::vector<Event> events;
  // Those that something stands on, or that a path is looked for on.
  std::vector<std::shared_ptr<const MapView>> maps;
  // Whole sentences. Their case in code is the example.
  std::string english_setup;
  std::string english_summary;
  // By an entry of an event's `within`: "ordinary fire (the attacker)".
  std::map<std::string, std::string> english_stages;

  const std::string& plain_setup() const { return english_or(english_setup, setup); }
  const std::string& plain_summary() const { return english_or(english_summary, summary); }
  std::string plain_stage(const std::string& within) const {
    return english_stages.contains(within) ? english_stages.at(within) : within;
  }
};

// A place in the book that takes part in a finding.
struct Related {
  Location location;
  std::string citation;
  // What it has to do with the finding, and its code on one line.
  std::string role;
  std::string code;
  // The role, with its reason: "does not apply, as the defender has no fighters". It follows the citation.
  std::string english;

  const std::string& plain_role() const { return english_or(english, role); }
};

// For `diff`: an edit that brings a finding about.
struct BlamedEdit {
  // The declaration that was edited: "rule deep".
  std::string name;
  // The edited lines, with their line ends. An edition that lacks the declaration has no file.
  Related before;
  Related after;
  // Undoing it takes the finding away or changes its figures, or it is the only edit. Otherwise it only touches the
  // finding.
  bool confirmed = false;
};

// The lowest and the highest over all ways to choose. A count may be infinite.
struct Bounds {
  double min = 0;
  double max = 0;
  // Fractions such as "157/232", if asked for.
  std::string min_exact;
  std::string max_exact;
};

// The odds of one outcome under one reading, order or edition.
struct OddsColumn {
  std::string label;
  std::string description;
  // By value as the book writes it, in the values' order. The columns of a comparison list the same values.
  std::vector<std::pair<std::string, Bounds>> values;
  // What one and the same script of dice comes to here, if there is one that ends differently.
  std::optional<Story> story;
  std::string english_label;

  const std::string& plain_label() const { return english_or(english_label, label); }
};

struct Comparison {
  std::string outcome;
  std::string setup;
  std::vector<OddsColumn> columns;
  // The largest difference in odds that was found, from this set-up or any other.
  double swing = 0;
  std::string english_outcome;
  std::string english_setup;
  // By a value of the columns.
  std::map<std::string, std::string> english_values;

  const std::string& plain_outcome() const { return english_or(english_outcome, outcome); }
  const std::string& plain_setup() const { return english_or(english_setup, setup); }
  std::string plain_value(const std::string& value) const {
    return english_values.contains(value) ? english_values.at(value) : value;
  }
};

// A finding in the designer's words. With no message, none of it is filled.
struct FindingInEnglish {
  // Shaped like the finding's own.
  std::string message;
  std::vector<std::string> notes;
  // For a gap: the situations, each a clause to follow "When". With none, the gap has no condition.
  std::vector<std::string> uncovered;
  // To head its group: "whether a side may chase".
  std::string subject;
  // A sentence on the readings under which it was seen, if any matter.
  std::string readings;
  // To follow "To mend it: ", naming the paragraphs to edit: "widen 5.2 or 5.4, or add a rule for this case."
  std::string advice;
};

struct Finding {
  std::string id;
  Kind kind = Kind::gap;
  std::string subject;
  std::string book;
  std::map<std::string, std::vector<std::string>> readings;
  // Accepted in the book, or in the baseline.
  bool known = false;
  std::string known_reason;
  // One line that says what is wrong, starting in lower case and with no full stop; then further sentences.
  std::string message;
  std::vector<std::string> notes;
  std::string citation;
  Location location;
  std::vector<Related> related;
  Engine engine = Engine::none;
  std::optional<Story> witness;
  // For a finding that no run does something: how that was proved.
  Grounds proof;
  // For a gap: each kind of situation that no rule covers.
  std::vector<std::string> uncovered;
  // For a ruling's gap: the first of those as conditions for a rule. An empty one always holds.
  std::vector<std::string> uncovered_code;
  std::optional<Comparison> comparison;
  // For the kinds that several statements can give under one id: which of them it is, by its code. See places.h.
  std::string place;
  // Another finding of the book has this id.
  bool shares_id = false;
  // The fold of its code holds `message`, `notes` and `uncovered`, where they differ from these.
  FindingInEnglish english;
  std::vector<BlamedEdit> causes;

  const std::string& plain_message() const { return english_or(english.message, message); }
  const std::vector<std::string>& plain_notes() const { return english.message.empty() ? notes : english.notes; }
  const std::vector<std::string>& plain_uncovered() const {
    return english.message.empty() ? uncovered : english.uncovered;
  }
  const std::string& plain_subject() const { return english_or(english.subject, subject); }
  std::string plain_advice() const { return english.advice.empty() ? std::string(info(kind).mend) : english.advice; }
  // The id and the place, as an `accept` of this finding alone names it.
  std::string full_name() const { return place_id(id, place); }
  Level level() const { return info(kind).level; }
};

// Where a proof broke down.
struct Doubt {
  std::string play;
  Location location;
  // What could not be ruled out, as a clause with no full stop.
  std::string situation;
  // A property that would rule it out, ready to be pasted into the book; or nothing.
  std::string always;
};

struct Claim {
  std::string id;
  Kind kind = Kind::gap;
  std::string subject;
  std::string book;
  Engine engine = Engine::none;
  // How far it holds, or why it is unknown.
  Grounds scope;
  // The ids of the faults that cut runs short.
  std::vector<std::string> assuming;
  std::string citation;
  Location location;
  // For a refuted claim: it is proved to have no findings but those that are given.
  bool complete = false;
  // It is proved, and the proof does not lean on the upper counts of units.
  bool any_size = false;
  // For one that is not settled.
  std::optional<Doubt> doubt;

  Status status() const { return status_of(scope); }
};

// Whether any run used something.
enum class Use : std::uint8_t { used, never, unknown };

struct PhaseNode {
  std::string name;
  // "play", "phase" or "step".
  std::string kind;
  std::string citation;
  Location location;
  // The node that it first runs inside. A play has none, and nor has a step that nothing runs.
  std::optional<std::size_t> parent;
  Use use = Use::unknown;
};

// One play's phases and steps, each once, parents before children. An edge leads from a node to one that can begin next
// after it ends, or, from a play or phase, to one that can begin first inside it.
struct PhaseGraph {
  // Empty for the graph of the steps that no play runs.
  std::string play;
  std::vector<PhaseNode> nodes;
  std::vector<std::pair<std::size_t, std::size_t>> edges;
};

// One line of the order of play.
struct AgendaItem {
  // A `branch` runs once or not at all, and an `alternative` only where the one before it did not.
  enum class Type : std::uint8_t { stage, branch, alternative, loop, any_order, jump } type = Type::stage;
  // When or how often what is within it runs. Of a stage, its arguments.
  std::string text;
  // Of a stage: its place in BookView::agendas.
  std::size_t stage = 0;
  std::vector<AgendaItem> within;
};

// A play, phase, step or procedure, with those that it runs, in order. The node has no parent.
struct Agenda {
  PhaseNode node;
  std::vector<AgendaItem> items;
};

struct StatusEdge {
  std::string from;
  std::string to;
  std::vector<std::string> within;
  Use use = Use::unknown;
  // Not declared, but made by some run.
  bool illegal = false;
};

struct StatusDiagram {
  std::string name;
  Location location;
  std::vector<std::string> states;
  std::vector<StatusEdge> edges;
};

struct RuleUse {
  std::string name;
  std::string ruling;
  std::string citation;
  Location location;
  Use use = Use::unknown;
};

struct DecisionRow {
  enum class Verdict : std::uint8_t { answered, hole, clash } verdict = Verdict::answered;
  // For each condition: "yes", "no", a value or a range; or nothing where it does not matter.
  std::vector<std::string> cells;
  // The deciding rules, and what each answers.
  std::vector<NamedValue> answers;
};

// A ruling over every state that its types allow, whether or not a run gets there.
struct DecisionTable {
  std::string ruling;
  std::string citation;
  Location location;
  std::vector<std::string> conditions;
  std::vector<DecisionRow> rows;
  // False if there were too many rows to list.
  bool complete = true;
  // What the ruling answers, as in "whether a side may chase"; and a clause or noun for each condition, or none at all.
  std::string english_ruling;
  std::vector<std::string> english_conditions;
};

// What one `rules` block means, in English, to stand beside its paragraph.
struct ReadBack {
  struct Line {
    // A sentence. One that ends in a colon heads the deeper lines after it, as in a nested list.
    std::string text;
    int depth = 0;
    // Of the declaration or statement.
    Location location;
    // The reason, if the book marks it `assumed`.
    std::string assumed;
  };
  // From the block's first declaration to its last. A .rules file is one block.
  Location location;
  std::vector<Line> lines;
};

// How much of a book's prose the model speaks for. A block speaks for the paragraph above it, and for any other whose
// rule number it cites. Headings are not counted.
struct ProseCover {
  std::size_t paragraphs = 0;
  std::size_t words = 0;
  // The paragraphs with no block, in order, and the words in them.
  std::vector<Location> without_block;
  std::size_t words_without_block = 0;
  // All that in a sentence. Empty for a book with no prose.
  std::string english;
};

// All that is known of one book, apart from its findings and claims.
struct BookView {
  std::string path;
  std::vector<SourceFile> files;
  std::vector<PhaseGraph> phase_graphs;
  std::vector<StatusDiagram> status_diagrams;
  std::vector<RuleUse> rules;
  std::vector<DecisionTable> decision_tables;
  std::vector<UnitLife> lives;
  // In the order of the files and their text.
  std::vector<ReadBack> read_backs;
  ProseCover prose_cover;
  // By the name of a declaration, or `Enum.value`: what to call it, as in a diagram or a list.
  std::map<std::string, std::string> english_names;
  // By the name of a promise or an outcome, which is a claim's subject: what it says, as a sentence.
  std::map<std::string, std::string> english_promises;
  std::vector<Agenda> agendas;
  // For `lint` of a web page, whose one file is its markup: the text that was read from that.
  std::shared_ptr<const Document> converted;

  std::string plain_name(const std::string& name) const {
    return english_names.contains(name) ? english_names.at(name) : name;
  }
};

struct Stats {
  std::uint64_t states = 0;
  std::uint64_t runs = 0;
};

// The result of `check`, `diff` or `lint`.
struct Result {
  std::string command = "check";
  std::vector<BookView> books;
  // The most serious first.
  std::vector<Finding> findings;
  std::vector<Claim> claims;
  // For `diff`: the ids of the findings that are gone.
  std::vector<std::string> fixed;
  // Sentences about the check itself: a cap that was reached, an `accept` whose finding is gone.
  std::vector<std::string> notices;
  Stats stats;
  // Why the result is partial, as `Control::cut_short` says it, or nothing.
  std::string cut_short;
  // Why books do not load, for the reports that a host of CI reads.
  std::vector<Diagnostic> mistakes;
  // For `diff`: the files of the old edition, and the findings of `fixed` as it had them, without their cases.
  std::vector<SourceFile> earlier_files;
  std::vector<Finding> mended;
  // With `--setup`: the one set-up from which the plays were searched.
  std::string setup;
};

struct PlannedOption {
  std::string name;
  // How often best play takes it, and by how much taking it lowers the mean.
  double share = 0;
  double cost = 0;
};

// What best play does in some situations that are alike.
struct PlannedChoice {
  // The step, and what is chosen there.
  std::string step;
  std::string question;
  Location location;
  // What tells them from the others in which that is chosen, each a clause: "gold is at least 3".
  std::vector<std::string> conditions;
  // The mean number of times that a run comes to one.
  double visits = 0;
  // The shares are of situations in which best play differs, and no mix.
  bool varies = false;
  // The best first.
  std::vector<PlannedOption> options;
};

struct OutcomeOdds {
  std::string name;
  // Absent for an enum.
  std::optional<Bounds> mean;
  std::vector<std::pair<std::string, Bounds>> values;
  std::optional<double> best;
  std::string best_exact;
  // The players who want it high or true, and those who want it low or false.
  std::vector<std::string> wanted_by;
  std::vector<std::string> unwanted_by;
  std::string english;
  // If present, best play is only known to lie between `best` and this.
  std::optional<double> best_at_most;
  // If asked for: what the player does where best play leads, choice by choice.
  std::optional<std::vector<PlannedChoice>> plan;

  const std::string& plain_name() const { return english_or(english, name); }
};

struct ReadingOdds {
  std::string name;
  std::string description;
  // With every other ambiguity read as before. Absent for the reading that is used, and where there is an obstacle.
  std::vector<OutcomeOdds> outcomes;
  Bounds undecided;
  // Why they were not worked out.
  std::string obstacle;
};

// An ambiguity that the play can consult.
struct OpenPassage {
  std::string name;
  std::string citation;
  ReadingOdds used;
  // Empty if the command line or the set-up gave the reading.
  std::vector<ReadingOdds> others;
};

// The result of `odds`.
struct OddsResult {
  std::string book;
  std::string play;
  std::string setup;
  std::string best_for;
  std::vector<OutcomeOdds> outcomes;
  Bounds undecided;
  std::vector<std::pair<std::string, Bounds>> counts;
  // If not 0, the figures come from this many runs, and each Bounds is a 95% confidence interval.
  std::uint64_t samples = 0;
  // Absent if every choice was random, and nobody asked about the players.
  std::optional<Games> games;
  std::vector<std::string> warnings;
  Stats stats;
  std::vector<OpenPassage> passages;
};

}  // namespace ruleproof
