#pragma once

#include <string>
#include <string_view>

namespace outflank {

/// Moves or a board in plain ASCII: full-width letters, drawn discs, dashes and Japanese colours are
/// replaced. Any other character stays as it is.
[[nodiscard]] std::string fold_symbols(std::string_view text);

}  // namespace outflank
