#include <fmt/core.h>

#include <random>

#include "cli/commands.h"
#include "cli/play_session.h"
#include "model/evidence/in_english.h"
#include "reports/terminal/story.h"
#include "reports/text/scope_text.h"
#include "workbench/play/opening.h"

namespace ruleproof {
namespace {

Exit narrate_example(const Model& model, const Options& options, const Prompt& prompt) {
  if (!options.setup.empty()) throw InputError("an example has its own set-up, so --setup does not go with --example");
  ExampleRun run =
      ExampleRunner(model).run(position_of(options.example, declared_names(model.book.examples), "example"));
  prompt.say(fmt::format("The example `{}`, of the play `{}`.", options.example, run.story.play));
  prompt.show(render_board(run.story.board, prompt.style()) + "\n" + render_events(run.story.events, prompt.style()) +
              "\n");
  if (!run.failure) {
    prompt.say(run.claim.status() == Status::proved ? "The example holds."
                                                    : "It cannot be judged: " + scope_text(run.claim.scope) + ".");
    return Exit::clean;
  }
  Translator(model).put_in_english(*run.failure);
  prompt.say("It fails: " + run.failure->plain_message() + ".");
  for (const std::string& note : run.failure->plain_notes()) prompt.say(note);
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
    if (const std::optional<typed::NamedSetup> only = only_setup(model_, play_)) return start(model_, *only);
    choose_setup();
  }

 private:
  bool choose_play() {
    // It refuses names that the book does not have.
    scenarios(model_, options_.check.selection);
    std::vector<std::string> names;
    for (RoutineId play : model_.book.plays) names.push_back(model_.book.routines[play].name);
    const std::vector<std::string>& wanted = options_.check.selection.plays;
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
        if (index == names.size() - 1)
          return start(model_, random_setup(model_, play_, options_.check.selection, seed_));
        if (index) return start(model_, model_.book.setups[*index]);
        if (line->find('=') == std::string::npos && !line->starts_with("add ")) {
          throw InputError("type a number from the list, or statements such as `NAME = VALUE` and `add TYPE { … }`");
        }
        const auto [extended, setup] = with_setup(model_, options_.load, *line);
        return start(extended, setup);
      } catch (const InputError& error) {
        prompt_.say(error);
      }
    }
  }

  void start(const Model& model, const typed::NamedSetup& setup) const {
    Game game(model, opening_scenario(model, play_, &setup, options_.check.selection), setup.setup, seed_);
    const std::string& play = model.book.routines[play_].name;
    prompt_.say(fmt::format("Playing `{}` with --seed {}. Type help to see what you can do.", play, seed_));
    PlaySession(game, options_.load, prompt_).run();
  }

  const Options& options_;
  const Model& model_;
  const Prompt& prompt_;
  std::uint64_t seed_;
  RoutineId play_;
};

}  // namespace

Exit play_command(const Invocation& call) {
  const Model model = load_model(call.options.inputs.front(), call.options.load);
  const Prompt prompt(call);
  if (!call.options.example.empty()) return narrate_example(model, call.options, prompt);
  Opening(call, model, prompt).run();
  return Exit::clean;
}

}  // namespace ruleproof
