#pragma once

#include <string_view>

namespace outflank {

/// Runs the program of this name that lies beside this one in its place, with the same arguments and streams.
/// It returns only if there is none, or it cannot be started.
void hand_over_to(std::string_view neighbour, char** words);

}  // namespace outflank
