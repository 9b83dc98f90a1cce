// Word keeps no numbers in a document's text. This works them out, as Word does, from its styles and list definitions.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <set>
#include <string>
#include <string_view>

namespace ruleproof::text {

struct ParagraphLook {
  // Its automatic number or bullet, or nothing.
  std::string label;
  // The counts of all the levels down to its own: "3.1.a".
  std::string path;
  int list_level = 0;
  int heading = 0;
  bool in_contents = false;
};

class WordNumbering {
 public:
  // The root elements of the two parts, either of which may be absent. They must outlive this.
  WordNumbering(pugi::xml_node styles, pugi::xml_node numbering);

  // Counts a paragraph with these properties. Paragraphs must come in the document's order.
  ParagraphLook next_paragraph(pugi::xml_node properties);
  // Whether a setting such as "vanish" is on for a run: by its own properties, by its style, or by its paragraph's.
  bool run_has(pugi::xml_node properties, pugi::xml_node paragraph_properties, std::string_view name) const;

 private:
  static constexpr std::size_t levels = 9;
  using ById = std::map<std::string_view, pugi::xml_node>;
  using Counters = std::array<std::optional<int>, levels>;

  pugi::xml_node from_style(std::string_view id, std::initializer_list<std::string_view> path) const;
  pugi::xml_node inherited(pugi::xml_node properties, std::string_view name, std::string_view inner = "") const;
  pugi::xml_node definition_of(pugi::xml_node list) const;
  void count(pugi::xml_node list, ParagraphLook& look);

  ById styles_;
  ById definitions_;
  ById lists_;
  // Lists with one definition count together.
  std::map<pugi::xml_node, Counters> counters_;
  // The overrides that have had their one restart.
  std::set<pugi::xml_node> restarted_;
};

}  // namespace ruleproof::text
