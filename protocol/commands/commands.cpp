#include "protocol/commands/commands.hpp"

#include "engine/base/error.hpp"
#include "engine/base/suggestion.hpp"

namespace outflank::commands {

std::vector<Command> all_commands() {
    std::vector<Command> commands(standard_commands().begin(), standard_commands().end());
    commands.insert(commands.end(), own_commands().begin(), own_commands().end());
    commands.insert(commands.end(), study_commands().begin(), study_commands().end());
    return commands;
}

const Command* find_command(std::string_view name) {
    for (const std::span<const Command> table : {standard_commands(), own_commands(), study_commands()}) {
        for (const Command& command : table) {
            if (command.name == name) return &command;
        }
    }
    return nullptr;
}

bool may_write_file(std::string_view name) {
    const Command* command = find_command(name);
    return command != nullptr && command->may_write_file;
}

std::string usage_of(const Command& command) {
    return std::string(trim(fmt::format("{} {}", command.name, command.arguments)));
}

std::string suggest_command(std::string_view name) {
    return suggest_name(name, all_commands(), &Command::name);
}

void refuse_syntax(std::string_view name) {
    throw Error("syntax error: the form is '{}'", usage_of(*find_command(name)));
}

std::string run_command(std::string_view name, const Call& call) {
    const Command* command = find_command(name);
    if (command == nullptr) throw Error("unknown command{}", suggest_command(name));
    if (call.words.size() < command->fewest_words || call.words.size() > command->most_words)
        refuse_syntax(name);
    return command->run(call);
}

std::string vertex(Move move) {
    return move == Move::pass ? "pass" : upper_case(to_string(move));
}

}  // namespace outflank::commands
