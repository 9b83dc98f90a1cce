// The one way in which JSON becomes text.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "model/source/source.h"

namespace ruleproof {

using Json = nlohmann::ordered_json;

// Indented, ending in a line end, valid UTF-8 whatever the strings hold, and with no raw control character.
std::string json_text(const Json& json);

// The same text, with lists that are filled item by item. As one tree, thousands of findings would take many times the
// room of their text.
class LongJson {
 public:
  explicit LongJson(const Json& with_empty_lists) : outline_(json_text(with_empty_lists)) {}
  // The next empty list of this name that is within so many objects and lists.
  void go_to_list(std::string_view name, std::size_t depth);
  void add(const Json& item);
  std::string finished() &&;

 private:
  void end_list();

  std::string outline_;
  std::size_t copied_ = 0;
  std::string text_;
  std::string line_start_;
  bool has_items_ = false;
};

Json location_json(const Location& place);

}  // namespace ruleproof
