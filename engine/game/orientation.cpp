#include "engine/game/orientation.hpp"

namespace outflank {

Game turned(const Game& game, Symmetry symmetry) {
    Game result(Position{symmetry(game.start().board), game.start().mover});
    for (Ply ply : game.plies()) {
        ply.move = symmetry(ply.move);
        result.play(ply);
    }
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
        const Commentary& commentary = game.commentary(ply);
        if (commentary.empty()) continue;
        result.edit_commentary(ply) = {.comment = commentary.comment, .glyphs = commentary.glyphs};
        for (const Game& line : commentary.variations) result.add_variation(ply, turned(line, symmetry));
    }
    result.info = game.info;
    return result;
}

std::string squares_of(std::span<const Move> moves, Symmetry symmetry) {
    std::string squares;
    for (const Move move : moves) {
        if (move != Move::pass) squares += static_cast<char>(symmetry(move));
    }
    return squares;
}

std::string moves_key(const Game& game) {
    const auto& [board, mover] = game.start();
    const Board key = canonical(board);
    const std::vector<Move> moves = game.moves();
    std::optional<std::string> least;
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry(board) != key) continue;
        std::string squares = squares_of(moves, symmetry);
        if (!least || squares < *least) least = std::move(squares);
    }
    return fmt::format("{} {} {} {}", key.player, key.opponent, to_string(mover), least.value());
}

std::optional<Symmetry> turn_to_f5(const Game& game) {
    if (game.plies().empty() || game.start().mover != Colour::black) return std::nullopt;
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry(game.start().board) == start_board &&
            symmetry(game.plies().front().move) == square_at(5, 4))
            return symmetry;
    }
    return std::nullopt;
}

}  // namespace outflank
