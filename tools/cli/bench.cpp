#include "engine/search/bench.hpp"

#include "engine/formula/formula_text.hpp"
#include "engine/strategy/registry.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/evolve/arena.hpp"
#include "tools/evolve/breeding.hpp"

namespace outflank::cli {
namespace {

struct BenchTotal {
    std::uint64_t nodes = 0;
    Seconds time{0};

    [[nodiscard]] std::string line(std::string_view name, bool as_json) const {
        const double speed = time > Seconds{0} ? static_cast<double>(nodes) / time.count() : 0;
        if (!as_json)
            return fmt::format("{:8}{:12} nodes {:8.3f} s {:10.0f} nodes/s", name, nodes, time.count(),
                               speed);
        return json::dump({{"part", name},
                           {"nodes", nodes},
                           {"seconds", json::fixed(time.count(), 4)},
                           {"nodes_per_second", json::fixed(speed, 0)}});
    }
};

/// Fitness games of random formulas against `random`, as `evolve` plays them on one thread.
void bench_formulas(bool as_json) {
    constexpr int formulas = 200;
    constexpr int operation_count = 50;
    const Trial trial{.opponents = {{.player = {.strategy = with_strategy({}, "random")}}}, .games = 500};
    Arena arena(trial);
    Random random(1);
    int games = 0;
    const Stopwatch stopwatch;
    for (int i = 0; i < formulas; ++i) {
        games += arena
                     .play(random_formula(operation_count, parse_terminals("general"), random), trial.games,
                           random.next())
                     .games();
    }
    const double speed = games / stopwatch.elapsed().count();
    print_line(
        as_json ? json::dump(
                      {{"part", "formulas"}, {"games", games}, {"games_per_second", json::fixed(speed, 0)}})
                : fmt::format("formulas of {} nodes: {} games, {:.0f} games/s", 2 * operation_count + 1,
                              games, speed));
}

}  // namespace

int bench(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank bench [OPTIONS]",
         .description = "Searches fixed midgame positions, and solves fixed endings. On one thread the node "
                        "count is the\n"
                        "same on every build, so it shows whether a change has touched the search.",
         .example = "outflank bench --depth 18 --threads 2",
         .options = with_setting_flags({{"json", "", "Print a JSON object a line."},
                                        {"formulas", "", "Time the fitness games of evolve instead."},
                                        {"no-config", "", "Accepted; no settings file is ever read."}},
                                       Use::bench)},
        arguments);
    exit_when_output_closes();
    if (line.has("formulas")) {
        bench_formulas(line.has("json"));
        return 0;
    }
    const Settings settings = with_flags_applied({}, line);
    Player player = settings.players.black;
    player.book.is_on = false;
    const Limits given = player.limits;
    Searcher searcher(settings.process);
    BenchTotal total;
    for (const BenchPart& part : bench_parts()) {
        // Other strategies have limits of their own, and cannot solve.
        player.limits = is_learned(player.strategy) ? part.limits : Limits{};
        if ((given.depth || given.is_open_ended()) && !player.limits.exact_empties) player.limits = given;
        searcher.prepare(player);
        BenchTotal subtotal;
        for (const Board board : part.boards) {
            searcher.new_game(1);
            const Stopwatch stopwatch;
            subtotal.nodes += searcher.answer({.position = {.board = board}, .player = player}).nodes;
            subtotal.time += stopwatch.elapsed();
        }
        print_line(subtotal.line(part.name, line.has("json")));
        total = {total.nodes + subtotal.nodes, total.time + subtotal.time};
    }
    print_line(total.line("total", line.has("json")));
    return 0;
}

}  // namespace outflank::cli
