// Each value on the board is a numbered slot, and an event lists the slots that it sets: so the page holds the board
// once, however long the run.
#include "reports/html/replay.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/base/words.h"
#include "reports/html/maps.h"
#include "reports/html/piles.h"

namespace ruleproof::html {
namespace {

// Of a longer run, the middle is folded into one event.
constexpr std::size_t most_events = 400;
// Of more variables, those that never change are shown only on request.
constexpr std::size_t most_variables = 12;

// The class of what is shown only on request.
Html minor_unless(bool relevant) { return relevant ? Html() : markup(R"( class="minor")"); }

class ReplayWriter {
 public:
  ReplayWriter(const BookText& text, const Story& story) : text_(text), story_(story), maps_(story) {
    for (const Event& event : story.events) {
      for (const Change& change : event.changes) slots_.try_emplace({change.unit, change.name}, slots_.size());
    }
  }

  Html board() {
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
    all += piles(story_.board.piles, [this](const std::string& cell) {
      return changes(0, cell) ? std::optional(slots_.at({0, cell})) : std::nullopt;
    });
    return all += variables();
  }

  // After the board and the events. The style sheet does the work, so it needs no script.
  Html switch_to_everything() const {
    std::vector<std::string> more;
    if (minor_events_ > 0) more.push_back(counted(minor_events_, "more event"));
    if (minor_values_ > 0) more.push_back(counted(minor_values_, "more value"));
    return around(R"(<label class="everything"><input type="checkbox" autocomplete="off"> Show everything: {}</label>)",
                  listed(more));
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

  // After the events.
  Html maps() const { return maps_.figures(); }

 private:
  bool changes(int unit, const std::string& name) const { return slots_.contains({unit, name}); }

  Html value(int unit, const NamedValue& field, bool relevant) {
    const auto slot = slots_.find({unit, field.name});
    minor_values_ += relevant ? 0 : 1;
    return markup("<div{}{}><dt>{}<dd>{}</div>", minor_unless(relevant),
                  slot == slots_.end() ? Html() : markup(R"( data-slot="{}")", slot->second),
                  spaced(field.plain_name()), field.plain_value());
  }

  Html counter(const Counter& unit) {
    const auto is_side = [&](const NamedValue& field) { return field.value == unit.side; };
    const bool side_is_plain = std::count_if(unit.fields.begin(), unit.fields.end(), is_side) == 1;
    Html fields;
    for (const NamedValue& field : unit.fields) {
      if (!side_is_plain || !is_side(field) || changes(unit.number, field.name))
        fields += value(unit.number, field, field.relevant);
    }
    return markup(R"(<div class="counter"><b title="#{} in the example" data-number="{}">{}</b><dl>{}</dl></div>)",
                  unit.number, unit.number, sentence(spaced(unit.plain())), fields);
  }

  Html variables() {
    const std::vector<NamedValue>& all = story_.board.variables;
    const bool few = static_cast<std::size_t>(std::ranges::count_if(all, &NamedValue::relevant)) <= most_variables;
    Html shown;
    for (const NamedValue& variable : all)
      shown += value(0, variable, variable.relevant && (few || changes(0, variable.name)));
    return around(R"(<dl class="tracks">{}</dl>)", shown);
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

  // "slot=value", separated by "|". A value's own bars are broken ones.
  std::string assignments(const Event& event) const {
    std::map<std::size_t, std::string> last;
    for (const Change& change : event.changes) {
      std::string& value = last[slots_.at({change.unit, change.name})] = change.plain_to();
      for (std::size_t bar = value.find('|'); bar != std::string::npos; bar = value.find('|', bar))
        value.replace(bar, 1, "¦");
    }
    std::vector<std::string> all;
    all.reserve(last.size());
    for (const auto& [slot, value] : last) all.push_back(std::to_string(slot) + "=" + value);
    return joined(all, "|");
  }

  // An event names its phases only where they differ from those of the event before.
  Html item(const Event& event) {
    constexpr std::array<std::string_view, 7> classes{"step", "roll", "pick", "change", "ruling", "fault", "end"};
    std::vector<std::string> stages = event.within;
    for (std::string& stage : stages) stage = story_.plain_stage(stage);
    const std::string within = spaced(joined(stages, " › "));
    minor_events_ += event.relevant ? 0 : 1;
    const Html moved = within == within_ ? Html() : markup(R"( data-in="{}")", within);
    within_ = within;
    return markup(R"(<li class="{}{}"{}{}{}><span>{}{}</span> {})", classes.at(static_cast<std::size_t>(event.type)),
                  event.relevant ? "" : " minor", moved, around(R"( data-set="{}")", assignments(event)),
                  maps_.attribute(event), sentence(event.plain()), dice(event),
                  text_.cite(event.location, event.citation));
  }

  const BookText& text_;
  const Story& story_;
  ReplayMaps maps_;
  std::map<std::pair<int, std::string>, std::size_t> slots_;
  std::string within_;
  std::uint64_t minor_events_ = 0;
  std::uint64_t minor_values_ = 0;
};

}  // namespace

Html replay(const BookText& text, const Story& story, const std::string& label) {
  if (story.events.empty() && story.board.units.empty() && story.board.variables.empty()) return {};
  ReplayWriter writer(text, story);
  std::vector<std::string> readings;
  readings.reserve(story.readings.size());
  for (const NamedValue& reading : story.readings)
    readings.push_back(spaced(reading_words("“" + reading.name + "”", {reading.value})));
  const Html board = writer.board();
  const Html events = writer.events();
  const auto relevant = static_cast<std::uint64_t>(std::ranges::count_if(story.events, &Event::relevant));
  return markup(R"(<details class="replay"><summary>{} <small>{}</small></summary><div class="table-top">{}{})"
                R"(<ol class="events"><li class="start"><span>{}{}</span>{}</ol></div>{}</details>)",
                label, counted(relevant, "event"), writer.maps(), around(R"(<div class="board">{}</div>)", board),
                story.plain_setup().empty() ? "The set-up." : full_sentence(story.plain_setup()),
                around(" Here {}.", listed(readings)), events, writer.switch_to_everything());
}

}  // namespace ruleproof::html
