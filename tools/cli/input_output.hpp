#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/records/format.hpp"
#include "tools/cli/command_line.hpp"

/// Files that are named on a command line, where `-` is stdin or stdout.
namespace outflank::cli {

/// What is wrong with one game, where any other Error ends the whole job.
class GameRefused : public Error {
public:
    using Error::Error;
};

/// Every command that reads games has `--split`.
[[nodiscard]] Option split_option();

/// Reads games as that flag says, with notes on stderr.
[[nodiscard]] ReadOptions read_options(const CommandLine& line);

/// Calls `use(number, game)` for each game of a file in any format. A game that cannot be read, or is
/// refused, is reported on stderr and does not stop the others. Returns whether there was no such game.
bool for_each_game(const std::string& path, const ReadOptions& options,
                   const std::function<void(std::size_t, const Game&)>& use);

[[nodiscard]] std::string read_input(const std::string& path);
void save_output(const std::string& path, std::string_view contents);

/// Reads an operand that may be a file or a position, as in `outflank hint f5d6`. Returns the moves that lead
/// to the position, or nothing if the operand is `-` or a file that exists. If it is neither a file nor a
/// position, the Error gives both causes.
[[nodiscard]] std::optional<Game> position_operand(const std::string& operand);

/// Reads a position that is given as the only operand, or as the value of `--position`.
[[nodiscard]] std::optional<Game> position_argument(const CommandLine& line);

}  // namespace outflank::cli
