#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

/// What console.hpp and `main` need from each system.
namespace outflank {

enum class Stream : std::uint8_t { output, errors };

/// Makes a write to a closed pipe an error that can be handled, and a terminal ready for colour and UTF-8.
void prepare_streams();

/// The result is `broken_pipe` if the reader has gone.
std::error_code write_all(Stream stream, std::string_view text);

/// Waits for stdout's reader to go away. It returns false if that cannot be known.
[[nodiscard]] bool wait_for_output_to_close();

/// Whether it is a terminal that takes escape sequences.
[[nodiscard]] bool is_terminal(Stream stream);

[[nodiscard]] bool terminal_has_unicode();

/// Returns the columns of the terminal on stderr, if there is one.
[[nodiscard]] std::optional<std::size_t> terminal_width();

}  // namespace outflank
