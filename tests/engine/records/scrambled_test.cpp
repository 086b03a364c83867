#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using Moves = std::vector<std::string>;

template <class Value>
Value any_of(Random& random, std::initializer_list<Value> values) {
    return *(values.begin() + random.below(values.size()));
}

/// One way in which a person might type or export games.
struct Style {
    enum class Layout : std::uint8_t { list, named_list, wrapped, table };

    Layout layout;
    std::string separator;
    std::size_t moves_per_number;  ///< With 0 the moves have no numbers.
    std::string after_number;
    bool has_labels;
    std::string pass;  ///< It is empty if passes are left out.
    std::size_t moves_per_line;
    std::string column_separator;
    bool has_heading;

    explicit Style(Random& random)
        : layout(any_of(random, {Layout::list, Layout::named_list, Layout::wrapped, Layout::table})),
          separator(any_of(random, {"", " ", ",", ", ", "; ", ";", "\t", " - ", "/", " -> ", "\u3000"})),
          moves_per_number(random.below(std::size_t{3})),
          after_number(any_of(random, {". ", ".", ") ", " "})),
          has_labels(random.chance(0.25)),
          pass(any_of(random, {"", "", "pass", "PA", "--"})),
          moves_per_line(layout == Layout::wrapped ? 1 + random.below(std::size_t{12}) : 1000),
          column_separator(any_of(random, {",", ";", "\t"})),
          has_heading(random.chance(0.5)) {
        if (separator.empty() && (moves_per_number > 0 || has_labels)) separator = " ";
    }
};

/// Writes a game's moves, with `damage` in place of move `damaged` if there is such a move.
std::string typed_moves(const Game& game, const Style& style, std::size_t damaged,
                        const std::string& damage) {
    std::string text;
    std::size_t written = 0;
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        const Move move = game.plies()[i].move;
        if (move == Move::pass && style.pass.empty()) continue;
        if (written > 0) text += written % style.moves_per_line == 0 ? "\n" : style.separator;
        if (style.moves_per_number > 0 && written % style.moves_per_number == 0)
            text += std::to_string(written / style.moves_per_number + 1) + style.after_number;
        if (style.has_labels) text += game.position_before(i).mover == Colour::black ? "Black: " : "White: ";
        const std::string word = move == Move::pass ? style.pass : to_string(move);
        text += i == damaged ? damage : word;
        ++written;
    }
    return text;
}

std::string laid_out(const Moves& games, const Style& style, const std::string& name) {
    const std::string& comma = style.column_separator;
    std::string text;
    if (style.has_heading)
        text = style.layout == Style::Layout::table ? fmt::format("id{0}moves{0}black\n", comma)
                                                    : "Club night\n\n";
    for (const std::string& moves : games) {
        switch (style.layout) {
            case Style::Layout::list: text += moves + '\n'; break;
            case Style::Layout::named_list: text += fmt::format("{}: {}\n", name, moves); break;
            case Style::Layout::wrapped: text += moves + "\n\n"; break;
            case Style::Layout::table:
                text += fmt::format("7{0}\"{1}\"{0}\"{2}; jr\"\n", comma, moves, name);
                break;
        }
    }
    return text;
}

/// Puts `damage` in place of one move of a record that a writer has made.
std::string damaged_record(std::string_view format, const Game& game, std::size_t damaged,
                           const std::string& damage) {
    std::string text = format_named(format).write(game);
    const Move move = game.plies()[damaged].move;
    if (format == "grid") return text.replace(3 * index(move), 2, damage == "z9" ? "61" : "xx");
    std::string written = to_string(move);
    if (format == "ggf") written = '[' + upper_case(written);
    if (format == "gogui") written = {'[', written[0], static_cast<char>('h' - row_of(move))};
    return text.replace(text.rfind(written) + written.size() - 2, 2, damage);
}

std::string saved(std::string text, const char* encoding, Random& random) {
    if (random.chance(0.3)) text = upper_case(text);
    if (random.chance(0.3)) text = join(lines_of(text), "\r\n");
    // UTF-16 without a mark is known only if it starts in ASCII.
    if (std::string_view(encoding).starts_with("UTF") && (random.chance(0.7) || !is_ascii(text.substr(0, 2))))
        text = "\ufeff" + text;
    return transcode(text, "UTF-8", encoding);
}

struct Outcome {
    Moves games;
    bool is_refused = false;
    bool names_flag = false;
};

Outcome outcome_of(const std::string& bytes, std::optional<Division> division) {
    Outcome outcome;
    const auto on_note = [&](const std::string& note) { outcome.names_flag |= has(note, "--split"); };
    GameReader reader("text", bytes, {.division = division, .on_note = on_note});
    for (;;) {
        try {
            const std::optional<Game> game = reader.next();
            if (!game) return outcome;
            outcome.games.push_back(write_transcript(*game));
        } catch (const Error&) {
            outcome.is_refused = true;
        }
    }
}

/// A file of random games in one format and style, and the same file with one move damaged.
struct ScrambledFile {
    Moves games;
    std::string sound;
    std::string damaged;
    Division division = Division::lines;

    ScrambledFile(std::string_view format, Random& random) {
        const char* const encoding =
            any_of(random, {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252", "windows-31j"});
        const bool is_western = std::string_view(encoding) == "windows-1252";
        const std::string name = is_western ? "Ren\u00e9e O\u2019Neil" : "\u9ad8\u68a8\u30bd\u30fc";
        Style style(random);
        if (is_western && style.separator == "\u3000") style.separator = "\u00a0";
        if (style.layout == Style::Layout::wrapped) division = Division::paragraphs;

        Moves sound_parts;
        Moves damaged_parts;
        const int count = random.between(1, 3);
        const int victim = random.between(0, count - 1);
        for (int i = 0; i < count; ++i) {
            Game game = random_game(random, random.chance(0.4) ? 0 : random.between(1, 58));
            game.info.names.black = name;
            games.push_back(write_transcript(game));
            std::size_t ply =
                random.chance(0.3) ? game.plies().size() - 1 : random.below(game.plies().size());
            while (game.plies()[ply].move == Move::pass) --ply;
            const std::string square = to_string(game.plies()[ply].move);
            const auto damage = any_of<std::string>(random, {"z9",
                                                             "d4",
                                                             {square[0], '9'},
                                                             {'x', square[1]},
                                                             {square[1], square[0]},
                                                             {square[0], square[0] == 'e' ? '5' : '0'}});
            const bool is_typed = format == "moves";
            sound_parts.push_back(is_typed ? typed_moves(game, style, SIZE_MAX, "")
                                           : format_named(format).write(game));
            damaged_parts.push_back(sound_parts.back());
            if (i == victim)
                damaged_parts.back() = is_typed ? typed_moves(game, style, ply, damage)
                                                : damaged_record(format, game, ply, damage);
        }
        const auto whole = [&](const Moves& parts) {
            return saved(format == "moves" ? laid_out(parts, style, name) : join(parts, ""), encoding,
                         random);
        };
        sound = whole(sound_parts);
        damaged = whole(damaged_parts);
    }
};

TEST_CASE("games in any format and style come back the same, and with one move damaged they are refused") {
    Random random(17);
    for (int i = 0; i < 1200; ++i) {
        const std::string_view format =
            i % 4 > 0 ? "moves" : any_of(random, {"ggf", "pgn", "sgf", "gogui", "grid"});
        const ScrambledFile file(format, random);
        const std::string sound = decode_text(file.sound);
        const std::string damaged = decode_text(file.damaged);
        CAPTURE(sound);
        Outcome outcome = outcome_of(file.sound, std::nullopt);
        if (outcome.names_flag) outcome = outcome_of(file.sound, file.division);
        REQUIRE_FALSE(outcome.is_refused);
        REQUIRE(outcome.games == file.games);
        CAPTURE(damaged);
        REQUIRE(outcome_of(file.damaged, std::nullopt).is_refused);
    }
}

TEST_CASE(
    "WTHOR's and Othello Quest's games come back the same, and with one move damaged they are refused") {
    Random random(18);
    for (int i = 0; i < 100; ++i) {
        const Game game = random_game(random, random.between(0, 58));
        const std::string moves = format_moves(game.plies());
        const std::size_t victim = random.below(moves.size() / 2);
        GameEncoder encoder(format_named("wthor"), std::nullopt);
        const std::string record = encoder.encode(game);
        std::string wthor = encoder.header() + record;
        Moves items;
        for (std::size_t at = 0; at < moves.size(); at += 2)
            items.push_back(R"({"m":")" + moves.substr(at, 2) + "\"}");
        const auto quest = [&] { return R"({"position":{"moves":[)" + join(items, ",\n") + "]}}"; };
        for (const std::string& bytes : {wthor, quest()})
            CHECK(outcome_of(bytes, {}).games == Moves{moves + '\n'});
        wthor[24 + victim] = any_of<char>(random, {9, 44, 90});
        items[victim] = any_of(random, {R"({"m":"d9"})", R"({"m":55})", R"({"n":"f5"})"});
        for (const std::string& bytes : {wthor, quest()}) CHECK(outcome_of(bytes, {}).is_refused);
    }
}

}  // namespace
}  // namespace outflank::test
