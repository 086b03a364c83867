#include "engine/strategy/learned.hpp"

#include <algorithm>
#include <span>

#include "engine/book/book.hpp"
#include "engine/search/schedule.hpp"
#include "engine/search/timing.hpp"
#include "engine/strategy/rules_of_thumb.hpp"

namespace outflank {
namespace {

std::vector<RatedMove> moves_among(std::span<const RatedMove> moves, Bitboard among) {
    std::vector<RatedMove> kept;
    for (const RatedMove& rated : moves) {
        if (contains(among, rated.move)) kept.push_back(rated);
    }
    return kept;
}

bool is_weakened(const SearchRequest& request) {
    return request.noise != 0 || request.naivety != 0;
}

class LearnedStrategy final : public Strategy {
public:
    LearnedStrategy(std::shared_ptr<const Weights> weights, SearchResources resources)
        : weights_(std::move(weights)), resources_(resources) {}

    SearchResult choose(const SearchRequest& request) override {
        const Limits& limits = request.limits;
        if (calls_for_proof(request.board.empty_count(), limits)) return run(request);
        SearchRequest own = request;
        if (!limits.depth && !limits.is_open_ended()) own.limits.clock = default_time;
        if (request.book == nullptr) return search(own);

        const BookPage page(request.book->book, request.board, request.book->draw);
        const bool sees_further = page.is_shallower_than(expected_depth(own.limits));
        if (request.purpose == Purpose::analyse) return sees_further ? run(own) : rate_with_book(own, page);
        // A move that was removed from the book is played only if the request leaves no other.
        if ((own.among & page.allowed_moves()) != 0) own.among &= page.allowed_moves();
        const std::vector<RatedMove> playable = moves_among(
            std::span(page.moves()).first(page.playable_count(request.book->randomness)), own.among);
        if (playable.empty()) return search(own);
        if (sees_further) return search_with_variety(own, playable);
        return {.moves = {playable[random().below(playable.size())]}};
    }

    void new_game(std::uint64_t seed) override {
        if (search_) search_->clear();
        Strategy::new_game(seed);
    }

    [[nodiscard]] Seconds helper_cpu_time() const override {
        return search_ ? search_->helper_cpu_time() : Seconds{0};
    }

private:
    /// The threads and the table are made on first use, so a player that stays in its book needs neither.
    SearchResult run(const SearchRequest& request) {
        if (!search_) search_.emplace(weights_, resources_);
        return search_->run(request);
    }

    /// A weakened player chooses the move that seems best to it. The score that it reports is the search's.
    SearchResult search(SearchRequest request) {
        if (!is_weakened(request) || request.purpose != Purpose::play) return run(request);
        request.move_count = all_moves;
        SearchResult result = run(request);
        std::vector<double> values;
        values.reserve(result.moves.size());
        for (const RatedMove& rated : result.moves)
            values.push_back(perceived_value(request.board, rated, request.naivety) +
                             request.noise * random().bell());
        result.moves = {
            result.moves[static_cast<std::size_t>(std::ranges::max_element(values) - values.begin())]};
        return result;
    }

    /// A book that is shallower than the search still varies the openings. The move is drawn from the
    /// playable book moves that the search rates about as high as its best move.
    SearchResult search_with_variety(SearchRequest request, std::span<const RatedMove> playable) {
        const BookRandomness randomness = request.book->randomness;
        if (playable.size() < 2 || is_weakened(request)) return search(request);
        request.move_count = static_cast<int>(playable.size());
        SearchResult result = run(request);
        const RatedMove best = result.moves.front();
        std::erase_if(result.moves, [&](const RatedMove& rated) {
            return rated.score < best.score - tolerance_of(randomness) ||
                   std::ranges::find(playable, rated.move, &RatedMove::move) == playable.end();
        });
        result.moves = {result.moves.empty() ? best : result.moves[random().below(result.moves.size())]};
        return result;
    }

    /// Book moves keep their values. The other moves are searched only if one may rank high enough.
    SearchResult rate_with_book(SearchRequest request, const BookPage& page) {
        const auto wanted = static_cast<std::size_t>(request.move_count);
        const std::vector<RatedMove> in_book = moves_among(page.moves(), request.among);
        const auto with_book_moves = [&](SearchResult result) {
            result.moves.insert(result.moves.begin(), in_book.begin(), in_book.end());
            std::ranges::stable_sort(result.moves, std::greater{}, &RatedMove::score);
            result.moves.resize(std::min(wanted, result.moves.size()));
            return result;
        };
        if (in_book.empty()) return run(request);
        for (const RatedMove& rated : in_book) request.among &= ~bit(rated.move);
        const auto book_has_best = [&] {
            if (in_book.size() < wanted) return false;
            const auto last = std::ranges::find(page.moves(), in_book[wanted - 1].move, &RatedMove::move);
            return page.has_best(static_cast<std::size_t>(last - page.moves().begin()) + 1);
        };
        if (request.candidates() == 0 || book_has_best()) return with_book_moves({});
        if (request.on_progress) {
            request.on_progress = [&, show = request.on_progress](const SearchResult& so_far) {
                show(with_book_moves(so_far));
            };
        }
        return with_book_moves(run(request));
    }

    std::shared_ptr<const Weights> weights_;
    SearchResources resources_;
    std::optional<Search> search_;
};

}  // namespace

std::unique_ptr<Strategy> make_learned(std::shared_ptr<const Weights> weights, SearchResources resources) {
    return std::make_unique<LearnedStrategy>(std::move(weights), resources);
}

Limits solving_limits(ScoreKind kind) {
    return {.exact_empties = kind == ScoreKind::exact ? square_count : 0, .wld_empties = square_count};
}

}  // namespace outflank
