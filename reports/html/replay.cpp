// Each value on the board is a numbered slot, and an event lists the slots that it sets: so the page holds the board
// once, however long the run.
#include "reports/html/replay.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/base/words.h"

namespace ruleproof::html {
namespace {

// Of a longer run, the middle is folded into one event.
constexpr std::size_t most_events = 400;
// Of more variables, those that never change are folded away.
constexpr std::size_t most_variables = 12;

class ReplayWriter {
 public:
  ReplayWriter(const BookText& text, const Story& story) : text_(text), story_(story) {
    for (const Event& event : story.events) {
      for (const Change& change : event.changes) slots_.try_emplace({change.unit, change.name}, slots_.size());
    }
  }

  Html board() const {
    std::vector<std::string> sides;
    std::map<std::string, Html> counters;
    for (const Counter& unit : story_.board.units) {
      if (!counters.contains(unit.side)) sides.push_back(unit.side);
      counters[unit.side] += counter(unit);
    }
    // By name, so that a side has one colour in every replay in which the same sides meet.
    std::sort(sides.begin(), sides.end());
    Html all;
    for (const std::string& side : sides) {
      all += markup(R"(<div class="side">{}{}</div>)", around("<h5>{}</h5>", spaced(side)), counters[side]);
    }
    return all += variables();
  }

  Html events() {
    const std::span<const Event> events = story_.events;
    const bool too_long = events.size() > most_events;
    constexpr std::size_t half = most_events / 2;
    Html all;
    for (const Event& event : too_long ? events.first(half) : events) all += item(event);
    if (!too_long) return all;
    all += item(folded(events.subspan(half, events.size() - most_events)));
    for (const Event& event : events.last(half)) all += item(event);
    return all;
  }

 private:
  bool changes(int unit, const std::string& name) const { return slots_.contains({unit, name}); }

  Html value(int unit, const NamedValue& field) const {
    const auto slot = slots_.find({unit, field.name});
    return markup("<div{}><dt>{}<dd>{}</div>",
                  slot == slots_.end() ? Html() : markup(R"( data-slot="{}")", slot->second), spaced(field.name),
                  field.value);
  }

  Html counter(const Counter& unit) const {
    const auto is_side = [&](const NamedValue& field) { return field.value == unit.side; };
    const bool side_is_plain = std::count_if(unit.fields.begin(), unit.fields.end(), is_side) == 1;
    Html fields;
    for (const NamedValue& field : unit.fields) {
      if (!side_is_plain || !is_side(field) || changes(unit.number, field.name)) fields += value(unit.number, field);
    }
    return markup(R"(<div class="counter"><b>#{} {}</b><dl>{}</dl></div>)", unit.number, spaced(unit.type), fields);
  }

  Html variables() const {
    Html shown;
    Html folded;
    for (const NamedValue& variable : story_.board.variables) {
      const bool show = story_.board.variables.size() <= most_variables || changes(0, variable.name);
      (show ? shown : folded) += value(0, variable);
    }
    return markup(
        "{}{}", around(R"(<dl class="tracks">{}</dl>)", shown),
        around(R"(<details><summary>What never changes</summary><dl class="tracks">{}</dl></details>)", folded));
  }

  static Event folded(std::span<const Event> events) {
    Event all{.type = Event::Type::change,
              .text = "Play goes on for " + counted(events.size(), "more event") + ". The example holds every one.",
              .within = events.back().within};
    for (const Event& event : events) all.changes.insert(all.changes.end(), event.changes.begin(), event.changes.end());
    return all;
  }

  static Html dice(const Event& event) {
    Html all;
    for (const Die& die : event.dice) {
      const std::string_view result = !die.hit ? "" : *die.hit ? " hit" : " miss";
      all += markup(R"(<b class="die d{} f{}{}" title="d{}{}">{}</b> )", die.sides, die.face, result, die.sides, result,
                    die.face);
    }
    return around(R"( <span class="dice">{}</span>)", all);
  }

  // "slot=value", separated by "|", which no value holds.
  std::string assignments(const Event& event) const {
    std::map<std::size_t, std::string> last;
    for (const Change& change : event.changes) last[slots_.at({change.unit, change.name})] = change.to;
    std::vector<std::string> all;
    all.reserve(last.size());
    for (const auto& [slot, value] : last) all.push_back(std::to_string(slot) + "=" + value);
    return joined(all, "|");
  }

  // An event names its phases only where they differ from those of the event before.
  Html item(const Event& event) {
    constexpr std::array<std::string_view, 7> classes{"step", "roll", "pick", "change", "ruling", "fault", "end"};
    const std::string within = spaced(joined(event.within, " › "));
    const Html moved = within == within_ ? Html() : markup(R"( data-in="{}")", within);
    within_ = within;
    return markup(R"(<li class="{}"{}{}><span>{}{}</span> {})", classes.at(static_cast<std::size_t>(event.type)), moved,
                  around(R"( data-set="{}")", assignments(event)), sentence(event.text), dice(event),
                  text_.cite(event.location, event.citation));
  }

  const BookText& text_;
  const Story& story_;
  std::map<std::pair<int, std::string>, std::size_t> slots_;
  std::string within_;
};

}  // namespace

Html replay(const BookText& text, const Story& story, const std::string& label) {
  if (story.events.empty() && story.board.units.empty() && story.board.variables.empty()) return {};
  ReplayWriter writer(text, story);
  std::vector<std::string> readings;
  readings.reserve(story.readings.size());
  for (const NamedValue& reading : story.readings)
    readings.push_back(spaced("“" + reading.name + "” read as “" + reading.value + "”"));
  return markup(R"(<details class="replay"><summary>{} <small>{}</small></summary><div class="table-top">{})"
                R"(<ol class="events"><li class="start"><span>{}{}</span>{}</ol></div></details>)",
                label, counted(story.events.size(), "event"), around(R"(<div class="board">{}</div>)", writer.board()),
                story.setup.empty() ? "The set-up." : full_sentence(story.setup), around(" With {}.", listed(readings)),
                writer.events());
}

}  // namespace ruleproof::html
