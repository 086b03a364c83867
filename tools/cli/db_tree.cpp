// `db tree`: what a player plays, where they score badly, and where they leave the best line.
#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "engine/board/symmetry.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/batch_runner.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/db_steps.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/text_table.hpp"

namespace outflank::cli {
namespace {

/// A smaller loss may be only the error of the search.
constexpr double notable_branch_loss = 1;
constexpr std::size_t most_tree_findings = 3;

struct BranchValue {
    double value = 0;  ///< In discs, for the tree's side.
    double lost = 0;   ///< What the move costs its mover.
    Move best = Move::none;
};

struct ValuedTree {
    OpeningTree tree;
    std::vector<BranchValue> values{};  ///< One for each branch, or none at all.
    std::string searcher{};
};

std::map<std::optional<std::size_t>, std::vector<std::size_t>> branches_by_parent(const OpeningTree& tree) {
    std::map<std::optional<std::size_t>, std::vector<std::size_t>> children;
    for (std::size_t index = 0; index < tree.branches.size(); ++index)
        children[tree.branches[index].parent].push_back(index);
    return children;
}

/// Finds the best move in the position that `siblings` start from, and rates them beside it.
void rate_siblings(ValuedTree& valued, std::span<const std::size_t> siblings, const Player& reviewer,
                   Searcher& searcher) {
    const Position& position = valued.tree.branches[siblings.front()].before();
    const auto reached_by = [&](Move move) { return canonical(position.board.after(move)); };
    searcher.new_game(1);
    std::vector<RatedMove> rated = searcher.answer({.position = position, .player = reviewer}).moves;
    const Move first_choice = rated.front().move;
    Bitboard others = 0;
    for (const std::size_t index : siblings) {
        const Move move = valued.tree.branches[index].move();
        if (reached_by(move) != reached_by(first_choice)) others |= bit(move);
    }
    if (others != 0) {
        const Bitboard among = others | bit(first_choice);
        rated = searcher
                    .answer({.position = position,
                             .player = reviewer,
                             .move_count = std::popcount(among),
                             .among = among})
                    .moves;
    }
    for (const std::size_t index : siblings) {
        const Board reached = reached_by(valued.tree.branches[index].move());
        const auto played = std::ranges::find_if(
            rated, [&](const RatedMove& each) { return reached_by(each.move) == reached; });
        if (played == rated.end()) throw Error("the search was too short to rate every move");
        valued.values[index] = {
            .value = position.mover == valued.tree.side ? played->score : 0.0 - played->score,
            .lost = rated.front().score - played->score,
            .best = played == rated.begin() ? valued.tree.branches[index].move() : rated.front().move};
    }
}

/// Searches the tree's positions side by side, each on one thread so that the values are repeatable.
void add_tree_values(ValuedTree& valued, const Settings& settings) {
    const ByColour<Player> reviewers{as_reviewer(settings.players.black),
                                     as_reviewer(settings.players.white)};
    std::vector<std::vector<std::size_t>> families;
    for (auto& entry : branches_by_parent(valued.tree)) families.push_back(std::move(entry.second));

    valued.searcher = describe_searcher(reviewers);
    valued.values.resize(valued.tree.branches.size());
    ProgressLine progress;
    const auto rate = [&](std::size_t item, const BatchWorker& worker) {
        const Colour mover = valued.tree.branches[families[item].front()].before().mover;
        worker.searcher.set_resources(worker.share);
        rate_siblings(valued, families[item], reviewers[mover], worker.searcher);
    };
    const auto show_progress = [&](std::size_t item) {
        if (progress.is_due()) progress.show(fmt::format("position {} of {}", item + 1, families.size()));
    };
    BatchRunner(settings.process.threads)
        .run_in_order(families.size(),
                      resources_per_job(settings.process, families.size(), ThreadUse::one_on_each), rate,
                      show_progress);
}

std::string transcript_of_line(const Game& line) {
    return std::string(trim(write_transcript(line)));
}

/// Whether the branch is a move of the tree's player, or of anyone if it has none, that loses much.
bool leaves_best_line(const ValuedTree& valued, std::size_t index) {
    const OpeningTree& tree = valued.tree;
    return !valued.values.empty() && valued.values[index].lost >= notable_branch_loss &&
           (tree.player.empty() || tree.branches[index].before().mover == tree.side);
}

std::string describe_branch_loss(const BranchValue& value) {
    return fmt::format("loses {:.1f}; {} is best", value.lost, to_string(value.best));
}

std::string notes_on_branch(const ValuedTree& valued, std::size_t index) {
    const std::vector<TreeBranch>& branches = valued.tree.branches;
    const TreeBranch& branch = branches[index];
    std::vector<std::string> notes;
    const std::optional<std::string_view> name = opening_name(branch.line);
    if (name && (!branch.parent || name != opening_name(branches[*branch.parent].line)))
        notes.emplace_back(*name);
    if (leaves_best_line(valued, index)) notes.push_back(describe_branch_loss(valued.values[index]));
    if (branch.transposition)
        notes.push_back("as after " + format_moves(branches[*branch.transposition].line.plies()));
    return join(notes, ", ");
}

/// A line for each move. Only a choice between moves is indented, so a line with no choice runs straight
/// down.
std::string draw_tree(const ValuedTree& valued) {
    const OpeningTree& tree = valued.tree;
    const bool has_values = !valued.values.empty();
    const auto children = branches_by_parent(tree);
    std::vector<TableRow> rows{{"move", "by", "games", "score"}};
    if (has_values) rows.back().emplace_back("value");
    std::vector<std::string> margins;  // What stands before the moves that continue each branch.
    for (std::size_t index = 0; index < tree.branches.size(); ++index) {
        const TreeBranch& branch = tree.branches[index];
        const std::vector<std::size_t>& siblings = children.at(branch.parent);
        std::string margin = branch.parent ? margins[*branch.parent] : "";
        margins.push_back(margin);
        if (siblings.size() > 1) {
            margin += "+ ";
            margins.back() += index == siblings.back() ? "  " : "| ";
        }
        rows.push_back(
            {fmt::format("{}{}. {}", margin, branch.line.move_number(branch.line.played().size() - 1),
                         to_string(branch.move())),
             std::string(to_string(branch.before().mover)), std::to_string(branch.tally.games),
             format_percent(branch.tally)});
        if (has_values) rows.back().push_back(fmt::format("{:+.1f}", valued.values[index].value));
        rows.back().push_back(notes_on_branch(valued, index));
    }
    return format_text_table(rows, has_values ? "<<>>><" : "<<>><");
}

/// The moves that leave the best line. The one that lost the most discs in all its games comes first.
std::vector<std::size_t> costly_branches(const ValuedTree& valued) {
    std::vector<std::size_t> costly;
    for (std::size_t index = 0; index < valued.values.size(); ++index) {
        if (leaves_best_line(valued, index)) costly.push_back(index);
    }
    std::ranges::sort(costly, {}, [&](std::size_t index) {
        return std::pair(
            -valued.values[index].lost * static_cast<double>(valued.tree.branches[index].tally.games), index);
    });
    return costly;
}

std::string list_findings(const ValuedTree& valued, const std::string& heading,
                          std::span<const std::size_t> indexes) {
    if (indexes.empty()) return "";
    std::vector<TableRow> rows;
    for (const std::size_t index : indexes.first(std::min(indexes.size(), most_tree_findings))) {
        const TreeBranch& branch = valued.tree.branches[index];
        rows.push_back({"", transcript_of_line(branch.line), format_percent(branch.tally),
                        "in " + count_of_games(branch.tally.games),
                        leaves_best_line(valued, index) ? describe_branch_loss(valued.values[index]) : ""});
    }
    return fmt::format("\n{}:\n{}", heading, format_text_table(rows, "<<><<"));
}

std::string tree_as_text(const ValuedTree& valued) {
    const OpeningTree& tree = valued.tree;
    const std::string colour = tree.side == Colour::black ? "Black" : "White";
    const std::string who = tree.player.empty() ? colour : tree.player;
    std::string text = fmt::format("{}: {}", tree.player.empty() ? "All players" : who + " as " + colour,
                                   count_of_games(tree.tally.games));
    if (tree.tally.percent())
        text += fmt::format(", with a score of {} for {}", format_percent(tree.tally), who);
    text += '\n';
    if (tree.branches.empty()) return text;
    text += draw_tree(valued);
    if (tree.fewest_games > 1)
        text += fmt::format("Moves of fewer than {} games are left out.\n", tree.fewest_games);
    if (!valued.values.empty())
        text += fmt::format("Values are discs for {}, by {}.\n", who, valued.searcher);
    text += list_findings(valued, fmt::format("Where {} scores badly", who), weak_branches(tree));
    return text + list_findings(valued,
                                fmt::format("Where {} the best line",
                                            tree.player.empty() ? "players leave" : who + " leaves"),
                                costly_branches(valued));
}

std::string tree_as_json(const ValuedTree& valued) {
    const OpeningTree& tree = valued.tree;
    const auto counts = [](const GameTally& tally) {
        return json::Value{
            {"games", tally.games}, {"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
    };
    json::Value branches = json::Value::array();
    for (std::size_t index = 0; index < tree.branches.size(); ++index) {
        const TreeBranch& branch = tree.branches[index];
        json::Value object{{"line", transcript_of_line(branch.line)},
                           {"move", to_string(branch.move())},
                           {"colour", to_string(branch.before().mover)},
                           {"parent", branch.parent ? json::Value(*branch.parent) : json::Value()}};
        object.update(counts(branch.tally));
        if (branch.transposition) object["transposition"] = *branch.transposition;
        if (!valued.values.empty()) {
            const BranchValue& value = valued.values[index];
            object.update({{"value", json::score(value.value)},
                           {"lost", json::score(value.lost)},
                           {"best", to_string(value.best)}});
        }
        branches.push_back(std::move(object));
    }
    json::Value object{{"colour", to_string(tree.side)}};
    if (!tree.player.empty()) object["player"] = tree.player;
    object.update(counts(tree.tally));
    if (!valued.values.empty()) object["searcher"] = valued.searcher;
    object["branches"] = std::move(branches);
    return json::dump(object) + '\n';
}

}  // namespace

int show_tree(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db tree [POSITION] [--player NAME] [--as COLOUR] [OPTIONS]",
         .description =
             "Shows what a player plays, with their score and the engine's value at each branch. It then "
             "lists\nwhere they score badly, and where they leave the best line. Without --as, each colour "
             "has a tree.",
         .example = "outflank db tree --player 'Marc Tastet' --as white --years 2015-",
         .options = with_all_setting_flags(
             with_filter_flags({{"position", "P", "Where the tree starts (default: the start)."},
                                {"moves", "N", "How many moves a line has (default 12)."},
                                {"min-games", "N",
                                 "Leave out the moves of fewer games (default: a twentieth of the games)."},
                                {"values", "", "Give the engine's values, which is the default."},
                                {"no-values", "", "Search nothing, and so answer at once."},
                                {"json", "", "Print a JSON object for each tree."}}),
             Use::analyze | Use::database),
         .most_operands = 1},
        arguments);
    const bool wants_values = !line.has("no-values");
    if (!wants_values && line.has("values")) throw UsageError("give --values or --no-values, but not both");
    if (!wants_values) refuse_search_settings(line, "does nothing with --no-values");
    const Game root = position_argument(line).value_or(Game{});
    const TreeLimits limits{.moves = line.integer("moves", 1, greatest_depth).value_or(TreeLimits{}.moves),
                            .fewest_games = line.integer("min-games", 1, INT32_MAX)};
    GameFilter filter = filter_of(line);
    const Settings settings = with_every_core(user_settings(line, Use::analyze | Use::database));
    const GameDatabase database = open_to_browse(settings.process.database.path());
    exit_when_output_closes();

    std::vector<std::optional<Colour>> colours{filter.colour};
    if (filter.player && !filter.colour) colours = {Colour::black, Colour::white};
    for (const std::optional<Colour> colour : colours) {
        filter.colour = colour;
        ValuedTree valued{database.tree(root, filter, limits)};
        if (wants_values && !valued.tree.branches.empty()) add_tree_values(valued, settings);
        if (colour != colours.front() && !line.has("json")) print_line("");
        write_output(line.has("json") ? tree_as_json(valued) : tree_as_text(valued));
    }
    return 0;
}

}  // namespace outflank::cli
