#include "platform/cache.h"
#include "reports/formats/formats.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/writer/book_text.h"
#include "tests/support/program.h"
#include "workbench/check.h"

namespace ruleproof::oracle {

Complaints compare_cached_check(const std::string& text, Tally& tally) {
  const Scratch scratch;
  Cache cache(scratch.path());
  cache.least_time = {};
  // With few states, the other engines have work too.
  const CheckSettings settings{
      .no_questions = true, .effort = Effort::quick, .states = text.size() % 2 == 0 ? 5 : 5'000};
  const auto checked = [&](const Specimen& book, Cache* with) {
    Control control{.cache = with};
    return render_json(check_book(book.model, settings, control));
  };
  const Specimen before = make_specimen(edition(text, 0));
  const Specimen after = make_specimen(edition(text, 1));
  Complaints out;
  const std::string first = checked(before, &cache);
  if (checked(after, &cache) != checked(after, nullptr)) out.emplace_back("the cache changes the result after an edit");
  tally["answers that outlast an edit"] += cache.found.exchange(0);
  if (checked(before, &cache) != first) out.emplace_back("the cache changes the result of the same book");
  tally["answers for the same book"] += cache.found;
  return out;
}

}  // namespace ruleproof::oracle
