#include <array>
#include <exception>

#include "engine/base/text.hpp"
#include "protocol/cli/subcommands.hpp"
#include "protocol/io/console.hpp"

namespace outflank {
namespace {

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    int (*run)(const Arguments& arguments);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"hint", "The best moves of a position, or of a stream of positions.", cli::hint},
    {"solve", "The same, with exact values.", cli::solve},
    {"analyze", "Every move of a game: its value, the best move, the discs lost.", cli::analyze},
    {"convert", "Writes games in another format.", cli::convert},
    {"play", "A game in the terminal.", cli::play},
    {"match", "Referees games between strategies and other engines.", cli::match},
    {"train", "Learns evaluation weights by self-play.", cli::train},
    {"book", "Builds, merges, exports and imports opening books.", cli::book},
    {"evolve", "Evolves formula players by genetic programming.", cli::evolve},
    {"perft", "Counts the leaves of the game tree.", cli::perft},
    {"bench", "A fixed search, with its node count and speed.", cli::bench},
});

int dispatch(const Arguments& arguments) {
    std::string overview;
    for (const Subcommand& subcommand : subcommands) {
        if (!arguments.empty() && arguments.front() == subcommand.name)
            return subcommand.run({arguments.begin() + 1, arguments.end()});
        overview += fmt::format("\n  {:9}{}", subcommand.name, subcommand.summary);
    }
    if (!arguments.empty() && !arguments.front().starts_with('-'))
        throw UsageError("unknown subcommand {}", excerpt(arguments.front()));
    return cli::engine(arguments, overview);
}

int run_program(const Arguments& arguments) {
    try {
        ignore_broken_pipes();
        exit_when_output_closes();
        return dispatch(arguments);
    } catch (const HelpShown&) {
        return 0;
    } catch (const UsageError& error) {
        print_diagnostic(fmt::format("outflank: {}\nTry --help.", error.what()));
        return 2;
    } catch (const std::exception& error) {
        print_diagnostic(fmt::format("outflank: {}", error.what()));
        return 1;
    }
}

}  // namespace
}  // namespace outflank

int main(int count, char** words) {
    return outflank::run_program({words + 1, words + count});
}
