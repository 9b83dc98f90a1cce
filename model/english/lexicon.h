// What part of speech a word of a name is likely to be. A word that no list has is taken for a noun.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof::english {

// All of these take a word in lower case.

// "is", "has", "may": a verb that "not" can follow.
bool is_auxiliary(std::string_view word);
bool is_preposition(std::string_view word);
// "the", "no", "another", "something"
bool is_determiner(std::string_view word);
// "retreat", as after "to".
bool is_verb(std::string_view word);
// "retreats"
bool is_third_person(std::string_view word);
// "stationed", "sunk"
bool is_participle(std::string_view word);
// Participles too, and "flying".
bool is_adjective(std::string_view word);
// A participle that tells what a piece has done, and not what was done to it: "moved".
bool is_deed(std::string_view word);
// A verb that a player does to a piece, and not with it: "sell".
bool is_done_to_a_piece(std::string_view word);
// The word that leads from a verb to the thing that it is about: "at" for "fire". Empty if none does.
std::string_view preposition_after(std::string_view verb);
bool is_plural(std::string_view word);
// It is not counted, and takes no "a": "fuel", "infantry".
bool is_mass(std::string_view word);
// "area", "hex": a name for the places of a game.
bool is_place_word(std::string_view word);
// "line", "route": a name for a path between places, which a unit has and is not.
bool is_way_word(std::string_view word);
// "side", "player"
bool is_player_word(std::string_view word);
// "kind", "arm": a name for what tells one sort of piece from another.
bool is_kind_word(std::string_view word);
// "hits", "total": a name for what dice come to, which tells nothing of what they are for.
bool is_dice_word(std::string_view word);
// A player that is named by its part in the game, and so takes "the": "attacker", "bank".
bool is_role(std::string_view word);

// The forms of one word, whose case they keep.
std::string plural_of(const std::string& noun);
std::string singular_of(const std::string& noun);
std::string third_person_of(const std::string& verb);
std::string base_of(const std::string& verb);

}  // namespace ruleproof::english
