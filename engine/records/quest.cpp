#include "engine/records/quest.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "engine/base/error.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// Collects the parts of a record that we use, as nlohmann's parser reports them. Building a tree of the JSON
/// would take as long as all the rest of a conversion.
class QuestRecord {
public:
    struct Entry {
        std::optional<std::string> square, status;
        std::string time;
    };

    /// Each value is text, under its JSON pointer. It stays empty if the record lacks it.
    std::map<std::string_view, std::string> fields{{"/created", {}},           {"/tcb", {}},
                                                   {"/position/startPos", {}}, {"/players/0/name", {}},
                                                   {"/players/1/name", {}},    {"/players/0/oldR", {}},
                                                   {"/players/1/oldR", {}}};
    std::optional<std::vector<Entry>> moves;

    // The parser calls these. Returning false stops it.
    bool null() { return add(""); }
    bool boolean(bool /*value*/) { return add(""); }
    bool binary(const auto& /*value*/) { return add(""); }
    bool number_integer(std::int64_t value) { return add(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& text) { return add(text); }
    bool string(const std::string& text) { return add(text); }
    bool start_object(std::size_t /*size*/) { return enter(false); }
    bool start_array(std::size_t /*size*/) { return enter(true); }
    bool end_object() { return leave(); }
    bool end_array() { return leave(); }
    static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                            const std::exception& /*error*/) {
        return false;
    }

    bool key(std::string_view name) {
        pointer_.resize(levels_.back().pointer_size);
        (pointer_ += '/') += name;
        return true;
    }

private:
    struct Level {
        std::size_t pointer_size;
        bool is_array;
        std::size_t items = 0;
    };

    /// A message from the server wraps the record in `args`.
    [[nodiscard]] std::string_view place() const {
        constexpr std::string_view wrapper = "/args/0";
        return std::string_view(pointer_).substr(pointer_.starts_with(wrapper) ? wrapper.size() : 0);
    }

    bool add(std::string_view value) {
        if (levels_.size() == moves_depth_) {
            moves->emplace_back();
        } else if (levels_.size() > moves_depth_) {
            const std::string_view name =
                std::string_view(pointer_).substr(levels_[moves_depth_].pointer_size);
            if (name == "/m") moves->back().square = value;
            if (name == "/s") moves->back().status = value;
            if (name == "/t") moves->back().time = value;
        } else if (!levels_.empty()) {
            if (levels_.back().is_array) key(std::to_string(levels_.back().items++));
            if (const auto field = fields.find(place()); field != fields.end()) field->second = value;
        }
        return true;
    }

    bool enter(bool is_array) {
        add("");
        levels_.push_back({pointer_.size(), is_array});
        if (is_array && moves_depth_ == outside && place() == "/position/moves") {
            moves_depth_ = levels_.size();
            moves.emplace().reserve(square_count);
        }
        return true;
    }

    bool leave() {
        if (levels_.size() == moves_depth_) moves_depth_ = outside;
        pointer_.resize(levels_.back().pointer_size);
        levels_.pop_back();
        return true;
    }

    static constexpr std::size_t outside = SIZE_MAX;

    std::string pointer_;
    std::vector<Level> levels_;
    std::size_t moves_depth_ = outside;  ///< The number of levels, while the parser is in the array of moves.
};

std::optional<Seconds> from_milliseconds(std::string_view text) {
    const std::optional<double> number = to_modest_real(text);
    return number && *number >= 0 ? std::optional(Seconds(*number / 1000)) : std::nullopt;
}

/// A status such as `LOSE:RESIGN` or `WIN:TIMEUP` is seen from the side whose turn it is.
void read_status(Game& game, std::string_view status) {
    const Position& position = game.position();
    if (status.starts_with("DRAW")) game.info.result = 0;
    const bool is_loss = status.starts_with("LOSE:");
    if (position.board.is_over() || (!is_loss && !status.starts_with("WIN:"))) return;
    const Position turn = position.board.must_pass() ? position.after(Move::pass) : position;
    game.info.result = turn.for_black(is_loss ? -best_result.value : best_result.value);
    game.info.ending = status.ends_with(":TIMEUP") ? Ending::timed_out : Ending::resigned;
}

Game parse_quest(std::string_view text) {
    QuestRecord record;
    if (!nlohmann::json::sax_parse(text, &record)) throw Error("this is not JSON");
    if (!record.moves) throw Error("this is not an Othello Quest game: it has no position.moves");
    const auto field = [&](std::string_view pointer) -> const std::string& {
        return record.fields.at(pointer);
    };

    Game game = at_place("startPos", [&] { return parse_position(field("/position/startPos")); });
    const int dealt_moves = game.move_number() - 1;
    for (const QuestRecord::Entry& entry : *record.moves) {
        // The entry that says how a game ended has no square.
        if (!entry.square && entry.status) continue;
        const std::string square = entry.square.value_or("");
        const std::optional<Move> move = square == "-" ? Move::pass : to_move(square);
        if (!move) throw Error("move {}: {} is not a move", game.move_number(), excerpt(square));
        game.play({.move = *move, .time = from_milliseconds(entry.time)});
    }
    game.info = {
        .place = "Othello Quest",
        .date = field("/created"),
        .names = {field("/players/0/name"), field("/players/1/name")},
        .ratings = {to_modest_real(field("/players/0/oldR")), to_modest_real(field("/players/1/oldR"))},
        .dealt_moves = dealt_moves};
    if (!record.moves->empty()) read_status(game, upper_case(record.moves->back().status.value_or("")));
    if (const auto main = from_milliseconds(field("/tcb")))
        game.info.time_controls = {TimeControl{.main = *main}, TimeControl{.main = *main}};
    return game;
}

}  // namespace

bool looks_like_quest(std::string_view text) {
    return looks_like_json(text, "\"position\"");
}

std::optional<Game> read_quest(LineReader& reader) {
    const std::optional<std::string> record = Framing{'{', measure_object}.take(reader);
    return record ? std::optional(parse_quest(*record)) : std::nullopt;
}

}  // namespace outflank
