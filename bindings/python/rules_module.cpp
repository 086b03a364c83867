// The part of outflank._core that board.py, boards.py and games.py wrap.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bindings/python/board_arrays.hpp"
#include "bindings/python/module.hpp"
#include "engine/base/utf8.hpp"
#include "engine/query/query.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/pgn.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/analysis/analysis_engine.hpp"

namespace outflank {
namespace {

/// Every list of moves shares these strings, which are never freed.
py::handle name_of(Move move) {
    static const auto names = [] {
        std::array<py::handle, action_count> all{};
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = py::str(to_string(static_cast<Move>(i))).release();
        return all;
    }();
    return names.at(index(move));
}

py::list names_of(const std::vector<Move>& moves) {
    py::list names(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) names[i] = name_of(moves[i]);
    return names;
}

py::list names_of(std::span<const Ply> plies) {
    std::vector<Move> moves(plies.size());
    std::ranges::transform(plies, moves.begin(), &Ply::move);
    return names_of(moves);
}

/// `move` is a name such as "f5", or an action as any kind of integer.
Move move_in(py::handle move) {
    if (PyUnicode_Check(move.ptr())) {
        Py_ssize_t size = 0;
        const char* const bytes = PyUnicode_AsUTF8AndSize(move.ptr(), &size);
        if (bytes == nullptr) throw py::error_already_set();
        const std::string_view text(bytes, static_cast<std::size_t>(size));
        if (const std::optional<Move> named = to_move(text)) return *named;
        throw Error("{} is not a square from a1 to h8, nor pass", excerpt(text));
    }
    if (PyIndex_Check(move.ptr()) == 0)
        throw py::type_error(fmt::format("a move is text, such as 'f5', or a number from 0 to 64, not {}",
                                         Py_TYPE(move.ptr())->tp_name));
    const Py_ssize_t action = PyNumber_AsSsize_t(move.ptr(), PyExc_ValueError);
    if (action == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
    return move_of_action(action);
}

/// Reads a position as the engine does, and keeps only its start and its moves.
Game bare_game(const std::string& position) {
    if (position.empty()) return Game();
    const Game read =
        AnalysisEngine({}, {}).check({.operation = Operation::legal, .position = position}).game;
    Game game(read.start());
    for (const Ply& ply : read.played()) game.play({.move = ply.move});
    return game;
}

/// Text from which `bare_game` makes the same game again. A pass is written only if it is the last move.
std::string transcript_of(const Game& game) {
    std::vector<std::string> parts;
    if (game.start() != Position{}) parts.push_back(format_board(game.start()));
    if (std::string moves = format_moves(game.played()); !moves.empty()) parts.push_back(std::move(moves));
    if (!game.played().empty() && game.played().back().move == Move::pass) parts.emplace_back("pass");
    return join(parts, " ");
}

void define_board_state(py::class_<Game>& board) {
    board.def_property_readonly("turn", [](const Game& game) { return to_string(game.position().mover); })
        .def_property_readonly("legal_moves",
                               [](const Game& game) { return names_of(legal_moves(game.position().board)); })
        .def_property_readonly("move_stack", [](const Game& game) { return names_of(game.played()); })
        .def_property_readonly("is_over", [](const Game& game) { return game.position().board.is_over(); })
        .def_property_readonly("discs",
                               [](const Game& game) {
                                   return std::pair(count(game.position().discs(Colour::black)),
                                                    count(game.position().discs(Colour::white)));
                               })
        .def_property_readonly("score",
                               [](const Game& game) {
                                   const Board now = game.position().board;
                                   return now.is_over() ? std::optional(now.final_score().value)
                                                        : std::nullopt;
                               })
        .def_property_readonly("bitboards",
                               [](const Game& game) {
                                   return std::pair(game.position().board.player,
                                                    game.position().board.opponent);
                               })
        .def_property_readonly("text", [](const Game& game) { return format_board(game.position()); })
        .def_property_readonly("transcript", transcript_of)
        .def("__str__", [](const Game& game) { return draw_board(game.position()); })
        .def("__hash__", [](const Game& game) {
            // The upper half of the hash is the well mixed one, and Python's tables use the lowest bits.
            return static_cast<std::int64_t>(std::rotl(game.position().board.hash(), 32) >> 1);
        });
}

/// Python's `Board` is a `Game`, because it keeps its moves.
void define_board(py::module_& module) {
    py::class_<Game> board(module, "Board");
    define_board_state(board);
    board.def(py::init(&bare_game))
        .def(py::init(
            [](const Game& game, bool with_moves) { return with_moves ? game : Game(game.position()); }))
        .def(py::init([](Bitboard player, Bitboard opponent, bool is_white_to_move) {
            if ((player & opponent) != 0) throw Error("both sides have a disc on one square");
            return Game({{player, opponent}, is_white_to_move ? Colour::white : Colour::black});
        }))
        .def(
            "push", [](Game& game, py::handle move) { play_one_ply(game, move_in(move)); }, py::arg("move"),
            "Plays a move, given by name or as an action. An illegal move raises ValueError.")
        .def(
            "pop",
            [](Game& game) {
                if (game.played().empty()) throw py::index_error("there is no move to take back");
                const Move move = game.played().back().move;
                game.undo();
                return py::reinterpret_borrow<py::str>(name_of(move));
            },
            "Takes back the last move, and returns it.");
    module.def("as_pgn", [](Game game, std::string black, std::string white, int dealt_moves) {
        game.info = {.names = {std::move(black), std::move(white)}, .dealt_moves = dealt_moves};
        return py::bytes(write_pgn(game));
    });
}

/// Defines `name(boards, out)`, which fills the array `out` with an item for each board.
template <class Item>
void define_writer(py::module_& module, const char* name,
                   void (*write)(std::span<const Board>, std::span<Item>)) {
    module.def(name, [write](py::handle bitboards, py::handle out) {
        const Rows<const Board> boards(bitboards);
        write(boards.span(), Rows<Item>(out).span(boards.size()));
    });
}

void define_arrays(py::module_& module) {
    module.def("step", [](py::handle bitboards, py::handle turns, py::handle actions) {
        const Rows<Board> boards(bitboards);
        step_boards(boards.span(), Rows<Colour>(turns).span(boards.size()),
                    Rows<const std::int64_t>(actions).span(boards.size()));
    });
    define_writer(module, "write_legal_masks", write_legal_masks);
    define_writer(module, "write_is_over", write_is_over);
    define_writer(module, "write_final_scores", write_final_scores);
}

/// The arguments of the dataclass `Game` in outflank/games.py, in order.
py::tuple fields_of_game(const Game& game) {
    constexpr std::array endings{"played_out", "resigned", "timed_out"};
    const GameInfo& info = game.info;
    const py::dict tags;
    for (const auto& [name, text] : info.tags) tags[py::str(as_utf8(name))] = as_utf8(text);
    return py::make_tuple(py::tuple(names_of(game.plies())), as_utf8(info.names.black),
                          as_utf8(info.names.white), game.result(), format_board(game.start()),
                          as_utf8(info.event), as_utf8(info.place), as_utf8(info.date),
                          std::pair(info.ratings.black, info.ratings.white), info.komi,
                          endings.at(static_cast<std::size_t>(info.ending)), info.dealt_moves, tags);
}

/// A `GameReader` that works without the GIL, and so must hold back its notes and errors.
class GameStream {
public:
    /// Reads `contents`, or without them the file `name`.
    GameStream(const std::string& name, const std::optional<std::string>& contents,
               const std::optional<std::string>& split) {
        ReadOptions options{.on_note = [this](const std::string& note) { notes_.push_back(as_utf8(note)); }};
        if (split) options.division = at_place("split", [&] { return parse_division(*split); });
        const WithoutGil released;
        if (contents) {
            reader_.emplace(name, *contents, options);
        } else {
            reader_.emplace(std::filesystem::path(name), options);
        }
    }

    /// The fields of the next few games, and a message if a bad game follows them. At the end there is
    /// neither.
    std::pair<py::list, std::optional<std::string>> read() {
        constexpr std::size_t most_games = 128;
        std::vector<Game> games;
        std::optional<std::string> fault;
        try {
            const WithoutGil released;
            while (games.size() < most_games) {
                std::optional<Game> game = reader_->next();
                if (!game) break;
                games.push_back(std::move(*game));
            }
        } catch (const Error& error) {
            fault = as_utf8(error.what());
        }
        py::list fields;
        for (const Game& game : games) fields.append(fields_of_game(game));
        return {fields, fault};
    }

    std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }

private:
    std::vector<std::string> notes_;
    std::optional<GameReader> reader_;
};

}  // namespace

void define_rules(py::module_& module) {
    py::tuple names(action_count);
    for (std::size_t i = 0; i < action_count; ++i) names[i] = name_of(static_cast<Move>(i));
    module.attr("move_names") = names;
    define_board(module);
    define_arrays(module);
    py::class_<GameStream>(module, "GameStream")
        .def(py::init<const std::string&, const std::optional<std::string>&,
                      const std::optional<std::string>&>())
        .def("read", &GameStream::read)
        .def("take_notes", &GameStream::take_notes);
}

}  // namespace outflank
