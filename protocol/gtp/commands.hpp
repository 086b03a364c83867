#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/session/session.hpp"

namespace outflank::gtp {

struct Call {
    Session& session;
    std::vector<std::string> words;  ///< The arguments.
    Watch watch;
};

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::size_t fewest_words;
    std::size_t most_words;
    std::string_view help;
    std::string (*run)(const Call& call);  ///< Returns the reply, or throws the refusal.
};

/// What GTP itself, Quarry and GoGui define.
[[nodiscard]] std::span<const Command> standard_commands();

/// What Outflank adds.
[[nodiscard]] std::span<const Command> own_commands();

[[nodiscard]] std::vector<Command> all_commands();

/// Null if there is none.
[[nodiscard]] const Command* find_command(std::string_view name);

[[nodiscard]] std::string usage_of(const Command& command);
[[nodiscard]] std::string run_command(std::string_view name, const Call& call);

/// A move as GTP's clients want it: an upper-case square, or `pass`.
[[nodiscard]] std::string vertex(Move move);

/// The legal moves: `pass` if that is forced, and none if the game is over.
[[nodiscard]] std::string list_moves(Board board, std::string (*spell)(Move));

}  // namespace outflank::gtp
