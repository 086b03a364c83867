#include "tools/cli/evolve_folder.hpp"

#include "engine/formula/formula_text.hpp"
#include "protocol/report/json.hpp"
#include "protocol/settings/fingerprint.hpp"
#include "tools/charts/evolution_pictures.hpp"
#include "tools/match/player_files.hpp"

namespace outflank::cli {
namespace {

/// The parameters that decide what a generation is, with the opponents by their contents.
Fingerprint fingerprint_of_run(const EvolveParameters& parameters) {
    Fingerprint fingerprint;
    for (const auto& [name, value] : parameters.fixed_during_run()) {
        if (name != "opponent") fingerprint.add(name, value);
    }
    int number = 0;
    for (const Opponent& opponent : parameters.values().trial.opponents) {
        Fingerprint own = fingerprint_of(opponent.player, Use::none);
        own.include(fingerprint_of_settings(opponent.player, Use::match));
        if (depends_on_release(opponent.player.strategy)) {
            own.add("threads", fmt::to_string(opponent.resources.threads));
            own.add("hash", fmt::to_string(opponent.resources.hash_mebibytes));
        }
        fingerprint.include(own, fmt::format("opponent-{}.", ++number));
    }
    return fingerprint;
}

/// A checkpoint of version 1 has the parameters as lines. They may be followed by the hashes of the
/// opponents' files, and then by those of the opponents that use embedded weights.
bool is_run_of_version_1(const std::string& stored, const EvolveParameters& parameters) {
    std::string lines;
    for (const auto& [name, value] : parameters.fixed_during_run())
        lines += fmt::format("{} = {}\n", name, value);
    std::string files;
    std::string embedded;
    for (const Opponent& opponent : parameters.values().trial.opponents) {
        files += hash_of_files(opponent.player.strategy, opponent.player.weights_file);
        if (depends_on_release(opponent.player.strategy))
            embedded += player_hash(fingerprint_of(opponent.player, Use::none));
    }
    return stored == lines || stored == lines + files || stored == lines + files + embedded;
}

Checkpoint resume_or_start(const std::filesystem::path& path, const EvolveParameters& parameters) {
    const Fingerprint fingerprint = fingerprint_of_run(parameters);
    json::Value job;
    fingerprint.write_json(job, "");
    if (!exists(path)) return {.job = json::dump(job)};
    const std::string file = read_file(path);
    return at_place(path.string(), [&] {
        Checkpoint state = Checkpoint::decode(file);
        const json::Value stored = json::Value::parse(state.job, nullptr, false);
        const std::string differences = stored.is_object()
                                            ? Fingerprint::from_json(stored, "").differences_from(fingerprint)
                                            : "a checkpoint of an earlier release does not say which";
        if (stored.is_object() ? !differences.empty() : !is_run_of_version_1(state.job, parameters)) {
            throw Error(
                "this run has other parameters, or an opponent's file or embedded weights have changed: {}. "
                "Give --resume alone to take the run's own parameters, or choose another folder",
                differences);
        }
        if (std::ssize(state.history) > parameters.values().generations)
            throw Error("this run has {} generations already", state.history.size());
        state.job = json::dump(job);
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
        std::ranges::copy(files_of(opponent.player.strategy), std::back_inserter(inputs));
    for (const char* name : {"stats.csv", "best.txt", "best.svg", "fitness.svg", "squares.svg"})
        check(folder / name, inputs);

    // A file that has these parameters already is left alone, so that it keeps its comments.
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
