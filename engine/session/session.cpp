#include "engine/session/session.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/book/balanced.hpp"
#include "engine/book/growth.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/timing.hpp"
#include "engine/session/advice.hpp"
#include "engine/session/game_replacement.hpp"
#include "engine/session/practice.hpp"
#include "engine/session/settings_file.hpp"
#include "engine/strategy/learned.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {

FilePolicy FilePolicy::of_user() {
    return {.may_name_files = true,
            .settings_file = config_folder() / "config.ini",
            .own_book = config_folder() / "own.book"};
}

Session::Session(Settings settings, std::shared_ptr<SearchPool> pool, FilePolicy files, Scope scope)
    : settings_(std::move(settings)),
      pool_(std::move(pool)),
      files_(std::move(files)),
      scope_(scope),
      players_(pool_) {}

void Session::set(std::optional<Colour> colour, std::string_view name, std::string_view value) {
    const Setting& setting = find_setting(name);
    if (!overlap(setting.uses, use())) throw Error("{}: this setting is not used here", setting.name);
    if (setting.names_file(value)) at_place(setting.name, [&] { files_.check_may_name_files(); });
    Settings changed = settings_;
    apply_setting(changed, colour, name, value, audience_of(setting, colour, use(), settings_));
    if (setting.name == "imitate" || setting.name == "database") check_imitated(changed, files_);
    settings_ = std::move(changed);
    seats_ = {};
    // Setting a seed again starts its sequence again.
    if (setting.name == "seed") {
        players_ = Players(pool_);
        opening_choice_.reset();
    }
    players_.keep_only(settings_);
}

void Session::set_depth(Colour colour, std::optional<int> depth) {
    settings_[colour].limits.depth = depth;
    seats_ = {};
}

void Session::check_may_write(const std::filesystem::path& file,
                              const std::filesystem::path& replaceable) const {
    files_.check_may_name_files();
    if (!is_same_file(file, replaceable)) check_not_an_input(file, files_in_use(settings_, files_));
}

void Session::save_settings(const std::optional<std::filesystem::path>& file, Replace replace) const {
    if (file) check_may_write(*file, files_.settings_file);
    if (!file && files_.settings_file.empty()) throw Error("there is no settings file to save to");
    const std::filesystem::path path = file.value_or(files_.settings_file);
    std::string old_text = has_contents(path) && !binary_store_in(path) ? read_text(path) : "";
    if (file && !is_same_file(path, files_.settings_file) && !holds_settings(old_text)) {
        if (replace != Replace::by_force) check_holds_no_data(path);
        old_text.clear();
    }
    const std::string text =
        at_place(path.string(), [&] { return format_settings(settings_, scope_, old_text); });
    if (!file) make_folder(path.parent_path());
    save_file(path, text);
}

std::vector<Move> Session::legal_moves() const {
    const Board board = game_.position().board;
    if (board.must_pass()) return {Move::pass};
    std::vector<Move> moves;
    for (const Square move : Squares(board.moves())) moves.push_back(move);
    return moves;
}

void Session::new_game(Game game) {
    resume_game(std::move(game));
    players_.new_game();
    reset_clocks();
    last_hint_.reset();
    last_choice_.reset();
}

void Session::new_game(Game game, std::uint64_t seed) {
    const ByColour<Strategy*> players{seat(Colour::black).strategy, seat(Colour::white).strategy};
    new_game(std::move(game));
    for (const Colour colour : both_colours) players[colour]->new_game(seed);
    opening_choice_.emplace(derive_seed(seed, 0));
}

Random& Session::opening_choice() {
    if (!opening_choice_) opening_choice_.emplace(seed_or_entropy(settings_.black.seed));
    return *opening_choice_;
}

void Session::set_up(std::string_view position) {
    if (lower_case(position) != "balanced") return new_game(parse_position(position));
    std::vector<Game> openings = balanced_openings();
    Game opening = std::move(openings[opening_choice().below(openings.size())]);
    opening.info.dealt_moves = opening.move_number() - 1;
    new_game(std::move(opening));
}

void Session::resume_game(Game game) {
    game_ = std::move(game);
    passes_after_end_ = 0;
}

void Session::load(const std::filesystem::path& file, std::size_t number, Load what,
                   const ReadOptions& options) {
    files_.check_may_name_files();
    Game game = load_game(file, number, options);
    if (what == Load::at_start) game.rewind();
    new_game(what == Load::last_board_only ? Game(game.position()) : std::move(game));
}

void Session::save_board(const std::filesystem::path& file, Replace replace) const {
    check_may_write(file);
    replace_with_game(file, format_named("board"), Game(game_.position()), replace);
}

void Session::save_game(const std::filesystem::path& file, const GameFormat& format, Replace replace) const {
    check_may_write(file);
    replace_with_game(file, format, game_, replace);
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

void Session::undo(std::optional<Colour> until_turn_of) {
    do {
        if (passes_after_end_ > 0) {
            --passes_after_end_;
        } else {
            game_.undo();
        }
    } while (until_turn_of && !has_move(*until_turn_of) && !game_.played().empty());
}

void Session::redo(std::optional<Colour> until_turn_of) {
    game_.redo();
    while (until_turn_of && !has_move(*until_turn_of) && !game_.at_end()) game_.redo();
}

bool Session::has_move(Colour colour) const {
    return game_.position().mover == colour && game_.position().board.moves() != 0;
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

Session::Seat& Session::seat(Colour colour) {
    if (seats_[colour]) return *seats_[colour];
    const PlayerSettings& own = settings_[colour];
    return seats_[colour].emplace(Seat{.strategy = &players_.get(own.strategy, own.seed),
                                       .request = {.board = start_board,
                                                   .limits = own.limits,
                                                   .purpose = Purpose::play,
                                                   .book = books_.use(own, colour, files_),
                                                   .noise = own.noise}});
}

Strategy& Session::analyst(Colour colour) {
    return players_.get(analyst_for(adviser(colour).strategy), settings_[colour].seed);
}

PlayerSettings Session::adviser(Colour colour) const {
    return as_adviser(
        settings_[scope_ == Scope::play ? settings_.black.terminal.human.value_or(colour) : colour]);
}

std::string Session::describe_adviser() const {
    return describe_searcher(adviser(game_.position().mover));
}

/// A host may show the move's score, so a short search gives it one.
std::optional<SearchResult> Session::practise(const Position& position, const Limits& limits,
                                              const std::stop_token& stop) {
    const PlayerSettings& own = settings_[position.mover];
    if (!own.practice.repertoire && !own.practice.imitated) return std::nullopt;
    constexpr Seconds longest_wait{0.25};
    const Seconds patience = std::min(longest_wait, time_allowed(limits).value_or(10 * longest_wait) / 10);
    const std::optional<Move> move = practice_move(own, position, files_, opening_choice(), patience, stop);
    if (!move) return std::nullopt;
    return analyst(position.mover)
        .choose({.board = position.board, .limits = {.depth = 4}, .among = bit(*move)});
}

Continuations Session::continuations(const GameFilter& filter) const {
    return continuations_for(settings_[game_.position().mover], files_, game_.position().board, filter);
}

SearchResult Session::choose_at(const Position& position, const std::optional<Clock>& clock,
                                const Watch& watch, double komi) {
    const Board board = position.board;
    if (board.is_over()) {
        return {.moves = {{.move = Move::pass,
                           .score = static_cast<double>(board.final_score().value),
                           .kind = ScoreKind::exact}}};
    }
    auto& [strategy, request] = seat(position.mover);
    request.board = board;
    // Results are even, so the nearest one to the komi is next to the line between winning and losing.
    request.par = nearest_result(nearest_score(std::clamp(position.for_black(komi), -62.0, 62.0)));
    request.limits.clock = clock ? std::optional(share_of(*clock, board.empty_count())) : std::nullopt;
    request.stop = watch.stop;
    request.on_progress = watch.on_progress;
    const Stopwatch stopwatch;
    std::optional<SearchResult> practised = practise(position, request.limits, watch.stop);
    if (settings_[position.mover].practice.imitated) {
        // The time in the database is part of the move's time.
        const Seconds spent = stopwatch.elapsed();
        const auto rest_of = [&](Seconds time) { return std::max(time - spent, time / 10); };
        if (const auto given = settings_[position.mover].limits.move_time)
            request.limits.move_time = rest_of(*given);
        if (request.limits.clock) {
            const TimeShare share = *request.limits.clock;
            request.limits.clock = {rest_of(share.target), rest_of(share.most), rest_of(share.least)};
        }
    }
    SearchResult result = practised ? std::move(*practised) : strategy->choose(request);
    last_choice_ = {position, request.limits, result.moves.front().move};
    return result;
}

SearchResult Session::choose(const std::optional<Clock>& clock, const Watch& watch) {
    return choose_at(game_.position(), clock, watch);
}

SearchResult Session::choose_anyhow(const std::optional<Clock>& clock, const Watch& watch,
                                    const std::function<void(std::string_view)>& on_failure) {
    try {
        return choose(clock, watch);
    } catch (const std::exception& error) {
        on_failure(error.what());
    }
    try {
        const PlayerSettings& own = settings_[game_.position().mover];
        const PlayerSettings plain{.strategy = {.hash_mebibytes = 1},
                                   .limits = own.limits,
                                   .noise = own.noise,
                                   .book = {.is_on = false}};
        return Session({plain, plain}, nullptr, {}).choose_at(game_.position(), clock, watch);
    } catch (const std::exception&) {
        return {.moves = {{.move = legal_moves().front()}}};
    }
}

RatedMove Session::propose(Colour colour, const Watch& watch) {
    return choose_at(game_.turn_of(colour), clocks_[colour], watch).moves.front();
}

Move Session::generate(Colour colour, const Watch& watch) {
    const Stopwatch stopwatch;
    std::optional<Clock>& clock = clocks_[colour];
    const RatedMove best = propose(colour, watch);
    const Seconds time = stopwatch.elapsed();
    play(colour, {.move = best.move,
                  .score = is_learned(colour) ? std::optional(best.score) : std::nullopt,
                  .time = time});
    if (clock) clock->spend(time);
    return best.move;
}

SearchResult Session::advise(Strategy& strategy, Request request, const Watch& watch) {
    const Position position = game_.position();
    if (position.board.is_over()) return {};
    request.stop = watch.stop;
    request.on_progress = watch.on_progress;
    request.node_count = watch.node_count;
    SearchResult result = strategy.choose(request);
    last_hint_ = {position, request.limits, result.moves.front().move};
    return result;
}

SearchResult Session::hint(int move_count, const Watch& watch) {
    const Colour mover = game_.position().mover;
    const PlayerSettings own = adviser(mover);
    return advise(players_.get(own.strategy, own.seed),
                  {.board = game_.position().board,
                   .limits = own.limits,
                   .move_count = move_count,
                   .book = books_.use(own, mover, files_)},
                  watch);
}

SearchResult Session::solve(ScoreKind kind, const Watch& watch) {
    return advise(analyst(game_.position().mover),
                  {.board = game_.position().board, .limits = solving_limits(kind)}, watch);
}

SearchResult Session::search(const Limits& limits, const Watch& watch) {
    return advise(analyst(game_.position().mover), {.board = game_.position().board, .limits = limits},
                  watch);
}

Move Session::accept() {
    if (!last_hint_ || last_hint_->position != game_.position())
        throw Error("there is no hint for this position");
    play(std::nullopt, {.move = last_hint_->move});
    return last_hint_->move;
}

std::optional<GameReview> Session::review(const std::stop_token& stop, const ValueListener& on_value,
                                          WhenStopped when_stopped) {
    const Settings reviewers{as_reviewer(adviser(Colour::black)), as_reviewer(adviser(Colour::white))};
    const auto rate = [&](const Position& position, Bitboard among) -> std::optional<RatedMove> {
        const PlayerSettings& own = reviewers[position.mover];
        const SearchResult result =
            players_.get(own.strategy, own.seed)
                .choose({.board = position.board, .limits = own.limits, .among = among, .stop = stop});
        if (stop.stop_requested() && when_stopped == WhenStopped::give_up) return std::nullopt;
        return result.moves.front();
    };
    std::optional<GameReview> review = review_game(game_, rate, on_value);
    if (review) review->searcher = describe_searcher(reviewers);
    return review;
}

UserBook& Session::book_to_change() {
    seats_ = {};
    // A level turns the book off for the engine's moves, and not for its owner.
    const PlayerSettings& own = settings_[game_.position().mover];
    return books_.of(own.book.is_on ? own.book : as_adviser(own).book, files_);
}

std::vector<RatedMove> Session::book_moves() {
    const Colour mover = game_.position().mover;
    const std::shared_ptr<const BookUse> use = books_.use(adviser(mover), mover, files_);
    if (!use) throw Error("the book is off");
    return BookPage(use->book, game_.position().board, use->draw).moves_and_spare();
}

void Session::grade_position(int grade) {
    book_to_change().edit(graded_entry(game_.position(), grade));
}

void Session::remove_position() {
    book_to_change().edit(removed_entry(game_.position()));
}

void Session::save_book(const std::optional<std::filesystem::path>& file, Replace replace) {
    const std::string& named = settings_[game_.position().mover].book.file;
    if (file) check_may_write(*file, named.empty() ? files_.own_book : std::filesystem::path(named));
    book_to_change().save(file, replace);
}

void Session::learn(const std::function<void(double)>& on_progress) {
    if (!can_learn()) return;
    const PlayerSettings& own = settings_[game_.position().mover];
    BatchSearch searches(own.strategy.weights ? own.strategy.weights : embedded_weights(Model::network),
                         own.strategy.threads, pool_);
    int depth = 0;
    for (const Colour colour : both_colours) {
        constexpr int midgame_empties = 40;
        Limits limits = settings_[colour].limits;
        if (const auto control = time_control_ ? time_control_ : game_.info.time_controls[colour])
            limits.clock = share_of(Clock(*control), midgame_empties);
        depth = std::max(depth, book_depth_for(limits));
    }
    book_to_change().learn(game_, searches, depth, on_progress);
}

void Session::ponder(const std::stop_token& stop) {
    if (!last_choice_) return;
    const Colour colour = last_choice_->position.mover;
    const PlayerSettings& own = settings_[colour];
    const Position next = last_choice_->position.after(last_choice_->move);
    // A caller may play the chosen move only later, so the game may still stand before it.
    const bool is_waiting = game_.position() == next || game_.position() == last_choice_->position;
    if (!own.ponder || !is_waiting || next.board.is_over() || !is_learned(colour)) return;

    // Searching the opponent's position one ply deeper leaves our likeliest next one in the table.
    const Limits limits{.depth = std::min(own.limits.depth.value_or(greatest_depth) + 1, greatest_depth),
                        .exact_empties = own.limits.exact_empties,
                        .wld_empties = own.limits.wld_empties};
    std::ignore = seat(colour).strategy->choose(
        {.board = next.board, .limits = limits, .purpose = Purpose::play, .stop = stop});
}

std::vector<std::filesystem::path> files_in_use(const Settings& settings, const FilePolicy& files) {
    std::vector<std::filesystem::path> paths{files.settings_file};
    for (const PlayerSettings* own : {&settings.black, &settings.white}) {
        paths.push_back(own->book.file.empty() ? files.own_book : std::filesystem::path(own->book.file));
        paths.emplace_back(own->weights_file);
        paths.emplace_back(own->practice.repertoire_file);
        if (files.look_up_games != nullptr) paths.push_back(database_file(own->practice));
        const std::string& strategy = own->strategy.name;
        if (strategy_names_file(strategy)) paths.emplace_back(strategy.substr(strategy.find(':') + 1));
    }
    return paths;
}

Settings settings_for_solving(Settings settings, ScoreKind kind) {
    for (const Colour colour : both_colours) {
        PlayerSettings& own = settings[colour];
        own = as_adviser(own);
        own.book.is_on = false;
        const Limits given = std::exchange(own.limits, solving_limits(kind));
        own.limits.move_time = given.move_time;
        own.limits.nodes = given.nodes;
        own.strategy = analyst_for(own.strategy);
    }
    return settings;
}

}  // namespace outflank
