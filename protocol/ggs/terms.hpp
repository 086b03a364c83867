#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/ggs/notation.hpp"

namespace outflank::ggs {

enum class Rated : std::uint8_t { yes, no, either };

/// What the client will play.
struct Terms {
    std::vector<std::string> types{"8", "s8", "s8r", "8k", "8kr"};  ///< An `r` alone is any random start.
    std::vector<std::string> opponents{};                           ///< With none, anyone will do.
    Seconds least_time{10};
    Seconds most_time{30 * 60};
    Rated rated = Rated::either;
    bool takes_open_offers = false;

    std::string offered_type{};  ///< Without one, the client only waits.
    TimeControl offered_clock{.main = Seconds{5 * 60}, .overtime = Seconds{2 * 60}};

    [[nodiscard]] bool allows_opponent(const std::string& name) const;

    /// A stored match was agreed to when it began, so its clocks and its type need not be within the terms.
    [[nodiscard]] bool allows_resuming(const std::string& opponent, std::string_view type) const;

    /// Why an offer is not within the terms, in words for its maker that repeat nothing of theirs.
    [[nodiscard]] std::optional<std::string> objection_to(const Offer& offer) const;
};

constexpr std::string_view not_our_game = "I play only Othello on an 8x8 board, and not anti-Othello";

// These read the values of flags.
[[nodiscard]] std::string parse_name(std::string_view text);
[[nodiscard]] std::vector<std::string> parse_types(std::string_view text);
[[nodiscard]] std::string parse_offered_type(std::string_view text);
[[nodiscard]] Seconds parse_time(std::string_view text);
[[nodiscard]] TimeControl parse_offered_clock(std::string_view text);
[[nodiscard]] Rated parse_rated(std::string_view text);

}  // namespace outflank::ggs
