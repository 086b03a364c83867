#include "engine/learn/training.hpp"

#include <algorithm>
#include <optional>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// A file is the unit of sharding, and the most that a kill can lose.
constexpr int games_per_file = 2000;

constexpr std::string_view job_file = "selfplay.txt";
constexpr std::string_view job_prefix = "outflank selfplay 1: games ";

void add_to_record(Weights& weights, const std::string& line, const Workshop& workshop) {
    weights.record += line + '\n';
    workshop.on_step(line);
}

/// Every file of the job, whether or not it is there.
Paths files_of_job(const std::filesystem::path& folder) {
    const std::filesystem::path job_path = folder / job_file;
    const std::string job = read_file(job_path);
    if (!job.starts_with(job_prefix))
        throw Error("{}: not a self-play job of this release", job_path.string());
    const std::string_view games = split(std::string_view(job).substr(job_prefix.size()), ',').front();
    return self_play_files(
        folder, at_place(job_path.string(), [&] { return parse_int(games, 1, most_training_games); }));
}

Paths games_in_folder(const std::filesystem::path& folder) {
    Paths files = files_of_job(folder);
    for (const auto& file : files) {
        if (!exists(file)) throw Error("{} is missing: a shard of its job has not finished", file.string());
    }
    return files;
}

std::filesystem::path only_copy(const Paths& folders, const std::filesystem::path& name) {
    Paths copies;
    for (const auto& folder : folders) {
        if (exists(folder / name)) copies.push_back(folder / name);
    }
    if (copies.empty()) throw Error("{} is missing: a shard is lost or unfinished", name.string());
    if (copies.size() > 1)
        throw Error("{} is there twice, as {}: was a shard run or named twice?", copies[0].string(),
                    copies[1].string());
    return copies.front();
}

}  // namespace

void claim_folder(const std::filesystem::path& file, const std::string& description) {
    make_folder(file.parent_path());
    if (!exists(file)) {
        save_file(file, description + '\n');
    } else if (const std::string found(trim(read_file(file))); found != description) {
        throw Error("{}: the folder holds '{}', not '{}'; choose another", file.string(), printable(found),
                    description);
    }
}

Paths self_play_files(const std::filesystem::path& folder, int games) {
    Paths files;
    for (int first = 0; first < games; first += games_per_file) {
        files.push_back(folder / fmt::format("part-{:06}.games", files.size() + 1));
    }
    return files;
}

void run_self_play(const std::shared_ptr<const Weights>& weights, const SelfPlayJob& job,
                   const std::filesystem::path& folder, const Workshop& workshop) {
    const std::string encoded = encode_weights(*weights);
    claim_folder(folder / job_file,
                 fmt::format("{}{}, depth {}, exact-empties {}, seed {}, weights {}", job_prefix, job.games,
                             job.style.depth, job.style.exact_empties, job.seed, weights_name(encoded)));
    const Paths files = self_play_files(folder, job.games);
    std::vector<std::optional<Search>> searches(static_cast<std::size_t>(workshop.threads));
    parallel_for(files.size(), workshop.threads, [&](std::size_t number, int thread) {
        if (!job.shard.owns(number) || exists(files[number])) return;
        if (thread == 0)
            workshop.on_progress("self-play",
                                 static_cast<double>(number) / static_cast<double>(files.size()));
        std::optional<Search>& search = searches[static_cast<std::size_t>(thread)];
        if (!search) search.emplace(weights, SearchResources{.hash_mebibytes = 16});
        std::string packed;
        const int first = static_cast<int>(number) * games_per_file;
        for (int game = first; game < std::min(first + games_per_file, job.games); ++game) {
            pack_game(play_training_game(*search, job.style,
                                         derive_seed(job.seed, static_cast<std::uint64_t>(game))),
                      packed);
        }
        save_file(files[number], seal_games(packed));
    });
}

std::size_t merge_self_play(const Paths& folders, const std::filesystem::path& target) {
    const std::string job(trim(read_file(folders.front() / job_file)));
    for (const auto& folder : folders) {
        if (trim(read_file(folder / job_file)) != job)
            throw Error("{} and {} hold different jobs", folders.front().string(), folder.string());
    }
    Paths sources;
    std::size_t games = 0;
    for (const auto& file : files_of_job(folders.front())) {
        const auto& source = sources.emplace_back(only_copy(folders, file.filename()));
        const std::string contents = read_file(source);
        games += at_place(source.string(), [&] { return open_games(contents).size(); });
    }
    claim_folder(target / job_file, job);
    for (const auto& source : sources) {
        if (!equivalent(source.parent_path(), target))
            save_file(target / source.filename(), read_file(source));
    }
    return games;
}

Paths find_games(const Paths& names) {
    Paths files;
    for (const auto& name : names) {
        const Paths found = is_directory(name) ? games_in_folder(name) : Paths{name};
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

Weights run_fit(const Corpus& corpus, const Weights* start, const FitJob& job, const Workshop& workshop) {
    FitOptions options = job.options;
    options.threads = workshop.threads;
    double training_error = 0;
    options.on_progress = [&](double done, double error) {
        training_error = error;
        workshop.on_progress(fmt::format("fitting, error {:.3f}", error), done);
    };
    const Network* network = start != nullptr ? std::get_if<Network>(&start->evaluation) : nullptr;
    const bool is_pointy = job.model == Model::pointy;
    using Evaluation = decltype(Weights::evaluation);
    Weights weights{.evaluation = is_pointy ? Evaluation(fit_pointy(corpus, options))
                                            : Evaluation(fit_network(corpus, network, options)),
                    .errors = start != nullptr && start->model() == job.model ? start->errors : ErrorModel{},
                    .record = start != nullptr ? start->record : ""};
    add_to_record(
        weights,
        fmt::format(
            "fit {}{}: {} positions, lambda {}, epochs {}, rate {}, seed {}; error {:.3f}, held out {:.3f}",
            to_string(job.model), is_pointy && !options.flags ? " without flags" : "", corpus.size(),
            corpus.lambda(), options.epochs, options.rate, options.seed, training_error,
            measure_error(weights, corpus.held_out())),
        workshop);
    return weights;
}

void run_calibration(const std::shared_ptr<Weights>& weights, const Corpus& corpus,
                     CalibrationOptions options, const Workshop& workshop) {
    options.threads = workshop.threads;
    options.on_progress = [&](double done) { workshop.on_progress("calibrating", done); };
    weights->errors = calibrate(weights, corpus.held_out(), options);
    add_to_record(*weights,
                  fmt::format("calibrate: {} positions, depth {}, seed {}; depth 2 strays {:.2f} discs from "
                              "depth 6 at 30 empties",
                              options.positions, options.depth, options.seed,
                              weights->errors.deviation({.empties = 30, .shallow = 2, .deep = 6})),
                  workshop);
}

}  // namespace outflank
