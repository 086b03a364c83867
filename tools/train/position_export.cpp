#include "tools/train/position_export.hpp"

#include <iterator>
#include <string>

#include <fmt/format.h>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/board_text.hpp"
#include "engine/search/request.hpp"
#include "tools/train/games.hpp"

namespace outflank {
namespace {

struct ExportedPosition {
    Position position;
    Score score;
    ScoreKind kind;
    Move best;  ///< `Move::none` where the move that was played was random.
    std::uint32_t game;
};

void append_csv(const ExportedPosition& row, std::string& table) {
    fmt::format_to(std::back_inserter(table), "{},{},{},{},{}\n", format_board(row.position),
                   in_discs(row.score), to_string(row.kind),
                   row.best == Move::none ? "" : to_string(row.best), row.game);
}

/// The header of NumPy's format 1.0, for a structured array whose records `append_npy` writes.
std::string npy_header(std::size_t rows) {
    std::string dictionary = fmt::format(
        "{{'descr': [('player', '<u8'), ('opponent', '<u8'), ('score', '<f4'), ('kind', '|u1'), "
        "('best', '|i1'), ('game', '<u4')], 'fortran_order': False, 'shape': ({},)}}",
        rows);
    // The format asks that the data start at a multiple of 64 bytes.
    constexpr std::size_t data_offset = 256;
    constexpr auto dictionary_size = static_cast<std::uint16_t>(data_offset - npy_magic.size() - 4);
    dictionary.resize(dictionary_size - 1, ' ');
    ByteWriter version_and_size;
    version_and_size.put(std::uint8_t{1});
    version_and_size.put(std::uint8_t{0});
    version_and_size.put(dictionary_size);
    return std::string(npy_magic) + version_and_size.bytes() + dictionary + '\n';
}

void append_npy(const ExportedPosition& row, std::string& table) {
    ByteWriter record;
    record.put(row.position.board.player);
    record.put(row.position.board.opponent);
    record.put(static_cast<float>(in_discs(row.score)));
    record.put(static_cast<std::uint8_t>(row.kind == ScoreKind::exact ? 1 : 0));
    record.put(static_cast<std::int8_t>(row.best == Move::none ? -1 : static_cast<int>(row.best)));
    record.put(row.game);
    table += record.bytes();
}

/// Calls `use` with each packed game of a data file.
template <class Use>
void for_each_packed_game(const std::filesystem::path& file, Use use) {
    const std::string contents = read_file(file);
    for (const std::string_view game : at_place(file.string(), [&] { return open_games(contents); }))
        use(game);
}

}  // namespace

PositionFormat position_format_of(std::string_view file) {
    const std::string extension = lower_case(std::filesystem::path(file).extension().string());
    if (extension == ".csv") return PositionFormat::csv;
    if (extension == ".npy") return PositionFormat::npy;
    throw Error("{} does not end in .csv or .npy", excerpt(file));
}

void export_positions(const Paths& files, PositionFormat format,
                      const std::function<void(std::string_view)>& write) {
    std::size_t rows = 0;
    for (const auto& file : files)
        for_each_packed_game(file, [&](std::string_view game) { rows += position_count(game); });
    const bool is_csv = format == PositionFormat::csv;
    write(is_csv ? std::string(position_csv_heading) : npy_header(rows));

    const auto append = is_csv ? append_csv : append_npy;
    std::uint32_t number = 0;
    for (const auto& file : files) {
        const int exact_empties = exact_empties_of(file);
        std::string table;
        for_each_packed_game(file, [&](std::string_view game) {
            ++number;
            Position position;
            for (std::size_t i = 0; i < position_count(game); ++i) {
                if (position.board.must_pass()) position = position.after(Move::pass);
                const ScoredPly ply = ply_at(game, i);
                const bool is_exact = position.board.empty_count() <= exact_empties;
                append({.position = position,
                        .score = ply.score,
                        .kind = is_exact ? ScoreKind::exact : ScoreKind::estimate,
                        .best = ply.is_random ? Move::none : ply.move,
                        .game = number},
                       table);
                position = position.after(ply.move);
            }
        });
        write(table);
    }
}

}  // namespace outflank
