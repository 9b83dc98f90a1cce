// The places at which two editions of a random book differ, or the two sides of a mirror.
#include <utility>

#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// Where one edition has something of its own, the edits must name it.
void BookWriter::allow_edits(Site site) {
  const std::map<Site, int> rates{{Site::literal, 6},    {Site::expression, 4}, {Site::extension, 6},
                                  {Site::rewording, 60}, {Site::statement, 15}, {Site::declaration, 25},
                                  {Site::rule, 80},      {Site::outcome, 70},   {Site::assumption, 80}};
  edit_rates_[site] = rates.contains(site) ? rates.at(site) : 100;
  if (site == Site::own_variable && chance(75)) allow_edits(Site::assumption);
  if (site >= Site::units_read) allow_edits(one_of<Site>({Site::outcome, Site::outcome, Site::extension, Site::rule}));
}

// Mostly one site, as a change that shows everywhere would hide those that show in a corner.
void BookWriter::draw_edit_rates() {
  do {
    allow_edits(chance(20) ? Site::rule : static_cast<Site>(between(0, static_cast<int>(Site::own_variable))));
  } while (chance(25));
}

bool BookWriter::edits(Site site) { return !edition_ && edit_rates_[site] > 0 && chance(edit_rates_[site]); }

// What the edition alone can name is at hand, and is drawn more often than the rest.
Text BookWriter::in_edition(std::size_t edition, const Writing& write) {
  constexpr int weight = 5;
  const Names shared{things_, ambiguities_, unit_types_};
  const Names& own = own_.at(edition);
  for (int i = 0; i < weight; ++i) things_.insert(things_.end(), own.things.begin(), own.things.end());
  ambiguities_.insert(ambiguities_.end(), own.ambiguities.begin(), own.ambiguities.end());
  unit_types_.insert(unit_types_.end(), own.unit_types.begin(), own.unit_types.end());
  edition_ = edition;
  Text result = write();
  edition_.reset();
  things_ = shared.things;
  ambiguities_ = shared.ambiguities;
  unit_types_ = shared.unit_types;
  return result;
}

Text BookWriter::rewritten(Site site, const Writing& write) {
  if (!edits(site)) return write();
  const Text first = in_edition(0, write);
  return either(first, in_edition(1, write));
}

Text BookWriter::added(Site site, const Writing& write) { return edits(site) ? either(in_edition(0, write), "") : ""; }

Text BookWriter::reworded(const Text& plain, const Text& other) {
  return plain.find('|') == Text::npos && edits(Site::rewording) ? either(plain, other) : plain;
}

// Both editions declare it, and only the first may name it.
void BookWriter::set_aside(const std::function<void()>& declare) {
  const Names shared{things_, ambiguities_, unit_types_};
  declare();
  const auto take = [](auto& from, std::size_t kept, auto& to) {
    to.insert(to.end(), from.begin() + static_cast<std::ptrdiff_t>(kept), from.end());
    from.resize(kept);
  };
  take(things_, shared.things.size(), own_[0].things);
  take(ambiguities_, shared.ambiguities.size(), own_[0].ambiguities);
  take(unit_types_, shared.unit_types.size(), own_[0].unit_types);
}

// One that only the first edition has, or that is a number in one edition and not in the other.
void BookWriter::add_own_variable() {
  const Text name = fresh("v");
  const auto declare = [&](std::size_t edition, const Sort& sort) {
    const bool open = chance(85);
    own_.at(edition).things.push_back({Thing::variable, name, sort, {}, chance(40), open});
    return in_edition(edition, [&] {
      return text({"var ", name, ": ", spelt(sort), " = ", open ? "any" : literal(sort)});
    });
  };
  const Text first = declare(0, {.kind = chance(50) ? Sort::boolean : Sort::enumeration});
  declarations_.push_back(either(first, chance(65) ? declare(1, {.kind = Sort::number, .hi = between(1, 2)}) : ""));
}

}  // namespace ruleproof::oracle
