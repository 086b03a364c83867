#pragma once

#include "engine/records/format.hpp"

/// Transcripts, boards and tables as people save and paste them, and how they divide into games.
namespace outflank {

[[nodiscard]] GameSource open_pasted(GameInput& input);

}  // namespace outflank
