#include "reports/html/order_of_play.h"

#include <algorithm>
#include <array>

#include "model/base/words.h"
#include "model/evidence/culprits.h"

namespace ruleproof::html {
namespace {

// A step that runs in many places is opened out in each, until a book's diagrams have so many boxes. From then on it
// leads to the first place.
constexpr std::size_t most_boxes_repeated = 600;
// Browsers nest elements only so deep.
constexpr std::size_t deepest_box = 40;

class OrderWriter {
 public:
  OrderWriter(const ReportPage& report, const BookView& book) : book_(book), text_(report.text(book.path)) {
    for (const Grievance& grievance : report.grievances()) {
      const Finding& finding = grievance.first();
      if (standing(finding) > FindingStanding::ambiguity || finding.kind == Kind::unreachable_step) continue;
      if (report.several_books() && finding.book != book.path) continue;
      const Event* step = finding.witness ? step_at_the_defect(*finding.witness) : nullptr;
      const std::string stage = step == nullptr ? finding.subject : step->within.back();
      const std::string_view tone = standing_name(standing(finding));
      flags_[stage.substr(0, stage.find('('))] += markup(R"( <a class="badge {}" href="#{}" title="{}">{}</a>)", tone,
                                                         report.id(finding), finding.plain_message(), tone);
    }
  }

  // The fullest play comes first, and stands open.
  Html write() {
    std::vector<std::pair<std::size_t, std::set<std::size_t>>> plays;
    for (std::size_t play = 0; play < book_.agendas.size(); ++play) {
      if (book_.agendas[play].node.kind == "play") plays.emplace_back(play, stages_under(play));
    }
    std::ranges::stable_sort(plays, std::greater(), [](const auto& play) { return play.second.size(); });
    Html all;
    for (const auto& [play, stages] : plays) {
      if (stages.empty()) continue;
      in_a_play_.insert(stages.begin(), stages.end());
      all += panel(markup("The order of play in “{}”", name(play)), stages, all.empty(),
                   flow(book_.agendas[play].items, 0, true));
    }
    std::set<std::size_t> idle;
    Html boxes;
    for (std::size_t stage = 0; stage < book_.agendas.size(); ++stage) {
      if (!is_stage(stage) || in_a_play_.contains(stage)) continue;
      idle.insert(stage);
      boxes += markup(R"(<li><div class="box never">{}</div>)", label({.stage = stage}));
    }
    return all += idle.empty()
                      ? Html()
                      : panel("Steps that no play runs", idle, false, markup(R"(<ul class="flow">{}</ul>)", boxes));
  }

 private:
  bool is_stage(std::size_t at) const {
    return book_.agendas[at].node.kind == "phase" || book_.agendas[at].node.kind == "step";
  }
  std::string name(std::size_t at) const { return spaced(book_.plain_name(book_.agendas[at].node.name)); }

  void collect(const std::vector<AgendaItem>& items, std::set<std::size_t>& found) const {
    for (const AgendaItem& item : items) {
      collect(item.within, found);
      if (item.type == AgendaItem::Type::stage && found.insert(item.stage).second)
        collect(book_.agendas[item.stage].items, found);
    }
  }

  std::set<std::size_t> stages_under(std::size_t at) const {
    std::set<std::size_t> found;
    collect(book_.agendas[at].items, found);
    std::erase_if(found, [&](std::size_t stage) { return !is_stage(stage); });
    return found;
  }

  // What a fold hides.
  Html contents(const std::set<std::size_t>& stages) const {
    std::uint64_t dead = 0;
    bool flagged = false;
    for (const std::size_t stage : stages) {
      dead += book_.agendas[stage].node.use == Use::never ? 1 : 0;
      flagged = flagged || flags_.contains(book_.agendas[stage].node.name);
    }
    return markup(R"({}{})",
                  around(R"( <small class="count">{}</small>)",
                         stages.empty() ? "" : counted(stages.size(), "step") + (flagged ? ", with findings" : "")),
                  dead == 0 ? Html() : markup(R"( <span class="use warning">{} never reached</span>)", dead));
  }

  Html panel(const Html& title, const std::set<std::size_t>& stages, bool open, const Html& body) const {
    return markup(R"(<details class="panel order"{}><summary>{}{}</summary>{}</details>)", open ? " open" : "", title,
                  contents(stages), body);
  }

  Html label(const AgendaItem& item) const {
    const PhaseNode& node = book_.agendas[item.stage].node;
    const auto flags = flags_.find(node.name);
    const Use use = is_stage(item.stage) ? node.use : Use::used;
    return markup("<b>{}</b>{} {}{}{}", sentence(name(item.stage)), around(" <small>({})</small>", phrase(item.text)),
                  text_.cite(node.location, node.citation),
                  use == Use::never     ? markup(R"( <span class="use warning">never happens</span>)")
                  : use == Use::unknown ? markup(R"( <span class="use unknown">not seen in play</span>)")
                                        : Html(),
                  flags == flags_.end() ? Html() : flags->second);
  }

  // A fold that would hide all there is to see stands open.
  Html box(const AgendaItem& item, std::size_t depth, bool alone) {
    const Agenda& agenda = book_.agendas[item.stage];
    const char* tone = is_stage(item.stage) && agenda.node.use == Use::never ? " never" : "";
    ++boxes_;
    if (agenda.items.empty()) return markup(R"(<div class="box{}">{}</div>)", tone, label(item));
    const std::string id = text_.id_prefix(0) + "s" + std::to_string(item.stage);
    const bool first = !opened_.contains(item.stage);
    if (depth > deepest_box || running_.contains(item.stage) || (!first && boxes_ > most_boxes_repeated)) {
      return markup(R"(<div class="box{}">{}{}</div>)", tone, label(item),
                    first ? markup(" <small>and the steps in it</small>")
                          : markup(R"( <small><a href="#{}">with the same steps as above</a></small>)", id));
    }
    opened_.insert(item.stage);
    running_.insert(item.stage);
    const Html steps = flow(agenda.items, depth + 1, alone);
    running_.erase(item.stage);
    return markup(R"(<details class="box{}"{}{}><summary>{}{}</summary>{}</details>)", tone,
                  around(R"( id="{}")", first ? id : ""), alone ? " open" : "", label(item),
                  contents(stages_under(item.stage)), steps);
  }

  Html rows(const std::vector<AgendaItem>& items, std::size_t depth, bool alone) {
    constexpr std::array classes{"stage", "branch", "alternative", "loop", "any-order", "jump"};
    Html all;
    for (const AgendaItem& item : items) {
      const bool only = alone && items.size() == 1;
      all += markup(R"(<li class="{}">)", classes.at(static_cast<std::size_t>(item.type)));
      if (item.type == AgendaItem::Type::stage) {
        all += box(item, depth, only);
      } else {
        all += markup("<p>{}</p>{}", sentence(item.text), flow(item.within, depth + 1, only));
      }
    }
    return all;
  }

  Html flow(const std::vector<AgendaItem>& items, std::size_t depth, bool alone) {
    return around(R"(<ol class="flow">{}</ol>)", rows(items, depth, alone));
  }

  const BookView& book_;
  const BookText& text_;
  // By the name of the step in which they come up.
  std::map<std::string, Html> flags_;
  std::set<std::size_t> in_a_play_;
  std::set<std::size_t> opened_;
  std::set<std::size_t> running_;
  std::size_t boxes_ = 0;
};

}  // namespace

Html order_of_play(const ReportPage& report, const BookView& book) { return OrderWriter(report, book).write(); }

}  // namespace ruleproof::html
