#include "engine/session/session.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/book/balanced.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/search/timing.hpp"
#include "engine/session/settings_file.hpp"
#include "engine/strategy/learned.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {

Session::Session(Settings settings, std::filesystem::path settings_file, Scope scope)
    : settings_(std::move(settings)), settings_file_(std::move(settings_file)), scope_(scope) {}

void Session::set(std::optional<Colour> colour, std::string_view name, std::string_view value) {
    apply_setting(settings_, colour, name, value);
    // Setting a seed again starts its sequence again.
    if (find_setting(name).name == "seed") {
        players_ = {};
        opening_choice_.reset();
    }
    players_.keep_only(settings_);
}

void Session::save_settings(const std::optional<std::filesystem::path>& file) const {
    const std::filesystem::path path = file.value_or(settings_file_);
    std::error_code unreachable;
    const std::string old_text = is_regular_file(path, unreachable) ? read_text(path) : "";
    const std::string text =
        at_place(path.string(), [&] { return format_settings(settings_, scope_, old_text); });
    if (!file) make_folder(path.parent_path());
    save_file(path, text);
}

void Session::new_game(Game game) {
    resume_game(std::move(game));
    players_.new_game();
    reset_clocks();
    last_hint_.reset();
    last_choice_.reset();
}

void Session::new_balanced_game() {
    if (!opening_choice_) opening_choice_.emplace(seed_or_entropy(settings_.black.seed));
    std::vector<Game> openings = balanced_openings();
    new_game(std::move(openings[opening_choice_->below(openings.size())]));
}

void Session::resume_game(Game game) {
    game_ = std::move(game);
    passes_after_end_ = 0;
}

void Session::play(std::optional<Colour> colour, const Ply& ply) {
    const bool was_over = game_.position().board.is_over();
    if (colour) {
        game_.play_as(*colour, ply);
    } else {
        game_.play(ply);
    }
    if (was_over) ++passes_after_end_;
}

void Session::undo() {
    if (passes_after_end_ > 0) {
        --passes_after_end_;
    } else {
        game_.undo();
    }
}

void Session::redo() {
    game_.redo();
}

Move Session::step(const Watch& watch) {
    if (!game_.at_end()) return game_.step();
    if (game_.position().board.is_over()) throw Error("the game is over");
    return generate(game_.position().mover, watch);
}

void Session::set_time_control(std::optional<TimeControl> control) {
    time_control_ = control;
    reset_clocks();
}

void Session::reset_clocks() {
    clocks_ =
        time_control_ ? decltype(clocks_){Clock(*time_control_), Clock(*time_control_)} : decltype(clocks_){};
}

void Session::set_time_left(Colour colour, Seconds remaining, int moves_due) {
    std::optional<Clock>& clock = clocks_[colour];
    if (!clock) clock.emplace(TimeControl{.main = remaining});
    clock->correct(remaining, moves_due);
}

Strategy& Session::player(Colour colour) {
    return players_.get(settings_[colour].strategy, settings_[colour].seed);
}

Strategy& Session::analyst(Colour colour) {
    return players_.get(analyst_for(settings_[colour].strategy), settings_[colour].seed);
}

SearchResult Session::choose_at(const Position& position, const std::optional<Clock>& clock,
                                const Watch& watch) {
    const Board board = position.board;
    if (board.is_over()) {
        return {.moves = {{.move = Move::pass,
                           .score = static_cast<double>(board.final_score().value),
                           .kind = ScoreKind::exact}}};
    }
    Limits limits = settings_[position.mover].limits;
    if (clock) limits.clock = share_of(*clock, board.empty_count());
    SearchResult result = player(position.mover)
                              .choose({.board = board,
                                       .limits = limits,
                                       .purpose = Purpose::play,
                                       .book = books_.use(settings_, position.mover),
                                       .noise = settings_[position.mover].noise,
                                       .stop = watch.stop,
                                       .on_progress = watch.on_progress});
    last_choice_ = {position, result.moves.front().move};
    return result;
}

SearchResult Session::choose(const std::optional<Clock>& clock, const Watch& watch) {
    return choose_at(game_.position(), clock, watch);
}

Move Session::generate(Colour colour, const Watch& watch) {
    const Stopwatch stopwatch;
    std::optional<Clock>& clock = clocks_[colour];
    const RatedMove best = choose_at(game_.turn_of(colour), clock, watch).moves.front();
    const Seconds time = stopwatch.elapsed();
    const bool in_discs = player(colour).is_learned();
    play(colour,
         {.move = best.move, .score = in_discs ? std::optional(best.score) : std::nullopt, .time = time});
    if (clock) clock->spend(time);
    return best.move;
}

SearchResult Session::advise(Strategy& strategy, Request request, const Watch& watch) {
    const Position position = game_.position();
    if (position.board.is_over()) return {};
    request.stop = watch.stop;
    request.on_progress = watch.on_progress;
    SearchResult result = strategy.choose(request);
    last_hint_ = {position, result.moves.front().move};
    return result;
}

SearchResult Session::hint(int move_count, const Watch& watch) {
    const Colour mover = game_.position().mover;
    return advise(player(mover),
                  {.board = game_.position().board,
                   .limits = settings_[mover].limits,
                   .move_count = move_count,
                   .book = books_.use(settings_, mover)},
                  watch);
}

SearchResult Session::solve(ScoreKind kind, const Watch& watch) {
    return advise(analyst(game_.position().mover),
                  {.board = game_.position().board, .limits = solving_limits(kind)}, watch);
}

Move Session::accept() {
    if (!last_hint_ || last_hint_->position != game_.position())
        throw Error("there is no hint for this position");
    play(std::nullopt, {.move = last_hint_->move});
    return last_hint_->move;
}

std::optional<GameReview> Session::review(const std::stop_token& stop, const ValueListener& on_value) {
    const auto rate = [&](const Position& position, Bitboard among) -> std::optional<RatedMove> {
        Limits limits = settings_[position.mover].limits;
        if (!limits.depth && !limits.is_open_ended()) limits.depth = default_review_depth;
        const SearchResult result =
            analyst(position.mover)
                .choose({.board = position.board, .limits = limits, .among = among, .stop = stop});
        return stop.stop_requested() ? std::nullopt : std::optional(result.moves.front());
    };
    return review_game(game_, rate, on_value);
}

UserBook& Session::book() {
    return books_.of(settings_[game_.position().mover].book);
}

BookPage Session::book_page() {
    const Position& position = game_.position();
    const Book& open = book().book();
    return {open, position.board, books_.use(settings_, position.mover)->draw};
}

void Session::learn() {
    const PlayerSettings& own = settings_[game_.position().mover];
    if (own.book.is_on) book().learn(game_, own.strategy);
}

void Session::ponder(const std::stop_token& stop) {
    if (!last_choice_) return;
    const Colour colour = last_choice_->position.mover;
    const PlayerSettings& own = settings_[colour];
    const Position next = last_choice_->position.after(last_choice_->move);
    // NBoard does not play our move until later, so the game may still stand before it.
    const bool is_waiting = game_.position() == next || game_.position() == last_choice_->position;
    if (!own.ponder || !is_waiting || next.board.is_over() || !player(colour).is_learned()) return;

    // Searching the opponent's position one ply deeper leaves our likeliest next one in the table.
    const Limits limits{.depth = std::min(own.limits.depth.value_or(greatest_depth) + 1, greatest_depth),
                        .exact_empties = own.limits.exact_empties,
                        .wld_empties = own.limits.wld_empties};
    std::ignore = player(colour).choose(
        {.board = next.board, .limits = limits, .purpose = Purpose::play, .stop = stop});
}

}  // namespace outflank
