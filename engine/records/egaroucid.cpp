#include "engine/records/egaroucid.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/board/symmetry.hpp"
#include "engine/records/details.hpp"

namespace outflank {
namespace {

/// Egaroucid numbers the squares from h8, which is a half turn of our board.
constexpr Symmetry half_turn{.mirror_columns = true, .mirror_rows = true};

std::uint64_t number_at(const nlohmann::json& node, const char* name, std::uint64_t most) {
    const auto found = node.find(name);
    if (found == node.end() || !found->is_number_unsigned() || found->get<std::uint64_t>() > most)
        throw Error("{} is not a number from 0 to {}", name, most);
    return found->get<std::uint64_t>();
}

Position egaroucid_position(const nlohmann::json& node) {
    const Board board{number_at(node, "board_player", all_squares),
                      number_at(node, "board_opponent", all_squares)};
    if ((board.player & board.opponent) != 0) throw Error("a square has two discs");
    return {half_turn(board), number_at(node, "player", 1) == 0 ? Colour::black : Colour::white};
}

/// A position's `policy` is the move that led to it.
void play_to(Game& game, const nlohmann::json& node) {
    game.play({.move = half_turn(static_cast<Square>(number_at(node, "policy", square_count - 1)))});
    const Position stated = egaroucid_position(node);
    for (const Colour colour : both_colours) {
        if (stated.discs(colour) != game.position().discs(colour))
            throw Error("the board is not the one that the moves lead to");
    }
}

Game parse_egaroucid(std::string_view text) {
    const nlohmann::json record = nlohmann::json::parse(text, nullptr, false);
    if (!record.is_object()) throw Error("this is not JSON");
    std::map<std::int64_t, const nlohmann::json*> nodes;
    std::vector<Detail> details;
    for (auto item = record.begin(); item != record.end(); ++item) {
        if (const std::optional<std::int64_t> discs = to_integer(item.key())) {
            nodes[*discs] = &*item;
        } else if (item->is_string()) {
            details.push_back({item.key(), item->get<std::string>()});
        } else if (*item != -1 && !item->is_null()) {  // The discs of an unfinished game are -1.
            details.push_back({item.key(), item->is_primitive() ? item->dump() : "..."});
        }
    }
    std::optional<Game> game;
    for (const auto& each : nodes) {
        const nlohmann::json& node = *each.second;
        at_place(fmt::format("position {}", each.first), [&] {
            if (game) return play_to(*game, node);
            game.emplace(egaroucid_position(node));
        });
        // The file does not say whose side a value takes.
        if (const auto value = node.find("value"); value != node.end() && value->is_number() && *value != 0)
            details.push_back({"value", value->dump()});
    }
    if (!game) throw Error("this is not an Egaroucid game: it has no position");
    add_details(*game, details, "field");
    return std::move(*game);
}

}  // namespace

bool looks_like_egaroucid(std::string_view text) {
    return looks_like_json(text, "\"board_player\"") &&
           text.find("\"board_opponent\"") != std::string_view::npos;
}

std::optional<Game> read_egaroucid(LineReader& reader) {
    const std::optional<std::string> record = Framing{'{', measure_object}.take(reader);
    return record ? std::optional(parse_egaroucid(*record)) : std::nullopt;
}

}  // namespace outflank
