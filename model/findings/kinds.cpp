#include "model/findings/kinds.h"

#include <array>

namespace ruleproof {
namespace {

// In the order of the enum.
constexpr std::array<KindInfo, 29> kinds{{
    {Kind::gap, "gap", Level::error, "No rule covers a case",
     "Play reaches a question that no rule and no table cell answers.",
     "Add a rule for the case, widen one that nearly covers it, or give a rule that holds `otherwise`."},
    {Kind::contradiction, "contradiction", Level::error, "Two rules disagree",
     "Two rules, or two rows of a table, apply to one case and give different answers.",
     "Say which one prevails with `overrides`, or narrow one so that they no longer overlap."},
    {Kind::rounding, "rounding", Level::error, "A division does not come out even",
     "A division leaves a remainder, and the rules do not say which way to round.",
     "Say which way it rounds, with `div_down` or `div_up`."},
    {Kind::out_of_range, "out-of-range", Level::error, "A value leaves its range",
     "A number goes off its track, something is divided by zero, or a rule uses a unit that is not there.",
     "Say what happens at the edge: cap the value with `min` or `max`, forbid the action, or lengthen the track."},
    {Kind::illegal_transition, "illegal-transition", Level::error, "A status changes in a way that is not allowed",
     "A status changes along no edge of its chart, or outside the steps in which that change is allowed.",
     "Keep the step from making the change, or add the change to the `states` chart."},
    {Kind::dead_end, "dead-end", Level::error, "A choice has no legal option",
     "Somebody must choose or draw, and there is nothing that they may take.",
     "Add an option for that case, or skip the choice when there is nothing to choose."},
    {Kind::violation, "violation", Level::error, "A promise is broken",
     "Play reaches a situation in which something that the book promises is not so.",
     "Mend the rule that leads there, or weaken the promise if the situation is intended."},
    {Kind::endless, "endless", Level::error, "Play can never end",
     "Play reaches a situation from which no dice and no choices can end it.",
     "Add a way out: a stalemate rule, a limit on rounds, or a retreat."},
    {Kind::stall, "stall", Level::warning, "Players can go on for ever",
     "Play enters a loop that a player can leave and no die can, so it lasts as long as nobody gives way.",
     "Limit the rounds, make each one cost something, or say who must give way."},
    {Kind::no_chooser, "no-chooser", Level::warning, "Nobody is named to choose",
     "There is a real choice to make, and the rules do not say who makes it.",
     "Name the player who chooses, with `by`, or leave it to a die."},
    {Kind::order_matters, "order-matters", Level::warning, "An unstated order changes the result",
     "Things may be done in any order, the order changes the result, and nobody is named to set it.",
     "Fix the order, or name the player who picks it with `by`."},
    {Kind::ambiguity, "ambiguity", Level::warning, "Two readings play differently",
     "A passage can be read in several ways, and the readings give different odds.",
     "Settle on one reading, and reword the passage so that it allows no other."},
    {Kind::no_setup, "no-setup", Level::error, "No set-up is legal",
     "The assumptions about the start of a play contradict each other, so it can never be played.",
     "Loosen or drop one of the assumptions."},
    {Kind::impossible, "impossible", Level::error, "Something meant to be possible is not",
     "The book says that a situation can come about, and no way of playing brings it about.",
     "Mend the rule that blocks it, or drop the `possible`."},
    {Kind::unreachable_step, "unreachable-step", Level::warning, "A step never happens",
     "No way of playing reaches this step or phase.",
     "Mend the condition or jump that passes it by, or take the step out."},
    {Kind::dead_option, "dead-option", Level::warning, "An option is never on offer",
     "Its choice comes up, but never in a situation in which this option is allowed.",
     "Loosen the option's condition, or take it out."},
    {Kind::dead_rule, "dead-rule", Level::warning, "A rule never decides anything",
     "Its question comes up, but this rule either does not apply or is set aside by another.",
     "Check its condition and the rules that override it, or take it out."},
    {Kind::no_effect, "no-effect", Level::warning, "A rule or step changes nothing",
     "An exception gives the answer that would hold without it, or a step always leaves everything as it was.",
     "Check its value and its place in the sequence of play, or take it out."},
    {Kind::unused_transition, "unused-transition", Level::warning, "A change of status never happens",
     "The chart of a status allows a change that no way of playing makes.",
     "Add the rule that makes the change, or take the edge out of the chart."},
    {Kind::vacuous, "vacuous", Level::warning, "A promise is empty",
     "A promise holds only because the situation that it speaks of never comes about.",
     "Check its condition, and the rules that should lead to that situation."},
    {Kind::asymmetry, "asymmetry", Level::error, "Two mirrored rules differ",
     "Two parts of the book should be each other's image with the sides exchanged, and they are not.",
     "Make the two agree, or list the steps that are meant to differ after `except`."},
    {Kind::failed_example, "failed-example", Level::error, "An example does not follow the rules",
     "Played by the rules, an example does not go as it says.",
     "Correct the example, or the rule that it disagrees with."},
    {Kind::changed_outcome, "changed-outcome", Level::note, "An edit moved the odds",
     "From a set-up that both editions allow, an outcome has different odds.",
     "Nothing, if the change is intended. Otherwise look at the edited rules that the set-up brings into play."},
    {Kind::changed_ruling, "changed-ruling", Level::note, "An edit changed an answer",
     "In a situation that both editions allow, a ruling has another answer.",
     "Nothing, if the change is intended. Otherwise compare the rules that decide in each edition."},
    {Kind::duplicate_number, "duplicate-number", Level::error, "A rule number is used twice",
     "Two rules have one number, so a reference to it could mean either.",
     "Renumber one of them, and check the references to it."},
    {Kind::dangling_reference, "dangling-reference", Level::error, "A reference leads nowhere",
     "The text refers to a rule number that no rule has.", "Correct the number, or add the missing rule."},
    {Kind::skipped_number, "skipped-number", Level::warning, "A rule number is skipped",
     "The numbering jumps, which often means that a rule was lost or a number mistyped.",
     "Restore the missing rule, or renumber those after it."},
    {Kind::unread_block, "unread-block", Level::note, "A block was not read",
     "Something looks like a `rules` block but is none, so its rules were not checked.",
     "Open it with three backticks and `rules`, or with `text` if it is only an illustration."},
    {Kind::stale_reference, "stale-reference", Level::note, "A cross-reference is out of date",
     "A word processor's cross-reference has lost its target, or shows a number that its target no longer has.",
     "Update the document's fields, and insert afresh any that then show an error."},
}};

}  // namespace

std::span<const KindInfo> all_kinds() { return kinds; }

const KindInfo& info(Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> kind_named(std::string_view name) {
  for (const KindInfo& entry : kinds) {
    if (entry.name == name) return entry.kind;
  }
  return std::nullopt;
}

std::string_view level_name(Level level) {
  return level == Level::error ? "error" : level == Level::warning ? "warning" : "note";
}

}  // namespace ruleproof
