#include "model/english/rewording.h"

#include <algorithm>
#include <charconv>

#include "model/base/words.h"
#include "model/findings/kinds.h"
#include "model/typing/cards.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// The marks that English itself is set with, such as quotes and dashes, all begin with this byte.
constexpr unsigned char punctuation_byte = 0xE2;

std::size_t word_end(std::string_view text, std::size_t at) {
  for (; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool letter = (byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z';
    if (byte == punctuation_byte || !(letter || is_digit(text[at]) || byte == '_' || byte >= 0x80)) break;
  }
  return at;
}

// A value as `show_value` writes it.
std::string value_at(std::string_view text, std::size_t at) {
  const bool signed_or_unit = at < text.size() && (text[at] == '-' || text[at] == '#');
  return std::string(text.substr(at, word_end(text, at + (signed_or_unit ? 1 : 0)) - at));
}

// The end of a quotation or a piece of code that opens here, or else 0.
std::size_t quotation_end(std::string_view text, std::size_t at) {
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"“", "”"}, {"`", "`"}}) {
    const std::size_t end = text.substr(at).starts_with(open) ? text.find(close, at + open.size()) : text.npos;
    if (end != text.npos) return end + close.size();
  }
  return 0;
}

}  // namespace

Rewording::Rewording(const Names& names) : names_(names) {
  const typed::Book& book = names.book;
  const auto with_ids = [&](const auto&... lists) {
    const auto add = [&](const auto& list) {
      for (const auto id : list.ids()) entries_.try_emplace(list[id].name, Entry{&list[id], id});
    };
    (add(lists), ...);
  };
  const auto plain = [&](const auto&... lists) {
    const auto add = [&](const typed::Declared& declared) { entries_.try_emplace(declared.name, Entry{&declared}); };
    (std::for_each(lists.begin(), lists.end(), add), ...);
  };
  for (const VariableId id : book.variables.ids()) {
    stop_point();
    if (book.variables[id].owner) fields_.emplace(book.variables[id].name, id);
    if (!book.variables[id].owner) entries_.try_emplace(book.variables[id].name, Entry{&book.variables[id], id});
  }
  plain(book.ambiguities, book.rules, book.routines, book.properties, book.mirrors, book.setups, book.examples,
        book.named_constants, book.sets, book.dice, book.balances);
  with_ids(book.defs, book.rulings, book.tables, book.outcomes, book.unit_types, book.enums, book.events);
  for (const typed::Stmt& stmt : book.stmts) {
    const auto* choose = std::get_if<typed::Choose>(&stmt.what);
    for (std::size_t at = 0; choose != nullptr && at < choose->options.size(); ++at)
      entries_.try_emplace(choose->options[at].declared.name, Entry{&choose->options[at].declared});
  }
  for (const EnumId id : book.enums.ids()) {
    Value value = 0;
    for (const std::string& name : book.enums[id].values) values_.try_emplace(name, id, value++);
  }
  for (const LocalId id : book.locals.ids()) locals_.emplace(book.locals[id].name, id);
}

std::string Rewording::operator()(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    stop_point();
    if (const std::size_t end = quotation_end(text, at); end > 0 && text[at] != '`') {
      result += text.substr(at, end - at);
      at = end;
    } else if (end > 0) {
      // The term may go on after its backtick, with " is VALUE".
      const std::string_view inside = text.substr(at + 1, end - at - 2);
      std::optional<Term> whole = term(inside, 0, true);
      if (!whole || whole->end != inside.size()) whole = Term{0, std::nullopt, code(inside)};
      whole->end = end;
      result += with_value(text, *whole);
      at = whole->end;
    } else if (std::optional<Term> found = term(text, at, false)) {
      result += with_value(text, *found);
      at = found->end;
    } else {
      // A path or an id is passed over whole.
      std::size_t next = std::max(word_end(text, at), at + 1);
      while (next + 1 < text.size() && std::string_view("/.-").find(text[next]) != text.npos &&
             word_end(text, next + 1) > next + 1)
        next = word_end(text, next + 1);
      result += text.substr(at, next - at);
      at = next;
    }
  }
  return result;
}

std::string Rewording::code(std::string_view text) {
  if (text == "true" || text == "false") return std::string(text);
  const typed::ExprId id = expression(std::string(text));
  if (!id) return "`" + std::string(text) + "`";
  Speaker speaker(names_);
  if (typed::is_pile(names_.book, names_.book.exprs[id]) && !text.starts_with("size(")) return speaker.pile(id).text;
  const bool truth = names_.book.exprs[id].type.kind == TypeKind::boolean;
  return in_quotes(truth ? speaker.clause(id).text() : speaker.noun(id).text);
}

typed::ExprId Rewording::expression(const std::string& code) {
  // Messages quote nothing longer.
  constexpr std::uint32_t longest = 600;
  if (!expressions_) {
    std::map<std::string, typed::ExprId> all;
    for (const typed::ExprId id : names_.book.exprs.ids()) {
      stop_point();
      const Span span = names_.book.exprs[id].span;
      // The two halves of `x not in D` have one span, and the whole is the later.
      if (span.file && span.end - span.begin <= longest) all.insert_or_assign(names_.model.sources.quote(span), id);
    }
    expressions_ = std::move(all);
  }
  const auto found = expressions_->find(code);
  return found == expressions_->end() ? typed::ExprId() : found->second;
}

std::string Rewording::unit(std::string_view number) const {
  std::size_t position = 0;
  std::from_chars(number.data(), number.data() + number.size(), position);
  return position >= 1 && position <= units.size() ? units[position - 1] : "unit " + std::string(number);
}

std::optional<Rewording::Term> Rewording::unit_term(std::string_view text, std::size_t at) {
  const std::size_t end = word_end(text, at + 1);
  const Noun whose{unit(text.substr(at + 1, end - at - 1))};
  if (end < text.size() && text[end] == '.') {
    const std::size_t field_end = word_end(text, end + 1);
    const auto [first, last] = fields_.equal_range(text.substr(end + 1, field_end - end - 1));
    for (auto field = first; field != last; ++field) {
      Mention mention = mention_of(names_.book, field->second);
      mention.args.push_back({whose, mention.slots[0].type});
      std::optional<Term> found = with_arguments(text, field_end, std::move(mention));
      // Types of unit may each have a field of this name, so the value that follows tells which is meant.
      const bool fits =
          found && (std::next(field) == last || !text.substr(found->end).starts_with(" is ") ||
                    value_named(value_at(text, found->end + 4), names_.book.variables[field->second].type));
      if (fits) return found;
    }
  }
  return Term{end, std::nullopt, whose.text};
}

std::optional<Rewording::Term> Rewording::with_arguments(std::string_view text, std::size_t at, Mention mention) {
  while (mention.args.size() < mention.slots.size()) {
    const std::string_view rest = text.substr(at);
    const std::size_t opening = rest.starts_with(", ") ? 2 : rest.starts_with('[') || rest.starts_with('(') ? 1 : 0;
    const Type& type = mention.slots[mention.args.size()].type;
    const std::string word = value_at(text, at + opening);
    const std::optional<Noun> value = opening == 0 ? std::nullopt : value_named(word, type);
    if (!value) return std::nullopt;
    mention.args.push_back({*value, type});
    at += opening + word.size();
    if (at < text.size() && (text[at] == ']' || text[at] == ')')) ++at;
  }
  const bool truth = mention.type.kind == TypeKind::boolean;
  const bool named = mention.args.empty() && mention.declared.says.empty();
  std::string said = !truth  ? noun_of(names_, mention).text
                     : named ? names_.title(mention.declared)
                             : in_quotes(statement_of(names_, mention, true).text());
  return Term{at, std::move(mention), std::move(said)};
}

std::optional<Rewording::Term> Rewording::declared_term(std::string_view text, std::size_t end, const Entry& entry) {
  const typed::Book& book = names_.book;
  const auto with_none = [&](std::string said) { return std::optional(Term{end, std::nullopt, std::move(said)}); };
  const auto valued = [&](auto id) {
    const bool has_more = end < text.size() && (text[end] == '[' || text[end] == '(');
    const Mention mention = mention_of(book, id);
    std::optional<Term> found = has_more || mention.slots.empty() ? with_arguments(text, end, mention) : std::nullopt;
    return found ? found : with_none(names_.title(*entry.declared));
  };
  const auto of_units = [&](UnitTypeId type) {
    const std::size_t field_end = end < text.size() && text[end] == '.' ? word_end(text, end + 1) : end;
    const std::string general = names_.unit_noun(type, "");
    for (const VariableId id : book.unit_types[type].fields) {
      const typed::Variable& field = book.variables[id];
      if (field_end == end || field.name != text.substr(end + 1, field_end - end - 1)) continue;
      return std::optional(Term{field_end, std::nullopt, general + "'s " + names_.title(field)});
    }
    return with_none(general);
  };
  const auto announced = [&](EventId id) {
    const std::optional<Term> found =
        with_arguments(text, end, {book.events[id], slots_of(book, book.events[id].params), {}});
    if (!found || !found->mention) return with_none(names_.title(*entry.declared));
    Words given;
    for (const Argument& arg : found->mention->args) given.push_back(arg.noun.text);
    return std::optional(Term{found->end, std::nullopt,
                              names_.title(*entry.declared) + (given.empty() ? "" : " (" + joined(given, ", ") + ")")});
  };
  return std::visit(Overloaded{announced, [&](std::monostate) { return with_none(names_.title(*entry.declared)); },
                               [&](EnumId) { return with_none(names_.of(*entry.declared)); }, of_units, valued},
                    entry.id);
}

// "t is withdrawn", where t is a parameter.
std::optional<Rewording::Term> Rewording::local_fact(std::string_view text, std::size_t at) {
  const std::size_t end = word_end(text, at);
  if (!text.substr(end).starts_with(" is ")) return std::nullopt;
  const std::string word = value_at(text, end + 4);
  const auto [first, last] = locals_.equal_range(text.substr(at, end - at));
  for (auto local = first; local != last; ++local) {
    const typed::Local& own = names_.book.locals[local->second];
    const std::optional<Noun> value = value_named(word, own.type);
    if (!value || own.type.kind == TypeKind::boolean) continue;
    Speaker speaker(names_);
    std::string subject = speaker.introduce(local->second).text;
    if (subject.starts_with("that ")) subject.replace(0, 4, "the");
    return Term{end + 4 + word.size(), std::nullopt, subject + " is " + value->text};
  }
  return std::nullopt;
}

std::optional<Rewording::Term> Rewording::term(std::string_view text, std::size_t at, bool is_code) {
  if (text.substr(at).starts_with('#') && at + 1 < text.size() && is_digit(text[at + 1])) return unit_term(text, at);
  std::size_t end = word_end(text, at);
  const std::string_view word = text.substr(at, end - at);
  if (word.empty() || is_digit(word[0])) return std::nullopt;
  const std::string_view rest = text.substr(end);
  // The id of a finding stays whole, but as a remark in brackets it stands for its subject.
  if (const std::size_t colon = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at);
      !is_code && colon < text.size() && text[colon] == ':' && word_end(text, colon + 1) > colon + 1 &&
      kind_named(text.substr(at, colon - at))) {
    const std::size_t subject_end = word_end(text, colon + 1);
    const auto subject = entries_.find(text.substr(colon + 1, subject_end - colon - 1));
    const bool in_brackets = text.rfind('(', at) != text.npos && text.find(')', text.rfind('(', at)) > at;
    if (subject != entries_.end() && in_brackets && !text.substr(subject_end).starts_with(':'))
      return Term{subject_end, std::nullopt, names_.title(*subject->second.declared)};
    const std::size_t id_end = std::min(text.find(' ', at), text.size());
    return Term{id_end, std::nullopt, std::string(text.substr(at, id_end - at))};
  }
  if (rest.starts_with('/') || rest.starts_with(".md") || rest.starts_with(".rules")) return std::nullopt;
  // In plain text, a name of one plain word is more likely to be just that word.
  const bool surely = is_code || word.find('_') != word.npos || rest.starts_with('[') || rest.starts_with('(');
  if (const auto entry = entries_.find(word); entry != entries_.end()) {
    std::optional<Term> found = declared_term(text, end, entry->second);
    const bool has_value = found && found->mention && rest.starts_with(" is ") &&
                           (at < 4 || text.substr(at - 4, 4) != "the ") &&
                           value_named(value_at(text, end + 4), found->mention->type);
    const bool counted = at > 1 && is_digit(text[at - 2]) && std::holds_alternative<UnitTypeId>(entry->second.id);
    if (found && counted && text.substr(at - 2, 1) != "1") found->text = plural_phrase(found->text);
    const bool qualified = found && found->end > end && std::holds_alternative<UnitTypeId>(entry->second.id);
    if (qualified && (at < 6 || (text.substr(at - 6, 6) != "every " && text.substr(at - 6, 6) != "other ")))
      found->text = with_article(found->text);
    if (surely || has_value || counted || qualified) return found;
  }
  if (std::optional<Term> fact = is_code || word == "it" ? std::nullopt : local_fact(text, at)) return fact;
  if (!surely) return std::nullopt;
  if (const auto value = values_.find(word); value != values_.end()) {
    const Type type{.kind = TypeKind::enumeration, .enumeration = value->second.first};
    const std::string said = names_.value(type, value->second.second).text;
    return Term{end, std::nullopt, names_.is_player(type) ? said : in_quotes(said)};
  }
  if (const auto field = fields_.find(word); field != fields_.end())
    return Term{end, std::nullopt, names_.title(names_.book.variables[field->second])};
  if (const auto local = locals_.find(word); local != locals_.end())
    return Term{end, std::nullopt,
                names_.title({.name = local->first, .called = names_.book.locals[local->second].called})};
  return std::nullopt;
}

std::optional<Value> Rewording::enum_value(const std::string& word, const Type& type) const {
  if (!type.enumeration) return std::nullopt;
  const Words& values = names_.book.enums[type.enumeration].values;
  const auto found = std::ranges::find(values, word);
  return found == values.end() ? std::nullopt : std::optional(found - values.begin());
}

std::optional<Noun> Rewording::value_named(const std::string& word, const Type& type) const {
  if (word.empty()) return std::nullopt;
  if (const std::optional<Value> value = enum_value(word, type)) return names_.value(type, *value);
  if (type.kind == TypeKind::boolean && (word == "true" || word == "false")) return names_.value(type, word == "true");
  if (type.kind == TypeKind::unit && word[0] == '#') return Noun{unit(std::string_view(word).substr(1))};
  const bool number = is_digit(word.back()) && word.find_first_not_of("-0123456789") == word.npos;
  const bool fits = type.kind == TypeKind::unit ? word == "none" : type.kind == TypeKind::integer && number;
  return fits ? std::optional(Noun{word}) : std::nullopt;
}

std::string Rewording::with_value(std::string_view text, Term& term) {
  if (!term.mention || !text.substr(term.end).starts_with(" is ")) return term.text;
  const Mention& mention = *term.mention;
  const std::string word = value_at(text, term.end + 4);
  const std::optional<Noun> value = value_named(word, mention.type);
  if (!value) return term.text;
  term.end += 4 + word.size();
  if (mention.type.kind == TypeKind::boolean) return statement_of(names_, mention, word == "true").text();
  if (const std::optional<Value> one = enum_value(word, mention.type))
    return being(names_, mention, std::vector{*one}, true).text();
  return (mention.type.kind == TypeKind::integer ? amounting(names_, mention, word)
                                                 : being(names_, mention, *value, true))
      .text();
}

std::string Rewording::label(const std::string& name) {
  if (const auto entry = entries_.find(name); entry != entries_.end()) return names_.of(*entry->second.declared);
  if (const auto value = values_.find(name); value != values_.end())
    return names_.word(value->second.first, value->second.second);
  return (*this)(name);
}

std::string Rewording::outcome(const std::string& name) {
  const auto entry = entries_.find(name);
  const OutcomeId* id = entry == entries_.end() ? nullptr : std::get_if<OutcomeId>(&entry->second.id);
  if (id == nullptr) return label(name);
  const Mention mention = mention_of(names_.book, *id);
  return mention.type.kind == TypeKind::boolean ? statement_of(names_, mention, true).text()
                                                : noun_of(names_, mention).text;
}

}  // namespace ruleproof::english
