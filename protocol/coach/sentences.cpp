#include "protocol/coach/sentences.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "protocol/report/report.hpp"

namespace outflank::coach {
namespace {

std::string count_of(long number, std::string_view noun) {
    return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string name_for(Colour side, std::optional<Colour> reader) {
    return side == reader ? "you" : side_name(side);
}

/// Words each reason as the end of a sentence whose subject is the move: "It takes a corner".
struct Predicate {
    Colour mover;
    std::optional<Colour> reader;

    [[nodiscard]] std::string self() const { return name_for(mover, reader); }
    [[nodiscard]] std::string opponent() const { return name_for(other(mover), reader); }

    std::string operator()(OnlyMove) const { return "is the only legal move"; }
    std::string operator()(AllAlike) const { return "is the same as every other move here, by symmetry"; }
    std::string operator()(TakesCorner) const { return "takes a corner, which can never be flipped"; }
    std::string operator()(ForcesPass) const { return fmt::format("forces {} to pass", opponent()); }

    std::string operator()(const WipeOut& fact) const {
        return fmt::format("{} every disc in the best line, {}", fact.winner == mover ? "wins" : "loses",
                           list_moves(fact.line));
    }
    std::string operator()(OffersCorner fact) const {
        return fmt::format("lets {} take the corner {}", opponent(), to_string(fact.corner));
    }
    std::string operator()(GuardsCorner fact) const {
        return fmt::format("keeps {} out of the corner {} for now", opponent(), to_string(fact.corner));
    }
    std::string operator()(const CornerInLine& fact) const {
        return fmt::format("{} the corner {} in the best line, {}", fact.taker == mover ? "wins" : "loses",
                           to_string(fact.line.back()), list_moves(fact.line));
    }
    std::string operator()(NextToCorner fact) const {
        return fmt::format("puts a disc next to the empty corner {}", to_string(fact.corner));
    }
    std::string operator()(WinsStableDiscs fact) const {
        return fmt::format("wins {} stable discs: no move can flip them", count(fact.discs));
    }
    std::string operator()(YieldsStableDiscs fact) const {
        return fmt::format("lets {} win {} stable discs with {}", opponent(), count(fact.discs),
                           to_string(fact.reply));
    }
    std::string operator()(OpponentMobility fact) const {
        return fmt::format("leaves {} {}, where {} would leave {}", opponent(), count_of(fact.moves, "move"),
                           to_string(fact.other), fact.moves_after_other);
    }
    std::string operator()(OwnMobility fact) const {
        return fmt::format("leaves {} {} after the best reply, {}", self(),
                           fact.moves == 0 ? "no move" : "only " + count_of(fact.moves, "move"),
                           to_string(fact.reply));
    }
    std::string operator()(Frontier fact) const {
        return fmt::format("leaves {} {} next to empty squares, where {} would leave {}", self(),
                           count_of(fact.discs, "disc"), to_string(fact.other), fact.discs_after_other);
    }
    std::string operator()(LastInRegion fact) const {
        std::vector<Move> squares;
        for (const Square square : Squares(fact.region)) squares.push_back(square);
        if (squares.size() == 1 && fact.side == mover) return "takes the last move in its region";
        if (squares.size() == 1)
            return fmt::format("leaves the isolated square {} to {}, in the best line", list_moves(squares),
                               opponent());
        return fmt::format("gives {} the last move in the region {}, in the best line",
                           name_for(fact.side, reader), list_moves(squares));
    }
};

/// For a move that no reason explains.
std::string describe_best_line(const RatedMove& rated) {
    constexpr std::size_t longest_line = 5;
    if (rated.pv.empty()) return "No simple reason stands out.";
    std::vector<Move> line = rated.pv;
    line.resize(std::min(line.size(), longest_line));
    return fmt::format("No simple reason stands out. Best play goes on {}.", list_moves(line));
}

std::string describe_verdict(const Explanation& explanation, std::optional<Colour> reader) {
    const std::string move = to_string(explanation.played.move);
    if (explanation.is_mistake())
        return fmt::format("{} is a mistake that costs {}.", move, describe_loss(explanation));
    const std::string outlook = describe_outlook(explanation.played, explanation.position.mover, reader);
    if (explanation.played.move == explanation.best.move)
        return fmt::format("{} is a best move: with best play, {}.", move, outlook);
    return fmt::format("{} is nearly as good as {}: with best play, {}.", move,
                       to_string(explanation.best.move), outlook);
}

}  // namespace

std::string side_name(Colour colour) {
    return colour == Colour::black ? "Black" : "White";
}

std::string describe_discs(double discs, bool is_exact) {
    return (is_exact ? "" : "about ") + count_of(std::lround(discs), "disc");
}

std::string describe_outlook(const RatedMove& rated, Colour mover, std::optional<Colour> reader) {
    const bool is_proven = rated.kind == ScoreKind::exact || rated.kind == ScoreKind::wld;
    if (std::lround(rated.score) == 0) return is_proven ? "the game is a draw" : "the game is even";
    const std::string name = name_for(mover, reader);
    const std::string_view ending = mover == reader ? "" : "s";
    if (rated.kind == ScoreKind::wld)
        return fmt::format("{} {}{}", name, rated.score > 0 ? "win" : "lose", ending);
    return fmt::format("{} end{} {} {}", name, ending, describe_discs(std::abs(rated.score), is_proven),
                       rated.score > 0 ? "ahead" : "behind");
}

std::string describe_loss(const Explanation& explanation) {
    return describe_discs(explanation.loss(), explanation.played.kind == ScoreKind::exact &&
                                                  explanation.best.kind == ScoreKind::exact);
}

std::vector<std::string> describe_reasons(const Explanation& explanation, std::optional<Colour> reader,
                                          std::size_t most) {
    const Predicate predicate{.mover = explanation.position.mover, .reader = reader};
    std::vector<Reason> told = explanation.reasons;
    told.resize(std::min(told.size(), most));
    std::vector<std::string> sentences;
    sentences.reserve(told.size() + 1);
    for (const Reason& reason : told) {
        sentences.push_back(
            fmt::format("It {}{}.", sentences.empty() ? "" : "also ", std::visit(predicate, reason)));
    }
    // A reason of the same kind would only say the same thing the other way round.
    const auto for_best = std::ranges::find_if(explanation.reasons_for_best, [&](const Reason& reason) {
        return std::ranges::none_of(told, [&](const Reason& each) { return each.index() == reason.index(); });
    });
    const std::string best = to_string(explanation.best.move);
    if (for_best != explanation.reasons_for_best.end()) {
        sentences.push_back(fmt::format("Better is {}, which {}.", best, std::visit(predicate, *for_best)));
        return sentences;
    }
    if (told.empty()) sentences.push_back(describe_best_line(explanation.played));
    if (explanation.is_mistake()) sentences.push_back(fmt::format("Better is {}.", best));
    return sentences;
}

std::string describe(const Explanation& explanation, std::optional<Colour> reader) {
    if (explanation.played.move == Move::pass) return "There is no legal move, so the pass is forced.";
    return describe_verdict(explanation, reader) + '\n' + join(describe_reasons(explanation, reader), "\n");
}

}  // namespace outflank::coach
