#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/book/book.hpp"
#include "engine/game/position.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

class Repertoire;

/// The user's own book, which is laid over the embedded one.
struct BookSettings {
    bool is_on = true;
    std::string file{};  ///< Empty stands for the book in the user's configuration folder.
    BookFile contents{};
};

/// Opening moves that take precedence over the book and the search.
struct PracticeSettings {
    std::string repertoire_file{};
    std::shared_ptr<const Repertoire> repertoire{};
    std::optional<std::string> imitated{};  ///< A name in the game database. Empty stands for everyone.
};

/// What chooses moves: a strategy with its weights, book and limits. It is a plain value, and its files have
/// already been read.
struct Player {
    StrategyOptions strategy{};
    std::string weights_file{};  ///< Where `strategy.weights` came from.
    Limits limits{};
    double noise = 0;
    int naivety = 0;
    bool is_from_level = false;  ///< True if a level was chosen, even if a limit has been changed since.
    BookSettings book{};
    std::optional<BookRandomness> book_randomness{};  ///< Without a value, it follows from the depth.
    double contempt = 0;  ///< What a proven draw in the book is worth to Black, in hundredths of a disc.
    PracticeSettings practice{};
    std::optional<std::uint64_t> seed{};
    bool ponder = false;
};

/// What a proven draw in the book is worth to `mover`.
[[nodiscard]] inline Score draw_value(const Player& player, Colour mover) {
    const Score for_black = nearest_score(player.contempt / 100);
    return mover == Colour::black ? for_black : -for_black;
}

}  // namespace outflank
