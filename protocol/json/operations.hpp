#pragma once

#include <array>
#include <string_view>

#include "engine/query/job.hpp"

namespace outflank {

/// A question about a position, as JSON requests, the server's routes and the OpenAPI description know it.
struct OperationRow {
    Operation operation;
    std::string_view name;
    std::string_view summary;
    std::string_view reply;  ///< The name of its reply's schema.
};

constexpr auto operation_table = std::to_array<OperationRow>({
    {Operation::hint, "hint", "The best moves", "Hints"},
    {Operation::move, "move", "What the engine would play, and the position after it", "Turn"},
    {Operation::solve, "solve", "The best moves, with exact scores", "Hints"},
    {Operation::analyze, "analyze", "The moves of a game, rated", "Review"},
    {Operation::legal, "legal", "The legal moves", "Legal"},
    {Operation::play, "play", "The position after a move", "Turn"},
    {Operation::opening, "opening", "The name of the opening", "Opening"},
    {Operation::book, "book", "The opening book's moves", "Book"},
    {Operation::games, "games", "The moves that were played in the games of the database", "Games"},
});

[[nodiscard]] constexpr std::string_view to_string(Operation operation) {
    for (const OperationRow& row : operation_table) {
        if (row.operation == operation) return row.name;
    }
    return {};
}

}  // namespace outflank
