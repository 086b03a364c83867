#include "engine/book/edax_book.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "engine/book/egaroucid_book.hpp"
#include "engine/eval/weights.hpp"
#include "engine/search/search.hpp"

namespace outflank {
namespace {

constexpr std::string_view edax_magic = "XADEKOOB";
constexpr std::uint8_t edax_version = 4;
constexpr std::uint8_t edax_release = 6;
constexpr std::size_t edax_date_size = 8;
constexpr int edax_infinity = 127;  ///< Its negative stands for no score.

// Edax takes an unproven score to be out by this many discs.
constexpr int edax_midgame_error = 2;
constexpr int edax_endgame_error = 1;

/// A link or a leaf.
struct EdaxMove {
    std::int8_t score = -edax_infinity;
    Move move = Move::none;
};

/// Egaroucid leaves its own marks for "unset" in the Edax books that it writes.
void check_edax_score(const RecordStream& file, int score) {
    if (!is_in_range(score) && std::abs(score) != edax_infinity && std::abs(score) != -egaroucid_no_score)
        throw file.damage(fmt::format("{} is not a score", score));
}

ForeignRecord read_edax_record(RecordStream& file) {
    ForeignRecord record{.board = file.get_board(), .value = 0, .level = 0};
    file.skip(4 * sizeof(std::uint32_t));  // The counts of lines follow from the leaves.
    record.value = file.get<std::int16_t>();
    check_edax_score(file, record.value);
    file.skip(2 * sizeof(std::int16_t));  // So do the bounds.
    const int links = file.get<std::uint8_t>();
    if (links > std::max(count(record.board.moves()), 1))
        throw file.damage("a position has more links than moves");
    record.level = file.get<std::uint8_t>();
    record.is_by_person = record.level == level_of_a_person;
    if (static_cast<std::int8_t>(record.level) == egaroucid_no_level) record.level = 0;
    if (record.level > greatest_depth && !record.is_by_person)
        throw file.damage(fmt::format("{} is not a level", record.level));
    record.is_proven = !record.is_by_person && record.board.empty_count() <= empties_solved_at(record.level);

    int best = -edax_infinity;
    for (int i = 0; i <= links; ++i) {
        const auto [score, move] = file.get<EdaxMove>();
        check_edax_score(file, score);
        const bool is_leaf = i == links;
        if (!is_legal(record.board, move) && (!is_leaf || (move != Move::none && is_in_range(score))))
            throw file.damage(is_leaf ? "a leaf is not a legal move" : "a link is not a legal move");
        if (is_leaf) record.leaf = Leaf{.move = move, .score = score};
        if (is_in_range(score)) best = std::max<int>(best, score);
    }
    if (!is_in_range(record.value)) record.value = best;
    return record;
}

/// What Edax backs up beside a value. The counts are of leaves, and only solved ones have a result.
struct EdaxTally {
    std::array<std::uint32_t, 4> wins_draws_losses_lines{};
    std::int16_t lower = -edax_infinity;
    std::int16_t upper = -edax_infinity;

    [[nodiscard]] static EdaxTally of_leaf(int score, bool is_proven) {
        const int error = is_proven ? 0 : edax_midgame_error;
        const auto once_if = [&](bool holds) { return is_proven && holds ? 1U : 0U; };
        return {.wins_draws_losses_lines = {once_if(score > 0), once_if(score == 0), once_if(score < 0), 1},
                .lower = static_cast<std::int16_t>(score - error),
                .upper = static_cast<std::int16_t>(score + error)};
    }

    [[nodiscard]] EdaxTally for_opponent() const {
        const auto& [wins, draws, losses, lines] = wins_draws_losses_lines;
        return {.wins_draws_losses_lines = {losses, draws, wins, lines},
                .lower = static_cast<std::int16_t>(-upper),
                .upper = static_cast<std::int16_t>(-lower)};
    }

    void add(const EdaxTally& move) {
        for (std::size_t i = 0; i < wins_draws_losses_lines.size(); ++i) {
            std::uint32_t& sum = wins_draws_losses_lines[i];
            sum += std::min(move.wins_draws_losses_lines[i], UINT32_MAX - sum);
        }
        lower = std::max(lower, move.lower);
        upper = std::max(upper, move.upper);
    }
};

struct EdaxRecord {
    Board board;
    int value;
    int level;
    std::vector<EdaxMove> links{};
    EdaxMove leaf{};
    EdaxTally tally{};
};

class EdaxWriter {
public:
    /// Every position that this one's moves lead to must have been added already.
    void add(const ExportedPosition& position) {
        const BookEntry& entry = position.entry;
        if (entry.board.is_over()) return finished_games_.push_back(entry);
        EdaxRecord record{.board = entry.board,
                          .value = in_whole_discs(entry.bounds()),
                          .level = std::max<int>(entry.depth, 1)};
        for (const Link& link : position.links) {
            record.links.push_back({static_cast<std::int8_t>(in_whole_discs(link.bounds())), link.move});
            record.tally.add(tally_after(entry.board, link).for_opponent());
        }
        std::ranges::stable_sort(record.links, std::greater{}, &EdaxMove::score);
        const std::optional<Leaf> leaf = position.leaf ? position.leaf : stand_in_leaf(position, record);
        if (leaf) {
            record.leaf = {static_cast<std::int8_t>(leaf->score), leaf->move};
            record.tally.add(EdaxTally::of_leaf(leaf->score, position.leaf && entry.is_proven != 0));
        }
        write(record);
    }

    [[nodiscard]] std::string finished() && {
        for (const BookEntry& entry : finished_games_) {
            if (!tallies_.contains(entry.board) && !tallies_.contains(canonical(entry.board.swapped())))
                write_finished_game(entry.board, in_whole_discs(entry.bounds()), entry.depth);
        }
        const auto usual_level = std::ranges::max_element(records_by_level_) - records_by_level_.begin();
        ByteWriter header;
        header.put_all<char>(edax_magic);
        header.put(edax_version);
        header.put(edax_release);
        header.put(std::array<char, edax_date_size>{});  // Without a date, the same book gives the same file.
        header.put(std::array<std::int32_t, 5>{std::max(static_cast<int>(usual_level), 1),
                                               fewest_empties_ + 1, edax_midgame_error, edax_endgame_error,
                                               0});
        header.put(static_cast<std::uint32_t>(tallies_.size()));
        return header.bytes() + records_.bytes();
    }

private:
    /// Edax's `book fix` throws a record away if it has no leaf although some move has no link, so a short
    /// search finds one. Edax works the value out again from the links and the leaf, so the leaf's score must
    /// lead to the value that the position has.
    std::optional<Leaf> stand_in_leaf(const ExportedPosition& position, const EdaxRecord& record) {
        const bool needs_value = record.links.empty() || record.links.front().score < record.value;
        const Bitboard unlinked = unlinked_moves(record.board, position.links);
        if (unlinked == 0) return needs_value ? std::optional(Leaf{Move::none, record.value}) : std::nullopt;
        const Bitboard wanted = unlinked & ~position.removed_moves;
        if (wanted == 0)
            return Leaf{*Squares(unlinked).begin(), needs_value ? record.value : -best_result.value};
        // An imported book may have millions of such positions.
        const int depth = position.entry.is_imported() ? 4 : 10;
        // Most exports need no search, and unpacking the network takes time and memory.
        if (!search_) search_.emplace(embedded_weights(Model::network), SearchResources{.hash_mebibytes = 4});
        const RatedMove best = search_
                                   ->run({.board = record.board,
                                          .limits = {.depth = depth, .exact_empties = 0, .wld_empties = 0},
                                          .purpose = Purpose::play,
                                          .among = wanted})
                                   .moves.front();
        // A guess must not tie with the moves that the book knows.
        const int score = std::min(static_cast<int>(std::lround(best.score)), record.value - 1);
        return Leaf{best.move, needs_value ? record.value : std::max(score, -best_result.value)};
    }

    /// Edax needs a record for the very board that a link leads to, also if its mover has no move.
    EdaxTally tally_after(Board board, const Link& link) {
        const Board next = link.keeps_turn ? canonical(board.after(link.move)) : link.target.board;
        if (const auto written = tallies_.find(next); written != tallies_.end()) return written->second;
        const int value = -in_whole_discs(link.bounds());
        if (next.is_over()) {
            write_finished_game(next, value, link.target.depth);
        } else {
            write({.board = next,
                   .value = value,
                   .level = std::max<int>(link.target.depth, 1),
                   .links = {{static_cast<std::int8_t>(value), Move::pass}},
                   .tally = tallies_.at(link.target.board).for_opponent()});
        }
        return tallies_.at(next);
    }

    void write_finished_game(Board board, int value, int level) {
        write({.board = board,
               .value = value,
               .level = level,
               .leaf = {static_cast<std::int8_t>(value), Move::none},
               .tally = EdaxTally::of_leaf(value, true)});
    }

    void write(EdaxRecord record) {
        const auto value = static_cast<std::int16_t>(record.value);
        const int level = std::min(record.level, greatest_depth);
        // A value that was fixed, and not backed up, may lie outside the bounds of its moves.
        record.tally.lower = std::min(record.tally.lower, value);
        record.tally.upper = std::max(record.tally.upper, value);
        records_.put(record.board);
        records_.put(record.tally.wins_draws_losses_lines);
        records_.put(std::array{value, record.tally.lower, record.tally.upper});
        records_.put(static_cast<std::uint8_t>(record.links.size()));
        records_.put(static_cast<std::uint8_t>(level));
        for (const EdaxMove& link : record.links) records_.put(link);
        records_.put(record.leaf);
        tallies_.emplace(record.board, record.tally);
        ++records_by_level_.at(static_cast<std::size_t>(level));
        fewest_empties_ = std::min(fewest_empties_, record.board.empty_count());
    }

    std::optional<Search> search_;
    ByteWriter records_;
    BoardMap<EdaxTally> tallies_;
    std::vector<BookEntry> finished_games_;
    std::array<std::size_t, greatest_depth + 1> records_by_level_{};
    int fewest_empties_ = fewest_book_empties;
};

}  // namespace

int empties_solved_at(int level) {
    if (level <= 10) return 2 * level;
    if (level >= greatest_depth) return square_count;
    return level <= 18 ? 21 : 24;
}

bool is_edax_book(std::string_view head) {
    return head.starts_with(edax_magic);
}

ImportedBook read_edax_book(RecordStream& file) {
    file.skip(edax_magic.size());
    if (const int version = file.get<std::uint8_t>(); version != edax_version)
        throw Error("this Edax book has version {} at offset {}, and only version {} can be read", version,
                    edax_magic.size(), edax_version);
    file.skip(sizeof edax_release + edax_date_size + 5 * sizeof(std::int32_t));
    const std::size_t promised = file.get_count();
    RecordCollector records;
    // Edax itself reads to the end, whatever the header says. Fewer records than that mean a file cut short.
    for (std::size_t i = 0; i < promised || !file.at_end(); ++i) records.add(read_edax_record(file));
    return std::move(records).finished();
}

std::string write_edax_book(const Book& book) {
    EdaxWriter writer;
    for_each_exported(book, [&](const ExportedPosition& position) { writer.add(position); });
    return std::move(writer).finished();
}

}  // namespace outflank
