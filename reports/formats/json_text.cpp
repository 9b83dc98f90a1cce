#include "reports/formats/json_text.h"

#include <fmt/core.h>

#include <utility>

#include "platform/stop.h"

namespace ruleproof {
namespace {

void append_json(const Json& json, std::size_t indent, std::string& text) {
  // The library escapes the controls below a space, but not DEL or those from U+0080 to U+009F.
  const std::string raw = json.dump(2, ' ', false, Json::error_handler_t::replace);
  if (text.size() + raw.size() > text.capacity()) stop_point_before_taking(text.size() + raw.size());
  for (std::size_t at = 0; at < raw.size(); ++at) {
    const bool high_control = raw[at] == '\xC2' && static_cast<unsigned char>(raw[at + 1]) <= 0x9F;
    if (high_control) ++at;
    if (high_control || raw[at] == '\x7F') {
      text += fmt::format("\\u{:04x}", static_cast<unsigned char>(raw[at]));
    } else {
      text += raw[at];
    }
    if (raw[at] == '\n') text.append(indent, ' ');
  }
}

}  // namespace

std::string json_text(const Json& json) {
  std::string text;
  append_json(json, 0, text);
  text += '\n';
  return text;
}

void LongJson::go_to_list(std::string_view name, std::size_t depth) {
  end_list();
  line_start_ = "\n" + std::string(depth * 2, ' ');
  const std::string opening = fmt::format("{}\"{}\": [", line_start_, name);
  const std::size_t end = outline_.find(opening + ']', copied_) + opening.size();
  text_.append(outline_, copied_, end - copied_);
  copied_ = end;
}

void LongJson::add(const Json& item) {
  stop_point();
  if (std::exchange(has_items_, true)) text_ += ',';
  text_ += line_start_ + "  ";
  append_json(item, line_start_.size() + 1, text_);
}

void LongJson::end_list() {
  if (std::exchange(has_items_, false)) text_ += line_start_;
}

std::string LongJson::finished() && {
  end_list();
  return std::move(text_.append(outline_, copied_));
}

}  // namespace ruleproof
