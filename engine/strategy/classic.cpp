#include "engine/strategy/classic.hpp"

#include <map>

#include "engine/board/random_square.hpp"
#include "engine/eval/measures.hpp"
#include "engine/strategy/textbook_root.hpp"

namespace outflank {
namespace {

constexpr int default_classic_depth = 3;

class RandomStrategy final : public Strategy {
public:
    SearchResult choose(const SearchRequest& request) override {
        Bitboard left = request.candidates();
        if (left == 0) return {.moves = {{.move = Move::pass}}};
        SearchResult result;
        while (left != 0 && std::ssize(result.moves) < request.move_count) {
            result.moves.push_back({.move = random_square(left, random())});
            left ^= bit(result.moves.back().move);
        }
        return result;
    }
};

template <Measure WhatToCount>
struct ClassicRules {
    static constexpr int pass_cost = 1;

    static int measure(Board board) {
        return WhatToCount == Measure::difference ? board.disc_difference()
                                                  : weighted_difference(board, norvig_squares);
    }

    static int final_value(Board board) { return classic_win * std::clamp(board.disc_difference(), -1, 1); }
};

std::vector<Bitboard> move_groups(MoveOrder order) {
    if (order == MoveOrder::scan) return {all_squares};
    std::map<int, Bitboard, std::greater<>> by_weight;
    for (const auto& [weight, squares] : norvig_squares) by_weight[weight] |= squares;
    std::vector<Bitboard> groups;
    groups.reserve(by_weight.size());
    for (const auto& [weight, squares] : by_weight) groups.push_back(squares);
    return groups;
}

template <Measure WhatToCount>
class ClassicStrategy final : public Strategy {
public:
    ClassicStrategy(Method method, MoveOrder order) : method_(method), order_(move_groups(order)) {}

    SearchResult choose(const SearchRequest& request) override {
        const Limits& limits = request.limits;
        const int depth =
            limits.depth.value_or(limits.is_open_ended() ? greatest_depth : default_classic_depth);
        const TextbookRoot<ClassicRules<WhatToCount>> root{.order = order_,
                                                           .prunes = method_ == Method::alpha_beta};
        return root.choose(request, ordered_moves(request.candidates(), order_),
                           method_ == Method::maximise ? 1 : depth);
    }

private:
    Method method_;
    std::vector<Bitboard> order_;
};

}  // namespace

std::unique_ptr<Strategy> make_random(const StrategyOptions& /*options*/) {
    return std::make_unique<RandomStrategy>();
}

std::unique_ptr<Strategy> make_classic(Method method, Measure measure, MoveOrder order) {
    if (measure == Measure::difference)
        return std::make_unique<ClassicStrategy<Measure::difference>>(method, order);
    return std::make_unique<ClassicStrategy<Measure::weighted>>(method, order);
}

}  // namespace outflank
