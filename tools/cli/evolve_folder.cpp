#include "tools/cli/evolve_folder.hpp"

#include "engine/formula/formula_text.hpp"
#include "protocol/settings/fingerprint.hpp"
#include "tools/charts/evolution_pictures.hpp"
#include "tools/match/player_files.hpp"

namespace outflank::cli {
namespace {

/// A checkpoint is for these parameters, and for these contents of the opponents' files.
std::string identity_with_files(const EvolveParameters& parameters) {
    std::string text = parameters.identity();
    for (const Opponent& opponent : parameters.values().trial.opponents)
        text += hash_of_files(opponent.strategy, opponent.weights_file);
    return text;
}

/// It is also for the embedded weights and the search of those opponents that have them.
std::string full_identity(const EvolveParameters& parameters) {
    std::string text = identity_with_files(parameters);
    for (const Opponent& opponent : parameters.values().trial.opponents) {
        if (depends_on_release(opponent.strategy))
            text += fingerprint_of({.strategy = opponent.strategy, .weights_file = opponent.weights_file},
                                   Use::none);
    }
    return text;
}

Checkpoint resume_or_start(const std::filesystem::path& path, const EvolveParameters& parameters) {
    const std::string identity = full_identity(parameters);
    if (!exists(path)) return {.parameters = identity};
    const std::string file = read_file(path);
    return at_place(path.string(), [&] {
        Checkpoint state = Checkpoint::decode(file);
        // Earlier releases kept less: nothing of what is embedded, and at first nothing of the files.
        if (state.parameters != identity && state.parameters != identity_with_files(parameters) &&
            state.parameters != parameters.identity()) {
            throw Error(
                "this run has other parameters, or an opponent's file or embedded weights have changed; "
                "give --resume alone to take the run's own parameters, or choose another folder");
        }
        if (std::ssize(state.history) > parameters.values().generations)
            throw Error("this run has {} generations already", state.history.size());
        state.parameters = identity;
        return state;
    });
}

/// Returns an INI file as we would write it, or nothing if it is not one of parameters.
std::optional<std::string> rewritten(const std::filesystem::path& ini) {
    try {
        EvolveParameters parameters;
        parameters.read_file(ini);
        return parameters.as_ini();
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

EvolveFolder::EvolveFolder(const std::filesystem::path& folder, const EvolveParameters& parameters,
                           const std::vector<std::filesystem::path>& config)
    : folder_(folder),
      parameters_(parameters),
      lock_(WriterLock::on_folder(folder)),
      state_(resume_or_start(folder / "checkpoint", parameters)) {
    const std::filesystem::path ini = folder / "evolve.ini";
    const std::optional<std::string> old_ini = rewritten(ini);
    const bool we_wrote_ini = old_ini && *old_ini == read_file(ini);
    const auto check = [&](const std::filesystem::path& output,
                           const std::vector<std::filesystem::path>& inputs) {
        check_output(output, inputs);
        if (state_.history.empty() && !we_wrote_ini && exists(output))
            throw Error("{} is not from this job, which would replace it; choose another folder",
                        output.string());
    };
    std::vector<std::filesystem::path> inputs = config;
    for (const Opponent& opponent : parameters.values().trial.opponents)
        std::ranges::copy(files_of(opponent.strategy), std::back_inserter(inputs));
    for (const char* name : {"stats.csv", "best.txt", "best.svg", "fitness.svg", "squares.svg"})
        check(folder / name, inputs);

    // A file that says the right thing already keeps its comments.
    if (old_ini == parameters.as_ini()) return;
    if (!we_wrote_ini) check(ini, config);
    save_file(ini, parameters.as_ini());
}

void EvolveFolder::save_checkpoint() const {
    save_file(folder_ / "checkpoint", state_.encode());
}

void EvolveFolder::save_statistics() const {
    save_file(folder_ / "stats.csv", format_csv(state_.history, parameters_.values().breeding.terminals));
}

void EvolveFolder::save_winner(const Formula& best, const Tally& tally) const {
    save_file(folder_ / "best.txt", format_formula(best) + '\n');
    save_file(folder_ / "best.svg", draw_tree(best));
    save_file(folder_ / "fitness.svg", draw_fitness(state_.history));
    save_file(folder_ / "squares.svg", draw_preferences(tally));
}

}  // namespace outflank::cli
