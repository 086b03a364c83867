#include "engine/book/book_text.hpp"

#include <array>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/book/draft.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// Version 2 adds these fields, each with the value that another engine's book gave.
constexpr std::array<std::string_view, 4> origin_names{"", "imported", "person", "revised"};

constexpr std::array<std::string_view, 7> mark_names{"none",  "good", "better", "even",
                                                     "worse", "bad",  "removed"};

/// Three places tell any two scores apart.
std::string book_score(Score score) {
    return fmt::format("{:.3f}", in_discs(score));
}

std::string format_entry(const BookEntry& entry) {
    std::string line =
        fmt::format("{}; value={}", format_board({.board = entry.board}), book_score(entry.bounds().score()));
    if (entry.depth > 0) line += fmt::format(" depth={}", entry.depth);
    if (entry.spare_move != Move::none) {
        line +=
            fmt::format(" spare={} {}={}", to_string(entry.spare_move),
                        entry.is_proven != 0 ? "exact" : "estimate", book_score(Score{entry.spare_score}));
    }
    if (entry.origin != Origin::own)
        line +=
            fmt::format(" {}={}", origin_names[static_cast<std::size_t>(entry.origin)], entry.given_discs);
    if (entry.games > 0) line += fmt::format(" games={}", entry.games);
    if (entry.mark != Mark::none)
        line += fmt::format(" mark={}", mark_names[static_cast<std::size_t>(entry.mark)]);
    return line + '\n';
}

void read_field(BookEntry& entry, std::string_view name, std::string_view value) {
    if (name == "depth") {
        entry.depth = static_cast<std::uint8_t>(parse_int(value, 1, greatest_depth));
    } else if (name == "spare") {
        entry.spare_move = to_move(value).value_or(Move::pass);
        if (entry.spare_move == Move::pass || !contains(entry.board.moves(), entry.spare_move)) {
            throw Error("{} is not a legal move", excerpt(value));
        }
    } else if (name == "estimate" || name == "exact") {
        const double discs = parse_real(value, -best_result.value, best_result.value);
        entry.spare_score = static_cast<std::int16_t>(nearest_score(discs).value);
        entry.is_proven = name == "exact" ? 1 : 0;
    } else if (name == "games") {
        entry.games = static_cast<std::uint32_t>(parse_int64(value, 0, UINT32_MAX));
    } else if (name == "mark") {
        const auto* const found = std::ranges::find(mark_names, value);
        if (found == mark_names.end())
            throw Error("{} is not good, better, even, worse, bad or removed", excerpt(value));
        entry.mark = static_cast<Mark>(found - mark_names.begin());
    } else if (const auto* const origin = std::ranges::find(origin_names, name);
               origin != origin_names.end() && !name.empty()) {
        entry.origin = static_cast<Origin>(origin - origin_names.begin());
        entry.given_discs = static_cast<std::int8_t>(parse_int(value, -best_result.value, best_result.value));
    } else if (name != "value") {
        throw Error("there is no such field");
    }
}

BookEntry parse_entry(std::string_view line) {
    BookEntry entry{parse_position(position_part(line)).position().board};
    const std::size_t semicolon = line.find(';');
    for (const std::string& field :
         split_words(semicolon == std::string_view::npos ? "" : line.substr(semicolon + 1))) {
        const std::vector<std::string_view> parts = split(field, '=');
        if (parts.size() != 2) throw Error("{} is not NAME=VALUE", excerpt(field));
        at_place(excerpt(parts[0]), [&] { read_field(entry, lower_case(parts[0]), lower_case(parts[1])); });
    }
    if (entry.board.moves() == 0 && !(entry.board.is_over() && entry.is_imported()))
        throw Error("the side to move has no move");
    if (entry.origin == Origin::own) check_early_enough(entry.board);
    if (entry.origin != Origin::own && entry.depth == 0) throw Error("an imported value needs a depth");
    if (entry.is_blank()) throw Error("the position needs a depth or a mark");
    if (entry.depth == 0 && entry.spare_move != Move::none) throw Error("a spare move needs a depth");

    return keyed(entry);
}

}  // namespace

std::string format_book(const BookFile& book) {
    std::vector<BookEntry> entries = entries_of(book);
    std::ranges::stable_sort(entries, std::greater{},
                             [](const BookEntry& entry) { return entry.board.empty_count(); });
    std::string text = fmt::format("{}2\n", book_heading);
    for (const BookEntry& entry : entries) text += format_entry(entry);
    return text;
}

std::vector<BookEntry> parse_book(std::string_view text) {
    std::vector<BookEntry> entries;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        at_place(fmt::format("line {}", ++number), [&] {
            if (line.starts_with(book_heading)) {
                const std::string_view version = trim(line.substr(book_heading.size()));
                if (version != "1" && version != "2")
                    throw Error("this release reads only versions 1 and 2 of a book's text");
            }
            if (!position_part(line).empty()) entries.push_back(parse_entry(line));
        });
    }
    if (entries.empty() && !text.starts_with(book_heading)) throw Error("the file holds no book");
    return entries;
}

}  // namespace outflank
