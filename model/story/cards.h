// Puts piles, moves of cards and announcements into words.
#pragma once

#include "model/story/telling.h"

namespace ruleproof {

class CardTeller {
 public:
  CardTeller(const Model& model, const Teller& teller) : book_(model.book), teller_(teller) {}

  // A move, from what its note shows. It brings the cells of its two piles in `told` up to date. Absent if nothing
  // happened.
  std::optional<Event> move(std::span<const Value> shown, std::span<Value> told, std::span<const Value> now) const;
  // "north's hand holds no Shield to move"
  std::string missing_card(std::span<const Value> shown) const;
  // Each pile of a variable.
  std::vector<Pile> piles(VariableId id, std::span<const Value> cells) const;
  // "north's hand holds 2 Punch and a Shield", for each pile that is not as the book starts it.
  std::vector<std::string> dealt(VariableId id, std::span<const Value> cells) const;
  // "`hurt(north)` is announced, and sets off `thorns`."
  std::string announcement(EventId id, std::span<const Value> shown) const;

 private:
  // One pile of a variable.
  struct Place {
    VariableId id;
    std::span<const Value> indexes;
  };
  std::pair<Place, Place> places(std::span<const Value> shown) const;
  std::size_t first_offset(const Place& place) const;
  // The player or unit that it belongs to, if any.
  std::string owner(const Place& place) const;
  // "the deck", "north's hand"
  std::string title(const Place& place) const;
  std::string card(VariableId id, std::size_t kind) const;
  // "2 Punch and a Shield"
  std::string cards(VariableId id, std::span<const Value> counts) const;

  const typed::Book& book_;
  const Teller& teller_;
};

}  // namespace ruleproof
