#include "engine/book/frontier.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace outflank {
namespace {

// A move becomes e times less likely with each so many discs that it loses.
constexpr double book_temperature = 0.25;
constexpr double opponent_temperature = 0.7;
constexpr double random_temperature = std::numeric_limits<double>::infinity();

/// A random opening counts e times less with each so many discs from even, since no book can turn a lopsided
/// one.
constexpr double imbalance_scale = 2;

/// The probability that a game comes to a position, for each player who may be to move there.
struct Reach {
    double by_book = 0;
    double by_opponent = 0;
};

/// A linked move, or the spare one.
struct Choice {
    BookKey key;
    double discs;
    bool leaves_book;
};

std::vector<Choice> choices_at(const BookDraft& draft, Board board) {
    std::vector<Choice> choices;
    for (const Link& link : draft.links(board)) {
        if (link.target.is_live())
            choices.push_back({BookKey(board.after(link.move)), in_discs(link.bounds().score()), false});
    }
    const BookEntry entry = draft.find(board).value();
    if (const std::optional<ValueBounds> spare = entry.spare_bounds())
        choices.push_back({BookKey(board.after(entry.spare_move)), in_discs(spare->score()), true});
    return choices;
}

/// The softmax of the choices' values. No score is so great that its exponential would overflow.
std::vector<double> softmax(const std::vector<Choice>& choices, double temperature) {
    std::vector<double> probabilities;
    double sum = 0;
    for (const Choice& choice : choices) {
        probabilities.push_back(std::exp(choice.discs / temperature));
        sum += probabilities.back();
    }
    for (double& probability : probabilities) probability /= sum;
    return probabilities;
}

/// The probability that a game leaves the book by each position that the book could take in.
BoardMap<double> exit_probabilities(const BookDraft& draft, const GameStart& start) {
    BoardMap<Reach> reaches{{BookKey(start.board).board, {.by_book = 1, .by_opponent = 1}}};
    BoardMap<double> exits;
    std::vector<Board> boards = draft.positions();
    std::ranges::reverse(boards);
    for (const Board board : boards) {
        if (!reaches.contains(board)) continue;
        Reach here = reaches.at(board);
        const int plies = start.board.empty_count() - board.empty_count();
        if (plies > 0 && plies == start.random_plies) {
            const double imbalance = std::abs(in_discs(draft.find(board).value().bounds().score()));
            const double weight = std::exp(-imbalance / imbalance_scale);
            here = {.by_book = here.by_book * weight, .by_opponent = here.by_opponent * weight};
        }
        const bool is_random = plies < start.random_plies;
        const std::vector<Choice> choices = choices_at(draft, board);
        const std::vector<double> of_book =
            softmax(choices, is_random ? random_temperature : book_temperature);
        const std::vector<double> of_opponent =
            softmax(choices, is_random ? random_temperature : opponent_temperature);
        for (std::size_t i = 0; i < choices.size(); ++i) {
            const BookKey& key = choices[i].key;
            const double after_book = here.by_book * of_book[i];
            const double after_opponent = here.by_opponent * of_opponent[i];
            if (!choices[i].leaves_book) {
                Reach& next = reaches[key.board];
                next.by_book += key.is_after_pass ? after_book : after_opponent;
                next.by_opponent += key.is_after_pass ? after_opponent : after_book;
            } else if (fits_in_book(key.board)) {
                exits[key.board] += after_book + after_opponent;
            }
        }
    }
    return exits;
}

}  // namespace

std::vector<Board> likeliest_exits(const BookDraft& draft, std::size_t wanted, const GameStart& start) {
    std::vector<std::pair<double, Board>> ranked;
    for (const auto& [board, probability] : exit_probabilities(draft, start))
        ranked.emplace_back(probability, board);
    std::ranges::sort(ranked, std::greater{});
    std::vector<Board> boards(std::min(wanted, ranked.size()));
    for (std::size_t i = 0; i < boards.size(); ++i) boards[i] = ranked[i].second;
    return boards;
}

}  // namespace outflank
