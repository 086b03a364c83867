#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

/// An Othello engine with a game of its own. This is the only public header.
///
/// A move is a square from `a1` to `h8`, or `pass`. Bad input throws a std::runtime_error that names the
/// cause, and changes nothing. An engine serves one thread at a time; several engines can work at once.
class Engine {
public:
    struct Hint {
        std::string move;
        double score = 0;  ///< For the side to move: in discs, or in a classic strategy's own measure.
        std::string kind;  ///< `estimate`, `book`, `wld` or `exact`.
        int depth = 0;
        std::vector<std::string> line;  ///< The best play, from `move` on.
    };

    /// At the start of a game, with the default settings: no settings file is read.
    Engine();
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    ~Engine();

    /// Any setting of the program, such as `set("depth", "12")`, for both colours.
    void set(std::string_view name, std::string_view value);

    /// Starts a game from a board, a transcript such as `f5d6c3`, or both. Empty text is the usual start.
    void set_position(std::string_view position);

    /// A forced pass may be left out.
    void play(std::string_view move);
    void undo();

    /// 64 cells of `X`, `O` and `-`, a space, and the side to move.
    [[nodiscard]] std::string board() const;

    /// Just `pass` if that is forced, and none once the game is over.
    [[nodiscard]] std::vector<std::string> legal_moves() const;

    // Any thread can cut these short through `stop`, and they still answer. None plays its move.

    /// What the engine would play. In a finished game it is `pass`.
    [[nodiscard]] std::string best_move(std::stop_token stop = {});

    /// Up to `count` moves, best first. A finished game has none.
    [[nodiscard]] std::vector<Hint> hint(int count = 1, std::stop_token stop = {});

    /// The best move with its exact score, however long that takes. A finished game has none.
    [[nodiscard]] std::vector<Hint> solve(std::stop_token stop = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace outflank
