#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/base/time.hpp"
#include "engine/game/position.hpp"

/// Spaced repetition for drills, by Leitner's boxes.
namespace outflank {

/// A day of the user's own calendar.
using Day = std::chrono::sys_days;

/// What makes two problems the same. It does not depend on the orientation, or on the order of the moves.
/// A position of a repertoire becomes a new problem when its answers change.
struct DrillKey {
    Board board;
    Bitboard answers = 0;

    auto operator<=>(const DrillKey&) const = default;
};

struct DrillProblem {
    Position position;               ///< The mover has a move.
    std::string source;              ///< Where it comes from, such as `game 3, move 48`.
    std::optional<Move> played{};    ///< The move that the game had, if the drill is about mistakes.
    std::optional<Move> previous{};  ///< The opponent's last move.
    Bitboard answers = 0;            ///< The moves of a repertoire. If it is 0, the best move is asked for.
    std::string repertoire{};        ///< The file that `answers` come from.

    [[nodiscard]] DrillKey key() const;
};

/// How many days a problem rests in each box.
constexpr std::array<int, 8> leitner_days{0, 1, 3, 7, 14, 30, 60, 120};

enum class Recall : std::uint8_t {
    right,    ///< Moves a problem up one box, if it was due.
    wrong,    ///< Puts it in box 0, so that it is due until it is answered right.
    skipped,  ///< Puts it in box 1.
    dropped   ///< It is never due again.
};

struct DrillCard {
    DrillProblem problem;
    int box = 1;               ///< A problem that is answered right at first sight goes on from here.
    std::optional<Day> due{};  ///< A dropped problem has none.

    [[nodiscard]] bool is_due(Day today) const { return due && *due <= today; }
};

/// The cards are held in memory, so a drill can go on while the database is locked or read-only.
class DrillSchedule {
public:
    [[nodiscard]] const std::map<DrillKey, DrillCard>& cards() const { return cards_; }

    /// Returns null for a new problem.
    [[nodiscard]] const DrillCard* find(const DrillKey& key) const;

    void record(const DrillProblem& problem, Recall recall, Day today);

    /// The number of cards that have changed since the last `save`.
    [[nodiscard]] std::size_t unsaved() const { return changed_.size(); }

    /// A database that does not exist yet, or is of an older version, has an empty schedule.
    [[nodiscard]] static DrillSchedule load(const std::filesystem::path& database, Seconds timeout);

    /// Writes the changed cards in one transaction, after making or migrating the database if need be. After
    /// an Error, they wait for the next call.
    void save(const std::filesystem::path& database, Seconds timeout);

private:
    std::map<DrillKey, DrillCard> cards_;
    std::set<DrillKey> changed_;
};

}  // namespace outflank
