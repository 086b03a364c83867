#include "protocol/ggs/message.hpp"

#include <utility>

namespace outflank::ggs {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// An account may be set to erase the terminal's line, and to ring its bell, before each message.
Message begin_message(std::string_view line) {
    take_prefix(line, "\x1b[2K\r");
    take_prefix(line, "\a");
    if (take_prefix(line, ": ")) return {Sender::server, {std::string(line)}};
    if (!take_prefix(line, "/os: ")) return {Sender::other, {std::string(line)}};
    take_prefix(line, "\a");
    return {Sender::othello, {std::string(line)}};
}

}  // namespace

std::vector<std::string> LineSplitter::feed(std::string_view bytes) {
    std::vector<std::string> lines;
    for (const char c : bytes) {
        if (c == '\n') {
            if (partial_.ends_with('\r')) partial_.pop_back();
            lines.push_back(std::exchange(partial_, {}));
        } else if (partial_.size() < longest) {
            partial_ += c;
        }
    }
    return lines;
}

bool is_prompt(std::string_view line) {
    return line == "READY" || line == "ALERT";
}

std::optional<Message> MessageReader::feed(std::string_view line) {
    if (take_prefix(line, "|")) {
        if (open_ && open_->lines.size() < most_lines) open_->lines.emplace_back(line);
        return std::nullopt;
    }
    std::optional<Message> ended = std::exchange(open_, std::nullopt);
    if (!line.empty() && !is_prompt(line)) open_ = begin_message(line);
    return ended;
}

}  // namespace outflank::ggs
