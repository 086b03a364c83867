#pragma once

#include <string>
#include <string_view>

#include "engine/game/position.hpp"
#include "engine/search/request.hpp"

/// A search as Cassio asks for it, and its result as Cassio reads it.
namespace outflank {

struct CassioSearch {
    Position position;
    int depth = 0;
    RootWindow root_window;

    [[nodiscard]] Limits limits() const;
};

/// Reads `POSITION ALPHA BETA DEPTH PRECISION`.
[[nodiscard]] CassioSearch parse_midgame_search(std::string_view arguments);

/// Reads `POSITION ALPHA BETA PRECISION`.
[[nodiscard]] CassioSearch parse_endgame_search(std::string_view arguments);

/// The result has no move if the game is over.
[[nodiscard]] std::string format_cassio_result(const CassioSearch& search, const SearchResult& result,
                                               Seconds time);

}  // namespace outflank
