#pragma once

#include "engine/records/pasted.hpp"

/// Positions that arrive on a pipe, whose sender may wait for each answer before it sends the next line.
/// Reading ahead, as in a file, would then block both sides for ever.
namespace outflank {

/// Waits for one whole line, and returns all the text that has arrived by then.
[[nodiscard]] std::string_view first_arrival(LineReader& lines);

/// Judges the layout by the lines that have arrived. If they are a list, the reader gives each position
/// without waiting for the line after it. Any other text is read as a file would be.
[[nodiscard]] PastedReader follow_pipe(LineReader& lines, Notes& notes, const std::filesystem::path& path,
                                       const ReadOptions& options);

/// True if the next position of a list has arrived, so that `reader.next()` will not wait for the sender.
[[nodiscard]] bool has_position_arrived(PastedReader& reader);

}  // namespace outflank
