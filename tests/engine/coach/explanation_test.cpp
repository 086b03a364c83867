#include "engine/coach/explanation.hpp"

#include "engine/query/searcher.hpp"
#include "tests/engine/coach/naive_board.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Checks what a reason says about one move, by playing the move's line on a naive board.
class ReasonChecker {
public:
    ReasonChecker(const Position& position, const RatedMove& rated, Move best)
        : mover_(position.mover), best_(best), line_{rated.move}, boards_{NaiveBoard(position)} {
        line_.insert(line_.end(), rated.pv.begin(), rated.pv.end());
        for (std::size_t ply = 0; ply < line_.size(); ++ply) {
            REQUIRE(boards_.back().is_legal(line_[ply], side_at(ply)));
            boards_.push_back(boards_.back().after(line_[ply], side_at(ply)));
        }
    }

    bool operator()(coach::OnlyMove) const { return boards_[0].moves(mover_) == std::vector{line_[0]}; }
    bool operator()(coach::AllAlike) const {
        return std::ranges::all_of(boards_[0].moves(mover_),
                                   [&](Square move) { return after(move).is_image_of(boards_[1]); });
    }
    bool operator()(const coach::WipeOut& fact) const {
        return fact.line == line_ && boards_.back().squares(other(fact.winner)).empty();
    }
    bool operator()(coach::TakesCorner) const { return NaiveBoard::is_corner(line_[0]); }
    bool operator()(coach::OffersCorner fact) const {
        return NaiveBoard::is_corner(fact.corner) && boards_[1].is_legal(fact.corner, other(mover_)) &&
               !after(best_).is_legal(fact.corner, other(mover_));
    }
    bool operator()(coach::GuardsCorner fact) const {
        return NaiveBoard::is_corner(fact.corner) && boards_[0].is_legal(fact.corner, other(mover_)) &&
               !boards_[1].is_legal(fact.corner, other(mover_));
    }
    bool operator()(const coach::CornerInLine& fact) const {
        return std::ranges::mismatch(fact.line, line_).in1 == fact.line.end() &&
               NaiveBoard::is_corner(fact.line.back()) && side_at(fact.line.size() - 1) == fact.taker;
    }
    bool operator()(coach::NextToCorner fact) const {
        return NaiveBoard::is_corner(fact.corner) && !boards_[1].at(fact.corner) &&
               std::ranges::count(NaiveBoard::neighbours(fact.corner), line_[0]) == 1;
    }
    bool operator()(coach::WinsStableDiscs fact) const { return wins_for_good(0, fact.discs); }
    bool operator()(coach::YieldsStableDiscs fact) const {
        return fact.reply == line_.at(1) && wins_for_good(1, fact.discs);
    }
    bool operator()(coach::ForcesPass) const {
        return boards_[1].moves(other(mover_)).empty() && !boards_[1].moves(mover_).empty();
    }
    bool operator()(coach::OpponentMobility fact) const {
        return std::ssize(boards_[1].moves(other(mover_))) == fact.moves &&
               std::ssize(after(fact.other).moves(other(mover_))) == fact.moves_after_other;
    }
    bool operator()(coach::OwnMobility fact) const {
        return fact.reply == line_.at(1) && std::ssize(boards_[2].moves(mover_)) == fact.moves &&
               (fact.moves > 0 || !boards_[2].moves(other(mover_)).empty());
    }
    bool operator()(coach::Frontier fact) const {
        return boards_[1].frontier(mover_) == fact.discs &&
               after(fact.other).frontier(mover_) == fact.discs_after_other;
    }
    bool operator()(coach::LastInRegion fact) const {
        std::set<Square> left = boards_[0].region(first_square(fact.region));
        if (left != as_set(fact.region)) return false;
        for (std::size_t ply = 0; ply < line_.size(); ++ply) {
            left.erase(line_[ply]);
            if (left.empty()) return side_at(ply) == fact.side;
        }
        return false;
    }

private:
    static std::set<Square> as_set(Bitboard squares) {
        std::set<Square> set;
        for (const Square square : Squares(squares)) set.insert(square);
        return set;
    }

    [[nodiscard]] Colour side_at(std::size_t ply) const { return ply % 2 == 0 ? mover_ : other(mover_); }

    [[nodiscard]] NaiveBoard after(Square move) const {
        REQUIRE(boards_[0].is_legal(move, mover_));
        return boards_[0].after(move, mover_);
    }

    /// The discs are new to their side, are proven stable, and are indeed kept to the end of the line.
    [[nodiscard]] bool wins_for_good(std::size_t ply, Bitboard discs) const {
        const Colour side = side_at(ply);
        const std::set<Square> stable = boards_[ply + 1].stable(side);
        return std::ranges::all_of(as_set(discs), [&](Square square) {
            return boards_[ply].at(square) != side && stable.contains(square) &&
                   boards_.back().at(square) == side;
        });
    }

    Colour mover_;
    Move best_;
    std::vector<Move> line_;
    std::vector<NaiveBoard> boards_;
};

/// Whether a reason speaks for the mover. A mistake must be given none that does, and a good move no other.
bool favours(const coach::Reason& reason, Colour mover) {
    using namespace coach;
    if (const auto* fact = std::get_if<WipeOut>(&reason)) return fact->winner == mover;
    if (const auto* fact = std::get_if<CornerInLine>(&reason)) return fact->taker == mover;
    if (const auto* fact = std::get_if<LastInRegion>(&reason)) return fact->side == mover;
    if (const auto* fact = std::get_if<OpponentMobility>(&reason))
        return fact->moves < fact->moves_after_other;
    if (const auto* fact = std::get_if<Frontier>(&reason)) return fact->discs < fact->discs_after_other;
    return !std::holds_alternative<OffersCorner>(reason) && !std::holds_alternative<NextToCorner>(reason) &&
           !std::holds_alternative<YieldsStableDiscs>(reason) && !std::holds_alternative<OwnMobility>(reason);
}

coach::Explanation with_scores(double played, double best) {
    return {.position = {}, .played = {.score = played}, .best = {.score = best}};
}

}  // namespace

TEST_CASE("every reason for or against a move is true, in a thousand random positions" *
          doctest::test_suite("slow")) {
    Random random(36);
    Searcher searcher({.hash_mebibytes = 1});
    const Player player{.limits = {.depth = 4, .exact_empties = 8}, .book = {.is_on = false}};
    std::array<int, std::variant_size_v<coach::Reason>> times_given{};
    int explained = 0;
    constexpr int positions = 1000;
    for (int i = 0; i < positions; ++i) {
        // Random play seldom comes near a wipe-out, so some boards are strewn with lopsided discs.
        const int empties = 1 + i % 60;
        const Board drawn = i % 7 == 6 ? strewn_board(random, empties, 0.9) : random_board(random, empties);
        const Board board = drawn.is_over() ? random_board(random, empties) : drawn;
        const Position position{board.must_pass() ? board.swapped() : board,
                                both_colours.at(random.below(both_colours.size()))};
        const Bitboard moves = position.board.moves();
        const Square move =
            nth_square(moves, static_cast<int>(random.below(static_cast<std::size_t>(count(moves)))));
        const auto rate = [&](Bitboard among) {
            return searcher.answer({.position = position, .player = player, .among = among}).moves.front();
        };
        const RatedMove best = rate(all_squares);
        const RatedMove played = move == best.move ? best : rate(bit(move));
        const auto check = [&](const std::vector<coach::Reason>& reasons, const RatedMove& rated,
                               bool is_good) {
            const ReasonChecker checker(position, rated, best.move);
            for (const coach::Reason& reason : reasons) {
                CAPTURE(i);
                CAPTURE(reason.index());
                REQUIRE(std::visit(checker, reason));
                REQUIRE(favours(reason, position.mover) == is_good);
                ++times_given.at(reason.index());
            }
        };
        const coach::Explanation explanation = coach::explain(position, played, best);
        check(explanation.reasons, played, !explanation.is_mistake());
        check(explanation.reasons_for_best, best, true);
        if (!explanation.reasons.empty() || !explanation.reasons_for_best.empty()) ++explained;
    }
    for (std::size_t kind = 0; kind < times_given.size(); ++kind) {
        CAPTURE(kind);
        CHECK(times_given.at(kind) >= 5);
    }
    CHECK(explained >= positions * 3 / 4);
}

TEST_CASE("a blunder is a large mistake in a game that is not yet decided") {
    CHECK(coach::is_blunder(with_scores(-8, 4)));
    CHECK(coach::is_blunder(with_scores(-64, 50)));
    CHECK_FALSE(coach::is_blunder(with_scores(-7, 4)));
    CHECK_FALSE(coach::is_blunder(with_scores(32, 60)));
    CHECK_FALSE(coach::is_blunder(with_scores(-60, -32)));
}

}  // namespace outflank::test
