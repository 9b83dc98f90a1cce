// The rulings and outcomes of a book that an edit has changed.
#pragma once

#include <cstdint>

#include "model/findings/result.h"
#include "platform/control.h"
#include "solver/compare/correspondence.h"
#include "solver/states/setups.h"

namespace ruleproof::compare {

struct Edit {
  // From the new edition to the old, and the other way.
  Correspondence back;
  Correspondence forth;
  const Selection& selection;
  // For each play.
  std::uint64_t states = 0;
  Control& control;

  const Model& before() const { return back.to; }
  const Model& after() const { return back.from; }
};

// Each adds its notes, and a claim for every ruling or outcome that both editions have.
void add_changed_rulings(const Edit& edit, Result& result);
void add_changed_outcomes(const Edit& edit, Result& result);

// For listing the set-ups of a play of `link.from` so that nothing is missed which matters to either book.
SetupOptions listing_for(const Correspondence& link, flow::EntryId play);

// A claim that something of the new edition did not change, with the status `unknown`; and the note that it did.
Claim change_claim(const Model& after, Kind kind, const typed::Declared& subject);
Finding change_note(const Claim& claim);

}  // namespace ruleproof::compare
