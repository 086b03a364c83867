#include "outflank/engine.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "engine/strategy/learned.hpp"
#include "protocol/workspace/workspace.hpp"

namespace outflank {
namespace {

std::vector<std::string> names_of(const std::vector<Move>& moves) {
    std::vector<std::string> names;
    names.reserve(moves.size());
    for (const Move move : moves) names.push_back(to_string(move));
    return names;
}

std::vector<Engine::Hint> as_hints(const SearchResult& result) {
    std::vector<Engine::Hint> hints;
    hints.reserve(result.moves.size());
    for (const RatedMove& rated : result.moves) {
        hints.push_back({.move = to_string(rated.move),
                         .score = rated.score,
                         .kind = std::string(to_string(rated.kind)),
                         .depth = rated.depth,
                         .line = names_of(rated.pv)});
        hints.back().line.insert(hints.back().line.begin(), hints.back().move);
    }
    return hints;
}

}  // namespace

struct Engine::State {
    Workspace workspace{{}, FilePolicy::of_user()};
    Session& session = workspace.session();
};

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::set(std::string_view name, std::string_view value) {
    state_->workspace.set(std::nullopt, name, value);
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
    return format_board(state_->session.position());
}

std::vector<std::string> Engine::legal_moves() const {
    return names_of(outflank::legal_moves(state_->session.position().board));
}

std::string Engine::best_move(std::stop_token stop) {
    const Position& position = state_->session.position();
    const Query query = move_query(position, state_->workspace.player(position.mover));
    return to_string(state_->session.ask(query, {.stop = std::move(stop)}).moves.front().move);
}

std::vector<Engine::Hint> Engine::hint(int count, std::stop_token stop) {
    if (count < 1) throw Error("a hint needs at least one move, not {}", count);
    return as_hints(state_->workspace.hint(std::min(count, all_moves), {.stop = std::move(stop)}));
}

std::vector<Engine::Hint> Engine::solve(std::stop_token stop) {
    return as_hints(state_->workspace.analyse(solving_limits(ScoreKind::exact), {.stop = std::move(stop)}));
}

}  // namespace outflank
