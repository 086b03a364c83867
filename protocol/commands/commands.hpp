#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/workspace/workspace.hpp"

/// The commands that people and programs type, each a call on the workspace. GTP frames them with ids and
/// status marks, and the terminal game takes them beside its own.
namespace outflank::commands {

struct Call {
    Workspace& workspace;
    std::vector<std::string> words;  ///< The words after the command's name.
    SearchCallbacks callbacks;
    Session& session = workspace.session();
};

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::size_t fewest_words;
    std::size_t most_words;
    std::string_view help;
    std::string (*run)(const Call& call);  ///< Returns the reply, or throws the refusal.
    bool may_write_file = false;
};

/// The commands that GTP itself, Quarry and GoGui define.
[[nodiscard]] std::span<const Command> standard_commands();

/// The commands that Outflank adds.
[[nodiscard]] std::span<const Command> own_commands();

/// The commands for analysis, the database and the repertoire.
[[nodiscard]] std::span<const Command> study_commands();

[[nodiscard]] std::vector<Command> all_commands();

/// Returns null if there is none.
[[nodiscard]] const Command* find_command(std::string_view name);

/// Describes every command, and the settings that `use` reads.
[[nodiscard]] std::string describe_all(Use use);

/// True if the command of this name may write a file.
[[nodiscard]] bool may_write_file(std::string_view name);

[[nodiscard]] std::string usage_of(const Command& command);

/// The end of a message about an unknown command, as `suggest_name` gives it.
[[nodiscard]] std::string suggest_command(std::string_view name);

/// Throws an Error that shows how the command of this name is written.
[[noreturn]] void refuse_syntax(std::string_view name);

[[nodiscard]] std::string run_command(std::string_view name, const Call& call);

/// A move as GTP's clients want it: an upper-case square, or `pass`.
[[nodiscard]] std::string vertex(Move move);

}  // namespace outflank::commands
