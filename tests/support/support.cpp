#include "tests/support/support.hpp"

#include <random>

#include "engine/board/random_square.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank::test {

namespace fs = std::filesystem;

fs::path project_file(std::string_view name) {
    return fs::path(OUTFLANK_SOURCE_FOLDER) / name;
}

fs::path shared_file(std::string_view name) {
    return project_file("../shared/data") / name;
}

bool lacks_shared_data() {
    return !exists(shared_file("endgame"));
}

std::vector<Game> read_any(std::string_view text) {
    GameReader reader("text", text);
    std::vector<Game> games;
    while (std::optional<Game> game = reader.next()) games.push_back(std::move(*game));
    return games;
}

Board board_of(std::string_view position) {
    return parse_position(position).position().board;
}

Game random_game(Random& random, int empties, Position start) {
    Game game(start);
    while (game.position().board.empty_count() > empties && !game.position().board.is_over()) {
        const Bitboard moves = game.position().board.moves();
        game.play({.move = moves == 0 ? Move::pass : random_square(moves, random)});
    }
    return game;
}

Board random_board(Random& random, int empties) {
    for (;;) {
        const Board board = random_game(random, empties).position().board;
        if (!board.is_over()) return board;
    }
}

Board strewn_board(Random& random, int empties, double own) {
    Bitboard filled = all_squares;
    for (int i = 0; i < empties; ++i) filled ^= bit(random_square(filled, random));
    Board board{0, 0};
    for (const Square square : Squares(filled))
        (random.chance(own) ? board.player : board.opponent) |= bit(square);
    return board;
}

std::vector<std::string> lines_of(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end() - (lines.back().empty() ? 1 : 0)};
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

Scratch::Scratch()
    : folder_(fs::temp_directory_path() / fmt::format("outflank-test-{:08x}", std::random_device{}())) {
    make_folder(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
    save_file(path(name), contents);
    return path(name);
}

}  // namespace outflank::test
