#include "model/english/lexicon.h"

#include <array>
#include <utility>

namespace ruleproof::english {
namespace {

// Each list has a space before and after every word.
bool in_list(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); !word.empty() && at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (at > 0 && list[at - 1] == ' ' && at + word.size() < list.size() && list[at + word.size()] == ' ') return true;
  }
  return false;
}

constexpr std::string_view verbs =
    " abandon accept act activate add advance aim allow announce answer appear apply arrive ask assault assign attack "
    "bank bar "
    "beat begin belong bet bid block board bomb bombard break bring build burn buy call cancel capture carry cast "
    "catch change charge chase check choose claim climb collect come commit contain continue control cost count cover "
    "cross cure deal decide declare decline defend deploy destroy die differ dig disband discard dodge draw drink "
    "drive drop earn eat embark end engage enter equal escape escort evade exceed exchange exist explore fail fall "
    "feed fight fill find finish fire fit flee flip fly fold follow forfeit gain gather get give go grow guard haggle "
    "halt happen harvest heal help hide hire hit hold hunt ignore intercept invade join jump keep kill know land last "
    "launch lay lead learn leave lend let lie live load look lose make march match meet mend mine miss move need "
    "obey occupy offer outnumber owe own pass patrol pay pick place play press produce promote protect pull pursue "
    "push put quit raid raise rally reach react rebuild receive recover recruit redraw refill refuel refuse regroup "
    "reinforce release reload remain remove repair repeat replace reply require reroll rescue resign resolve rest "
    "retire retreat return reveal ride roll rout run sacrifice sail salvage save score scout scramble scrap search "
    "see seize sell send serve settle share shell shoot show shuffle sink sit skip sleep spare spend split stand "
    "start starve stay steal stop strafe strike submerge succeed suffer suffice support surrender survive swap "
    "switch take threaten throw touch trade train travel try turn unload upgrade use visit vote wait wake walk want "
    "win withdraw work yield ";

constexpr std::string_view irregular_participles =
    " beaten begun bought bound broken brought built burnt caught chosen cut dealt done drawn driven dug eaten fallen "
    "fed fled flown forbidden fought found frozen given gone held hidden hit hurt kept known laid led left lit lost "
    "made met paid seen sent shaken shot shown shut slain sold spent stolen struck stuck sunk taken thrown torn "
    "undone unbuilt unhit unhurt unpaid unseen unspent withdrawn woken won worn ";

constexpr std::string_view adjectives =
    " absent active adjacent afloat airborne alive aloft alone angry asleep awake away bad bankrupt blind busy calm "
    "cheap clean clear cold complete dark dead deep dirty dry due easy elite empty equal even fair far fast fit free "
    "fresh friendly full good happy hard healthy heavy high hostile hot hungry idle illegal immune inactive intact "
    "large late legal light long low mobile near neutral new next normal odd old open poor present prone quiet rare "
    "raw "
    "ready rich safe secret short sick slow small stale steady strong sturdy thirsty unfit unsafe valid veteran weak "
    "wet whole wild worthy young ";

constexpr std::array<std::pair<std::string_view, std::string_view>, 12> irregular_plurals{{{"die", "dice"},
                                                                                           {"man", "men"},
                                                                                           {"woman", "women"},
                                                                                           {"child", "children"},
                                                                                           {"person", "people"},
                                                                                           {"thief", "thieves"},
                                                                                           {"wolf", "wolves"},
                                                                                           {"life", "lives"},
                                                                                           {"elf", "elves"},
                                                                                           {"dwarf", "dwarves"},
                                                                                           {"half", "halves"},
                                                                                           {"hero", "heroes"}}};

bool is_own_plural(std::string_view word) { return in_list(" aircraft craft sheep deer fish series species ", word); }

bool hisses(std::string_view word) {
  return word.ends_with('s') || word.ends_with('x') || word.ends_with('z') || word.ends_with("ch") ||
         word.ends_with("sh");
}

std::string with_s(const std::string& word) {
  const bool after_consonant = word.size() > 1 && std::string_view("aeiou").find(word[word.size() - 2]) == word.npos;
  if (word.ends_with('y') && after_consonant) return word.substr(0, word.size() - 1) + "ies";
  return word + (hisses(word) ? "es" : "s");
}

std::string without_s(const std::string& word) {
  if (!word.ends_with('s')) return word;
  if (word.ends_with("ies") && word.size() > 4) return word.substr(0, word.size() - 3) + "y";
  const bool long_ending = word.ends_with("sses") || word.ends_with("xes") || word.ends_with("ches") ||
                           word.ends_with("shes") || word == "goes" || word == "bonuses";
  return word.substr(0, word.size() - (long_ending ? 2 : 1));
}

}  // namespace

bool is_auxiliary(std::string_view word) {
  return in_list(" is are was were has have had can cannot could may might must shall should will would does do did ",
                 word);
}

bool is_preposition(std::string_view word) {
  return in_list(
      " aboard about above across after against along among around as at before behind below beside between beyond by "
      "down during for from in inside into of off on onto out outside over past per through to towards under until up "
      "upon with within without ",
      word);
}

bool is_determiner(std::string_view word) {
  return in_list(" a an the no any some another every each all both only enough something anything nothing one ", word);
}

bool is_verb(std::string_view word) { return in_list(verbs, word); }

bool is_third_person(std::string_view word) {
  return word.ends_with('s') && !is_verb(word) && is_verb(without_s(std::string(word)));
}

bool is_participle(std::string_view word) {
  if (in_list(irregular_participles, word)) return true;
  return word.size() > 3 && word.ends_with("ed") && !word.ends_with("eed") && !in_list(" shed sled hundred ", word);
}

bool is_adjective(std::string_view word) {
  if (is_participle(word) || in_list(adjectives, word)) return true;
  if (in_list(" building ceiling clearing crossing evening morning ruling shilling spring string thing something "
              "nothing anything viking lightning table cable stable hive drive objective initiative ",
              word))
    return false;
  for (const std::string_view ending : {"ing", "able", "ible", "less", "ful", "ous", "ive", "ward"}) {
    if (word.size() > ending.size() + 1 && word.ends_with(ending)) return true;
  }
  return false;
}

bool is_deed(std::string_view word) {
  return in_list(
      " acted advanced arrived attacked charged chased ended escaped fallen finished fired fled flown folded fought "
      "invaded landed left marched moved passed played rested retreated rolled sailed scrambled started surrendered "
      "voted walked withdrawn won ",
      word);
}

bool is_done_to_a_piece(std::string_view word) {
  return in_list(
      " abandon activate buy commit cure deploy destroy disband discard feed flip heal hire keep launch mend pay place "
      "play promote rebuild recruit remove repair replace rescue reveal sacrifice salvage save scrap sell send spend "
      "take train upgrade use wake ",
      word);
}

std::string_view preposition_after(std::string_view verb) {
  if (in_list(" aim fire look shoot ", verb)) return "at";
  if (in_list(" advance come flee fly go march move retreat return sail travel walk withdraw ", verb)) return "to";
  return in_list(" arrive land live remain rest stand stay stop wait ", verb) ? "in" : "";
}

bool is_plural(std::string_view word) {
  if (word.ends_with("'s")) return false;
  for (const auto& [one, many] : irregular_plurals) {
    if (word == many) return true;
  }
  return is_own_plural(word) || (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") &&
                                 !word.ends_with("us") && !word.ends_with("is") && !in_list(" gas chaos ", word));
}

bool is_mass(std::string_view word) {
  return in_list(
      " ammo ammunition armor armour artillery cargo cash cavalry control cover damage energy fatigue flak fog food "
      "foot "
      "fuel gold grain health ice infantry initiative iron luck magic mana militia money morale oil ore power priority "
      "radar range room sight smoke snow space stamina stone strength superiority supply support time water wheat wood "
      "wool ",
      word);
}

bool is_way_word(std::string_view word) { return in_list(" chain corridor line passage path road route way ", word); }

bool is_place_word(std::string_view word) {
  return in_list(
      " area city hex location place port position province region room sector space square territory "
      "town zone ",
      word);
}

bool is_player_word(std::string_view word) {
  return in_list(" side player owner faction team nation seat controller ", word);
}

bool is_kind_word(std::string_view word) {
  return in_list(" kind type class arm sort species breed model category branch profession ", word);
}

bool is_dice_word(std::string_view word) {
  return in_list(" dice die face hit hits pips result roll rolled successes sum throw total value ", word);
}

bool is_role(std::string_view word) {
  if (in_list(" peter walter oliver victor amber silver ", word)) return false;
  return (word.size() > 3 && (word.ends_with("er") || word.ends_with("or") || word.ends_with("ist"))) ||
         in_list(
             " admiral allies axis bank captain dragon empire enemy firm general guard hero host house king merchant "
             "opponent "
             "pilot pirate queen rebels referee thief uk us usa ussr villain wizard ",
             word);
}

std::string plural_of(const std::string& noun) {
  for (const auto& [one, many] : irregular_plurals) {
    if (noun == one) return std::string(many);
  }
  if (noun.ends_with("sman") || noun.ends_with("rman")) return noun.substr(0, noun.size() - 2) + "en";
  return is_plural(noun) ? noun : with_s(noun);
}

std::string singular_of(const std::string& noun) {
  for (const auto& [one, many] : irregular_plurals) {
    if (noun == many) return std::string(one);
  }
  return is_plural(noun) && !is_own_plural(noun) ? without_s(noun) : noun;
}

std::string third_person_of(const std::string& verb) {
  if (verb == "be" || verb == "are") return "is";
  if (verb == "have") return "has";
  return verb == "do" || verb == "go" ? verb + "es" : with_s(verb);
}

std::string base_of(const std::string& verb) {
  if (verb == "is") return "are";
  if (verb == "was") return "were";
  if (verb == "has") return "have";
  if (verb == "does") return "do";
  return is_third_person(verb) ? without_s(verb) : verb;
}

}  // namespace ruleproof::english
