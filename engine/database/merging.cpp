#include "engine/database/merging.hpp"

#include <algorithm>

#include "engine/database/names.hpp"
#include "engine/game/orientation.hpp"
#include "engine/records/date.hpp"
#include "engine/records/loss.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

template <class Value>
void fill(std::optional<Value>& value, const std::optional<Value>& other) {
    if (!value) value = other;
}

/// `Paris` is filled in from `Paris Open`.
void fill(std::string& text, const std::string& other) {
    if (other.find(text) != std::string::npos) text = other;
}

void fill_date(std::string& date, const std::string& other) {
    const Date known(date);
    const Date offered(other);
    const auto spelt = [](const Date& each) { return join(each.parts, "-") + each.time; };
    const bool says_more =
        spelt(offered).starts_with(spelt(known)) &&
        (spelt(offered) != spelt(known) || (offered.is_partly_read && !known.is_partly_read));
    if (date.empty() || says_more) date = other;
}

void fill_info(GameInfo& info, const GameInfo& other) {
    for (const Colour colour : both_colours) {
        if (is_partial_name(info.names[colour], other.names[colour]))
            info.names[colour] = other.names[colour];
        fill(info.ratings[colour], other.ratings[colour]);
        fill(info.time_controls[colour], other.time_controls[colour]);
    }
    // GGF and WTHOR have one field for the event and the place.
    if (other.event != info.place) fill(info.event, other.event);
    if (other.place != info.event) fill(info.place, other.place);
    fill_date(info.date, other.date);
    fill(info.comment, other.comment);
    fill(info.perfect_result, other.perfect_result);
    if (!info.result) {
        info.result = other.result;
        info.ending = other.ending;
        if (info.komi == 0) info.komi = other.komi;
    }
    if (info.dealt_moves == 0) info.dealt_moves = other.dealt_moves;
    for (const Detail& tag : other.tags) {
        if (std::ranges::find(info.tags, tag.name, &Detail::name) == info.tags.end())
            info.tags.push_back(tag);
    }
}

Game in_orientation_of(const Game& stored, const Game& other) {
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry(other.start().board) != stored.start().board) continue;
        Game game = turned(other, symmetry);
        if (format_moves(game.plies()) == format_moves(stored.plies())) return game;
    }
    throw Error("the database is damaged: a game is filed under other moves");
}

}  // namespace

Merged merged(const Game& stored, const Game& other) {
    Game offered = in_orientation_of(stored, other);
    Game game(stored.start());
    for (std::size_t i = 0; i < stored.plies().size(); ++i) {
        Ply ply = stored.plies()[i];
        Commentary commentary = stored.commentary(i);
        if (i < offered.plies().size()) {
            fill(ply.score, offered.plies()[i].score);
            fill(ply.time, offered.plies()[i].time);
            fill(commentary.comment, offered.commentary(i).comment);
            if (commentary.glyphs.empty()) commentary.glyphs = offered.commentary(i).glyphs;
            if (commentary.variations.empty()) commentary.variations = offered.commentary(i).variations;
        }
        game.play(ply);
        if (!commentary.empty()) game.edit_commentary(i) = std::move(commentary);
    }
    game.info = stored.info;
    fill_info(game.info, offered.info);
    // Another spelling of a name is no conflict.
    offered.info.names = game.info.names;
    const bool has_conflict = what_is_lost(offered, game).has_value();
    return {std::move(game), has_conflict};
}

}  // namespace outflank
