#include "tools/train/recipe.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/base/bytes.hpp"
#include "tools/train/learner.hpp"
#include "tools/train/learning/corpus_fit.hpp"
#include "tools/train/learning/network_trainer.hpp"
#include "tools/train/learning/policy_trainer.hpp"
#include "tools/train/learning/teacher_play.hpp"
#include "tools/train/network/conversion.hpp"

namespace outflank::trainer {
namespace {

constexpr std::array<std::string_view, 3> results{"master.weights", "pointy.weights", "squares.weights"};

/// Outflank 0.1.0 trained by another method, and kept its games under these names.
bool is_from_earlier_trainer(std::string_view name) {
    return name.starts_with("generation-") || name.starts_with("refinement-") || name == "policy-games" ||
           name.starts_with("second-policy-");
}

bool is_run_output(std::string_view name) {
    return name.starts_with("teacher-games-") || name.ends_with(".checkpoint") ||
           is_from_earlier_trainer(name) || std::ranges::find(results, name) != results.end();
}

/// The files of games that the earlier trainer left in a run's folder, the oldest first.
Paths earlier_games(const std::filesystem::path& folder) {
    Paths files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() == ".games" && is_from_earlier_trainer(file.parent_path().filename().string()))
            files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

/// Saves what `make` returns as `file`, unless that is there already. Of a run's shards the first to come
/// does the work, and the others wait for it.
void make_once(const std::filesystem::path& file, const std::function<std::string()>& make) {
    const ReplacementLock lock(file);
    if (!exists(file)) save_file(file, make());
}

std::size_t most_games_drawn(const Recipe& recipe) {
    std::size_t most = std::max(recipe.pupil.games, recipe.policy.games);
    for (const Recipe::Phase& phase : recipe.phases) most = std::max(most, phase.lesson.games);
    return most;
}

/// The state of a run: all that it needs to go on is in its folder.
class RecipeRun {
public:
    RecipeRun(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context)
        : recipe_(recipe),
          job_(job),
          context_(context),
          device_(context.device, context.threads),
          store_(device_, most_games_drawn(recipe)),
          teacher_(device_, recipe.teacher, job.folder / "teacher.checkpoint") {}

    void train_teacher() {
        teacher_.take_step(1, [&](FloatNetwork& network) { return start_teacher(network); });
        int generation = 0;
        for (const Recipe::Phase& phase : recipe_.phases) {
            for (int i = 0; i < phase.generations; ++i) run_generation(++generation, phase);
        }
    }

    void finish_pointy() const {
        make_once(job_.folder / "pointy.weights", [&] {
            const Corpus corpus = last_games(recipe_.pointy_games);
            FitJob fit;
            fit.model = Model::pointy;
            fit.options.seed = job_.seed;
            fit.games = teacher_.progress().record;
            const auto weights = std::make_shared<Weights>(run_fit(corpus, nullptr, fit, context_));
            calibrate(weights, corpus);
            return encode_weights(*weights);
        });
    }

    void finish_squares() const {
        constexpr int squares_games = 70'000;
        make_once(job_.folder / "squares.weights",
                  [&] { return fit_squares(last_games(squares_games)).encode(); });
    }

    void finish_master() {
        if (exists(job_.folder / "master.weights")) return;
        Learner pupil(device_, engine_design(), job_.folder / "pupil.checkpoint");
        for (int part = 1; part <= recipe_.pupil_parts; ++part)
            pupil.take_step(part, [&](FloatNetwork& network) { return teach_pupil(network, part); });
        make_once(job_.folder / "master.weights", [&] {
            const auto weights = std::make_shared<Weights>(
                Weights{.evaluation = to_engine_network(pupil.network()),
                        .errors = {},
                        .record = teacher_.progress().record + pupil.progress().record});
            // Calibrating with the policy would give narrower margins, and worse scores.
            const Corpus corpus = last_games(recipe_.pointy_games);
            calibrate(weights, corpus);
            weights->policy =
                std::make_shared<const Policy>(teach_policy(recipe_.policy, classroom("policy")));
            weights->record +=
                report(fmt::format("policy: {}; first in {:.1f}% held out", describe(recipe_.policy),
                                   100 * share_of_best_moves(*weights->policy, corpus.held_out())));
            return encode_weights(*weights);
        });
    }

private:
    /// Each part of the run has a seed of its own.
    [[nodiscard]] std::uint64_t seed_for(std::string_view part) const {
        return derive_seed(job_.seed, checksum(part)) >> 32;
    }

    [[nodiscard]] Classroom classroom(const std::string& name) {
        return {.device = device_,
                .games = store_,
                .seed = seed_for(name),
                .teacher = &teacher_.network(),
                .exact_empties = recipe_.phases.back().style.exact_empties,
                .on_progress = [this, name](double done, double error) {
                    context_.on_progress(fmt::format("{}, error {:.3f}", name, error), done);
                }};
    }

    [[nodiscard]] std::string describe(const Lesson& lesson) const {
        const auto games = static_cast<double>(std::min(lesson.games, store_.size()));
        return fmt::format("{:.0f} positions from {:.0f} games", games * lesson.epochs * group_count, games);
    }

    /// Shows a finished step, and returns its line for a record.
    [[nodiscard]] std::string report(const std::string& summary) const {
        context_.on_step(summary);
        return summary + '\n';
    }

    [[nodiscard]] std::string teach(FloatNetwork& network, const Lesson& lesson, const std::string& name) {
        const double error = teach_network(network, lesson, classroom(name));
        return report(fmt::format("{}: {}; error {:.3f}", name, describe(lesson), error));
    }

    [[nodiscard]] std::string start_teacher(FloatNetwork& network) {
        network.scatter(Random(seed_for("teacher")));
        std::string record =
            fmt::format("teacher: {}, seed {}\n", recipe_.teacher.fingerprint().text(), job_.seed);
        if (const Paths files = earlier_games(job_.folder); !files.empty()) {
            const Corpus corpus(files, default_lambda);
            const double error = fit_to_corpus(
                network, corpus, on_context({.epochs = 1, .seed = job_.seed}, "fitting", context_));
            record += report(fmt::format("earlier games: {} positions; error {:.3f}", corpus.size(), error));
        }
        return record;
    }

    void run_generation(int number, const Recipe::Phase& phase) {
        const std::string name = fmt::format("teacher-games-{:02}", number);
        const SelfPlayJob games{.games = phase.games,
                                .style = phase.style,
                                .seed = seed_for(name),
                                .shard = job_.shard,
                                .finishes_job = true};
        // The teacher's first step only gives it its random weights.
        if (teacher_.progress().steps_done == number)
            run_teacher_play(teacher_.network(), SelfPlayFolder(job_.folder / name, games, teacher_.name()),
                             context_);
        const Paths files = self_play_files(job_.folder / name, phase.games);
        store_.add(Corpus(files, default_lambda), context_.threads);
        files_.insert(files_.end(), files.begin(), files.end());
        teacher_.take_step(number + 1, [&](FloatNetwork& network) {
            const std::string played =
                report(fmt::format("{}: {} games, {}", name, phase.games, to_string(phase.style)));
            return played + teach(network, phase.lesson, fmt::format("generation {}", number));
        });
    }

    [[nodiscard]] std::string teach_pupil(FloatNetwork& network, int part) {
        if (part == 1 && network.design == recipe_.teacher) {
            std::ignore = decode_checkpoint(encode_checkpoint(teacher_.network(), {}), network);
        } else if (part == 1) {
            network.scatter(Random(seed_for("pupil")));
        }
        const Lesson& whole = recipe_.pupil;
        const double parts = recipe_.pupil_parts;
        Lesson lesson = whole;
        lesson.epochs /= parts;
        lesson.first_rate = std::lerp(whole.first_rate, whole.last_rate, (part - 1) / parts);
        lesson.last_rate = std::lerp(whole.first_rate, whole.last_rate, part / parts);
        return teach(network, lesson, fmt::format("pupil {} of {}", part, recipe_.pupil_parts));
    }

    [[nodiscard]] Corpus last_games(int games) const {
        const std::size_t files = std::min(files_.size(), self_play_files(job_.folder, games).size());
        return {Paths(files_.end() - static_cast<std::ptrdiff_t>(files), files_.end()), default_lambda};
    }

    void calibrate(const std::shared_ptr<Weights>& weights, const Corpus& corpus) const {
        CalibrationOptions options = recipe_.calibration;
        options.seed = job_.seed;
        // Uncalibrated weights search very slowly, so a rough calibration comes first.
        weights->errors = outflank::calibrate(weights, corpus.held_out(),
                                              {.positions = options.positions / 2,
                                               .depth = options.depth / 2 + 1,
                                               .threads = context_.threads});
        run_calibration(weights, corpus, options, context_);
    }

    const Recipe& recipe_;
    const RecipeJob& job_;
    const TrainingContext& context_;
    Device device_;
    GameStore store_;
    Learner teacher_;
    Paths files_;  ///< All the teacher's games so far.
};

}  // namespace

void run_recipe(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context) {
    const WriterLock lock = WriterLock::on_folder(job.folder, job.shard);
    claim_folder(job.folder / "train.txt", "outflank train 1: ",
                 {{"preset", std::string(recipe.name)}, {"seed", fmt::to_string(job.seed)}}, is_run_output);
    if (std::ranges::all_of(results, [&](std::string_view name) { return exists(job.folder / name); }))
        return;
    RecipeRun run(recipe, job, context);
    run.train_teacher();
    run.finish_pointy();
    run.finish_squares();
    run.finish_master();
}

}  // namespace outflank::trainer
