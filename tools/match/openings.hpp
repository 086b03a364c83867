#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/format.hpp"

namespace outflank {

/// How a match uses a list of openings.
struct OpeningUse {
    std::optional<int> moves{};  ///< Only this many moves of each are played. Passes do not count.
    bool is_shuffled = false;
};

/// Where a match's games start. Without a source, that is the start position.
class Openings {
public:
    Openings() = default;

    /// `none`, `random:PLIES`, `balanced`, or a file of positions or games.
    explicit Openings(const std::string& source, const ReadOptions& options = {}, OpeningUse use = {});

    /// Shuffles the list, if that was asked for. It comes after `describe`, because a resumed match learns
    /// its seed from its file.
    void arrange(std::uint64_t seed);

    /// A file's openings come in turn, and then again.
    [[nodiscard]] Game for_round(std::uint64_t round, std::uint64_t seed) const;

    /// Returns how many openings come in turn. It is 0 if there is no list.
    [[nodiscard]] std::size_t listed_count() const { return listed_.size(); }

    /// Describes the openings by their contents, for the match's fingerprint.
    [[nodiscard]] std::string describe() const;

private:
    std::vector<Game> listed_;
    int random_plies_ = 0;
    OpeningUse use_;
};

}  // namespace outflank
