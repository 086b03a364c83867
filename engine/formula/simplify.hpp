#pragma once

#include "engine/formula/formula.hpp"

namespace outflank {

/// Works out constant parts, and drops what has no effect. Only rules that hold for rounded arithmetic are
/// used, so every score stays the same to the last bit, and so does every tie.
[[nodiscard]] Formula simplified(Subtree formula);

}  // namespace outflank
