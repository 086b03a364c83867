#include "engine/book/opening_names.hpp"

#include <algorithm>
#include <map>

#include "engine/board/symmetry.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

struct OpeningIndex {
    std::map<Board, std::string_view> names;  ///< Every position on the way has an entry, named or not.
    int fewest_empties = square_count;
};

const OpeningIndex& opening_index() {
    static const OpeningIndex known = [] {
        OpeningIndex result;
        for (const NamedOpening& opening : named_openings()) {
            const Game game = parse_position(opening.moves);
            for (std::size_t i = 0; i < game.plies().size(); ++i)
                result.names.try_emplace(canonical(game.position_before(i).board));
            result.names[canonical(game.position().board)] = opening.name;
            result.fewest_empties = std::min(result.fewest_empties, game.position().board.empty_count());
        }
        return result;
    }();
    return known;
}

}  // namespace

std::optional<std::string_view> opening_name(const Game& game) {
    const auto& names = opening_index().names;
    for (std::size_t i = game.played().size() + 1; i-- > 0;) {
        const Board board = game.position_before(i).board;
        if (board.empty_count() < opening_index().fewest_empties) continue;
        const auto found = names.find(canonical(board));
        if (found != names.end() && !found->second.empty()) return found->second;
    }
    return std::nullopt;
}

Bitboard named_continuations(Board board) {
    const OpeningIndex& known = opening_index();
    if (board.empty_count() <= known.fewest_empties) return 0;
    Bitboard continuations = 0;
    for (const Square move : Squares(board.moves())) {
        if (known.names.contains(canonical(board.after(move)))) continuations |= bit(move);
    }
    return continuations;
}

}  // namespace outflank
