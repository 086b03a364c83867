#include "engine/database/game_columns.hpp"

#include "engine/base/utf8.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/pgn_moves.hpp"

namespace outflank {
namespace {

bool needs_pgn(const Game& game) {
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
        if (!game.commentary(ply).variations.empty() || !game.commentary(ply).glyphs.empty()) return true;
    }
    return false;
}

}  // namespace

std::string GameColumns::columns(std::int64_t version) {
    return fmt::format("ggf, black_name, white_name, event, place, perfect_discs, perfect_empties, {}",
                       version == 1 ? "'', ''" : "tags, pgn_moves");
}

GameColumns GameColumns::in_row(const sqlite::Statement& row) {
    const auto text = [&](int column) { return std::string(row.bytes(column)); };
    const auto byte = [&](int column) -> std::optional<int> {
        if (!row.optional_integer(column)) return std::nullopt;
        return static_cast<std::uint8_t>(row.integer(column));
    };
    return {text(0), text(1), text(2), text(3), text(4), byte(5), byte(6), text(7), text(8)};
}

GameColumns GameColumns::of(const Game& game) {
    const GameInfo& info = game.info;
    const std::optional<PerfectResult>& perfect = info.perfect_result;
    std::string tags;
    for (const auto& [name, text] : info.tags) tags += fmt::format("{} {}\n", name, text);
    return {.ggf = write_ggf(game),
            .black_name = info.names.black,
            .white_name = info.names.white,
            .event = info.event,
            .place = info.place,
            .perfect_discs = perfect ? std::optional(perfect->black_discs) : std::nullopt,
            .perfect_empties = perfect ? std::optional(perfect->empties) : std::nullopt,
            .tags = tags,
            .pgn_moves = needs_pgn(game) ? format_pgn_moves(game) : ""};
}

Game GameColumns::game(std::int64_t id) const {
    Game game = at_place(fmt::format("game {} of the database", id), [&] {
        Game plain = parse_ggf(ggf);
        if (pgn_moves.empty()) return plain;
        Game annotated(plain.start());
        play_pgn_moves(annotated, pgn_moves);
        annotated.info = std::move(plain.info);
        return annotated;
    });
    GameInfo& info = game.info;
    info.names = {one_line(black_name), one_line(white_name)};
    info.event = one_line(event);
    info.place = one_line(place);
    if (perfect_discs) info.perfect_result = {*perfect_discs, perfect_empties.value_or(0)};
    for (std::string_view line : split(tags, '\n')) {
        const std::string_view name = take_word(line);
        if (!name.empty()) info.tags.push_back({one_line(name), one_line(line)});
    }
    return game;
}

}  // namespace outflank
