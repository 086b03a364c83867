#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/records/format.hpp"

namespace outflank {

/// Where a match's games start. By default, at the usual position.
class Openings {
public:
    Openings() = default;

    /// `random:PLIES`, or a file of positions or games.
    explicit Openings(const std::string& source, const ReadOptions& options = {});

    /// A file's openings come in its order, and then again.
    [[nodiscard]] Game for_round(std::uint64_t round, std::uint64_t seed) const;

    /// The same for the same openings, wherever their file is.
    [[nodiscard]] std::string describe() const;

private:
    std::vector<Game> listed_;
    int random_plies_ = 0;
};

}  // namespace outflank
