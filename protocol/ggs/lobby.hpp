#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/ggs/terms.hpp"

namespace outflank::ggs {

/// Arranges matches, one at a time: it answers offers, makes its own, and resumes what was cut off. It lasts
/// as long as both the connection and the Othello service do.
class Lobby {
public:
    using Sink = std::function<void(std::string_view line)>;

    Lobby(std::string login, Terms terms, Sink send, Sink report);

    /// Sets the account's options, and looks for a match.
    void enter(Seconds now);

    /// Asks which matches are stored. Our offers wait for the answer, up to a time limit.
    void look_for_match(Seconds now);
    void read_stored(std::span<const std::string> lines, Seconds now);
    void tick(Seconds now);

    void consider(const Offer& offer);
    void forget_offer(std::string_view id);

    /// Handles an `ERR` from the service. Throws an Error if it shows that our terms can never be met.
    void hear_refusal(std::string_view text);

    void begin_match(const MatchNotice& match);

    /// A tournament's match goes on without us, and is not announced again when we are back.
    void rejoin_match(const std::string& id);
    void end_match(const MatchNotice& match);
    [[nodiscard]] bool is_playing() const { return !matches_.empty(); }

private:
    [[nodiscard]] bool is_free() const { return matches_.empty() && accepted_offer_.empty(); }
    void make_offers(Seconds now);
    void apologise(const std::string& name, std::string_view reason) const;

    std::string login_;
    Terms terms_;
    Sink send_;
    Sink report_;
    std::set<std::string> matches_;
    std::string accepted_offer_;
    std::vector<std::string> stored_;  ///< The ids of the matches to resume.
    bool resumes_first_ = true;
    Seconds next_offer_{0};
    Seconds offer_pause_{0};
    std::string last_refusal_;
};

}  // namespace outflank::ggs
