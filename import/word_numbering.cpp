#include "import/word_numbering.h"

#include <algorithm>

#include "import/characters.h"
#include "import/numerals.h"
#include "import/word_archive.h"

namespace ruleproof::text {
namespace {

// Styles may be based on one another in a circle.
constexpr int longest_style_chain = 20;
// It is written again for every paragraph.
constexpr std::size_t longest_label = 100;

pugi::xml_node by_id(const std::map<std::string_view, pugi::xml_node>& nodes, std::string_view id) {
  const auto found = nodes.find(id);
  return found == nodes.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node child_at_level(pugi::xml_node parent, std::string_view name, std::size_t level) {
  return parent.find_child([&](pugi::xml_node child) {
    return local_name(child.name()) == name && word_attribute(child, "ilvl") == std::to_string(level);
  });
}

std::string formatted_counter(int value, std::string_view format) {
  if (format == "none" || format == "bullet") return "";
  if (format == "upperRoman") return numeral(value, Style::upper_roman);
  if (format == "lowerRoman") return numeral(value, Style::lower_roman);
  if (format == "upperLetter") return numeral(value, Style::upper);
  if (format == "lowerLetter") return numeral(value, Style::lower);
  return numeral(value, Style::arabic, format == "decimalZero" ? 2 : 0);
}

}  // namespace

WordNumbering::WordNumbering(pugi::xml_node styles, pugi::xml_node numbering) {
  for (const pugi::xml_node style : styles) {
    if (!word_attribute(style, "styleId").empty()) styles_.emplace(word_attribute(style, "styleId"), style);
  }
  for (const pugi::xml_node node : numbering) {
    if (local_name(node.name()) == "abstractNum") definitions_.emplace(word_attribute(node, "abstractNumId"), node);
    if (local_name(node.name()) == "num") lists_.emplace(word_attribute(node, "numId"), node);
  }
}

// A setting of a style, or else of one that the style is based on. An empty name on the path is passed over.
pugi::xml_node WordNumbering::from_style(std::string_view id, std::initializer_list<std::string_view> path) const {
  pugi::xml_node style = by_id(styles_, id);
  for (int step = 0; style && step < longest_style_chain; ++step) {
    pugi::xml_node found = style;
    for (const std::string_view name : path) found = name.empty() ? found : word_child(found, name);
    if (found) return found;
    style = by_id(styles_, word_attribute(word_child(style, "basedOn")));
  }
  return {};
}

// A property of the paragraph itself, or else of its style.
pugi::xml_node WordNumbering::inherited(pugi::xml_node properties, std::string_view name,
                                        std::string_view inner) const {
  const pugi::xml_node outer = word_child(properties, name);
  const pugi::xml_node own = inner.empty() ? outer : word_child(outer, inner);
  return own ? own : from_style(word_attribute(word_child(properties, "pStyle")), {"pPr", name, inner});
}

bool WordNumbering::run_has(pugi::xml_node properties, pugi::xml_node paragraph_properties,
                            std::string_view name) const {
  pugi::xml_node setting = word_child(properties, name);
  if (!setting) setting = from_style(word_attribute(word_child(properties, "rStyle")), {"rPr", name});
  if (!setting) setting = from_style(word_attribute(word_child(paragraph_properties, "pStyle")), {"rPr", name});
  return setting && !among(word_attribute(setting), " 0 false off ");
}

pugi::xml_node WordNumbering::definition_of(pugi::xml_node list) const {
  const auto own = [&](pugi::xml_node of) {
    return by_id(definitions_, word_attribute(word_child(of, "abstractNumId")));
  };
  // A definition may only name a list style, whose list has the real one.
  const pugi::xml_node style = by_id(styles_, word_attribute(word_child(own(list), "numStyleLink")));
  const pugi::xml_node id = word_child(word_child(word_child(style, "pPr"), "numPr"), "numId");
  return own(id ? by_id(lists_, word_attribute(id)) : list);
}

ParagraphLook WordNumbering::next_paragraph(pugi::xml_node properties) {
  ParagraphLook look;
  const std::string_view style = word_attribute(word_child(properties, "pStyle"));
  std::string name = case_folded(word_attribute(word_child(by_id(styles_, style), "name")));
  if (name.empty()) name = case_folded(style);
  look.in_contents = name.starts_with("toc") && is_digit(name.back());
  const int outline = word_integer(word_attribute(inherited(properties, "outlineLvl")), 9);
  if (outline >= 0 && outline < 9) look.heading = outline + 1;
  if (name.starts_with("heading") && is_digit(name.back())) look.heading = name.back() - '0';
  if (name == "title" || name == "toc heading") look.heading = 1;

  const pugi::xml_node list = by_id(lists_, word_attribute(inherited(properties, "numPr", "numId")));
  if (!list) return look;
  look.list_level = word_integer(word_attribute(inherited(properties, "numPr", "ilvl")), 0);
  // A level may name the style that it numbers.
  if (!style.empty() && !word_child(word_child(properties, "numPr"), "ilvl")) {
    for (const pugi::xml_node level : definition_of(list)) {
      if (word_attribute(word_child(level, "pStyle")) == style)
        look.list_level = word_integer(word_attribute(level, "ilvl"), 0);
    }
  }
  look.list_level = std::clamp(look.list_level, 0, static_cast<int>(levels) - 1);
  count(list, look);
  return look;
}

void WordNumbering::count(pugi::xml_node list, ParagraphLook& look) {
  const auto level = static_cast<std::size_t>(look.list_level);
  const pugi::xml_node definition = definition_of(list);
  const auto setting = [&](std::size_t of, std::string_view name) {
    const pugi::xml_node own = word_child(word_child(child_at_level(list, "lvlOverride", of), "lvl"), name);
    return own ? own : word_child(child_at_level(definition, "lvl", of), name);
  };
  Counters& counters = counters_[definition];
  // A level that is passed over counts as having had its first item.
  for (std::size_t upper = 0; upper <= level; ++upper) {
    const pugi::xml_node restart = word_child(child_at_level(list, "lvlOverride", upper), "startOverride");
    std::optional<int>& counter = counters[upper];
    if (restart && restarted_.insert(restart).second) counter.reset();
    if (!counter) {
      // A level that gives no start begins at 0.
      counter = word_integer(word_attribute(restart ? restart : setting(upper, "start")), 0);
    } else if (upper == level) {
      ++*counter;
    }
    look.path += formatted_counter(*counter, word_attribute(setting(upper, "numFmt"))) + ".";
  }
  for (std::size_t lower = level + 1; lower < levels; ++lower) {
    const int restarts_after = word_integer(word_attribute(setting(lower, "lvlRestart")), static_cast<int>(lower));
    if (static_cast<int>(level) < restarts_after) counters[lower].reset();
  }
  const bool bullet = word_attribute(setting(level, "numFmt")) == "bullet";
  const std::string_view pattern = bullet ? "-" : word_attribute(setting(level, "lvlText")).substr(0, longest_label);
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '%' || !is_one_of(byte_at(pattern, at + 1), "123456789")) {
      if (!is_one_of(pattern[at], "`<~|\n")) look.label += pattern[at];
      continue;
    }
    const auto shown = static_cast<std::size_t>(pattern[++at] - '1');
    const std::string_view format = word_attribute(setting(shown, "numFmt"));
    look.label += formatted_counter(counters[shown].value_or(0),
                                    setting(level, "isLgl") && format != "decimalZero" ? "decimal" : format);
  }
}

}  // namespace ruleproof::text
