#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "engine/search/endgame.hpp"
#include "engine/search/schedule.hpp"
#include "engine/search/wipe_out.hpp"

OUTFLANK_BEGIN_KERNELS

/// The top of the tree: keeps the moves of one position ranked from iteration to iteration.
template <class Evaluation>
class Root {
public:
    /// The mover must have a move. Every move gets its static score here, so there is always an answer.
    Root(SearchContext<Evaluation> context, Worker& worker, const SearchRequest& request)
        : context_(context),
          worker_(worker),
          node_(request.board),
          wants_pv_(request.purpose == Purpose::analyse),
          komi_(request.komi),
          legal_(request.board.moves() & request.among),
          prover_(request.board, worker) {
        MoveList list(request.board, legal_);
        for (Candidate& candidate : list.all()) {
            candidate.order_score =
                Midgame(context, Selectivity::p100).shallow_score(worker, node_, candidate, 0).value;
        }
        sort_by_score(list.all());
        moves_.assign(list.all().begin(), list.all().end());
        wanted_ = std::min(static_cast<std::size_t>(request.move_count), moves_.size());
        rated_.resize(wanted_);
        const int depth = std::min(request.limits.depth.value_or(greatest_depth), WipeOutProver::sure_plies);
        wipe_out_budget_.always = std::max(depth, request.limits.wipe_out_plies);
        look_for_wipe_outs();
        for (std::size_t i = 0; i < wanted_; ++i) rated_[i] = rate(moves_[i], {finished_});
    }

    /// The wanted number of moves, best first.
    [[nodiscard]] const std::vector<RatedMove>& rated() const { return rated_; }

    /// Of the last iteration's nodes, the part that went on the move that led when it began.
    [[nodiscard]] double leader_share() const { return leader_share_; }

    /// Whether each of the wanted moves leads to a proven wipe-out, so that no iteration can add anything.
    [[nodiscard]] bool is_decided() const {
        return std::ranges::all_of(std::span(moves_).first(wanted_),
                                   [&](const Candidate& each) { return is_proven(each); });
    }

    /// Returns false if the iteration was cut short.
    bool run(Iteration iteration) {
        iteration_ = iteration;
        wipe_out_budget_ = wipe_out_budget_for(iteration);
        if (look_for_wipe_outs()) {
            for (std::size_t i = 0; i < wanted_; ++i) rated_[i] = rate(moves_[i], {finished_});
        }
        const bool is_ranked = rank_moves();
        if (is_ranked) {
            // The scores stand, even if a stop cuts their lines short.
            for (std::size_t i = 0; i < wanted_; ++i) rated_[i] = rate(moves_[i], iteration_);
        }
        return is_ranked && !worker_.must_stop();
    }

private:
    /// At the root, a move's ordering score is its latest score.
    static Score score_of(const Candidate& candidate) { return {candidate.order_score}; }

    [[nodiscard]] bool is_endgame() const { return iteration_.effort.depth >= node_.board.empty_count(); }
    [[nodiscard]] Midgame<Evaluation> midgame() const { return {context_, iteration_.effort.selectivity}; }
    [[nodiscard]] Endgame<Evaluation> endgame() const { return {context_, iteration_.effort.selectivity}; }

    [[nodiscard]] bool is_proven(const Candidate& candidate) const {
        return prover_.proven_score(candidate.move).has_value();
    }

    /// How far an iteration looks for a wipe-out. The prover sees all that a full-width search does, so no
    /// later iteration can forget what such a search has found.
    [[nodiscard]] WipeOutProver::Budget wipe_out_budget_for(Iteration iteration) const {
        const bool is_full_width = iteration.effort.selectivity == Selectivity::p100;
        if (is_full_width && is_endgame())
            return {.always = wipe_out_budget_.always, .at_most = 0, .nodes = 0};
        // A wipe-out is likely only where a side is nearly out of discs, or far ahead or behind.
        constexpr int few_discs = 3;
        constexpr double far_ahead = 12;
        const bool is_likely =
            std::min(count(node_.board.player), count(node_.board.opponent)) <= few_discs ||
            std::abs(rated_.front().score) >= far_ahead;
        return {.always = std::max(wipe_out_budget_.always, is_full_width ? iteration.effort.depth : 0),
                .at_most = iteration.effort.depth,
                .nodes = worker_.pool_nodes() / (is_likely ? 4 : 256)};
    }

    /// Brings proven wins to the front, and proven losses to the back. Of the other moves, only the leading
    /// ones are checked for a loss. Returns whether any move got a new proof.
    bool look_for_wipe_outs() {
        const auto take_proofs = [&] {
            bool is_new = false;
            for (Candidate& candidate : moves_) {
                const Score score = prover_.proven_score(candidate.move).value_or(score_of(candidate));
                is_new |= std::exchange(candidate.order_score, score.value) != score.value;
            }
            const auto proven_or_0 = [&](const Candidate& each) {
                return is_proven(each) ? each.order_score : 0;
            };
            if (!std::ranges::is_sorted(moves_, std::greater{}, proven_or_0))
                std::ranges::stable_sort(moves_, std::greater{}, proven_or_0);
            return is_new;
        };
        prover_.look_for_wins(legal_, wipe_out_budget_, wanted_ > 1);
        bool has_news = take_proofs();
        for (std::size_t i = 0; i < wanted_;) {
            if (!is_proven(moves_[i]) && prover_.look_for_loss(moves_[i].move, wipe_out_budget_)) {
                has_news |= take_proofs();
            } else {
                ++i;
            }
        }
        return has_news;
    }

    /// The odd numbers just inside the window. No result beyond them need be told from another.
    struct Pivots {
        Discs least;
        Discs greatest;
    };

    [[nodiscard]] Pivots pivots() const {
        if (iteration_.kind == ScoreKind::wld) return {komi_ - Discs{1}, komi_ + Discs{1}};
        const auto pivot_above = [](Score score) {
            if (score < to_score(-best_result)) return -best_result - Discs{1};
            const Discs result = nearest_result(score);
            return result + Discs{to_score(result) > score ? -1 : 1};
        };
        return {pivot_above(iteration_.window.alpha), -pivot_above(-iteration_.window.beta)};
    }

    /// Scores the leading moves, and then asks of each other move only whether it beats the last of them.
    bool rank_moves() {
        const Candidates moves(moves_);
        for (std::size_t i = 0; i < moves.size(); ++i) moves[i].refuted = i < wanted_ || is_proven(moves[i]);
        const std::uint64_t nodes_before = worker_.pool_nodes();
        for (Candidate& candidate : moves.first(wanted_)) {
            if (!rescore(candidate)) return false;
        }
        const std::uint64_t leader_nodes = worker_.pool_nodes() - nodes_before;
        for (;;) {
            sort_by_score(moves.first(wanted_));
            // Part of an iteration can improve on the best move, but cannot prove that no other is better.
            if (wanted_ == 1) rated_.front() = rate(moves.front(), {iteration_.effort});
            if (is_proven(moves[wanted_ - 1])) break;
            const Outcome challenge = find_challenger(score_of(moves[wanted_ - 1]));
            if (challenge.move == Move::none) break;
            const auto challenger = std::ranges::find(moves, challenge.move, &Candidate::move);
            challenger->refuted = true;
            if (prover_.look_for_loss(challenge.move, wipe_out_budget_)) {
                challenger->order_score = prover_.proven_score(challenge.move)->value;
                continue;
            }
            challenger->order_score = challenge.score.value;
            std::rotate(moves.begin() + static_cast<std::ptrdiff_t>(wanted_) - 1, challenger, challenger + 1);
            // It is the better move even if the search is stopped before it has a score at the new depth.
            if (wanted_ == 1) rated_.front() = rate(moves.front(), {finished_});
            if (!rescore(moves[wanted_ - 1])) return false;
            // A selective search can fail high and then score lower after all.
            sort_by_score(moves.subspan(wanted_ - 1, 2));
        }
        if (worker_.must_stop()) return false;
        leader_share_ =
            static_cast<double>(leader_nodes) / static_cast<double>(worker_.pool_nodes() - nodes_before + 1);
        finished_ = iteration_.effort;
        return true;
    }

    /// A move, not yet refuted, that is better than `score`; or no move.
    Outcome find_challenger(Score score) {
        const int depth = iteration_.effort.depth;
        const Discs pivot = std::max(nearest_result(score) + Discs{1}, pivots().least);
        const bool is_unbeatable =
            is_endgame() ? pivot > std::min(pivots().greatest, best_result) : score >= iteration_.window.beta;
        if (is_unbeatable) return {score};
        score = std::max(score, iteration_.window.alpha);
        Scout scout = is_endgame() ? Scout(to_score(pivot), Endgame<Evaluation>::split_size(depth))
                                   : Scout(score, Midgame<Evaluation>::split_size(depth));
        scout.try_from(wanted_, worker_, moves_, [&](Worker& helper, const Candidate& candidate) {
            return is_endgame() ? endgame().solve_move(helper, node_, candidate, pivot)
                                : Outcome{midgame().score_move(helper, node_, candidate, score, depth)};
        });
        return scout.is_cut() ? scout.best() : Outcome{score};
    }

    /// Gives a move its score in this iteration. Returns false if the search was stopped.
    bool rescore(Candidate& candidate) {
        if (is_proven(candidate)) return true;
        return is_endgame() ? mtdf(candidate) : aspiration_search(candidate);
    }

    /// Searches a narrow window round the old score, and widens the side on which it fails.
    bool aspiration_search(Candidate& candidate) {
        const IndexedBoard child = Midgame<Evaluation>::play(worker_, node_, candidate);
        Score width{3 * steps_per_disc / 2};
        const Window widest = iteration_.window;
        const Score centre = std::clamp(score_of(candidate), widest.alpha, widest.beta);
        Window window{centre - width, centre + width};
        for (;; width = width * 2) {
            window = {std::max(window.alpha, widest.alpha), std::min(window.beta, widest.beta)};
            const Score score = -midgame().search(worker_, child, -window, iteration_.effort.depth - 1);
            if (worker_.must_stop()) return false;
            candidate.order_score = score.value;
            if (score > window.alpha && score < window.beta) return true;
            if (score <= widest.alpha || score >= widest.beta) return true;
            if (score <= window.alpha) window.alpha = score - width;
            if (score >= window.beta) window.beta = score + width;
        }
    }

    /// Closes in on a result with null windows, starting from the old score.
    bool mtdf(Candidate& candidate) {
        const Pivots within = pivots();
        Discs lower = -best_result;
        Discs upper = best_result;
        Discs guess = nearest_result(score_of(candidate));
        while (lower < upper && lower < within.greatest && upper > within.least) {
            const Discs pivot = std::clamp(guess > lower ? guess - Discs{1} : guess + Discs{1}, within.least,
                                           within.greatest);
            const Discs bound = nearest_result(endgame().solve_move(worker_, node_, candidate, pivot).score);
            if (worker_.must_stop()) return false;
            if (bound > pivot) {
                lower = std::min(bound, upper);
            } else {
                upper = std::max(bound, lower);
            }
            guess = std::clamp(guess, lower, upper);
            candidate.order_score = to_score(guess).value;
        }
        return true;
    }

    RatedMove rate(const Candidate& candidate, Iteration as) {
        if (is_proven(candidate)) return rate_wipe_out(candidate);
        if (score_of(candidate) <= as.window.alpha || score_of(candidate) >= as.window.beta)
            as.kind = ScoreKind::estimate;
        RatedMove rated{.move = candidate.move,
                        .score = in_discs(score_of(candidate)),
                        .kind = as.kind,
                        .depth = as.effort.depth};
        if (as.effort.depth >= node_.board.empty_count() && as.effort.selectivity != Selectivity::p100) {
            rated.percent = level_of(as.effort.selectivity).percent;
        }
        if (wants_pv_) rated.pv = principal_variation(candidate, as);
        return rated;
    }

    RatedMove rate_wipe_out(const Candidate& candidate) {
        const auto earlier = std::ranges::find(wipe_outs_, candidate.move, &RatedMove::move);
        if (earlier != wipe_outs_.end()) return *earlier;
        return wipe_outs_.emplace_back(RatedMove{
            .move = candidate.move,
            .score = in_discs(to_score(score_of(candidate) > Score{0} ? best_result : -best_result)),
            .kind = ScoreKind::exact,
            .depth = node_.board.empty_count(),
            .pv = wants_pv_ ? prover_.line_after(candidate.move) : std::vector<Move>{}});
    }

    /// An exact line is proven move by move to the end of the game. Any other is what the table remembers.
    std::vector<Move> principal_variation(const Candidate& candidate, Iteration of) {
        std::vector<Move> line;
        Board board = node_.board.after(candidate.move);
        Discs result = -nearest_result(score_of(candidate));
        for (int plies = of.effort.depth - 1; plies > 0 && !board.is_over(); result = -result) {
            Move move = Move::pass;
            if (board.moves() != 0) {
                move = of.kind == ScoreKind::exact ? move_that_reaches(board, result)
                                                   : context_.table.find(board).move;
                --plies;
            }
            if (move == Move::none) break;
            line.push_back(move);
            board = board.after(move);
        }
        return line;
    }

    /// Finds none only if the search is stopped.
    Move move_that_reaches(Board board, Discs result) {
        const IndexedBoard node(board);
        const Discs pivot = result - Discs{1};
        MoveList list(board, board.moves());
        Scout scout(to_score(pivot), 0);
        scout.try_all(
            worker_, list.all(), context_.table.find(board).move, [](Candidates /*rest*/) {},
            [&](Worker& worker, const Candidate& candidate) {
                return endgame().solve_move(worker, node, candidate, pivot);
            });
        return worker_.must_stop() ? Move::none : scout.best().move;
    }

    SearchContext<Evaluation> context_;
    Worker& worker_;
    IndexedBoard node_;
    bool wants_pv_;
    Discs komi_;
    Bitboard legal_;  ///< The moves to choose from.
    WipeOutProver prover_;
    WipeOutProver::Budget wipe_out_budget_{};
    std::size_t wanted_ = 1;
    Iteration iteration_{};
    Effort finished_{1, Selectivity::p100};  ///< The last iteration that searched every move.
    double leader_share_ = 0;
    std::vector<Candidate> moves_;
    std::vector<RatedMove> rated_;
    std::vector<RatedMove> wipe_outs_;  ///< Kept, because their lines can be expensive.
};

OUTFLANK_END_KERNELS
