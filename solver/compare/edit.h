// Two editions of a book side by side: the plays and readings that they share, and the claims about what changed.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "platform/control.h"
#include "solver/compare/correspondence.h"

namespace ruleproof::compare {

// By edition. Whether there is a change does not depend on which is called old, so most code treats the two alike.
template <class Item>
using Both = std::array<Item, 2>;
inline constexpr std::size_t old_edition = 0;
inline constexpr std::size_t new_edition = 1;
// The new one first, as evidence from it is the more useful.
inline constexpr Both<std::size_t> both_editions{new_edition, old_edition};
inline std::size_t other_than(std::size_t edition) { return 1 - edition; }

// An ambiguity of either edition, or of both.
struct SharedAmbiguity {
  Both<AmbiguityId> ids;
  // The readings that are compared, like with like. Never empty; an edition that lacks the ambiguity has 0.
  std::vector<Both<Value>> readings;
  // What those leave out, in words, if anything.
  std::string left_out;
};

// What a comparison did not look at, in words: "the play `raid`".
using LeftOut = std::set<std::string>;

struct EditionPair {
  // The selection is in the names of the new edition. All must outlive this.
  EditionPair(const Model& before, const Model& after, const Selection& chosen, std::uint64_t budget,
              Control& its_control);

  const Model& model(std::size_t edition) const { return links[edition].from; }
  const Model& before() const { return model(old_edition); }
  const Model& after() const { return model(new_edition); }
  // Whether the selection has this play of the new edition.
  bool is_selected(flow::EntryId play) const;
  // "the play `raid`"
  std::string play_words(std::size_t edition, flow::EntryId play) const;
  // A shared play under each combination of the readings that either edition consults, the defaults first.
  std::vector<Both<Scenario>> combinations(Both<flow::EntryId> play, const Both<std::vector<AmbiguityId>>& consulted,
                                           LeftOut& left_out) const;

  // From each edition to the other.
  Both<Correspondence> links;
  const Selection& selection;
  // For each play.
  std::uint64_t states;
  Control& control;
  // Those that both editions have and the selection holds.
  std::vector<Both<flow::EntryId>> plays;
  std::vector<SharedAmbiguity> ambiguities;
};

bool is_consulted(const SharedAmbiguity& ambiguity, const Both<std::vector<AmbiguityId>>& consulted);

// A claim that something of a book did not change, as yet with no grounds; and the note that it did.
Claim change_claim(const Model& model, Kind kind, const typed::Declared& subject);
Finding change_note(const Claim& claim);
// The grounds of a claim that Z3 gave no answer on: this one, unless a cap or the clock is the reason.
Grounds left_undecided(Ground ground, const Control& control);
// Adds what was left out to the grounds of a claim that has been settled, which is then only tested.
void admit_left_out(Claim& claim, const LeftOut& left_out);

}  // namespace ruleproof::compare
