#include <array>
#include <exception>

#include <boost/nowide/args.hpp>

#include "engine/platform/system.hpp"
#include "engine/storage/replacement.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/streams.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank {
namespace {

constexpr auto subcommands = std::to_array<Step>({
    {"hint", cli::hint, "The best moves of a position, or of a stream of positions."},
    {"solve", cli::solve, "The same, with exact values."},
    {"analyze", cli::analyze, "Every move of a game: its value, the best move, the discs lost."},
    {"serve", cli::serve, "Answers hints and moves over HTTP and WebSocket."},
    {"convert", cli::convert, "Writes games in another format."},
    {"play", cli::play, "A game in the terminal."},
    {"drill", cli::drill, "Practises your openings, your mistakes and endgames."},
    {"db", cli::db, "A database of games: what people played here."},
    {"match", cli::match, "Referees games between strategies and other engines."},
    {"ggs", cli::play_on_ggs, "Plays on a Generic Game Server."},
    {"train", cli::train, "Learns evaluation weights by self-play."},
    {"book", cli::book, "Builds, merges, exports and imports opening books."},
    {"evolve", cli::evolve, "Evolves formula players by genetic programming."},
    {"perft", cli::perft, "Counts the leaves of the game tree."},
    {"bench", cli::bench, "A fixed search, with its node count and speed."},
    {"manual", cli::manual, "Writes the manual page, or the shell's completion."},
});

int engine_with_overview(const Arguments& arguments) {
    std::string overview;
    for (const Step& subcommand : subcommands)
        overview += fmt::format("\n  {:9}{}", subcommand.name, subcommand.summary);
    return cli::engine(arguments,
                       overview + "\n  help     Shows this help, or that of the subcommand named next.");
}

int run_or_help(const Arguments& arguments) {
    try {
        return cli::dispatch(arguments);
    } catch (const HelpRequest& help) {
        write_output(format_help(help.syntax));
        return 0;
    }
}

/// If a standard stream is redirected to a binary file of ours, as by the slip `>> games.db`, returns what
/// that file holds. Appending text would corrupt it.
std::optional<std::string_view> store_behind(int descriptor) {
    try {
        return binary_store_in(system::path_of(descriptor));
    } catch (const Error&) {
        // A file that we may only write to is a log.
        return std::nullopt;
    }
}

int run_program(const Arguments& arguments) {
    try {
        prepare_streams();
        const std::optional<std::string_view> behind_output = store_behind(1);
        if (const std::optional<std::string_view> held = store_behind(2)) {
            if (!behind_output)
                print_line(
                    fmt::format("outflank: stderr is a file that holds {}; redirect it elsewhere", *held));
            return 1;
        }
        if (behind_output)
            throw Error("stdout is a file that holds {}; redirect it elsewhere", *behind_output);
        return run_or_help(arguments);
    } catch (const UsageError& error) {
        print_diagnostic(fmt::format("outflank: {}\nTry --help.", error.what()));
        return 2;
    } catch (const std::exception& error) {
        print_diagnostic(fmt::format("outflank: {}", error.what()));
        return 1;
    }
}

}  // namespace

int cli::dispatch(const Arguments& arguments) {
    return run_step(subcommands, arguments, engine_with_overview);
}

}  // namespace outflank

int main(int count, char** words) {
    const boost::nowide::args in_utf8(count, words);
    return outflank::run_program({words + 1, words + count});
}
