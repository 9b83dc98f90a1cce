// Puts dice and picks into words: a pool before it is thrown, what became of each die, and what a chooser does.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/machine/dice.h"

namespace ruleproof {

struct ToldThrow {
  std::string text;
  // One for each face.
  std::vector<Die> dice;
};

// "2d6 needing 5 or more", "4 Omen dice"
std::string pool_text(const Pool& pool);
// "from 1 to 6", "of -1, 0 and 1"
std::string faces_text(const Pool& pool);
// Why a script cannot list this.
std::string no_such_face(const Pool& pool, const std::string& written);
// Takes all the faces of the throw.
ToldThrow tell_throw(const Pool& pool, flow::Roll::Part part, std::span<const Value> faces);
// What the chooser does by taking an option that is told as `shown`: "rerolls one 2", "picks port in secret".
std::string pick_text(const flow::Graph& graph, const flow::Choice& choice, std::span<const Value> option,
                      const std::string& shown);
// How a roll with `reroll up to` came out, once `result` is assigned.
std::string hand_text(const flow::Graph& graph, const flow::Hand& hand, flow::StoreId result,
                      std::span<const Value> slots);

}  // namespace ruleproof
