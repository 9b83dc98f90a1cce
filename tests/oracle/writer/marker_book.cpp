#include "tests/oracle/writer/marker_book.h"

#include <random>

#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {
namespace {

class MarkerBookWriter {
 public:
  explicit MarkerBookWriter(std::uint64_t seed) : random_(seed) {}

  Text book() {
    Text all =
        "enum Player { north }\nenum Task { resting, scouting, guarding }\n"
        "units Man[1..2] { task: Task = resting;  moved: bool = false;  fled: bool = false;  lost: bool = false }\n"
        "var alert: bool = false\nvar rested: bool = false\nvar score: 0..1 = 0\n"
        "def busy(m: Man): bool = m.task != resting\n"
        "ruling free(m: Man): bool\nrule usually: free = true\nrule tired: free = false when m.moved overrides "
        "usually\n"
        "procedure recall(m: Man) {\nm.task = resting\n}\nprocedure reward(m: Man) {\nscore = 1\n}\n"
        "outcome scored: score\n"
        "possible anything: alert or rested or some(m in Man: m.moved or m.fled or m.lost or busy(m)) or score == 0\n";
    for (int step = 0; step < steps; ++step) all += text({"step s", std::to_string(step), " {\n", body(), "}\n"});
    Text turn;
    for (int step = 0; step < steps; ++step) turn += part_of_turn(step);
    return all + (below(3) == 0 ? text({"play game {\n", turn, "}\n"})
                                : text({"play game {\nrepeat 2 {\nphase turn {\n", turn, "}\n}\n}\n"}));
  }

 private:
  static constexpr int steps = 5;

  std::size_t below(std::size_t count) { return random_() % count; }
  Text any_of(const Texts& texts) { return texts[below(texts.size())]; }

  // A book keeps to one pair of marks, so that its steps meet.
  Text by_theme(const std::vector<Texts>& themes) { return any_of(themes[theme_]); }

  Text test() {
    return by_theme(
        {{"m.task == scouting", "m.task in {scouting, guarding}", "busy(m)", "not busy(m)", "m.task != guarding"},
         {"m.moved", "free(m)", "not m.moved", "not m.moved", "alert"},
         {"not m.fled", "not m.lost", "not m.lost", "m.fled"}});
  }
  Text condition() { return below(3) > 0 ? test() : text({test(), any_of({" and ", " or ", " implies "}), test()}); }
  Text each(const Text& deed) {
    return text({"for m in Man", below(5) == 0 ? "" : " where " + condition(), " {\n", deed, "\n}\n"});
  }
  static Text by_choice(const Text& deed) { return text({"may act by north {\n", deed, "\n}"}); }

  // Most take every such mark off, and some only seem to.
  Text clearing() {
    return by_theme(
        {{"for m in Man where busy(m) {\ndo recall(m)\n}\n",
          "for m in Man {\nif m.task == scouting {\nm.task = resting\n}\n}\n", each("do recall(m)"),
          each("do recall(m)\nfor other in Man where other != m {\nother.task = scouting\n}")},
         {"for m in Man {\nm.moved = false\n}\n", "for m in Man {\nm.moved = false\n}\nalert = false\nrested = false\n",
          "for m in Man {\nm.moved = false\nbreak\n}\n", "if alert {\nreturn\n}\nfor m in Man {\nm.moved = false\n}\n"},
         {each("roll die = d2\nif die == 1 {\nm.lost = true\n}")}});
  }

  Text marking() {
    return by_theme({{each("choose t in Task by north\nm.task = t"), each(by_choice("m.task = scouting"))},
                     {each(by_choice("m.moved = true")), each(by_choice("m.moved = true")),
                      by_choice("alert = true") + "\n", "may rest when not alert by north {\nrested = true\n}\n"},
                     {each(by_choice("m.fled = true"))}});
  }

  Text body() {
    const std::size_t sort = below(3);
    return sort == 0 ? marking() : sort == 1 ? clearing() : each("do reward(m)");
  }

  Text part_of_turn(int& step) {
    Text call = text({"do s", std::to_string(step), "\n"});
    const std::size_t form = below(10);
    if (form == 0) return text({"if ", any_of({"alert", "not alert", "score == 0"}), " {\n", call, "}\n"});
    if (form == 1 && !has_goto_) {
      has_goto_ = true;
      return text({"step again {\n", call, "}\n", step + 1 < steps ? part_of_turn(++step) : "",
                   "may once_more by outside {\ngoto again\n}\n"});
    }
    if (form > 3 || step + 1 == steps) return call;
    return text({"any order by north {\n", call, "do s", std::to_string(++step), "\n}\n"});
  }

  std::mt19937_64 random_;
  std::size_t theme_ = below(3);
  bool has_goto_ = false;
};

}  // namespace

std::string random_marker_book(std::uint64_t seed) { return MarkerBookWriter(seed).book(); }

}  // namespace ruleproof::oracle
