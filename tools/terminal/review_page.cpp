#include "tools/terminal/review_page.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/coach/sentences.hpp"
#include "tools/terminal/screen.hpp"

namespace outflank {
namespace {

/// Takes at most three rows, with as many reasons as fit in them.
std::string mistake_rows(const PlyReview& ply, std::optional<Colour> human) {
    constexpr std::size_t most_rows = 3;
    coach::Explanation explanation = coach::explain(ply.position, ply.played, ply.best);
    const std::string label = fmt::format("Move {}:", ply.number);
    const std::string cost =
        fmt::format("{}{} cost {}.", human ? "" : coach::side_name(ply.position.mover) + "'s ",
                    to_string(ply.played.move), coach::describe_loss(explanation));
    constexpr std::size_t indent = 9;
    const auto rows_with = [&](std::size_t reasons) {
        return wrap_lines(cost + ' ' + join(coach::describe_reasons(explanation, human, reasons), " "),
                          screen_columns - indent - 1);
    };
    std::vector<std::string> rows = rows_with(2);
    if (rows.size() > most_rows) rows = rows_with(1);
    if (rows.size() > most_rows) {
        explanation.reasons_for_best.clear();
        rows = rows_with(1);
    }
    return fmt::format("{:{}}{}\n", label, indent, join(rows, '\n' + std::string(indent, ' ')));
}

/// A column for each move, as high as `side`'s lead after that move.
std::string lead_graph(const GameReview& review, Colour side) {
    std::vector<double> leads;
    std::string axis;
    for (const PlyReview& ply : review.plies) {
        if (ply.played.move == Move::pass) continue;
        leads.push_back(ply.position.mover == side ? ply.played.score : -ply.played.score);
        axis += '-';
        if (ply.number % 10 == 0 && axis.size() >= 2)
            axis.replace(axis.size() - 2, 2, std::to_string(ply.number));
    }
    const auto row = [&](int height) {
        std::string text = fmt::format("{:+7}  ", height);
        for (const double lead : leads) text += lead / height >= 1 ? '#' : ' ';
        return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
    };
    return row(30) + row(15) + row(2) + fmt::format("   move  {}\n", axis) + row(-2) + row(-15) + row(-30);
}

std::string losses_row(const GameReview& review, Colour side, std::optional<Colour> human) {
    const PhaseLosses lost = review.losses(side);
    std::vector<std::string> phases;
    phases.reserve(lost.size());
    for (std::size_t i = 0; i < lost.size(); ++i)
        phases.push_back(fmt::format("{} {}", phase_names[i], std::lround(lost[i])));
    return fmt::format("Discs lost: {} {} ({}), {} {}.\n", human ? "you" : coach::side_name(side),
                       std::lround(review.total_loss(side)), join(phases, ", "),
                       coach::side_name(other(side)), std::lround(review.total_loss(other(side))));
}

}  // namespace

std::vector<PlyReview> listed_mistakes(const GameReview& review, std::optional<Colour> human) {
    constexpr std::size_t most_listed = 3;
    return coach::worst_moves(review, human, most_listed);
}

std::string review_page(const GameReview& review, std::optional<Colour> human) {
    const std::vector<PlyReview> mistakes = listed_mistakes(review, human);
    std::string text =
        mistakes.empty()
            ? fmt::format("No move{} cost {} discs or more.\n", human ? " of yours" : "", least_mistake)
            : fmt::format("{} worst move{}:\n", human ? "Your" : "The", mistakes.size() > 1 ? "s" : "");
    for (const PlyReview& ply : mistakes) text += mistake_rows(ply, human);

    const Colour side = human.value_or(Colour::black);
    text += fmt::format("\n{} final lead in discs, with best play after each move:\n",
                        human ? "Your" : "Black's");
    text += lead_graph(review, side) + losses_row(review, side, human);
    text += printable(fmt::format("Searched by {}.", review.searcher)).substr(0, screen_columns - 1) + '\n';
    if (!mistakes.empty())
        text += fmt::format("'retry {}' plays on from before that move. ", mistakes.front().number);
    return text + "'analyze all' rates every move.\n";
}

}  // namespace outflank
