#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/eval/measures.hpp"
#include "engine/eval/policy/rater.hpp"
#include "tools/train/fit.hpp"

namespace outflank {
namespace {

/// No selective search ranks the moves of a position that is nearer to the end.
constexpr int fewest_ranked_empties = 8;

bool shows_a_choice(const Sample& sample) {
    return sample.best != Move::none && sample.board.empty_count() >= fewest_ranked_empties &&
           count(sample.board.moves()) > 1;
}

/// A weight with AdaGrad's memory of its gradients, which gives a rare one larger steps.
struct AdaptiveWeight {
    float value = 0;
    float power = 3;  ///< Starting above 0 keeps a weight that is seen once from jumping.

    void descend(float gradient, float rate) {
        power += gradient * gradient;
        value -= rate * gradient / std::sqrt(power);
    }

    template <class Integer>
    void quantise(Integer& whole, int steps) const {
        constexpr long most = std::numeric_limits<Integer>::max();
        whole = static_cast<Integer>(std::clamp(std::lround(value * static_cast<float>(steps)), -most, most));
    }
};

/// Logistic regression of the best move on what `rate_moves` adds up, a position at a time.
class PolicyTrainer {
public:
    PolicyTrainer() {
        for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
            for (const Square square : Squares(rated_sets[pattern]))
                covering_[index(square)].push_back(static_cast<std::uint8_t>(pattern));
        }
        const SquareTable kinds = square_table({});
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            for (const Square square : Squares(kinds[kind].squares)) kind_of_[index(square)] = kind;
        }
    }

    /// Returns the loss before the step: minus the logarithm of the probability that it gave to `best`.
    float learn(Board board, Square best, float rate) {
        const Bitboard legal = board.moves();
        std::array<Bitboard, square_count> touched;
        std::array<std::array<AdaptiveWeight*, 2>, square_count> head_weights;
        Head& head = heads_[Policy::stage(board)];
        Bitboard all_touched = 0;
        for (const Square move : Squares(legal)) {
            const Bitboard flipped = board.flips(move);
            const Bitboard replies = board.after(move, flipped).moves();
            all_touched |= touched[index(move)] = flipped | replies;
            head_weights[index(move)] = {
                &head.by_kind[kind_of_[index(move)]],
                &head.by_replies[static_cast<std::size_t>(std::min(count(replies), most_counted_moves))]};
        }
        find_cells(board, legal | all_touched);

        BySquare effects;
        for (const Square square : Squares(all_touched))
            effects[index(square)] = sum_at(square, &Cell::effect);
        BySquare ratings{};
        for (const Square move : Squares(legal)) {
            float& rating = ratings[index(move)] = sum_at(move, &Cell::move);
            for (const Square square : Squares(touched[index(move)])) rating += effects[index(square)];
            for (const AdaptiveWeight* weight : head_weights[index(move)]) rating += weight->value;
        }
        const BySquare probabilities = softmax(ratings, legal);

        BySquare effect_gradients{};
        for (const Square move : Squares(legal)) {
            const float gradient = probabilities[index(move)] - (move == best ? 1.0F : 0.0F);
            descend_at(move, &Cell::move, gradient, rate);
            for (const Square square : Squares(touched[index(move)]))
                effect_gradients[index(square)] += gradient;
            for (AdaptiveWeight* weight : head_weights[index(move)]) weight->descend(gradient, rate);
        }
        for (const Square square : Squares(all_touched))
            descend_at(square, &Cell::effect, effect_gradients[index(square)], rate);
        return -std::log(probabilities[index(best)]);
    }

    [[nodiscard]] Policy::Parameters quantised() const {
        Policy::Parameters parameters;
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            PolicyRow& row = parameters.rows[i / most_rated_squares];
            cells_[i].move.quantise(row.move[i % most_rated_squares], Policy::one / PolicyRow::move_weight);
            cells_[i].effect.quantise(row.effect[i % most_rated_squares], Policy::one);
        }
        for (std::size_t stage = 0; stage < Policy::stages; ++stage) {
            PolicyHead& head = parameters.heads[stage];
            for (std::size_t square = 0; square < head.by_square.size(); ++square)
                heads_[stage].by_kind[kind_of_[square]].quantise(head.by_square[square], Policy::one);
            for (std::size_t replies = 0; replies < head.by_replies.size(); ++replies)
                heads_[stage].by_replies[replies].quantise(head.by_replies[replies], Policy::one);
        }
        return parameters;
    }

private:
    using BySquare = std::array<float, square_count>;

    /// What one row says of one square.
    struct Cell {
        AdaptiveWeight move;
        AdaptiveWeight effect;
    };

    struct Head {
        std::array<AdaptiveWeight, std::tuple_size_v<SquareTable>> by_kind;
        std::array<AdaptiveWeight, most_counted_moves + 1> by_replies;
    };

    static BySquare softmax(BySquare ratings, Bitboard legal) {
        float best = std::numeric_limits<float>::lowest();
        for (const Square move : Squares(legal)) best = std::max(best, ratings[index(move)]);
        float total = 0;
        for (const Square move : Squares(legal))
            total += ratings[index(move)] = std::exp(ratings[index(move)] - best);
        for (const Square move : Squares(legal)) ratings[index(move)] /= total;
        return ratings;
    }

    void find_cells(Board board, Bitboard squares) {
        const IndexedBoard node(board);
        const Folding& folded = folding();
        for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
            const auto slot = static_cast<std::size_t>(node.indices.slot(pattern));
            Cell* const row =
                &cells_[static_cast<std::size_t>(folded.row_of_slot[slot]) * most_rated_squares];
            const bool is_mirrored = folded.is_mirrored[slot];
            for (const Square square : Squares(rated_sets[pattern] & squares)) {
                const auto place = static_cast<std::uint8_t>(rated_places[pattern][index(square)]);
                Cell* const cell =
                    row + (is_mirrored ? mirrored_places[patterns[pattern].shape][place] : place);
                __builtin_prefetch(cell);
                found_[index(square)][pattern] = cell;
            }
        }
    }

    [[nodiscard]] float sum_at(Square square, AdaptiveWeight Cell::*part) const {
        float sum = 0;
        for (const std::size_t pattern : covering_[index(square)])
            sum += (found_[index(square)][pattern]->*part).value;
        return sum;
    }

    void descend_at(Square square, AdaptiveWeight Cell::*part, float gradient, float rate) {
        // Most squares matter only to hopeless moves, or to all moves alike, and are not worth a step.
        constexpr float least_gradient = 0.002F;
        if (std::abs(gradient) < least_gradient) return;
        for (const std::size_t pattern : covering_[index(square)])
            (found_[index(square)][pattern]->*part).descend(gradient, rate);
    }

    std::vector<Cell> cells_ = std::vector<Cell>(row_count * most_rated_squares);
    std::array<Head, Policy::stages> heads_{};
    std::array<std::vector<std::uint8_t>, square_count> covering_;  ///< The patterns that rate each square.
    std::array<std::size_t, square_count> kind_of_{};
    std::array<std::array<Cell*, pattern_count>, square_count> found_{};  ///< For the current position.
};

}  // namespace

Policy fit_policy(const Corpus& corpus, const FitOptions& options) {
    constexpr double first_rate = 0.2;
    Random random(options.seed);
    PolicyTrainer trainer;
    for (int epoch = 0; epoch < options.epochs; ++epoch) {
        corpus.run_epoch(random, [&](std::span<const Sample> lot, double from, double to) {
            double loss = 0;
            double choices = 0;
            for (std::size_t i = 0; i < lot.size(); ++i) {
                if (!shows_a_choice(lot[i])) continue;
                const double share = static_cast<double>(i) / static_cast<double>(lot.size());
                const double done = (epoch + std::lerp(from, to, share)) / options.epochs;
                // Games from the usual start favour one handedness, which the rows must not learn.
                const Symmetry& turn = symmetries[i % symmetries.size()];
                loss += static_cast<double>(
                    trainer.learn(turn(lot[i].board), turn(lot[i].best),
                                  static_cast<float>(first_rate * options.rate * (1 - done))));
                ++choices;
            }
            options.on_progress((epoch + to) / options.epochs, loss / std::max(choices, 1.0));
        });
    }
    return Policy(trainer.quantised());
}

double share_of_best_moves(const Policy& policy, std::span<const Sample> samples) {
    double choices = 0;
    double found = 0;
    for (const Sample& sample : samples) {
        if (!shows_a_choice(sample) || std::cmp_greater(count(sample.board.moves()), MoveRatings::most_moves))
            continue;
        const Bitboard legal = sample.board.moves();
        const MoveRatings rated = rate_moves(policy, IndexedBoard(sample.board), legal);
        const auto* const highest =
            std::max_element(rated.ratings.data(), rated.ratings.data() + count(legal));
        const Square favourite = nth_square(legal, static_cast<int>(highest - rated.ratings.data()));
        ++choices;
        if (favourite == sample.best) ++found;
    }
    return found / std::max(choices, 1.0);
}

}  // namespace outflank
