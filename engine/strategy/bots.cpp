#include "engine/strategy/bots.hpp"

#include <array>

#include "engine/board/random_square.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/eval/measures.hpp"
#include "engine/strategy/textbook_root.hpp"

namespace outflank {
namespace {

struct Capella {
    static int measure(Board board) { return board.disc_difference(); }
    static int depth(int /*empties*/) { return 2; }
};

struct Vega {
    static int measure(Board board) { return vega_measure(board); }
    static int depth(int /*empties*/) { return 2; }
};

struct Sirius {
    static int measure(Board board) { return sirius_measure(board); }
    static int depth(int empties) {
        if (empties <= 8) return empties;
        if (empties <= 10) return 4;
        return empties <= 20 ? 3 : 2;
    }
};

/// Once a bot can see the end of the game, discs are all that count.
template <class Personality>
struct BotRules {
    static constexpr int pass_cost = 0;
    static int final_value(Board board) { return 1000 * board.disc_difference(); }
    static int measure(Board board) {
        return board.is_over() ? final_value(board) : Personality::measure(board);
    }
};

template <class Personality>
class Bot final : public Strategy {
public:
    SearchResult choose(const SearchRequest& request) override {
        static constexpr std::array scan_order{all_squares};
        const TextbookRoot<BotRules<Personality>> root{.order = scan_order, .prunes = true};
        const int depth = request.limits.depth.value_or(Personality::depth(request.board.empty_count()));
        std::vector<Move> moves = ordered_moves(request.candidates(), scan_order);

        // A bot plays a named opening however bad it looks, so hints do not use the book.
        const bool wants_book = request.book != nullptr && request.purpose == Purpose::play;
        const Bitboard named = wants_book ? named_continuations(request.board) & request.among : 0;
        if (named != 0) moves = {random_square(named, random())};
        random().shuffle(moves);
        return root.choose(request, moves, depth);
    }
};

}  // namespace

std::unique_ptr<Strategy> make_capella(const StrategyOptions& /*options*/) {
    return std::make_unique<Bot<Capella>>();
}

std::unique_ptr<Strategy> make_vega(const StrategyOptions& /*options*/) {
    return std::make_unique<Bot<Vega>>();
}

std::unique_ptr<Strategy> make_sirius(const StrategyOptions& /*options*/) {
    return std::make_unique<Bot<Sirius>>();
}

}  // namespace outflank
