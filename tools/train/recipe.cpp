#include "tools/train/recipe.hpp"

#include <algorithm>
#include <span>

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

constexpr Recipe::Batch batch(int games, int depth, int exact_empties) {
    return {.games = games, .style = {.depth = depth, .exact_empties = exact_empties}};
}

constexpr Recipe::Batch uneven(Recipe::Batch games) {
    games.style.is_uneven = true;
    return games;
}

bool is_run_output(std::string_view name) {
    return name.starts_with("generation-") || name.starts_with("refinement-") || name == "policy-games" ||
           name.starts_with("second-policy-") || name == "first-policy.weights" || name == "master.weights" ||
           name == "pointy.weights" || name == "squares.weights";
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
    RecipeRun(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context)
        : recipe_(recipe), seed_(job.seed), shard_(job.shard), folder_(job.folder), context_(context) {}

    void run_generation(const Recipe::Phase& phase) {
        const Games games = plan_games(fmt::format("generation-{:02}", generations_.size() + 1),
                                       {.games = phase.games, .style = phase.style});
        generations_.push_back(games);
        const std::filesystem::path result = folder_ / (games.name + ".weights");
        if (!exists(result)) {
            const std::string played = play(games);
            make_once(result, [&] {
                const Corpus corpus(games.files, default_lambda);
                const FitOptions options{.epochs = phase.epochs, .rate = phase.rate, .seed = games.seed};
                const auto weights = fit(corpus, {.options = options, .games = played});
                if (phase.calibration_positions > 0) {
                    run_calibration(weights, corpus,
                                    {.positions = phase.calibration_positions,
                                     .depth = generation_calibration_depth,
                                     .seed = games.seed},
                                    context_);
                }
                return encode_weights(*weights);
            });
        }
        latest_ = result;
    }

    void finish_pointy() const {
        make_once(folder_ / "pointy.weights", [&] {
            return calibrated_fit(last_generations(recipe_.pointy_generations),
                                  {.model = Model::pointy, .options = {.epochs = 2, .seed = seed_}});
        });
    }

    void finish_master() {
        const std::filesystem::path result = folder_ / "master.weights";
        if (exists(result)) return;
        Paths files = last_generations(recipe_.phases.back().generations);
        const std::filesystem::path unrefined = folder_ / "refinement-0.weights";
        make_once(unrefined, [&] {
            return calibrated_fit(
                files,
                {.options = {.epochs = recipe_.final_epochs, .rate = final_network_rate, .seed = seed_}});
        });
        latest_ = unrefined;
        for (std::size_t i = 0; i < recipe_.refinements.size(); ++i) refine(i + 1, recipe_.refinements[i]);

        FitJob job{.options = {.epochs = recipe_.policy_epochs, .seed = seed_}};
        if (recipe_.policy_games) {
            const Games games = plan_games("policy-games", *recipe_.policy_games);
            job.games = play(games);
            files = games.files;
        }
        if (!recipe_.second_policy_games.empty()) {
            add_policy(folder_ / "first-policy.weights", files, job);
            std::vector<Games> folders;
            job.games.clear();
            for (const Recipe::Batch& games : recipe_.second_policy_games) {
                folders.push_back(plan_games(fmt::format("second-policy-{}", folders.size() + 1), games));
                job.games += play(folders.back());
            }
            files = files_of(folders);
        }
        add_policy(result, files, job);
    }

    /// `squares` learns from 70,000 games, or from as many as the last generation has.
    void finish_squares() const {
        constexpr int squares_games = 70'000;
        Paths files = generations_.back().files;
        files.resize(std::min(files.size(), self_play_files(folder_, squares_games).size()));
        make_once(folder_ / "squares.weights",
                  [&] { return fit_squares(Corpus(files, default_lambda)).encode(); });
    }

private:
    /// A folder of self-play games, which may not have been played yet.
    struct Games {
        std::string name;
        Recipe::Batch batch;
        std::uint64_t seed;
        Paths files;
    };

    Games plan_games(const std::string& name, Recipe::Batch batch) {
        return {.name = name,
                .batch = batch,
                .seed = derive_seed(seed_, ++batches_planned_) >> 32,
                .files = self_play_files(folder_ / name, batch.games)};
    }

    [[nodiscard]] std::shared_ptr<Weights> latest_network() const {
        return std::make_shared<Weights>(latest_.empty() ? blank_weights(Model::network)
                                                         : load_weights(latest_));
    }

    /// Lets the latest network play whichever of `games` are missing, and returns their line for the record.
    [[nodiscard]] std::string play(const Games& games) const {
        const auto [count, style] = games.batch;
        run_self_play(
            latest_network(),
            {.games = count, .style = style, .seed = games.seed, .shard = shard_, .finishes_job = true},
            folder_ / games.name, context_);
        const std::string played =
            fmt::format("{}: {} games, {}, seed {}", games.name, count, to_string(style), games.seed);
        context_.on_step(played);
        return played + '\n';
    }

    [[nodiscard]] std::shared_ptr<Weights> fit(const Corpus& corpus, const FitJob& job) const {
        return std::make_shared<Weights>(run_fit(corpus, latest_network().get(), job, context_));
    }

    /// Returns the contents of a weights file.
    [[nodiscard]] std::string calibrated_fit(const Paths& files, const FitJob& job) const {
        const Corpus corpus(files, default_lambda);
        const auto weights = fit(corpus, job);
        CalibrationOptions calibration = recipe_.final_calibration;
        calibration.seed = seed_;
        run_calibration(weights, corpus, calibration, context_);
        return encode_weights(*weights);
    }

    static Paths files_of(std::span<const Games> folders, int least_depth = 0) {
        Paths files;
        for (const Games& games : folders) {
            if (games.batch.style.depth >= least_depth)
                files.insert(files.end(), games.files.begin(), games.files.end());
        }
        return files;
    }

    [[nodiscard]] Paths last_generations(int count) const {
        return files_of(std::span(generations_).last(static_cast<std::size_t>(count)));
    }

    void refine(std::size_t number, const Recipe::Refinement& refinement) {
        const std::filesystem::path result = folder_ / fmt::format("refinement-{}.weights", number);
        FitJob job{.options = {.epochs = refinement.epochs, .rate = refinement.rate, .seed = seed_ + number}};
        for (std::size_t i = 0; i < refinement.batches.size(); ++i) {
            refining_.push_back(
                plan_games(fmt::format("refinement-{}-{}", number, i + 1), refinement.batches[i]));
            if (!exists(result)) job.games += play(refining_.back());
        }
        make_once(result, [&] { return calibrated_fit(files_of(refining_, refinement.least_depth), job); });
        latest_ = result;
    }

    /// The weights are not calibrated again: with the policy, that gives narrower margins and worse scores.
    void add_policy(const std::filesystem::path& result, const Paths& files, const FitJob& job) {
        make_once(result, [&] {
            Weights weights = load_weights(latest_);
            run_policy_fit(weights, Corpus(files, default_lambda), job, context_);
            return encode_weights(weights);
        });
        latest_ = result;
    }

    const Recipe& recipe_;
    std::uint64_t seed_;
    Shard shard_;
    std::filesystem::path folder_;
    const TrainingContext& context_;
    std::size_t batches_planned_ = 0;
    std::vector<Games> generations_;
    std::vector<Games> refining_;
    std::filesystem::path latest_;  ///< It is empty before the first generation.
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
                .final_calibration = {.positions = 40, .depth = 5},
                .refinements = {{.batches = {batch(100, 1, 6), batch(100, 2, 6)}, .epochs = 1, .rate = 0.5},
                                {.least_depth = 2, .epochs = 1, .rate = 0.1}},
                .policy_games = batch(200, 2, 6),
                .second_policy_games = {batch(100, 2, 6), uneven(batch(100, 2, 6))}};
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
                .final_calibration = {.positions = 2000, .depth = 11},
                .refinements = {{.batches = {batch(800'000, 2, 10), batch(1'600'000, 3, 10),
                                             batch(800'000, 4, 12), batch(140'000, 6, 13)},
                                 .epochs = 1,
                                 .rate = 0.6},
                                {.batches = {batch(2'000'000, 2, 10), batch(1'200'000, 4, 11)},
                                 .epochs = 2,
                                 .rate = 0.6},
                                {.least_depth = 4, .epochs = 1, .rate = 0.1}},
                .policy_games = batch(300'000, 8, 13),
                .policy_epochs = 2,
                .second_policy_games = {batch(380'000, 8, 13), uneven(batch(480'000, 8, 13))}};
    }
    throw Error("{} is not tiny, quick or full", excerpt(name));
}

void run_recipe(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context) {
    const WriterLock lock = WriterLock::on_folder(job.folder, job.shard);
    claim_folder(job.folder / "train.txt", "outflank train 1: ",
                 {{"preset", std::string(recipe.name)}, {"seed", fmt::to_string(job.seed)}}, is_run_output);
    RecipeRun run(recipe, job, context);
    for (const Recipe::Phase& phase : recipe.phases) {
        for (int i = 0; i < phase.generations; ++i) run.run_generation(phase);
    }
    run.finish_pointy();
    run.finish_squares();
    run.finish_master();
}

}  // namespace outflank
