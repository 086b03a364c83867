#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// What console.hpp and `main` need from each system.
namespace outflank {

enum class Stream : std::uint8_t { output, errors };

/// Makes a write to a closed pipe an error that can be handled, and a terminal ready for colour and UTF-8.
void prepare_streams();

/// The arguments of `main` after the program's name, in UTF-8.
[[nodiscard]] std::vector<std::string> program_arguments(int count, char** words);

/// The result is `broken_pipe` if the reader has gone.
std::error_code write_all(Stream stream, std::string_view text);

/// Waits for stdout's reader to go away. It returns false if that cannot be known.
[[nodiscard]] bool wait_for_output_to_close();

/// Whether it is a terminal that takes escape sequences.
[[nodiscard]] bool is_terminal(Stream stream);

[[nodiscard]] bool terminal_has_unicode();

/// Of stderr.
[[nodiscard]] std::optional<std::size_t> terminal_width();

}  // namespace outflank
