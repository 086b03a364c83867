#include "protocol/ggs/lobby.hpp"

#include <algorithm>
#include <utility>

namespace outflank::ggs {

Lobby::Lobby(std::string login, Terms terms, Sink send, Sink report)
    : login_(std::move(login)),
      terms_(std::move(terms)),
      send_(std::move(send)),
      report_(std::move(report)) {}

void Lobby::enter(Seconds now) {
    // An account keeps its options, so each is set. An old `aform` would accept offers behind our back.
    for (const char* command : {"client -", "vt100 -", "trust -", "aform"}) send_(to_othello(command));
    send_(to_othello(terms_.rated == Rated::no ? "rated -" : "rated +"));
    send_(to_othello(terms_.takes_open_offers ? "request +" : "request -"));
    send_(to_othello("open 1"));
    look_for_match(now);
}

void Lobby::look_for_match(Seconds now) {
    send_(to_othello("stored"));
    stored_.clear();
    next_offer_ = now + Seconds{2};
    offer_pause_ = Seconds{5};
}

void Lobby::read_stored(std::span<const std::string> lines, Seconds now) {
    stored_.clear();
    for (const std::string& line : lines) {
        if (trim(line).empty()) continue;
        const MatchNotice match = parse_stored_match(line);
        const std::optional<std::string> opponent = match.opponent_of(login_);
        if (opponent && terms_.allows_resuming(*opponent, match.type)) stored_.push_back(match.id);
    }
    make_offers(now);
}

void Lobby::tick(Seconds now) {
    if (now >= next_offer_) make_offers(now);
}

void Lobby::make_offers(Seconds now) {
    if (!is_free()) return;
    constexpr Seconds longest_pause{120};
    next_offer_ = now + offer_pause_;
    offer_pause_ = std::min(2 * offer_pause_, longest_pause);
    for (const std::string& id : stored_) send_(to_othello(fmt::format("ask {}", id)));
    // The first round of offers is only for interrupted matches, so that no new match takes their place.
    const bool gives_way = std::exchange(resumes_first_, false) && !stored_.empty();
    if (gives_way || terms_.offered_type.empty()) return;
    // Both clocks are given, so that the server cannot take a numeric name for a clock.
    const std::string ask = to_othello(
        fmt::format("ask {0} {1} {1}", terms_.offered_type, format_ggs_clock(terms_.offered_clock)));
    if (terms_.opponents.empty()) send_(ask);
    for (const std::string& name : terms_.opponents) send_(fmt::format("{} {}", ask, name));
}

void Lobby::consider(const Offer& offer) {
    const bool is_for_us = offer.asked == login_;
    const bool is_for_anyone = offer.asked.empty() && terms_.takes_open_offers;
    if (offer.asker == login_ || (!is_for_us && !is_for_anyone)) return;
    std::optional<std::string> objection = terms_.objection_to(offer);
    if (!objection && !is_free()) objection = "I am busy with another match";
    if (!objection) {
        accepted_offer_ = offer.id;
        send_(to_othello(fmt::format("accept {}", offer.id)));
    } else if (is_for_us) {
        send_(to_othello(fmt::format("decline {}", offer.id)));
        apologise(offer.asker, *objection);
        report_(fmt::format("Declined {} from {}: {}", offer.type, offer.asker, *objection));
    }
}

void Lobby::forget_offer(std::string_view id) {
    if (id == accepted_offer_) accepted_offer_.clear();
}

void Lobby::apologise(const std::string& name, std::string_view reason) const {
    // Only plain names are told. A service would run the words as a command, and a user can pose as `/os`.
    if (is_plain_name(name) && !name.starts_with('/')) send_(fmt::format("tell {} Sorry, {}.", name, reason));
}

void Lobby::hear_refusal(std::string_view text) {
    accepted_offer_.clear();
    if (text == "you are not registered.") {
        if (terms_.rated == Rated::yes)
            throw Error("{} is not registered, and so cannot play rated games", login_);
        return;
    }
    // Offers are repeated, and so are the reasons why they cannot be made.
    if (text.starts_with("match with same parameters") || text == last_refusal_) return;
    last_refusal_ = text;
    report_(fmt::format("The server says: {}", text));
}

void Lobby::begin_match(const MatchNotice& match) {
    const std::optional<std::string> opponent = match.opponent_of(login_);
    if (!opponent) return;
    matches_.insert(match.id);
    accepted_offer_.clear();
    last_refusal_.clear();
    report_(fmt::format("Match {}: {} against {}", match.id, match.type, *opponent));
    if (to_game_type(match.type)) return;
    // A tournament's director starts matches without asking, and such a match cannot be aborted.
    apologise(*opponent, not_our_game);
    send_(to_othello(fmt::format("resign {}", match.id)));
}

void Lobby::rejoin_match(const std::string& id) {
    if (matches_.insert(id).second) report_(fmt::format("Match {}: rejoined", id));
}

void Lobby::end_match(const MatchNotice& match) {
    matches_.erase(match.id);
    if (match.score) {
        const double score = match.first == login_ ? *match.score : 0.0 - *match.score;
        report_(fmt::format("Match {}: {:+.2f} against {}", match.id, score,
                            match.opponent_of(login_).value_or("")));
    } else {
        resumes_first_ = true;
        report_(fmt::format("Match {}: unfinished, {}", match.id, match.interruption));
    }
}

}  // namespace outflank::ggs
