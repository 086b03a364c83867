#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/player/database_access.hpp"
#include "engine/query/query.hpp"

namespace outflank {

/// What the process gives to its searches, whoever the player is.
struct Resources {
    int threads = 1;
    int hash_mebibytes = 64;
    DatabaseAccess database{};
    bool has_chosen_threads = false;  ///< If false, `threads` is only a default, and a batch may raise it.

    /// The share of each of `searchers` that run side by side.
    [[nodiscard]] Resources divided_among(int searchers) const;
};

/// Answers queries, one at a time. It owns what a search needs besides the query: threads, transposition
/// tables and random generators. These carry over from one query to the next until `new_game`.
class Searcher {
public:
    explicit Searcher(Resources resources = {}) : resources_(std::move(resources)) {}

    /// In a finished game there is no move to rate, and the move to play is a pass.
    [[nodiscard]] SearchResult answer(const Query& query, const SearchCallbacks& callbacks = {});

    /// Empties the tables. With a seed, the answers that follow depend on that seed and on nothing earlier.
    /// Without one, each player's own `seed` gives the next game of its sequence.
    void new_game(std::optional<std::uint64_t> seed = std::nullopt);

    /// A change of the threads or the hash size discards the tables.
    void set_resources(Resources resources);

    /// Loads the player's weights now, so that its first move need not.
    void prepare(const Player& player);

    /// Frees the tables of all other players.
    void keep_only(std::initializer_list<const Player*> players);

    /// The generator that picks openings. The first call seeds it, unless `new_game` has.
    [[nodiscard]] Random& opening_random(std::optional<std::uint64_t> seed);

    /// The processor time used so far on threads other than the caller's.
    [[nodiscard]] Seconds helper_cpu_time() const;

private:
    /// Strategies are made on first use, which keeps an idle engine small. Equal players share one.
    struct LiveStrategy {
        StrategyOptions options;
        std::optional<std::uint64_t> seed;
        Random game_seeds;
        std::unique_ptr<Strategy> strategy;
    };

    [[nodiscard]] bool serves(const LiveStrategy& live, const Player& player) const;
    [[nodiscard]] Strategy& strategy_of(const Player& player);
    [[nodiscard]] const BookUse* book_for(const Query& query);
    [[nodiscard]] std::optional<SearchResult> practise(const Query& query, SearchRequest& request);

    Resources resources_;
    std::vector<LiveStrategy> strategies_;
    std::optional<std::uint64_t> game_seed_;
    std::optional<Random> opening_random_;
    BookUse book_{.book = {.base = BookFile::embedded()}};
};

/// Returns `seed`, or a fresh random one.
[[nodiscard]] std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed);

}  // namespace outflank
