#include <array>

#include "engine/platform/cpu_time.hpp"
#include "engine/platform/files.hpp"
#include "engine/storage/replacement.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/train/learning/corpus_fit.hpp"
#include "tools/train/position_export.hpp"
#include "tools/train/recipe.hpp"

namespace outflank::cli {
namespace {

Option device_option() {
    return {"device", "cpu|cuda|auto", "Where to train. auto, the default, uses a GPU if it can."};
}

/// Shows the steps of a training job on stderr.
class TrainingDisplay {
public:
    explicit TrainingDisplay(const CommandLine& line)
        : context{.threads = threads_of(line),
                  .device =
                      line.parsed("device", trainer::choose_device).value_or(trainer::choose_device("auto")),
                  .on_progress =
                      [this](std::string_view activity, double done) {
                          if (progress_.is_due())
                              progress_.show(fmt::format("{}: {}", activity,
                                                         describe_progress(done, step_watch_.elapsed())));
                      },
                  .on_step =
                      [this](const std::string& summary) {
                          progress_.clear();
                          print_diagnostic(fmt::format("[{:.3f} CPU-hours] {}",
                                                       process_cpu_time() / std::chrono::hours(1), summary));
                          step_watch_ = {};
                      }} {}

    TrainingContext context;

private:
    ProgressLine progress_;
    Stopwatch step_watch_;
};

Corpus load_corpus(const CommandLine& line) {
    if (line.operands().empty()) throw UsageError("name the self-play files or folders to use");
    return {find_games({line.operands().begin(), line.operands().end()}),
            line.real("lambda", 0, 1).value_or(default_lambda)};
}

void print_held_out_error(const Corpus& corpus, double error) {
    print_line(fmt::format("{} held-out positions, error {:.3f}", corpus.held_out().size(), error));
}

/// The name is that of a file, or of an embedded evaluation.
std::shared_ptr<const Weights> named_weights(const std::string& name) {
    if (name == "master" || name == "pointy") return embedded_weights(parse_model(name));
    return std::make_shared<const Weights>(name == "none" ? blank_weights(Model::network)
                                                          : load_weights(name));
}

/// Checks, before the work starts, that a step can write its weights and will not replace its games with
/// them.
WriterLock claim_output(const std::string& out, const CommandLine& line) {
    check_output(out, files_read_for({line.operands().begin(), line.operands().end()}));
    if (!line.has("force")) check_holds_no_data(out, {"OFWEIGHT", "OFLKSQRS"});
    return WriterLock::on_file(out);
}

/// Lets `revise` change the weights of --weights with the games, and saves them to --out or in place.
template <class Revise>
void revise_weights(const CommandLine& line, Revise revise) {
    const std::string file = line.required("weights");
    const std::string out = line.text("out").value_or(file);
    const WriterLock lock = claim_output(out, line);
    const auto weights = std::make_shared<Weights>(load_weights(file));
    const TrainingDisplay display(line);
    revise(weights, load_corpus(line), display.context);
    save_file(out, encode_weights(*weights));
}

int whole_run(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train --out FOLDER [OPTIONS]\n       outflank train "
                  "selfplay|merge|export|fit|try|centre|policy|validate|calibrate|show ...",
         .description = "Learns the weights of master, pointy and squares from nothing, by self-play. Run "
                        "the same command\n"
                        "again to resume. Each step can also run alone, and has its own --help.",
         .example = "outflank train --preset quick --out run && outflank --weights run/master.weights",
         .options = {{"out", "FOLDER", "Where the games and weights go."},
                     {"preset", "NAME", "tiny (seconds), quick (minutes) or full (hours; the default)."},
                     {"shard", "I/N", "Be one of N processes that share the folder and the self-play."},
                     device_option(),
                     seed_option(),
                     threads_option()}},
        arguments);
    const std::filesystem::path folder = line.required("out");
    const TrainingDisplay display(line);
    trainer::run_recipe(line.parsed("preset", trainer::find_recipe).value_or(trainer::find_recipe("full")),
                        {.folder = folder, .seed = seed_of(line), .shard = shard_of(line)}, display.context);
    for (const char* name : {"master.weights", "pointy.weights", "squares.weights"})
        print_line((folder / name).string());
    return 0;
}

int self_play_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train selfplay --out FOLDER [OPTIONS]",
         .description = "Plays games and scores their positions. Run it again to resume.",
         .example = "outflank train selfplay --games 100000 --shard 1/4 --out games",
         .options = {{"out", "FOLDER", "Where the games go. All shards can share it."},
                     {"weights", "FILE", "The player: a file, master (the default), pointy or none."},
                     {"games", "N", "Games over all shards (default 10000)."},
                     {"depth", "N", "Search depth (default 4)."},
                     {"exact-empties", "N", "Labels are exact from here (default 12)."},
                     {"uneven", "", "One side plays at a glance for much of the game."},
                     {"shard", "I/N", "Play only share I of N."},
                     seed_option(),
                     threads_option()}},
        arguments);
    SelfPlayJob job{.seed = seed_of(line), .shard = shard_of(line)};
    job.games = line.integer("games", 1, most_training_games).value_or(job.games);
    job.style.depth = line.integer("depth", 1, greatest_depth).value_or(job.style.depth);
    job.style.exact_empties = line.integer("exact-empties", 4, 30).value_or(job.style.exact_empties);
    job.style.is_uneven = line.has("uneven");
    const std::filesystem::path folder = line.required("out");
    const TrainingDisplay display(line);
    run_self_play(named_weights(line.text("weights").value_or("master")), job, folder, display.context);
    display.context.on_step(
        fmt::format("self-play: shard {}/{} is in {}", job.shard.number, job.shard.count, folder.string()));
    return 0;
}

int merge_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train merge FOLDER... [--out FOLDER]",
         .description =
             "Gathers the folders of a self-play job's shards, and checks that each game is there once.",
         .example = "outflank train merge shard-1 shard-2 --out games",
         .options = {{"out", "FOLDER", "Where the games go. If the shards shared one folder, leave it out."}},
         .most_operands = -1},
        arguments);
    const std::vector<std::string>& folders = line.operands();
    if (folders.empty()) throw UsageError("name the folders of the shards");
    const std::string target =
        folders.size() == 1 ? line.text("out").value_or(folders.front()) : line.required("out");
    print_line(
        fmt::format("{} games are in {}", merge_self_play({folders.begin(), folders.end()}, target), target));
    return 0;
}

int export_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train export GAMES... [-o FILE]",
         .description =
             "Writes the positions of self-play files or folders, with their scores and best moves.",
         .example = "outflank train export games -o positions.npy",
         .options = {out_option("A .csv or .npy file (default: CSV on stdout)."), force_option()},
         .most_operands = -1},
        arguments);
    if (line.operands().empty()) throw UsageError("name the self-play files or folders to export");
    const Paths names(line.operands().begin(), line.operands().end());
    const std::string out = line.text("out").value_or("-");
    check_output(out, files_read_for(names));
    if (out == "-") {
        exit_when_output_closes();
        export_positions(find_games(names), PositionFormat::csv, write_output);
        return 0;
    }
    const PositionFormat format = line.parsed("out", position_format_of).value();
    if (!line.has("force")) check_holds_no_data(out, {position_csv_heading, npy_magic});
    FileDraft draft(out);
    export_positions(find_games(names), format, [&](std::string_view bytes) { draft.append(bytes); });
    draft.commit();
    return 0;
}

int fit_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train fit GAMES... --out FILE [OPTIONS]",
         .description = "Fits an evaluation to self-play files or folders. Calibrate it afterwards.",
         .example = "outflank train fit games --weights master --out new.weights",
         .options = {{"out", "FILE", "The weights file to write."},
                     force_option(),
                     {"model", "NAME", "master (the default), pointy or squares."},
                     {"weights", "FILE", "A network to go on from: a file, or master."},
                     {"epochs", "N", "Passes over the games (default 2)."},
                     {"rate", "X", "Multiplies the step sizes (default 1)."},
                     {"lambda", "X", "The share of a label that comes from later in its game."},
                     {"no-flags", "", "Leave pointy's flags without values."},
                     device_option(),
                     seed_option(),
                     threads_option()},
         .most_operands = -1},
        arguments);
    const std::string out = line.required("out");
    const WriterLock lock = claim_output(out, line);
    if (line.text("model") == "squares") {
        if (line.has("weights")) check_not_an_input(out, {line.required("weights")});
        save_file(out, fit_squares(load_corpus(line)).encode());
        return 0;
    }
    FitJob job{.model = line.parsed("model", parse_model).value_or(Model::network),
               .options = {.flags = !line.has("no-flags"), .seed = seed_of(line)}};
    job.options.epochs = line.integer("epochs", 1, 1000).value_or(job.options.epochs);
    job.options.rate = line.real("rate", 0.001, 4).value_or(job.options.rate);
    job.games = describe_games({line.operands().begin(), line.operands().end()});
    const auto start = line.has("weights") ? named_weights(line.required("weights")) : nullptr;
    // Weights may be fitted further in place, but another model may not replace them.
    if (start && start->model() != job.model) check_not_an_input(out, {line.required("weights")});
    const TrainingDisplay display(line);
    save_file(out, encode_weights(run_fit(load_corpus(line), start.get(), job, display.context)));
    return 0;
}

int try_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train try GAMES... [OPTIONS]",
         .description =
             "Fits a network of another design, and prints its error in discs on the held-out games.\n"
             "Without options, the design is master's.",
         .example = "outflank train try games --add-flagged d1e1d2e2d3e3",
         .options = {{"width", "N", "The values in a row: a multiple of 128 (default 128)."},
                     {"hidden", "N", "The hidden units: a multiple of 16 (default 16)."},
                     {"add", "SHAPE", "Add a shape of up to 10 squares, such as c3d3c4d4.", true},
                     {"add-flagged", "SHAPE", "Add a shape of up to 6 squares that also sees legal moves.",
                      true},
                     {"remove", "SHAPE", "Leave out one of master's shapes.", true},
                     {"epochs", "N", "Passes over the games (default 2)."},
                     device_option(),
                     seed_option(),
                     threads_option()},
         .most_operands = -1},
        arguments);
    trainer::Design design = trainer::engine_design();
    design.width = line.integer("width", 1, 1024).value_or(design.width);
    design.hidden_units = line.integer("hidden", 1, 256).value_or(design.hidden_units);
    for (const std::string& shape : line.all("remove")) design.remove(shape);
    for (const std::string& shape : line.all("add")) design.shapes.push_back(shape);
    for (const std::string& shape : line.all("add-flagged")) design.flagged_shapes.push_back(shape);
    design.check();
    FitOptions options{.seed = seed_of(line)};
    options.epochs = line.integer("epochs", 1, 1000).value_or(options.epochs);
    const TrainingDisplay display(line);
    const Corpus corpus = load_corpus(line);
    const double error = trainer::try_design(design, corpus, on_context(options, "fitting", display.context));
    display.context.on_step(fmt::format("try: {} positions, epochs {}", corpus.size(), options.epochs));
    print_held_out_error(corpus, error);
    return 0;
}

int centre_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train centre GAMES... --weights FILE [--out FILE]",
         .description = "Makes a network's scores right on average for these games. Use even games, after a "
                        "fit to uneven ones.",
         .example = "outflank train centre games --weights new.weights",
         .options = {{"weights", "FILE", "The weights to centre."},
                     {"out", "FILE", "Where to write them (default: the same file)."},
                     force_option()},
         .most_operands = -1},
        arguments);
    revise_weights(line, [](const auto& weights, const Corpus& corpus, const TrainingContext& context) {
        run_centring(*weights, corpus, context);
    });
    return 0;
}

int policy_step(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank train policy GAMES... --weights FILE [OPTIONS]",
                            .description = "Gives a weights file a policy, which tells the search what moves "
                                           "to try. Calibrate it first.",
                            .example = "outflank train policy games --weights new.weights",
                            .options = {{"weights", "FILE", "The weights that get the policy."},
                                        {"out", "FILE", "Where to write them (default: the same file)."},
                                        force_option(),
                                        {"epochs", "N", "Passes over the games (default 1)."},
                                        {"rate", "X", "Multiplies the step sizes (default 1)."},
                                        device_option(),
                                        seed_option(),
                                        threads_option()},
                            .most_operands = -1},
                           arguments);
    const FitJob job{.options = {.epochs = line.integer("epochs", 1, 1000).value_or(1),
                                 .rate = line.real("rate", 0.001, 4).value_or(1),
                                 .seed = seed_of(line)},
                     .games = describe_games({line.operands().begin(), line.operands().end()})};
    revise_weights(line, [&](const auto& weights, const Corpus& corpus, const TrainingContext& context) {
        run_policy_fit(*weights, corpus, job, context);
    });
    return 0;
}

int validate_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train validate GAMES... [--weights FILE]",
         .description = "Prints the root-mean-square error, in discs, on the games that fitting holds out.",
         .example = "outflank train validate games --weights new.weights",
         .options = {{"weights", "FILE", "A file, master (the default) or pointy."},
                     {"lambda", "X", "As for fit."}},
         .most_operands = -1},
        arguments);
    const Corpus corpus = load_corpus(line);
    print_held_out_error(
        corpus, measure_error(*named_weights(line.text("weights").value_or("master")), corpus.held_out()));
    return 0;
}

int calibrate_step(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank train calibrate GAMES... --weights FILE [OPTIONS]",
         .description = "Fits ProbCut's parameters for a weights file, on held-out positions.",
         .example = "outflank train calibrate games --weights new.weights",
         .options = {{"weights", "FILE", "The weights to calibrate."},
                     {"out", "FILE", "Where to write them (default: the same file)."},
                     force_option(),
                     {"positions", "N", "How many positions to search (default 2000)."},
                     {"depth", "N", "The deepest search (default 10)."},
                     seed_option(),
                     threads_option()},
         .most_operands = -1},
        arguments);
    CalibrationOptions options{.seed = seed_of(line)};
    options.positions = line.integer("positions", 1, 10'000'000).value_or(options.positions);
    options.depth = line.integer("depth", 2, 20).value_or(options.depth);
    revise_weights(line, [&](const auto& weights, const Corpus& corpus, const TrainingContext& context) {
        run_calibration(weights, corpus, options, context);
    });
    return 0;
}

int show_step(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank train show [FILE|master|pointy]",
                            .description = "Prints the record of how a weights file was made.",
                            .example = "outflank train show master",
                            .options = {},
                            .most_operands = 1},
                           arguments);
    write_output(without_controls(
        named_weights(line.operands().empty() ? "master" : line.operands().front())->record));
    return 0;
}

}  // namespace

int train(const Arguments& arguments) {
    constexpr std::array<Step, 10> steps{{{"selfplay", self_play_step},
                                          {"merge", merge_step},
                                          {"export", export_step},
                                          {"fit", fit_step},
                                          {"try", try_step},
                                          {"centre", centre_step},
                                          {"policy", policy_step},
                                          {"validate", validate_step},
                                          {"calibrate", calibrate_step},
                                          {"show", show_step}}};
    return run_step(steps, arguments, whole_run);
}

}  // namespace outflank::cli
