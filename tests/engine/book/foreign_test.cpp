#include <array>
#include <map>
#include <utility>

#include "engine/book/book_formats.hpp"
#include "engine/book/book_text.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

/// The files here are put together byte by byte, from the formats' descriptions, and never by our writers.
namespace outflank::test {
namespace {

/// Black takes the last white disc with f4, and wins by 64.
constexpr std::string_view wipe_out = "d3c3b3d2e1d6d7e3f4";

/// Black must pass after these moves.
constexpr std::string_view early_pass = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

template <class... Fields>
std::string packed(const Fields&... fields) {
    ByteWriter writer;
    (writer.put(fields), ...);
    return writer.bytes();
}

std::string small(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) bytes += static_cast<char>(number);
    return bytes;
}

int square(std::string_view name) {
    return static_cast<int>(to_move(name).value());
}

/// `moves` is a score and a square for each link, and then for the leaf.
std::string edax_record(Board board, int value, std::initializer_list<int> moves, int level = 12) {
    const std::array<std::int16_t, 3> scores{static_cast<std::int16_t>(value), -127, 127};
    return packed(board, std::array<std::uint32_t, 4>{}, scores)
        .append(small({static_cast<int>(moves.size() / 2) - 1, level}))
        .append(small(moves));
}

std::string with_records(std::string header, const std::vector<std::string>& records) {
    return header.append(packed(static_cast<std::uint32_t>(records.size()))).append(join(records, ""));
}

std::string edax_file(const std::vector<std::string>& records) {
    return with_records(std::string("XADEKOOB\4\4").append(28, '\0'), records);
}

std::string egbk3_record(Board board, int value, int level, int leaf_score = -126, int leaf = 125) {
    return packed(board).append(small({value, level, 1, 0, 0, 0, leaf_score, leaf, level}));
}

/// The source gives a few bytes at a time, as a pipe may.
ImportedBook read_book(std::string_view file) {
    RecordStream stream([&](char* buffer, std::size_t size) {
        const std::size_t given = file.copy(buffer, std::min<std::size_t>(size, 7));
        file.remove_prefix(given);
        return given;
    });
    return read_any_book(stream);
}

Book imported(std::string_view file, BookFile base = {}) {
    return amended({.base = std::move(base)}, read_book(file).entries);
}

/// Gives text such as `d6 1 c3, f6 -2`, with the spare move last.
std::string page_of(const Book& book, Board board) {
    std::vector<std::string> lines;
    for (const RatedMove& rated : BookPage(book, board).moves_and_spare()) {
        lines.push_back(fmt::format("{} {}", to_string(rated.move), rated.score + 0.0));
        for (const Move move : rated.pv) lines.back() += fmt::format(" {}", to_string(move));
    }
    return join(lines, ", ");
}

/// Returns each record's value, after checking what Edax relies on: keys in their least form, links that
/// lead to a record whose value they negate, and a real leaf wherever a move has no link.
std::map<Board, int> checked_edax_values(std::string_view file) {
    ByteReader reader(file.substr(38));
    std::map<Board, int> values;
    std::vector<std::pair<Board, int>> targets;
    for (auto left = reader.get<std::uint32_t>(); left > 0; --left) {
        const auto board = reader.get<Board>();
        reader.take(16);
        const auto scores = reader.get<std::array<std::int16_t, 3>>();
        REQUIRE((canonical(board) == board && scores[1] <= scores[0] && scores[0] <= scores[2]));
        REQUIRE(values.emplace(board, scores[0]).second);
        const auto links = reader.get<std::array<std::uint8_t, 2>>()[0];
        Bitboard unlinked = board.moves();
        for (int i = 0; i < links; ++i) {
            const int score = +reader.get<std::int8_t>();
            const auto move = reader.get<Move>();
            if (move != Move::pass) unlinked &= ~bit(move);
            targets.emplace_back(canonical(board.after(move)), -score);
        }
        REQUIRE((reader.get<std::int8_t>() != -127 || links > 0));
        const auto leaf = reader.get<Move>();
        REQUIRE((unlinked == 0 || (leaf < Move::pass && contains(unlinked, leaf))));
    }
    CHECK(reader.at_end());
    CHECK(std::ranges::all_of(targets,
                              [&](const auto& target) { return values.at(target.first) == target.second; }));
    return values;
}

Board before_move(std::string_view moves) {
    return board_of(moves.substr(0, moves.size() - 2));
}

Board after_last_move(std::string_view moves) {
    return before_move(moves).after(to_move(moves.substr(moves.size() - 2)).value());
}

TEST_CASE("an Edax book comes through in any orientation, with passes, finished games and late positions") {
    const Board passing = after_last_move(early_pass);
    const Board over = after_last_move(wipe_out);
    const Board late = board_of(example_moves.substr(0, 100));
    REQUIRE((passing.must_pass() && over.is_over()));
    const std::string file = edax_file({
        edax_record(board_of("d3"), 1, {1, square("c5"), -2, square("c3")}),
        edax_record(board_of("f5d6"), -1, {-1, square("c3")}),
        edax_record(before_move(early_pass), 7, {7, square("f8"), -127, 65}),
        edax_record(passing, -7, {-7, 64, -127, 65}),
        edax_record(passing.swapped(), 7, {7, square("c3")}),
        edax_record(before_move(wipe_out), 64, {64, square("f4"), -127, 65}),
        edax_record(over, -64, {-64, 65}),
        edax_record(late, 0, {0, square("b8")}),
    });
    const Book book = imported(file);
    const std::map<Board, int> values = checked_edax_values(book_format_named("edax").write(book));
    CHECK(values.size() == 8);
    CHECK(values.at(canonical(passing)) == -7);
    CHECK(values.at(canonical(over)) == -64);
    for (const char* format : {"edax", "egaroucid", "text"}) {
        CAPTURE(format);
        const Book again = imported(book_format_named(format).write(book));
        CHECK(page_of(again, board_of("f5")) == "d6 1 c3, f6 -2");
        CHECK(page_of(again, board_of("c4")) == "e3 1 f6, c3 -2");
        // For Edax these two get a leaf, which follows.
        CHECK(page_of(again, before_move(early_pass)).starts_with("f8 7 pass c3"));
        CHECK(page_of(again, before_move(wipe_out)).starts_with("f4 64"));
        CHECK(page_of(again, late) == "b8 0");
    }
    CHECK(BookPage(book, late).moves_and_spare().at(0).kind == ScoreKind::exact);
}

TEST_CASE(
    "an Edax position whose leaf is a pass keeps its value, and an unset value follows from the moves") {
    const Book book =
        imported(edax_file({edax_record(before_move(early_pass), -127, {7, square("f8"), -127, 65}),
                            edax_record(after_last_move(early_pass), -7, {-7, 64})}));
    CHECK(page_of(book, before_move(early_pass)) == "f8 7 pass");
    CHECK(checked_edax_values(book_format_named("edax").write(book)).at(canonical(before_move(early_pass))) ==
          7);
}

TEST_CASE("an Edax book that Egaroucid wrote has its marks for a missing leaf or level") {
    const Book book = imported(edax_file({edax_record(board_of("f5"), 1, {1, square("d6"), -126, 65}),
                                          edax_record(board_of("f5d6"), -1, {-126, 65}, -1)}));
    CHECK(page_of(book, board_of("f5")) == "d6 1");
}

TEST_CASE("Edax's text has no values, so they are backed up from its leaves") {
    const auto line = [](std::string_view moves, std::string_view rest) {
        return format_board({.board = board_of(moves)}) + std::string(rest);
    };
    const Book book =
        imported(line("f5", ",21,F4,-6\n") + line("f5d6", ",21,C5,-3\n") + line("f5d6c3", ",21,D3,1\n"));
    CHECK(page_of(book, board_of("f5")) == "d6 1 c3 d3, f4 -6");
    CHECK_THROWS_WITH(std::ignore = read_book(line("f5", ",21,A1,0\n")),
                      Contains("line 1: 'A1' is not a legal move"));
}

TEST_CASE("each version of an Egaroucid book gives its values") {
    const Board d6 = board_of("f5d6");
    const Board f6 = board_of("d3c3");
    for (const std::string& file :
         {with_records("DICUORAGE\3",
                       {egbk3_record(board_of("f5"), 0, 9), egbk3_record(d6, -1, 9), egbk3_record(f6, 2, 9)}),
          with_records("DICUORAGE\2", {packed(board_of("f5")) + small({0, 9, 1, 5, 43}),
                                       packed(d6) + small({-1, 9, 0}), packed(f6) + small({2, 9, 0})}),
          with_records("", {packed(board_of("f5")) + small({64}), packed(d6) + small({65}),
                            packed(f6) + small({62})})}) {
        const Book book = imported(file);
        CHECK(page_of(book, board_of("f5")) == "d6 1, f6 -2");
        CHECK(checked_edax_values(book_format_named("edax").write(book)).at(canonical(board_of("f5"))) == 0);
    }
}

TEST_CASE("an Egaroucid book may repeat a position, lack a value, or have a finished game from either side") {
    const Board d6 = board_of("f5d6");
    const std::string file = with_records(
        "DICUORAGE\3", {egbk3_record(board_of("f5"), 0, 9, 3, square("a1")), egbk3_record(d6, 5, 20),
                        egbk3_record(d6, 6, 8), egbk3_record(board_of("f5f6"), -126, 9),
                        egbk3_record(board_of("f5f4"), 9, 70), egbk3_record(before_move(wipe_out), 64, 9),
                        egbk3_record(after_last_move(wipe_out).swapped(), 64, 9)});
    CHECK(read_book(file).without_value == 1);
    CHECK(read_book(file).illegal_leaves == 1);
    const Book book = imported(file);
    CHECK(page_of(book, board_of("f5")) == "d6 -5, f4 -9");
    CHECK(page_of(book, before_move(wipe_out)) == "f4 64");
    // A person's value stands against any search, as a mark does.
    CHECK_FALSE(BookPage(book, board_of("f5")).is_shallower_than(30));
}

TEST_CASE("a foreign book that is damaged is refused with the offset") {
    const std::string edax = edax_file({edax_record(start_board, 0, {0, square("d3"), 0, square("c4")})});
    const std::string egbk3 = with_records("DICUORAGE\3", {egbk3_record(start_board, 0, 9)});
    const std::string egbk2 = with_records("DICUORAGE\2", {packed(start_board) + small({0, 9, 0})});
    const std::string egbk =
        with_records("", {packed(start_board) + small({64}), packed(board_of("f5")) + small({64})});
    const auto check = [](std::string file, std::size_t place, int byte, const char* message) {
        file.at(place) = static_cast<char>(byte);
        CHECK_THROWS_WITH(std::ignore = read_book(file), Contains(message));
    };
    check(edax, 0, 'Y', "offset 0");
    check(edax, 8, 3, "version 3 at offset 8");
    check(edax, 38, 2, "offset 86: it ends too soon");
    check(edax, 41, 127, "offset 38: it claims");
    check(edax, 45, 255, "offset 42: no game has such a board");
    check(edax, 74, 99, "offset 74: 99 is not a score");
    check(edax, 80, 5, "offset 80: a position has more links");
    check(edax, 81, 61, "offset 81: 61 is not a level");
    check(edax, 83, 64, "offset 82: a link is not a legal move");
    check(edax, 85, 0, "offset 84: a leaf is not a legal move");
    check(egbk3, 9, 4, "version 4 at offset 9");
    check(egbk3, 10, 0, "offset 14: it goes on");
    check(egbk3, 37, 99, "offset 37: a leaf is not a square");
    check(egbk2, 32, 200, "offset 32");
    check(egbk, 7, 255, "offset 4: no game has such a board");
    for (const std::string& file : {edax, egbk3, egbk2, egbk}) {
        for (std::size_t size = 20; size < file.size(); ++size)
            CHECK_THROWS_WITH(std::ignore = read_book(file.substr(0, size)),
                              Contains(fmt::format("offset {}:", size).c_str()));
    }
}

TEST_CASE("an export has what the own book needs of the one below, without what the user removed") {
    const BookFile base =
        amended({},
                parse_book("---------------------------OX------XO--------------------------- X; depth=4\nf5; "
                           "depth=4 spare=f4 estimate=-6.6\nf5d6; depth=4 spare=c3 estimate=0.4\n"
                           "f5f6; depth=4 spare=e6 estimate=2\nf5f6e6; depth=4 spare=f4 estimate=-2"))
            .own;
    const auto exported = [&](std::string_view own, std::string_view format) {
        return imported(book_format_named(format).write(amended({.base = base}, parse_book(own))));
    };
    for (const char* format : {"edax", "egaroucid"}) {
        const Book marked = exported("f5f6; mark=removed\nf5d6c3; mark=worse", format);
        // For Edax, the marked position gets a leaf, with which the line goes on.
        CHECK(page_of(marked, board_of("f5")).starts_with("d6 -2 c3"));
        CHECK(page_of(marked, board_of("f5")).ends_with(", f4 -7"));
        CHECK(marked.own.size() == 4);
        CHECK(
            exported("---------------------------OX------XO--------------------------- X; depth=2 imported=3",
                     format)
                .own.size() == 1);
    }
}

TEST_CASE("real books of Edax and Egaroucid keep their values over the embedded book, and through an export" *
          doctest::test_suite("shared") * doctest::skip(lacks_shared_data())) {
    const auto sample = [](std::string_view name) {
        return read_file(shared_file(fmt::format("books/{}", name)));
    };
    const Book book = imported(sample("edax-38.dat"), BookFile::embedded());
    CHECK(checked_edax_values(book_format_named("edax").write(book)) ==
          checked_edax_values(sample("edax-38.dat")));
    CHECK(BookPage(book, start_board).moves().size() == 4);
    CHECK(page_of(book, {0x08040f42db20103c, 0x1030703c241e2f00}).ends_with("d7 -2"));
    CHECK(page_of(imported(sample("edax-start.dat")), start_board) == "d3 1");
    CHECK(page_of(imported(sample("egaroucid-start.egbk3")), start_board) == "d3 0");
}

}  // namespace
}  // namespace outflank::test
