#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/session/session.hpp"

/// Questions that carry all their state, as programs and servers ask them.
namespace outflank {

enum class Operation : std::uint8_t { hint, move, solve, analyze, legal };

/// Names and values, for both colours. As with flags, their order does not matter.
using SettingChanges = std::vector<std::pair<std::string, std::string>>;

struct Query {
    Operation operation = Operation::hint;
    std::string position{};  ///< A position, or one game in any format. Empty text is the start.
    int move_count = 1;      ///< How many moves `hint` and `solve` rate.
    bool is_wld = false;     ///< Whether `solve` proves only win, loss or draw.
    SettingChanges settings{};
};

/// A query that has been read and found good.
struct CheckedQuery {
    Operation operation;
    Game game;
    int move_count;
    Settings settings;
};

struct Answer {
    Game game;
    SearchResult result{};      ///< From `hint`, `solve` and `move`. In a finished game, `move` gives a pass.
    std::vector<Move> legal{};  ///< From `legal`.
    GameReview review{};        ///< From `analyze`.
    Seconds time{0};
    bool was_stopped = false;  ///< Then it is the best that was found so far.
    std::string searcher{};    ///< From `hint` and `solve`: what searched, and with what limits.
};

/// The most that a query's settings may ask for.
struct Allowance {
    std::optional<int> threads{};
    std::optional<int> hash_mebibytes{};
    std::optional<Seconds> move_time{};
};

/// Answers queries, on any number of threads at once. Each gets a new session and an empty table, so that no
/// answer depends on another. It keeps as many tables as have ever been in use at once.
class Oracle {
public:
    /// It reads the user's own book now, if `files` has one.
    Oracle(Settings settings, FilePolicy files, Allowance allowance = {});

    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// Whatever is wrong with a query is an Error here. It searches nothing.
    [[nodiscard]] CheckedQuery check(const Query& query) const;

    /// `on_value` follows an analysis, and the watch's `on_progress` any other search.
    [[nodiscard]] Answer answer(const CheckedQuery& query, const Watch& watch = {},
                                const ValueListener& on_value = {}) const;

private:
    Settings settings_;
    FilePolicy files_;
    Allowance allowance_;
    std::shared_ptr<SearchPool> pool_;
};

/// Some settings, such as `ponder`, mean something only in a whole game.
[[nodiscard]] bool is_for_queries(const Setting& setting);

/// Lays `changes` over `settings`. One that is not for queries is an Error.
[[nodiscard]] Settings with_changes(Settings settings, const SettingChanges& changes,
                                    const FilePolicy& files);

/// The settings for each of `sharers` searches that run side by side, in the threads and memory of one.
[[nodiscard]] Settings divided_among(Settings settings, int sharers);

}  // namespace outflank
