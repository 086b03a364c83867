#include "engine/formula/formula_text.hpp"
#include "engine/formula/simplify.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/evolve_folder.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

std::string judgement_as_text(const Formula& best, const Tally& tally) {
    std::string text = fmt::format("best: {}\nnodes: {}\nhow often it takes a square that is legal (%):\n",
                                   format_formula(best), best.size());
    for (const Square square : Squares(all_squares)) {
        text += tally.offered[index(square)] > 0 ? fmt::format("{:4.0f}", 100 * tally.preference(square))
                                                 : "   -";
        if (column_of(square) == 7) text += '\n';
    }
    return text + fmt::format("in {} fresh games: {} wins, {} draws, {} losses, score {:.1f}%", tally.games(),
                              tally.wins, tally.draws, tally.losses, 100 * tally.score());
}

std::string judgement_as_json(const Formula& best, const Tally& tally) {
    json::Value squares;
    for (const Square square : Squares(all_squares))
        squares.push_back(json::fixed(tally.preference(square), 3));
    return json::dump(
        {{"formula", format_formula(best)},
         {"nodes", best.size()},
         {"games", tally.games()},
         {"wins", tally.wins},
         {"draws", tally.draws},
         {"losses", tally.losses},
         {"score", json::fixed(tally.score(), 4)},
         {"opposing_discs", json::fixed(static_cast<double>(tally.opposing_discs) / tally.games(), 2)},
         {"squares", squares}});
}

}  // namespace

int evolve(const Arguments& arguments) {
    std::vector<Option> options{
        {"out", "FOLDER", "Where the checkpoint, the statistics and the winner go."},
        {"config", "FILE", "An INI file of parameters, named as the flags are. Flags override it."},
        {"resume", "", "Take the parameters of the run that is in the folder."},
        {"json", "", "Print the result as a JSON object."},
        threads_option()};
    for (const Option& option : EvolveParameters::options()) options.push_back(option);
    const CommandLine line({.usage = "outflank evolve --out FOLDER [OPTIONS]",
                            .description = "Evolves a formula that scores moves, by genetic programming. Its "
                                           "fitness is the opponent's final\n"
                                           "discs, so lower is better. Run the same command again to resume.",
                            .example = "outflank evolve --terminals domain --generations 10 --out run && "
                                       "outflank --strategy evolved:run/best.txt",
                            .options = options},
                           arguments);
    const std::filesystem::path folder = line.required("out");
    EvolveParameters parameters;
    if (line.has("resume")) parameters.read_file(folder / "evolve.ini");
    std::vector<std::filesystem::path> config;
    if (line.has("config")) parameters.read_file(config.emplace_back(line.required("config")));
    parameters.read_flags(line);
    const EvolutionParameters& values = parameters.values();
    Evolution evolution(values, threads_of(line));
    EvolveFolder run(folder, parameters, config);
    Checkpoint& state = run.state();

    ProgressLine progress;
    while (std::ssize(state.history) < values.generations) {
        evolution.advance(state);
        run.save_checkpoint();
        run.save_statistics();
        const Census& census = state.history.back();
        progress.show(fmt::format("generation {} of {}: best {:.0f}, average {:.0f}, {:.0f} nodes",
                                  state.history.size(), values.generations, census.fitness.best,
                                  census.fitness.average, census.nodes.average));
    }
    const Formula best = simplified(evolution.winner(state));
    const Tally tally = evolution.judge(best);
    run.save_statistics();
    run.save_winner(best, tally);
    progress.clear();
    print_line(line.has("json") ? judgement_as_json(best, tally) : judgement_as_text(best, tally));
    return 0;
}

}  // namespace outflank::cli
