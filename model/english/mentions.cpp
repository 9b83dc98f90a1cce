// A wrong guess at a name's grammar would make a sentence odd and never false: each form states the name, all the
// arguments that matter and the truth, and a name that fits no form is quoted as it is.
#include "model/english/mentions.h"

#include <algorithm>

#include "model/base/words.h"
#include "model/english/lexicon.h"

namespace ruleproof::english {
namespace {

std::string bracketed(const Noun& noun) { return noun.compound ? "(" + noun.text + ")" : noun.text; }

// A name's words, in lower case and as spelt, and the arguments that have no place in the sentence yet.
class Reading {
 public:
  Reading(const Names& names, const Mention& mention)
      : names_(names),
        mention_(mention),
        spelt_(split_at_spaces(names.of(mention.declared))),
        words_(split_at_spaces(lower_case(phrase_of(spelt_)))) {
    for (std::size_t at = 0; at < mention.args.size(); ++at) {
      const Argument& arg = mention.args[at];
      const std::string name = at < mention.slots.size() ? mention.slots[at].name : "";
      if (arg.type.kind == TypeKind::boolean) {
        flags_.push_back((name.empty() ? "" : phrase_of(words_of(name)) + ": ") + arg.noun.text);
      } else if (!arg.implied && !goes_without_saying(arg)) {
        rest_.push_back(arg);
      }
    }
  }

  Clause statement(bool truth) {
    if (has_own_subject()) {
      const std::string sentence = sentence_of_name();
      return {"", (truth ? sentence : denied_sentence(sentence)) + remarks()};
    }
    const std::optional<Argument> subject = take_subject();
    if (!subject) {
      Clause whole = proposition(truth);
      whole.predicate += remarks();
      return whole;
    }
    std::string predicate = predicate_for(*subject);
    if (!truth) {
      const std::string denial = denied_predicate(predicate);
      predicate = denial.empty() ? "does not count as " + in_quotes(phrase_of(spelt_)) : denial;
    }
    predicate += object_of(predicate);
    return clause_of(subject->noun, predicate + remarks());
  }

  Noun noun() {
    if (words_.size() == 1 && is_preposition(words_[0]) && number_type(mention_.type))
      spelt_ = words_ = {in_quotes(spelt_[0]), "count"};
    if (words_.size() == 1 && is_preposition(words_[0]))
      spelt_ = words_ = split_at_spaces((rest_.empty() ? "current " : "") + names_.type_noun(mention_.type));
    const bool number = mention_.type.kind == TypeKind::integer;
    std::string thing = phrase_of(spelt_, words_[0] == "the" ? 1 : 0);
    if (is_question() || has_own_subject()) return {in_quotes(phrase_of(spelt_)) + remarks()};
    const bool table = !mention_.variable && !mention_.slots.empty() && mention_.slots[0].name.empty();
    if (table && (words_.back() == "table" || (!number && is_plural_phrase(thing))))
      return {"the entry of " + in_quotes(thing) + remarks()};
    const bool describes =
        is_preposition(words_[0]) || (is_adjective(words_[head_of(words_)]) && !is_verb(words_[head_of(words_)]));
    if (describes && mention_.declared.called.empty()) {
      const bool trails = is_preposition(words_[0]) || is_participle(words_[0]) || words_[0] == "aloft";
      const std::string general = number ? "amount" : names_.type_noun(mention_.type);
      thing = trails && number ? general + " " + thing : thing + " " + general;
    }
    if (is_preposition(words_.back()) && !rest_.empty() && !describes) return linked(thing);
    if (rest_.size() == 2 && alike(rest_[0].type, rest_[1].type) && !number_type(rest_[0].type)) {
      const bool apart = words_[0] == "distance" || words_[0] == "range";
      if (apart) return {"the " + thing + " from " + bracketed(rest_[0].noun) + " to " + bracketed(rest_[1].noun)};
    }
    if (const std::optional<Argument> owner = take_owner()) {
      Noun owned = possession(owner->noun, thing);
      if (!remarks().empty()) owned = {owned.text + remarks(), owned.plural};
      return owned;
    }
    const bool counts = number && is_plural_phrase(thing);
    return {(counts ? "the number of " : "the ") + thing + remarks(), !counts && is_plural_phrase(thing)};
  }

  // `when_flown(m)`, `points_come_from(m)`: a name that is a question already.
  std::string question() {
    if (is_question() && words_.size() > 1 && is_participle(words_[1]) && !rest_.empty()) {
      const Argument subject = take(0);
      return words_[0] + " " + clause_of(subject.noun, "is " + phrase_of(spelt_, 1)).text() + remarks();
    }
    if (is_question()) return phrase_of(spelt_) + remarks();
    if (!has_own_subject()) return "";
    return (words_.back() == "from" || words_.back() == "to" ? "where " : "what ") + sentence_of_name() + remarks();
  }

 private:
  static bool alike(const Type& a, const Type& b) { return a.kind == b.kind && a.enumeration == b.enumeration; }
  static bool number_type(const Type& type) { return type.kind == TypeKind::integer; }

  // "The defender's fighter" says its player and its kind, unless the name has them do something.
  bool goes_without_saying(const Argument& arg) const {
    const bool describes = mention_.type.kind != TypeKind::boolean || is_adjective(words_[0]);
    return describes && arg.type.enumeration && !mention_.variable &&
           std::ranges::any_of(mention_.args, [&](const Argument& unit) {
             const std::string& name = unit.noun.text;
             return unit.type.unit && name.find('\'') != name.npos &&
                    (name.starts_with(possessive(arg.noun.text) + " ") || name.ends_with(" " + arg.noun.text));
           });
  }

  bool is_question() const {
    return words_[0] == "when" || words_[0] == "where" || words_[0] == "who" || words_[0] == "how" ||
           words_[0] == "which" || words_[0] == "what";
  }

  // `guns_may_fire`, `attacker_wins`, `decks_suffice`
  bool has_own_subject() const {
    const bool truth = mention_.type.kind == TypeKind::boolean;
    if (is_auxiliary(words_[0]) || is_preposition(words_[0]) || is_question()) return false;
    for (std::size_t at = 1; at < words_.size(); ++at) {
      const std::string& before = words_[at - 1];
      if (is_auxiliary(words_[at]) && before != "to") return true;
      if (is_preposition(before) || is_determiner(before) || is_adjective(before)) continue;
      if (is_plural(before) && is_verb(words_[at]) && (truth || is_preposition(words_.back()))) return true;
      if (truth && mention_.args.empty() && !mention_.variable && is_third_person(words_[at])) return true;
    }
    return false;
  }

  // With the article that a name leaves out, where its first word is a player.
  std::string sentence_of_name() const {
    for (const EnumId id : names_.book.enums.ids()) {
      const Type type{.kind = TypeKind::enumeration, .enumeration = id};
      const Words& values = names_.book.enums[id].values;
      const auto player = names_.is_player(type) ? std::ranges::find(values, words_[0]) : values.end();
      if (player != values.end()) return names_.value(type, player - values.begin()).text + " " + phrase_of(spelt_, 1);
    }
    return (is_determiner(words_[0]) ? "" : "the ") + phrase_of(spelt_);
  }

  Argument take(std::size_t position) {
    Argument taken = rest_[position];
    rest_.erase(rest_.begin() + static_cast<std::ptrdiff_t>(position));
    return taken;
  }

  template <class Test>
  std::optional<Argument> take_first(const Test& test) {
    const auto found = std::ranges::find_if(rest_, [&](const Argument& arg) { return test(arg.type); });
    return found == rest_.end() ? std::nullopt : std::optional(take(static_cast<std::size_t>(found - rest_.begin())));
  }

  std::optional<Argument> take_owner() {
    return take_first([&](const Type& type) { return type.kind == TypeKind::unit || names_.is_player(type); });
  }

  // "may" and "can" are said of whoever comes first, and all else rather of a piece than of its player.
  std::optional<Argument> take_subject() {
    if (rest_.empty()) return std::nullopt;
    const bool acts = is_auxiliary(words_[0]) && words_.size() > 1 && is_verb(words_[1]);
    if (!acts && !is_third_person(words_[0]) && words_[0] != "has") {
      if (auto unit = take_first([](const Type& type) { return type.kind == TypeKind::unit; })) return unit;
    }
    if (rest_[0].type.kind == TypeKind::enumeration || rest_[0].type.kind == TypeKind::unit) return take(0);
    std::optional<Argument> owner = take_owner();
    return owner ? owner : take(0);
  }

  std::string predicate_for(const Argument& subject) const {
    const std::string& first = words_[0];
    std::string whole = first + (words_.size() > 1 ? " " + phrase_of(spelt_, 1) : "");
    if (words_.size() > 1 && (first == "is" || first == "has")) {
      const bool bare = is_preposition(words_[1]) || words_[1] == "been" || words_[1] == "not" ||
                        is_adjective(words_[1 + head_of({words_.begin() + 1, words_.end()})]) ||
                        (is_participle(words_[1]) && words_.size() > 2 && is_determiner(words_[2]));
      return bare ? whole : first + " " + names_.indefinite(phrase_of(spelt_, 1));
    }
    if (is_auxiliary(first)) return whole;
    if (is_third_person(first) && !(mention_.variable && words_.size() == 1)) return whole;
    if (is_deed(first) && (words_.size() == 1 || (is_preposition(words_[1]) && words_[1] != "by")))
      return "has " + whole;
    if (is_preposition(first) || is_adjective(words_[head_of(words_)]) || words_.back() == "able") return "is " + whole;
    if (is_participle(words_.back()) && words_.size() > 1 && mention_.variable) return "has " + whole;
    if (first == "well" || (words_.size() > 1 && first.ends_with("ly") && is_adjective(words_[1])))
      return "is " + whole;
    if (mention_.variable || is_way_word(words_[head_of(words_)])) return "has " + names_.indefinite(phrase_of(spelt_));
    const bool of_piece = subject.type.kind == TypeKind::unit && head_of(words_) == words_.size() - 1;
    if (of_piece && !is_adjective(words_.back())) return "is " + with_article(phrase_of(spelt_));
    if (names_.is_player(subject.type) && is_plural_phrase(whole)) return "has " + phrase_of(spelt_);
    return "counts as " + in_quotes(phrase_of(spelt_));
  }

  // What a verb or a preposition at the end of the predicate leads to.
  std::string object_of(const std::string& predicate) {
    const std::string last = lower_case(split_at_spaces(predicate).back());
    const std::string verb = words_.size() == 1 || is_auxiliary(words_[words_.size() - 2]) ? base_of(last) : "";
    const bool open = is_preposition(last) && last != "down" && last != "up" && last != "out" && last != "off";
    if (!open && (!is_verb(verb) || words_[0] == "has" || words_[0] == "is") && last != "adjacent") return "";
    std::optional<Argument> object = take_first([&](const Type& type) { return !names_.is_player(type); });
    if (!object && open && !rest_.empty()) object = take(0);
    if (!object) return "";
    const std::string_view link = last == "adjacent"                  ? "to"
                                  : open || number_type(object->type) ? ""
                                                                      : preposition_after(verb);
    return " " + std::string(link) + (link.empty() ? "" : " ") + bracketed(object->noun);
  }

  // `band_of(f)`, `cm_between(a, b)`
  Noun linked(const std::string& thing) {
    Words objects;
    while (objects.size() < (words_.back() == "between" ? 2 : 1) && !rest_.empty()) {
      const std::optional<Argument> other = take_first([&](const Type& type) { return !names_.is_player(type); });
      objects.push_back(bracketed(other ? other->noun : take(0).noun));
    }
    const bool counts = number_type(mention_.type) && is_plural_phrase(thing);
    return {(counts ? "the number of " : "the ") + thing + " " + listed(objects) + remarks()};
  }

  // A name with no arguments.
  Clause proposition(bool truth) const {
    const std::string whole = phrase_of(spelt_);
    const std::string& first = words_[0];
    const std::size_t head = head_of(words_);
    const std::string be = is_plural(words_[head]) || first == "both" ? "are" : "is";
    const auto said = [&](const std::string& subject, const std::string& verb, const std::string& rest) {
      return Clause{"", subject + " " + verb + (truth ? " " : " not ") + rest};
    };
    if (words_.size() > 1 && first == "is") return said("it", "is", phrase_of(spelt_, 1));
    if (words_.size() > 1 && (first == "no" || first == "any"))
      return {"", "there " + be +
                      ((first == "no") == truth ? " no "
                       : be == "are"            ? " "
                                                : " some ") +
                      phrase_of(spelt_, 1)};
    if (words_.size() > 1 && first == "something")
      return {"", (truth ? "there is something " : "there is nothing ") + phrase_of(spelt_, 1)};
    if (words_.size() > 1 && first == "another")
      return {"", (truth ? "there is another " : "there is no further ") + phrase_of(spelt_, 1)};
    if (words_.size() == 2 && (first == "first" || first == "last")) return said("it", "is", "the " + whole);
    if (first == "night" || first == "day" || first == "winter" || first == "raining") {
      if (words_.size() == 1) return said("it", "is", whole);
    }
    const bool noun_first = !is_adjective(first) && !is_preposition(first) && !is_auxiliary(first);
    const std::size_t split = head + 1 < words_.size() ? head + 1 : is_adjective(words_.back()) ? head : 0;
    if (noun_first && split > 0 && words_[split] != "of" && words_[split] != "to") {
      const std::string subject = (is_determiner(first) ? "" : "the ") + phrase_of(spelt_, 0, split);
      const std::string verb = is_plural(words_[split - 1]) || first == "both" ? "are" : "is";
      const bool whole_denial = !truth && is_determiner(first) && first != "the";
      if (whole_denial) return {"", "it is not true that " + subject + " " + verb + " " + phrase_of(spelt_, split)};
      return {subject, verb + (truth ? " " : " not ") + phrase_of(spelt_, split)};
    }
    if (mention_.variable && !is_adjective(words_[head]) && !is_auxiliary(first) && !is_preposition(first) &&
        !is_determiner(first) && head + 1 == words_.size())
      return {"", "there " + be + " " + (truth ? names_.indefinite(whole) : "no " + whole)};
    return {in_quotes(whole), truth ? "holds" : "does not hold"};
  }

  std::string remarks() const {
    Words others;
    for (const Argument& arg : rest_) others.push_back(bracketed(arg.noun));
    return (others.empty() ? "" : " for " + listed(others)) + (flags_.empty() ? "" : " (" + joined(flags_, ", ") + ")");
  }

  const Names& names_;
  const Mention& mention_;
  Words spelt_;
  Words words_;
  std::vector<Argument> rest_;
  // The arguments that are true or false, which can be no subject and no object.
  Words flags_;
};

bool counts_cards(const Names& names, const Mention& mention) {
  return mention.variable && names.book.variables[mention.variable].is_pile &&
         mention.args.size() == mention.slots.size();
}

bool says_a_value(const Mention& mention) { return mention.declared.says.find("{value}") != std::string::npos; }

// The field of a unit, with no further index.
bool is_plain_field(const Names& names, const Mention& mention) {
  return mention.variable && names.book.variables[mention.variable].owner && mention.args.size() == 1 &&
         mention.declared.says.empty();
}

UnitTypeId owner_of(const Names& names, const Mention& mention) { return names.book.variables[mention.variable].owner; }

// A sentence that opens with its first blank has that for its subject.
Clause own_clause(const Mention& mention, const std::string& sentence) {
  for (const Argument& arg : mention.args) {
    if (!sentence.starts_with(arg.noun.text + " ")) continue;
    Clause clause = clause_of(arg.noun, sentence.substr(arg.noun.text.size() + 1));
    if (clause.predicate.find(" or ") != std::string::npos) clause.joint = Clause::Joint::loose;
    return clause;
  }
  return {"", sentence, sentence.find(" or ") == std::string::npos ? Clause::Joint::none : Clause::Joint::loose};
}

}  // namespace

Mention mention_of(const typed::Book& book, VariableId id) {
  return {book.variables[id], typed::slots_of(book.variables[id].indexes), book.variables[id].type, id};
}

Mention mention_of(const typed::Book& book, DefId id) {
  return {book.defs[id], slots_of(book, book.defs[id].params), book.defs[id].type};
}

Mention mention_of(const typed::Book& book, RulingId id) {
  return {book.rulings[id], slots_of(book, book.rulings[id].params), book.rulings[id].type};
}

Mention mention_of(const typed::Book& book, TableId id) {
  return {book.tables[id], typed::slots_of(book.tables[id].indexes), book.tables[id].type};
}

Mention mention_of(const typed::Book& book, OutcomeId id) {
  return {book.outcomes[id], {}, book.exprs[book.outcomes[id].value].type};
}

std::string own_sentence(const Names& names, const Mention& mention, bool denial, const std::string& value) {
  typed::Declared declared = mention.declared;
  if (declared.says.empty()) return "";
  // The blanks are still single words, so what fills them cannot be taken for the verb.
  if (denial && declared.denial.empty()) declared.denial = denied_sentence(declared.says);
  std::string text;
  for (const typed::SaysPart& part : says_parts(names.book, declared, mention.slots, denial)) {
    const bool filled = part.slot && *part.slot < mention.args.size();
    text += filled ? bracketed(mention.args[*part.slot].noun) : part.blank && part.text == "value" ? value : part.text;
  }
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Clause statement_of(const Names& names, const Mention& mention, bool truth) {
  if (mention.declared.says.empty()) return Reading(names, mention).statement(truth);
  return own_clause(mention, own_sentence(names, mention, !truth));
}

Noun pile_of(const Names& names, Mention mention) {
  mention.args.resize(std::min(mention.args.size(), mention.slots.size() - 1));
  mention.type = mention.slots.back().type;
  const Words words = split_at_spaces(names.of(mention.declared));
  if (is_adjective(lower_case(words.back())) || is_preposition(words[0]))
    mention.declared.called = phrase_of(words) + " pile";
  return {Reading(names, mention).noun().text};
}

Noun noun_of(const Names& names, const Mention& mention) {
  if (counts_cards(names, mention))
    return {"the number of " + mention.args.back().noun.text + " cards in " + pile_of(names, mention).text};
  if (mention.declared.says.empty() || says_a_value(mention)) return Reading(names, mention).noun();
  const std::string text = own_sentence(names, mention);
  return {text, is_plural_phrase(text)};
}

std::string is_among(const Words& values, bool truth) {
  if (values.empty()) return truth ? "is nothing at all" : "is anything";
  if (truth || values.size() == 1) return (truth ? "is " : "is not ") + listed(values, "or");
  return "is neither " + listed(values, "nor");
}

Clause being(const Names& names, const Mention& mention, const std::vector<Value>& values, bool truth) {
  const bool field = is_plain_field(names, mention);
  const bool kind = field && names.kind_field(owner_of(names, mention)) == mention.variable;
  Words texts;
  bool describe = true;
  for (const Value value : values) {
    const std::string text = names.value(mention.type, value).text;
    const Words words = split_at_spaces(lower_case(text));
    describe = describe && (is_adjective(words[head_of(words)]) || is_preposition(words[0]));
    texts.push_back(kind ? with_article(names.unit_noun(owner_of(names, mention), text)) : text);
  }
  if (texts.size() == 1 && field && !kind && is_deed(texts[0]))
    return clause_of(mention.args[0].noun, (truth ? "has " : "has not ") + texts[0]);
  if (texts.size() == 1 && !kind && (!field || !describe)) return being(names, mention, Noun{texts[0]}, truth);
  if (field && (kind || describe)) return clause_of(mention.args[0].noun, is_among(texts, truth));
  return clause_of(noun_of(names, mention), is_among(texts, truth));
}

Clause being(const Names& names, const Mention& mention, const typed::NamedSet& set, bool truth) {
  const bool kind = is_plain_field(names, mention) && names.kind_field(owner_of(names, mention)) == mention.variable;
  const std::string group = names.of(set);
  const std::string member = kind ? with_article(names.unit_noun(owner_of(names, mention), singular_phrase(group)))
                             : is_plural_phrase(group)         ? with_article(singular_phrase(group))
                             : is_adjective(lower_case(group)) ? group
                                                               : "among " + in_quotes(group);
  return clause_of(kind ? mention.args[0].noun : noun_of(names, mention), is_among({member}, truth));
}

Clause being(const Names& names, const Mention& mention, const Noun& other, bool truth) {
  if (says_a_value(mention) && truth) return own_clause(mention, own_sentence(names, mention, false, bracketed(other)));
  if (is_plain_field(names, mention)) {
    const Noun& unit = mention.args[0].noun;
    if (names.side_field(owner_of(names, mention)) == mention.variable)
      return clause_of(unit, (truth ? "belongs to " : "does not belong to ") + bracketed(other));
    if (const std::string link = names.of(mention.declared); is_preposition(link))
      return clause_of(unit, is_among({link + " " + bracketed(other)}, truth));
  }
  // `var convoy: Area` is where the convoy is.
  const Words words = words_of(mention.declared.name);
  const bool piece = mention.variable && mention.args.empty() && names.is_place(mention.type) &&
                     mention.declared.says.empty() && !is_place_word(words.back()) && !is_preposition(words.back());
  return clause_of(noun_of(names, mention), is_among({(piece ? "at " : "") + bracketed(other)}, truth));
}

Clause amounting(const Names& names, const Mention& mention, const std::string& amount) {
  if (says_a_value(mention)) return own_clause(mention, own_sentence(names, mention, false, amount));
  if (counts_cards(names, mention) && amount.find("the ") == std::string::npos) {
    const bool one = amount == "1" || amount.ends_with(" 1");
    return {pile_of(names, mention).text, "holds " + (amount == "0" ? "no" : amount) + " " +
                                              mention.args.back().noun.text + (one ? " card" : " cards")};
  }
  const Noun noun = noun_of(names, mention);
  const bool figure = !amount.empty() && amount.back() >= '0' && amount.back() <= '9' && !amount.starts_with("not ") &&
                      amount.find("the ") == std::string::npos;
  if (noun.owner.empty() || !noun.plural || !figure) return clause_of(noun, "is " + amount);
  if (amount == "0") return {noun.owner, "has no " + noun.thing};
  const bool one = amount == "1" || amount.ends_with(" 1");
  return {noun.owner, "has " + amount + " " + (one ? singular_phrase(noun.thing) : noun.thing)};
}

std::string question_of(const Names& names, const Mention& mention) {
  if (mention.type.kind == TypeKind::boolean) return "whether " + statement_of(names, mention, true).text();
  if (mention.declared.says.empty()) {
    if (std::string own = Reading(names, mention).question(); !own.empty()) return own;
  }
  return "what " + clause_of(noun_of(names, mention), "is").text();
}

}  // namespace ruleproof::english
