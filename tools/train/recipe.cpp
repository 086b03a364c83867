#include "tools/train/recipe.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// Knowledge moves back from the end of the game by only a few plies a generation, so every recipe starts
/// with many short ones.
constexpr Recipe::Phase bootstrap{.generations = 6,
                                  .games = 16'000,
                                  .style = {.depth = 2, .exact_empties = 8},
                                  .epochs = 2,
                                  .rate = 1,
                                  .calibration_positions = 0};
constexpr Recipe::Phase consolidate{.generations = 3,
                                    .games = 30'000,
                                    .style = {.depth = 3, .exact_empties = 10},
                                    .epochs = 2,
                                    .rate = 1,
                                    .calibration_positions = 400};

constexpr int generation_calibration_depth = 7;
constexpr double final_network_rate = 0.5;

bool is_run_output(std::string_view name) {
    return name.starts_with("generation-") || name == "master.weights" || name == "pointy.weights" ||
           name == "squares.weights";
}

/// Saves what `make` returns as `file`, unless that is there already. Of a run's shards the first to come
/// does the work, and the others wait for it.
template <class Make>
void make_once(const std::filesystem::path& file, Make make) {
    const ReplacementLock lock(file);
    if (!exists(file)) save_file(file, make());
}

/// The state of a run: all that it needs to go on is in its folder.
class RecipeRun {
public:
    RecipeRun(const RecipeJob& job, const TrainingContext& context)
        : seed_(job.seed), shard_(job.shard), folder_(job.folder), context_(context) {}

    void run_generation(const Recipe::Phase& phase) {
        const std::size_t number = games_.size() + 1;
        const std::string name = fmt::format("generation-{:02}", number);
        const std::uint64_t seed = derive_seed(seed_, number) >> 32;
        games_.push_back(self_play_files(folder_ / name, phase.games));
        const std::filesystem::path result = folder_ / (name + ".weights");
        if (!exists(result)) {
            const auto player = std::make_shared<Weights>(number == 1 ? blank_weights(Model::network)
                                                                      : load_weights(latest_));
            run_self_play(player,
                          {.games = phase.games,
                           .style = phase.style,
                           .seed = seed,
                           .shard = shard_,
                           .finishes_job = true},
                          folder_ / name, context_);
            const std::string played =
                fmt::format("{}: {} games, depth {}, exact-empties {}, seed {}", name, phase.games,
                            phase.style.depth, phase.style.exact_empties, seed);
            context_.on_step(played);

            make_once(result, [&] {
                const Corpus corpus(games_.back(), default_lambda);
                const FitOptions options{.epochs = phase.epochs, .rate = phase.rate, .seed = seed};
                const auto weights = std::make_shared<Weights>(
                    run_fit(corpus, player.get(), {.options = options, .games = played + '\n'}, context_));
                if (phase.calibration_positions > 0) {
                    run_calibration(weights, corpus,
                                    {.positions = phase.calibration_positions,
                                     .depth = generation_calibration_depth,
                                     .seed = seed},
                                    context_);
                }
                return encode_weights(*weights);
            });
        }
        latest_ = result;
    }

    /// Fits a model to the games of the last `generations`.
    void finish(Model model, int generations, int epochs, CalibrationOptions calibration) const {
        make_once(folder_ / fmt::format("{}.weights", to_string(model)), [&] {
            Paths files;
            for (auto batch = games_.end() - generations; batch != games_.end(); ++batch) {
                files.insert(files.end(), batch->begin(), batch->end());
            }
            const Corpus corpus(files, default_lambda);
            const Weights start = load_weights(latest_);
            const auto weights = std::make_shared<Weights>(
                run_fit(corpus, &start,
                        {.model = model,
                         .options = {.epochs = epochs,
                                     .rate = model == Model::network ? final_network_rate : 1,
                                     .seed = seed_}},
                        context_));
            if (model == Model::network)
                run_policy_fit(*weights, corpus, {.options = {.epochs = 1, .seed = seed_}}, context_);
            calibration.seed = seed_;
            run_calibration(weights, corpus, calibration, context_);
            return encode_weights(*weights);
        });
    }

    /// `squares` learns from 70,000 games, or from as many as the last generation has.
    void finish_squares() const {
        constexpr int squares_games = 70'000;
        Paths files = games_.back();
        files.resize(std::min(files.size(), self_play_files(folder_, squares_games).size()));
        make_once(folder_ / "squares.weights",
                  [&] { return fit_squares(Corpus(files, default_lambda)).encode(); });
    }

private:
    std::uint64_t seed_;
    Shard shard_;
    std::filesystem::path folder_;
    const TrainingContext& context_;
    std::vector<Paths> games_;  ///< Each generation has its list of files.
    std::filesystem::path latest_;
};

}  // namespace

Recipe find_recipe(std::string_view name) {
    if (name == "tiny") {
        return {.name = "tiny",
                .phases = {{.generations = 2,
                            .games = 300,
                            .style = {.depth = 1, .exact_empties = 6},
                            .epochs = 2,
                            .rate = 1,
                            .calibration_positions = 0}},
                .final_epochs = 1,
                .pointy_generations = 2,
                .final_calibration = {.positions = 40, .depth = 5}};
    }
    if (name == "quick") {
        return {.name = "quick",
                .phases = {bootstrap, consolidate},
                .final_epochs = 2,
                .pointy_generations = 3,
                .final_calibration = {.positions = 600, .depth = 9}};
    }
    if (name == "full") {
        return {.name = "full",
                .phases = {bootstrap,
                           consolidate,
                           {.generations = 10,
                            .games = 190'000,
                            .style = {.depth = 4, .exact_empties = 11},
                            .epochs = 1,
                            .rate = 0.5,
                            .calibration_positions = 600}},
                .final_epochs = 3,
                .pointy_generations = 4,
                .final_calibration = {.positions = 2000, .depth = 11}};
    }
    throw Error("{} is not tiny, quick or full", excerpt(name));
}

void run_recipe(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context) {
    const WriterLock lock = WriterLock::on_folder(job.folder, job.shard);
    claim_folder(job.folder / "train.txt",
                 fmt::format("outflank train 1: preset {}, seed {}", recipe.name, job.seed), is_run_output);
    RecipeRun run(job, context);
    for (const Recipe::Phase& phase : recipe.phases) {
        for (int i = 0; i < phase.generations; ++i) run.run_generation(phase);
    }
    run.finish(Model::network, recipe.phases.back().generations, recipe.final_epochs,
               recipe.final_calibration);
    run.finish(Model::pointy, recipe.pointy_generations, 2, recipe.final_calibration);
    run.finish_squares();
}

}  // namespace outflank
