#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::ggs {

enum class Sender : std::uint8_t {
    server,
    othello,  ///< The service that runs the games, whose login is `/os`.
    other     ///< A user, a channel, or the server's pages of help.
};

struct Message {
    Sender sender;
    std::vector<std::string> lines;  ///< Without the sender's prefix and the continuation bars.
};

/// Cuts a stream at each line feed and nowhere else, because a user's text may hold a bare carriage return.
class LineSplitter {
public:
    /// The rest of a longer line is dropped.
    static constexpr std::size_t longest = 2048;

    /// Returns the lines that `bytes` complete.
    [[nodiscard]] std::vector<std::string> feed(std::string_view bytes);

private:
    std::string partial_;
};

[[nodiscard]] bool is_prompt(std::string_view line);

/// Gathers lines into messages. The server puts the sender's name before the first line and a bar before each
/// of the others, so only the start of a first line says who is speaking.
class MessageReader {
public:
    /// Further lines of a message are dropped. No game needs half as many.
    static constexpr std::size_t most_lines = 400;

    /// Returns the message that this line ends, if any.
    [[nodiscard]] std::optional<Message> feed(std::string_view line);

private:
    std::optional<Message> open_;
};

}  // namespace outflank::ggs
