#pragma once

#include <array>
#include <memory>
#include <stop_token>

#include "tools/match/contestant.hpp"
#include "tools/match/match_log.hpp"

/// The referee's side of each protocol. A spec must outlive its client.
namespace outflank {

/// Only a GTP engine has limits of its own to play by. Any other that is given none gets this depth.
constexpr int default_outside_depth = 12;

/// How long an outside engine may stay silent before it counts as hung.
struct Patience {
    Seconds start{15};
    Seconds move{120};    ///< This comes on top of any `move-time`. A clock overrides it.
    Seconds margin{0.1};  ///< Extra time in a game on a clock, for the delay of the pipes.
};

/// What a match gives each of its clients.
struct ClientContext {
    Patience patience{};
    Meter meter = Meter::wall;
    std::stop_token stop{};
    MatchLog* log = nullptr;
    int thread = 1;  ///< Tells the copies of an engine apart in the log.
};

[[nodiscard]] std::unique_ptr<Contestant> make_gtp_client(const PlayerSpec& spec,
                                                          const ClientContext& context);
[[nodiscard]] std::unique_ptr<Contestant> make_nboard_client(const PlayerSpec& spec,
                                                             const ClientContext& context);
[[nodiscard]] std::unique_ptr<Contestant> make_cassio_client(const PlayerSpec& spec,
                                                             const ClientContext& context);
[[nodiscard]] std::unique_ptr<Contestant> make_xboard_client(const PlayerSpec& spec,
                                                             const ClientContext& context);

[[nodiscard]] inline std::unique_ptr<Contestant> make_client(const PlayerSpec& spec,
                                                             const ClientContext& context) {
    constexpr std::array makers{make_gtp_client, make_nboard_client, make_cassio_client, make_xboard_client};
    return makers.at(static_cast<std::size_t>(spec.protocol))(spec, context);
}

}  // namespace outflank
