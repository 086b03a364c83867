#include "engine/database/drill_schedule.hpp"

#include <algorithm>
#include <utility>

#include "engine/database/importer.hpp"
#include "engine/database/schema.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

constexpr int last_leitner_box = static_cast<int>(leitner_days.size()) - 1;

/// The column `due` of a dropped problem. It is the day after 9999-12-31.
constexpr std::int64_t never_due = 2'932'897;

std::optional<int> square_column(std::optional<Move> move) {
    return move ? std::optional(static_cast<int>(*move)) : std::nullopt;
}

/// Gives no move unless the column holds one of the squares `among`.
std::optional<Move> square_in_column(std::optional<std::int64_t> column, Bitboard among) {
    for (const Square square : Squares(among)) {
        if (column == static_cast<int>(square)) return square;
    }
    return std::nullopt;
}

/// The file may come from somebody else, so every value is checked or brought into range.
DrillCard card_in_row(const sqlite::Statement& row) {
    std::string_view text = row.bytes(0);
    const Position position = take_board(text);
    const Board board = position.board;
    if (board.moves() == 0) throw Error("a position has no move");
    DrillCard card{.problem = {.position = position,
                               .source = std::string(row.bytes(1)),
                               .played = square_in_column(row.optional_integer(2), board.moves()),
                               .previous = square_in_column(row.optional_integer(3), board.opponent),
                               .repertoire = std::string(row.bytes(4))},
                   .box = static_cast<int>(std::clamp<std::int64_t>(row.integer(5), 0, last_leitner_box))};
    if (const std::int64_t due = row.integer(6); due < never_due)
        card.due = Day(std::chrono::days(static_cast<int>(std::max(due, -never_due))));
    for (const Square move : Squares(board.moves())) {
        if (contains(static_cast<Bitboard>(row.integer(7)), canonical_move(board, canonical(board), move)))
            card.problem.answers |= bit(move);
    }
    return card;
}

}  // namespace

DrillKey DrillProblem::key() const {
    DrillKey key{.board = canonical(position.board)};
    for (const Square move : Squares(answers))
        key.answers |= bit(canonical_move(position.board, key.board, move));
    return key;
}

const DrillCard* DrillSchedule::find(const DrillKey& key) const {
    const auto found = cards_.find(key);
    return found == cards_.end() ? nullptr : &found->second;
}

void DrillSchedule::record(const DrillProblem& problem, Recall recall, Day today) {
    const DrillKey key = problem.key();
    DrillCard& card = cards_.try_emplace(key, DrillCard{.problem = problem, .due = today}).first->second;
    // An early answer does not show that the move will still be known after the full rest.
    if (recall == Recall::right && !card.is_due(today)) return;
    changed_.insert(key);
    card.problem = problem;
    if (recall == Recall::dropped) return card.due.reset();
    if (recall == Recall::right) {
        card.box = std::min(card.box + 1, last_leitner_box);
    } else {
        card.box = recall == Recall::wrong ? 0 : 1;
    }
    card.due = today + std::chrono::days(leitner_days[static_cast<std::size_t>(card.box)]);
}

DrillSchedule DrillSchedule::load(const std::filesystem::path& database, Seconds timeout) {
    DrillSchedule schedule;
    std::error_code unreachable;
    if (!exists(database, unreachable) || file_size(database, unreachable) == 0) return schedule;
    const sqlite::Connection connection = open_game_database(database, DatabaseUse::query, timeout);
    if (connection.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'drills'") == 0) return schedule;
    sqlite::Statement rows(
        connection, "SELECT position, source, played, previous, repertoire, box, due, answers FROM drills");
    while (rows.step()) {
        DrillCard card = at_place(database.string() + ": the schedule of drills is damaged",
                                  [&] { return card_in_row(rows); });
        const DrillKey key = card.problem.key();
        schedule.cards_.emplace(key, std::move(card));
    }
    return schedule;
}

void DrillSchedule::save(const std::filesystem::path& database, Seconds timeout) {
    if (changed_.empty()) return;
    const sqlite::Connection connection = open_for_writing(database, timeout);
    sqlite::Transaction transaction(connection, sqlite::Transaction::Kind::write);
    sqlite::Statement insert(
        connection,
        "INSERT OR REPLACE INTO drills(mover, opponent, answers, position, source, played, "
        "previous, repertoire, box, due) VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const DrillKey& key : changed_) {
        const auto& [problem, box, due] = cards_.at(key);
        insert.with(as_column(key.board.player), as_column(key.board.opponent), as_column(key.answers),
                    format_board(problem.position), problem.source, square_column(problem.played),
                    square_column(problem.previous), problem.repertoire, box,
                    due ? std::int64_t{due->time_since_epoch().count()} : never_due);
        insert.step();
    }
    transaction.commit();
    changed_.clear();
}

}  // namespace outflank
