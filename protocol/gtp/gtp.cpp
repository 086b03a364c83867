#include "protocol/gtp/gtp.hpp"

#include <algorithm>
#include <utility>

#include "protocol/commands/commands.hpp"

namespace outflank {
namespace {

struct CommandText {
    std::string id;
    std::string name;
    std::string arguments;
};

/// Drops the comment and any control characters, as the protocol asks. A quoted `#` is part of a name.
std::string clean(std::string_view line) {
    std::string text;
    bool in_quotes = false;
    for (const char c : line) {
        if (c == '#' && !in_quotes) break;
        if (c == '"') in_quotes = !in_quotes;
        const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
        if (c == '\t' || !is_control) text += c;
    }
    return text;
}

CommandText split_command(std::string_view line) {
    const std::string text = clean(line);
    std::string_view rest = text;
    const std::string_view first = take_word(rest);
    const bool has_id = std::ranges::all_of(first, is_digit);
    const std::string name = lower_case(has_id ? take_word(rest) : first);
    return {.id = has_id ? std::string(first) : "", .name = name, .arguments = std::string(rest)};
}

/// A blank line would end the reply early, and some clients take nothing but ASCII.
std::string frame_reply(char status, std::string_view id, std::string_view text) {
    std::string reply = fmt::format("{}{} ", status, id);
    bool is_first = true;
    for (const std::string_view line : split(text, '\n')) {
        if (std::exchange(is_first, false) || !trim(line).empty()) reply += printable(line) + '\n';
    }
    return reply + '\n';
}

}  // namespace

GtpDialect::GtpDialect(Workspace& workspace, Output output)
    : workspace_(workspace), output_(std::move(output)) {}

bool GtpDialect::interrupts(std::string_view line) const {
    const CommandText command = split_command(line);
    return command.name == "stop" && command.arguments.empty();
}

bool GtpDialect::may_write_file(std::string_view line) const {
    return commands::may_write_file(split_command(line).name);
}

Dialect::Next GtpDialect::execute(const TextLine& line, const std::stop_token& stop) {
    const CommandText command = split_command(line.text);
    if (command.id.empty() && command.name.empty()) return Next::carry_on;
    std::string reply;
    bool accepted = false;
    try {
        line.check_length();
        reply = commands::run_command(
            command.name,
            {.workspace = workspace_, .words = split_words(command.arguments), .callbacks = {.stop = stop}});
        accepted = true;
    } catch (const std::exception& error) {
        reply = error.what();
    }
    output_(frame_reply(accepted ? '=' : '?', command.id, reply));
    return accepted && command.name == "quit" ? Next::quit : Next::carry_on;
}

}  // namespace outflank
