#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "cli/commands.h"
#include "cli/play_session.h"
#include "model/base/words.h"
#include "model/load/load.h"
#include "model/typing/cells.h"
#include "properties/examples/edited_book.h"
#include "properties/examples/examples.h"
#include "properties/players/setup_source.h"
#include "reports/terminal/story.h"

namespace ruleproof {
namespace {

template <class Items>
std::vector<std::string> declared_names(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

std::size_t position_of(const std::string& name, const std::vector<std::string>& names, const char* what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::string guess = closest(name, names);
  throw InputError(fmt::format("the book has no {} `{}`{}", what, name,
                               !guess.empty()  ? ": did you mean `" + guess + "`?"
                               : names.empty() ? ""
                                               : ": it has " + listed(names)));
}

Exit narrate_example(const Model& model, const Options& options, const Prompt& prompt) {
  if (!options.setup.empty()) throw InputError("an example has its own set-up, so --setup does not go with --example");
  const ExampleRun run =
      ExampleRunner(model).run(position_of(options.example, declared_names(model.book.examples), "example"));
  prompt.say(fmt::format("The example `{}`, of the play `{}`.", options.example, run.story.play));
  prompt.show(render_board(run.story.board, prompt.style()) + "\n" + render_events(run.story.events, prompt.style()) +
              "\n");
  if (!run.failure) {
    prompt.say(run.claim.status == Status::proved ? "The example holds."
                                                  : "It cannot be judged: " + run.claim.scope + ".");
    return Exit::clean;
  }
  prompt.say("It fails: " + run.failure->message + ".");
  for (const std::string& note : run.failure->notes) prompt.say(note);
  return Exit::findings;
}

// Asks for a play and a set-up where the command line and the book leave a choice.
class Opening {
 public:
  Opening(const Invocation& call, const Model& model, const Prompt& prompt)
      : options_(call.options),
        model_(model),
        prompt_(prompt),
        seed_(options_.seed.value_or(call.console.in_terminal ? std::random_device()() % 1'000'000 : 1)) {}

  void run() {
    if (!choose_play()) return;
    const std::vector<typed::NamedSetup>& named = model_.book.setups;
    if (!options_.setup.empty()) {
      return start(model_, named[position_of(options_.setup, declared_names(named), "set-up")]);
    }
    const fuzzing::SetupSpace space(model_, model_.graph.entries[scenario_of(model_, play_).entry]);
    const auto fixed = [&space](UnitTypeId type) { return space.count_range(type).single(); };
    if (named.empty() && space.free_cells().empty() &&
        std::all_of(space.unit_types().begin(), space.unit_types().end(), fixed)) {
      return start(model_, unnamed(first_setup(model_.book)));
    }
    choose_setup();
  }

 private:
  bool choose_play() {
    // It refuses names that the book does not have.
    scenarios(model_, options_.selection);
    std::vector<std::string> names;
    for (RoutineId play : model_.book.plays) names.push_back(model_.book.routines[play].name);
    const std::vector<std::string>& wanted = options_.selection.plays;
    if (wanted.size() > 1) throw InputError("`play` takes one --play");
    std::optional<std::size_t> index;
    if (!wanted.empty() || names.size() == 1) index = wanted.empty() ? 0 : position_of(wanted.front(), names, "play");
    while (!index) {
      prompt_.say("Which play?");
      prompt_.list(names);
      const std::optional<std::string> line = prompt_.ask("play");
      index = typed_item(line.value_or(""), names);
      if (!index && line.value_or("quit") == "quit") return false;
    }
    play_ = model_.book.plays[*index];
    return true;
  }

  void choose_setup() {
    std::vector<std::string> names = declared_names(model_.book.setups);
    names.emplace_back("random");
    prompt_.say("Which set-up? You can also type your own on one line, as the book would write it.");
    prompt_.list(names);
    while (const std::optional<std::string> line = prompt_.ask("set-up")) {
      const std::optional<std::size_t> index = typed_item(*line, names);
      if (!index && *line == "quit") return;
      try {
        if (index) return start(model_, *index + 1 < names.size() ? model_.book.setups[*index] : random_setup());
        if (line->find('=') == std::string::npos && !line->starts_with("add ")) {
          throw InputError("type a number from the list, or statements such as `NAME = VALUE` and `add TYPE { … }`");
        }
        const std::string name = unused_name(model_, "typed");
        const Model extended =
            load_edited(model_, load_options(options_), {}, "", "setup " + name + " { " + *line + "\n}");
        return start(extended, extended.book.setups[position_of(name, declared_names(extended.book.setups), "set-up")]);
      } catch (const InputError& error) {
        prompt_.say(error);
      }
    }
  }

  typed::NamedSetup unnamed(Setup setup) const {
    return {{}, std::move(setup), std::vector<std::optional<Value>>(model_.book.ambiguities.size())};
  }

  Scenario scenario_for(const Model& model, const typed::NamedSetup* setup) const {
    Scenario scenario = scenario_of(model, play_, setup);
    for (AmbiguityId id : model.book.ambiguities.ids()) {
      const typed::Ambiguity& ambiguity = model.book.ambiguities[id];
      const auto given = options_.selection.readings.find(ambiguity.name);
      if (given == options_.selection.readings.end()) continue;
      scenario.readings[id.index] =
          static_cast<Value>(position_of(given->second, model.book.enums[ambiguity.readings].values, "reading"));
    }
    return scenario;
  }

  typed::NamedSetup random_setup() const {
    fuzzing::SetupSource source(model_, scenario_for(model_, nullptr));
    fuzzing::Rng rng(seed_);
    for (fuzzing::Cells cells; !source.barren();) {
      fuzzing::Style style = source.style(rng.next());
      style.army = fuzzing::Style::Army::small;
      if (source.draw(style, rng, cells)) return unnamed({cells});
    }
    throw InputError("no random set-up was found that meets the assumptions");
  }

  void start(const Model& model, const typed::NamedSetup& setup) const {
    const Scenario scenario = scenario_for(model, &setup);
    const std::string& play = model.book.routines[play_].name;
    if (Narration(model, scenario, setup.setup).stop() == Stop::rejected) {
      throw InputError(fmt::format("that set-up does not meet the assumptions of `{}`", play));
    }
    prompt_.say(fmt::format("Playing `{}` with --seed {}. Type help to see what you can do.", play, seed_));
    PlaySession(model, load_options(options_), scenario, setup.setup, prompt_, seed_).run();
  }

  const Options& options_;
  const Model& model_;
  const Prompt& prompt_;
  std::uint64_t seed_;
  RoutineId play_;
};

}  // namespace

Exit play_command(const Invocation& call) {
  const Model model = load_model(call.options.inputs.front(), load_options(call.options));
  const Prompt prompt(call);
  if (!call.options.example.empty()) return narrate_example(model, call.options, prompt);
  Opening(call, model, prompt).run();
  return Exit::clean;
}

}  // namespace ruleproof
