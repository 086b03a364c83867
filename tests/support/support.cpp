#include "tests/support/support.hpp"

#include <cstdlib>
#include <random>

#include <sys/wait.h>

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

std::vector<std::string> blocks_in(const std::filesystem::path& page, const std::string& language) {
    std::vector<std::string> blocks;
    bool inside = false;
    for (const std::string& line : lines_of(read_file(page))) {
        if (line == "```" + language) blocks.emplace_back();
        if (inside && !line.starts_with("```")) blocks.back() += line + '\n';
        if (line.starts_with("```")) inside = line == "```" + language;
    }
    return blocks;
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

fs::path program_under_test() {
    const char* stand_in = std::getenv("OUTFLANK");
    return stand_in != nullptr ? stand_in : OUTFLANK_PROGRAM;
}

Run shell(std::string_view command, std::string_view input) {
    // `wait_until 'CONDITION'` polls. At its deadline it kills the script's background jobs, and fails.
    constexpr std::string_view wait_until = R"sh(wait_until() {
        local deadline=$((SECONDS + 600))
        until eval "$1"; do
            ((SECONDS < deadline)) || { echo "timed out on: $1" >&2; kill -9 $(jobs -p); exit 124; }
            sleep 0.01
        done
    })sh";
    const Scratch scratch;
    const std::string script = fmt::format(
        "export PATH='{}:{}':\"$PATH\" XDG_CONFIG_HOME='{}' XDG_DATA_HOME='{}'\n{}\n{}\n",
        program_under_test().parent_path().string(), fs::path(OUTFLANK_MOCK_ENGINE).parent_path().string(),
        scratch.path("config"), scratch.path("data"), wait_until, command);
    const std::string call = fmt::format("cd '{}' && bash '{}' < '{}' > .out 2> .err", scratch.path(""),
                                         scratch.write(".script", script), scratch.write(".in", input));
    const int status = std::system(call.c_str());  // NOLINT(bugprone-command-processor): that is the job.
    return {.status = WEXITSTATUS(status),
            .out = read_file(scratch.path(".out")),
            .err = read_file(scratch.path(".err"))};
}

std::vector<std::string> gtp(std::string_view commands, std::string_view flags) {
    const Run run = shell(fmt::format("outflank {}", flags), commands);
    CHECK(run.status == 0);
    CHECK(run.err == "");
    std::vector<std::string> replies;
    std::string_view rest = run.out;
    for (std::size_t end = rest.find("\n\n"); end != std::string_view::npos; end = rest.find("\n\n")) {
        replies.emplace_back(trim(rest.substr(0, end)));
        rest.remove_prefix(end + 2);
    }
    CHECK(rest == "");
    return replies;
}

}  // namespace outflank::test
