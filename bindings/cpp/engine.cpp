#include "outflank/engine.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "engine/session/session.hpp"
#include "engine/session/settings_file.hpp"
#include "protocol/gtp/commands.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

std::vector<Engine::Hint> as_hints(const SearchResult& result) {
    std::vector<Engine::Hint> hints;
    hints.reserve(result.moves.size());
    for (const RatedMove& rated : result.moves) {
        hints.push_back({.move = to_string(rated.move),
                         .score = rated.score,
                         .kind = std::string(to_string(rated.kind)),
                         .depth = rated.depth,
                         .line = variation_of(rated)});
    }
    return hints;
}

}  // namespace

struct Engine::State {
    Session session{{}, default_settings_file()};
};

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::set(std::string_view name, std::string_view value) {
    state_->session.set(std::nullopt, name, value);
}

void Engine::set_position(std::string_view position) {
    state_->session.new_game(parse_position(position));
}

void Engine::play(std::string_view move) {
    const std::optional<Move> parsed = to_move(move);
    if (!parsed) throw Error("{} is not a move", excerpt(move));
    state_->session.play(std::nullopt, {.move = *parsed});
}

void Engine::undo() {
    state_->session.undo();
}

std::string Engine::board() const {
    return format_board(state_->session.game().position());
}

std::vector<std::string> Engine::legal_moves() const {
    return split_words(gtp::list_moves(state_->session.game().position().board, to_string));
}

std::string Engine::best_move(std::stop_token stop) {
    return to_string(state_->session.choose(std::nullopt, {.stop = std::move(stop)}).moves.front().move);
}

std::vector<Engine::Hint> Engine::hint(int count, std::stop_token stop) {
    if (count < 1) throw Error("a hint needs at least one move, not {}", count);
    return as_hints(state_->session.hint(std::min(count, all_moves), {.stop = std::move(stop)}));
}

std::vector<Engine::Hint> Engine::solve(std::stop_token stop) {
    return as_hints(state_->session.solve(ScoreKind::exact, {.stop = std::move(stop)}));
}

}  // namespace outflank
