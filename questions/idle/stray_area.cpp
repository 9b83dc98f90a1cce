// The links of a map declare its areas, so a slip in one link makes a new area, and leaves the real one without that
// link. Such an area is named once in the whole book, prose included, and is one slip from one that is named more
// often.
#include <fmt/core.h>

#include <cctype>
#include <map>

#include "model/base/map.h"
#include "model/syntax/lexer.h"
#include "platform/stop.h"
#include "questions/asking/asking.h"

namespace ruleproof::questions {
namespace {

// A letter added, dropped, changed or swapped with the next. Names that differ in a digit or a last initial, such as
// `zone_1` and `zone_2` or `coast_n` and `coast_s`, are meant to.
bool is_slip_of_area(std::string_view slip, std::string_view name) {
  constexpr std::size_t shortest = 4;
  if (slip == name || std::max(slip.size(), name.size()) < shortest) return false;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(slip, name).in1 - slip.begin());
  const std::string_view a = slip.substr(same);
  const std::string_view b = name.substr(same);
  const auto is_digit = [](std::string_view rest) { return !rest.empty() && rest[0] >= '0' && rest[0] <= '9'; };
  if (is_digit(a) || is_digit(b) || (a.size() <= 1 && b.size() <= 1 && slip.substr(0, same).ends_with('_')))
    return false;
  if (a.size() != b.size()) return a.size() > b.size() ? a.substr(1) == b : b.substr(1) == a;
  return a.substr(1) == b.substr(1) || (a[0] == b[1] && a[1] == b[0] && a.substr(2) == b.substr(2));
}

std::string as_in_prose(std::string text) {
  for (char& letter : text)
    letter = letter == '_' ? ' ' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

class AreaMentions {
 public:
  explicit AreaMentions(const Sources& sources) {
    for (const FileId id : sources.files.ids()) {
      const SourceFile& file = sources.files[id];
      syntax::Lexer lexer(id, file.code);
      for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
        if (token.kind == syntax::Token::Kind::name) in_code_[token.text].push_back(token.span);
      }
      std::string prose = file.text;
      for (std::size_t at = 0; at < prose.size(); ++at) prose[at] = file.code[at] == prose[at] ? ' ' : prose[at];
      prose_ += as_in_prose(std::move(prose));
    }
  }

  const std::vector<Span>& in_code(const std::string& name) { return in_code_[name]; }
  bool is_in_prose(const std::string& name) const { return prose_.find(as_in_prose(name)) != std::string::npos; }

 private:
  std::map<std::string, std::vector<Span>> in_code_;
  std::string prose_;
};

void ask_of_areas(const Model& model, const typed::Enum& areas, std::vector<Finding>& questions) {
  AreaMentions mentions(model.sources);
  for (const std::string& area : areas.values) {
    stop_point();
    if (mentions.in_code(area).size() != 1) continue;
    const auto meant = std::ranges::find_if(areas.values, [&](const std::string& other) {
      return is_slip_of_area(area, other) && (mentions.in_code(other).size() > 1 || mentions.is_in_prose(other));
    });
    if (meant == areas.values.end() || mentions.is_in_prose(area)) continue;
    questions.push_back(
        question_at(model, Kind::misspelling, areas.name, area, mentions.in_code(area)[0],
                    fmt::format("the area `{}` is named only here, and is one slip from `{}`", area, *meant)));
    questions.back().notes.emplace_back("Each new name in a link makes a new area.");
  }
}

}  // namespace

Pending ask_stray_area(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    std::vector<Finding> questions;
    for (const typed::Enum& places : asking.book.enums) {
      if (places.map && !places.map->is_grid()) ask_of_areas(asking.model, places, questions);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
