// Whatever could be meant in two ways is refused: a wrong cell would be a silent change of the rules.
#include "model/typing/check/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "import/characters.h"
#include "model/base/words.h"
#include "model/syntax/lexer.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

// Without what keeps a spreadsheet from taking a text for a date: '1-2 and ="1-2".
std::string_view unguarded(std::string_view cell) {
  if (cell.starts_with("=\"") && cell.ends_with('"')) return text::trimmed(cell.substr(1), "\"");
  return cell.size() > 1 && cell.starts_with('\'') ? cell.substr(1) : cell;
}

std::string folded(std::string_view cell) { return text::case_folded(syntax::plain_symbols(unguarded(cell))); }

// Reads numbers and ranges from a folded text.
class NumberScanner {
 public:
  NumberScanner(std::string_view cell, bool decimal_comma) : rest_(cell), decimal_comma_(decimal_comma) {}

  std::optional<Value> whole_number() {
    const std::optional<Value> found = number();
    return rest_.empty() ? found : std::nullopt;
  }

  // An open end is that of `all`.
  std::optional<Interval> whole_range(Interval all) {
    const bool at_most = take({"<=", "=<", "up to", "at most"});
    const bool under = !at_most && take({"<", "under", "below", "less than", "fewer than"});
    const bool at_least = !at_most && !under && take({">=", "at least"});
    const bool over = !at_most && !under && !at_least && take({">", "over", "above", "more than"});
    const std::optional<Value> first = number();
    if (!first) return std::nullopt;
    Interval range{*first, *first};
    if (at_most || under) {
      range = {all.lo, *first - (under ? 1 : 0)};
    } else if (at_least || over) {
      range = {*first + (over ? 1 : 0), all.hi};
    } else if (take({"or ", "and "})) {
      const bool upward = take({"more", "higher", "greater", "above", "over", "up"});
      if (!upward && !take({"less", "fewer", "lower", "below", "under"})) return std::nullopt;
      range = upward ? Interval{*first, all.hi} : Interval{all.lo, *first};
    } else if (take({"+"})) {
      range = {*first, all.hi};
    } else if (rest_ == "-" && take({"-"})) {
      range = {all.lo, *first};
    } else if (take({"-", "to", ".."})) {
      const std::optional<Value> last = number();
      if (!last) return std::nullopt;
      range.hi = *last;
    }
    return rest_.empty() ? std::optional(range) : std::nullopt;
  }

 private:
  bool take(std::initializer_list<std::string_view> words) {
    const auto* const found = std::ranges::find_if(words, [&](auto word) { return rest_.starts_with(word); });
    if (found != words.end()) rest_ = text::trimmed(rest_.substr(found->size()));
    return found != words.end();
  }

  std::string_view digits_at(std::size_t at) const {
    return rest_.substr(at, rest_.find_first_not_of("0123456789", at) - at);
  }

  std::optional<Value> number() {
    const bool negative = take({"-"});
    if (!negative) take({"+"});
    std::string digits(digits_at(0));
    rest_.remove_prefix(digits.size());
    const bool may_be_grouped = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
    while (may_be_grouped && !rest_.empty() && text::is_one_of(rest_[0], decimal_comma_ ? " '" : " ',") &&
           digits_at(1).size() == 3) {
      digits += digits_at(1);
      rest_.remove_prefix(4);
    }
    // Three noughts may as well be a thousand.
    if (!rest_.empty() && text::is_one_of(rest_[0], decimal_comma_ ? ".," : ".") &&
        (digits_at(1) == "0" || digits_at(1) == "00"))
      rest_.remove_prefix(1 + digits_at(1).size());
    rest_ = text::trimmed(rest_);
    Value size = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc() || size == INT64_MAX)
      return std::nullopt;
    return negative ? -size : size;
  }

  std::string_view rest_;
  bool decimal_comma_;
};

std::vector<std::string> list_items(std::string list, bool at_slashes) {
  for (const std::string_view joint : {" or ", " and ", "&", ";", at_slashes ? "/" : ";"}) {
    for (std::size_t at = list.find(joint); at != std::string::npos; at = list.find(joint, at)) {
      const std::string_view next = text::trimmed(std::string_view(list).substr(at + joint.size()));
      // The `or` of "1, 5 or more" belongs to its range.
      if (!at_slashes && text::is_letter(text::byte_at(next, 0))) break;
      list.replace(at, joint.size(), ",");
    }
  }
  std::vector<std::string> items;
  for (std::size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    items.emplace_back(text::trimmed(std::string_view(list).substr(begin, end - begin)));
  }
  return items;
}

// "02-Jan", "1/2/2031", "01:02", "1:02:00"
bool looks_like_date_or_time(const std::string& cell) {
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  if (std::ranges::none_of(cell, text::is_digit)) return false;
  const auto parts_thrice = [&](char sign) { return std::ranges::count(cell, sign) == 2 && cell.size() >= 6; };
  return std::ranges::any_of(months, [&](std::string_view month) { return cell.find(month) != std::string::npos; }) ||
         std::ranges::any_of(std::string_view("/-.:"), parts_thrice) || cell.find(":0") != std::string::npos;
}

}  // namespace

std::string label_form(std::string_view text) {
  std::string form = folded(text);
  std::erase_if(form, [](char byte) { return byte == ' ' || byte == '_'; });
  return form;
}

Labels::Labels(Context& c, const Type& type, bool decimal_comma) : c_(c), type_(type), decimal_comma_(decimal_comma) {
  if (type.kind == TypeKind::boolean) {
    for (const char* word : {"yes", "true", "y", "1", "✓", "✔"}) add_spelling(word, 1);
    for (const char* word : {"no", "false", "n", "0", "✗", "✘"}) add_spelling(word, 0);
  }
  if (type.kind != TypeKind::enumeration) return;
  const Enum& values = c.book.enums[type.enumeration];
  for (Value value = 0; value <= type.range.hi; ++value) {
    std::string name = values.values[static_cast<std::size_t>(value)];
    add_spelling(name, value);
    // A spreadsheet drops the noughts that a hex's number begins with.
    if (std::ranges::all_of(name, text::is_digit))
      loose_[name.substr(std::min(name.find_first_not_of('0'), name.size()))].insert(value);
    std::ranges::replace(name, '_', '-');
    loose_[label_form(name)].insert(value);
  }
  for (const auto& [value, called] : values.values_called) add_spelling(called, value);
}

void Labels::add_spelling(const std::string& spelling, Value value) {
  spellings_.push_back(spelling);
  exact_[spelling].insert(value);
  loose_[label_form(spelling)].insert(value);
}

std::vector<Value> Labels::named(std::string_view text) const {
  if (const auto found = exact_.find(std::string(unguarded(text))); found != exact_.end())
    return {found->second.begin(), found->second.end()};
  const auto found = loose_.find(label_form(text));
  return found == loose_.end() ? std::vector<Value>() : std::vector(found->second.begin(), found->second.end());
}

std::optional<Value> Labels::value(std::string_view text) const {
  if (type_.kind != TypeKind::integer) {
    const std::vector<Value> values = named(text);
    return values.size() == 1 ? std::optional(values[0]) : std::nullopt;
  }
  const std::optional<Value> number = NumberScanner(folded(text), decimal_comma_).whole_number();
  return number && (type_.open || type_.range.contains(*number)) ? number : std::nullopt;
}

std::vector<Interval> Labels::one_key(std::string_view text) const {
  if (const std::optional<Value> one = value(text)) return {{*one, *one}};
  if (type_.kind == TypeKind::integer) {
    const std::optional<Interval> range = NumberScanner(folded(text), decimal_comma_).whole_range(type_.range);
    if (range && range->size() > 0 && type_.range.contains(*range)) return {*range};
    return {};
  }
  const std::string form = label_form(text);
  std::vector<Interval> members;
  for (Symbol* set : c_.by_kind[Symbol::Kind::set]) {
    if (!named(text).empty() || !members.empty() || label_form(set->heading->name.text) != form) continue;
    resolve(c_, *set);
    if (!compatible(set->members.type, type_)) continue;
    for (const ExprId item : set->members.items)
      members.push_back({c_.book.exprs[item].value, c_.book.exprs[item].value});
  }
  return members;
}

std::vector<Interval> Labels::keys(std::string_view text) const {
  std::vector<Interval> all = one_key(text);
  if (!all.empty()) return all;
  for (const std::string& item : list_items(std::string(unguarded(text)), type_.kind != TypeKind::integer)) {
    const std::vector<Interval> own = one_key(item);
    if (own.empty()) return {};
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::string Labels::why_not(const std::string& text, bool as_key) const {
  const std::string plain = folded(text);
  const std::string type = show_type(c_.book, type_);
  if (const std::vector<Value> values = named(text); values.size() > 1) {
    return fmt::format("`{}` could be `{}` or `{}`; write it as the book does", text,
                       show_value(c_.book, type_, values[0]), show_value(c_.book, type_, values[1]));
  }
  const bool is_number = type_.kind == TypeKind::integer;
  NumberScanner scanner(plain, decimal_comma_);
  if (is_number && (as_key ? scanner.whole_range(type_.range).has_value() : scanner.whole_number().has_value()))
    return fmt::format("`{}` {} `{}`", text, as_key ? "is no range from low to high within" : "is outside", type);
  std::string wrong = fmt::format("`{}` is {}", text,
                                  is_number ? (as_key ? "no number or range" : "no whole number")
                                  : type_.kind == TypeKind::boolean ? "neither yes nor no"
                                                                    : "no value of `" + type + "`");
  if (looks_like_date_or_time(plain))
    return wrong + "; if the spreadsheet has made a date or a time of it, format the cell as text and type it again";
  if (!as_key && (plain == "-" || plain == "n/a" || plain == "na")) {
    return wrong + "; leave the cell empty if the rules give nothing here, or else " +
           (type_.enumeration ? "give a value `called \"" + text + "\"`" : "write what it stands for");
  }
  if (is_number && as_key) return wrong + ", such as `3`, `1-2`, `5+` or `3 or less`";
  if (is_number && plain.find_first_of(".,") != std::string::npos)
    return wrong + ", or could be read in two ways; write it in digits alone, and count fractions in smaller parts";
  if (!type_.enumeration) return wrong;
  const std::string meant = std::ranges::any_of(plain, text::is_digit) ? "" : closest(plain, spellings_);
  return wrong + (meant.empty() ? "; add it there, or write `called \"" + text + "\"` after the value that it means"
                                : "; did you mean `" + meant + "`?");
}

}  // namespace ruleproof::typed::checking
