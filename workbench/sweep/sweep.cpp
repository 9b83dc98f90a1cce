// Each point is a book of its own: the constants are replaced, and a set-up with the other values is added to its text.
// So it has room for the units, and is checked as any set-up is.
#include "workbench/sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/typing/cells.h"
#include "properties/examples/edited_book.h"
#include "solver/odds/question.h"
#include "workbench/sweep/axes.h"

namespace ruleproof {
namespace {

using sweep::Axis;

class Sweeper {
 public:
  Sweeper(const Model& model, const LoadOptions& load, const std::vector<std::string>& varied,
          const OddsRequest& request, const CheckSettings& settings, Control& control)
      : model_(model), load_(load), varied_(varied), request_(request), settings_(settings), control_(control) {
    varies_setup_ =
        !std::ranges::all_of(varied, [&](const std::string& one) { return sweep::is_about_the_book(model, one); });
    const Setup base = varies_setup_ ? base_of(model).setup : Setup();
    for (const std::string& written : varied) axes.push_back(sweep::read_axis(model, base, written));
    if (axes.size() == 2 && axes[0].name == axes[1].name)
      throw InputError(fmt::format("--vary names `{}` twice", axes[0].name));
  }

  OddsResult odds_at(const std::vector<std::string>& at, const Sink& sink) const {
    LoadOptions load = load_;
    CheckSettings settings = settings_;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].of == Axis::Of::constant) load.defines[axes[axis].name] = at[axis];
      if (axes[axis].of == Axis::Of::reading) settings.selection.readings[axes[axis].name] = at[axis];
    }
    std::optional<Model> edited;
    if (load.defines != load_.defines) edited = load_edited(model_, load, {}, "");
    OddsRequest request = request_;
    request.other_readings = false;
    if (varies_setup_) {
      const Model& plain = edited ? *edited : model_;
      const typed::NamedSetup base = base_of(plain);
      add_readings(plain.book, base, settings.selection);
      request.setup = unused_name(model_, added_name);
      edited = load_edited(
          model_, load, {}, "",
          fmt::format("setup {} {{\n{}}}", request.setup, sweep::setup_statements(plain, base.setup, axes, at)));
    }
    return work_out_odds(edited ? *edited : model_, request, settings, control_, sink);
  }

  // The book does not have the name that the added set-up is given.
  std::string without_added_name(std::string message) const {
    const std::string name = "`" + unused_name(model_, added_name) + "`";
    for (const std::string& mention : {"the set-up " + name, name}) {
      if (const std::size_t at = message.find(mention); at != std::string::npos)
        message.replace(at, mention.size(), "the set-up");
    }
    return message;
  }

  std::vector<Axis> axes;

 private:
  static constexpr const char* added_name = "varied";

  // It need not meet the assumptions, since it is not played as it stands.
  typed::NamedSetup base_of(const Model& model) const {
    const typed::Book& book = model.book;
    if (const auto named = std::ranges::find(book.setups, request_.setup, &typed::NamedSetup::name);
        named != book.setups.end())
      return *named;
    if (const auto named = std::ranges::find(book.examples, request_.setup, &typed::Example::name);
        named != book.examples.end())
      return static_cast<const typed::NamedSetup&>(*named);
    if (request_.setup.empty() && sweep::fix_the_setup(model, varied_)) return {{}, first_setup(book)};
    OddsRequest request = request_;
    request.selection = settings_.selection;
    return {{}, odds::pose(model, request, control_).setup};
  }

  static void add_readings(const typed::Book& book, const typed::NamedSetup& base, Selection& selection) {
    for (std::size_t index = 0; index < base.readings.size(); ++index) {
      const typed::Ambiguity& ambiguity = book.ambiguities[AmbiguityId(index)];
      if (const std::optional<Value> reading = base.readings[index])
        selection.readings.emplace(ambiguity.name,
                                   book.enums[ambiguity.readings].values[static_cast<std::size_t>(*reading)]);
    }
  }

  const Model& model_;
  const LoadOptions& load_;
  const std::vector<std::string>& varied_;
  const OddsRequest& request_;
  const CheckSettings& settings_;
  Control& control_;
  bool varies_setup_ = false;
};

}  // namespace

OddsSweep sweep_odds(const Model& model, const LoadOptions& load, const std::vector<std::string>& varied,
                     const OddsRequest& request, const CheckSettings& settings, Control& control, const Sink& sink) {
  constexpr std::size_t most_points = 10'000;
  if (varied.size() > 2) throw InputError("--vary takes one or two things at a time");
  if (request.plan) throw InputError("a plan is for one set-up, so --plan cannot go with --vary");
  const Sweeper sweeper(model, load, varied, request, settings, control);
  OddsSweep result{model.sources.files[FileId(0)].path, {sweeper.axes.begin(), sweeper.axes.end()}, {SweepPoint()}};
  for (const SweepAxis& axis : result.axes) {
    if (result.points.size() * axis.values.size() > most_points)
      throw InputError("--vary takes up to 10,000 points in all");
    for (const SweepPoint& point : std::exchange(result.points, {})) {
      for (const std::string& value : axis.values) result.points.emplace_back(point).at.push_back(value);
    }
  }
  for (SweepPoint& point : result.points) {
    try {
      if (control.stopped() ||
          !run_stage(control, Stage::searching, [&] { point.odds = sweeper.odds_at(point.at, sink); }))
        point.problem = control.cut_short();
    } catch (const InputError& error) {
      point.problem = sweeper.without_added_name(error.diagnostics().front().message);
    }
  }
  if (std::ranges::none_of(result.points, [](const SweepPoint& point) { return point.odds.has_value(); }))
    throw InputError(result.points.front().problem, result.book);
  return result;
}

}  // namespace ruleproof
