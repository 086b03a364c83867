#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "engine/analysis/analysis.hpp"
#include "engine/records/format.hpp"
#include "engine/session/books.hpp"
#include "engine/session/players.hpp"

namespace outflank {

struct GameFormat;

/// How a caller follows a search, and cuts it short.
struct Watch {
    std::stop_token stop{};
    std::function<void(const SearchResult&)> on_progress{};
    std::atomic<std::uint64_t>* node_count = nullptr;  ///< As in a Request. Only advice keeps it.
};

/// What a session takes from a game in a file.
enum class Load : std::uint8_t { at_end, at_start, last_board_only };

/// A review that is stopped can end with no result, or rate the remaining moves at a glance.
enum class WhenStopped : std::uint8_t { give_up, hurry };

/// The engine's one front door: a game, its clocks and the settings. A method that throws has changed
/// nothing. A session serves one thread at a time, and sessions share nothing but their pool.
class Session {
public:
    /// A move that the engine has chosen, and the limits that its search was given.
    struct Choice {
        Position position;
        Limits limits;
        Move move;
    };

    /// The policy binds later calls, and not `settings`, which may hold files that the host has chosen.
    /// Without a pool, the session's threads and tables are its own.
    Session(Settings settings, std::shared_ptr<SearchPool> pool, FilePolicy files,
            Scope scope = Scope::engine);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const FilePolicy& files() const { return files_; }
    [[nodiscard]] Scope scope() const { return scope_; }

    /// `set` takes only the settings that this kind of command uses.
    [[nodiscard]] Use use() const { return scope_ == Scope::play ? Use::play : Use::engine; }
    void set(std::optional<Colour> colour, std::string_view name, std::string_view value);

    /// Changes the number alone. If the depth was only for the engine's moves, it still is.
    void set_depth(Colour colour, std::optional<int> depth);
    void save_settings(const std::optional<std::filesystem::path>& file,
                       Replace replace = Replace::if_nothing_is_lost) const;

    [[nodiscard]] const Game& game() const { return game_; }

    /// The list is just the pass if that is forced, and empty once the game is over.
    [[nodiscard]] std::vector<Move> legal_moves() const;

    /// Starts afresh: the clocks are full, and the strategies forget what they knew.
    void new_game(Game game);

    /// As above, and all chance derives from `seed`, so that nothing depends on what the session did before.
    void new_game(Game game, std::uint64_t seed);

    /// Starts a game from a position as people write it, or from a random even opening if that is `balanced`.
    void set_up(std::string_view position);

    /// Takes up a record that may well be the same game, so the strategies keep what they know.
    void resume_game(Game game);

    /// Starts from game `number` of a file, counted from 1.
    void load(const std::filesystem::path& file, std::size_t number, Load what,
              const ReadOptions& options = {});
    void save_board(const std::filesystem::path& file, Replace replace = Replace::if_nothing_is_lost) const;
    void save_game(const std::filesystem::path& file, const GameFormat& format,
                   Replace replace = Replace::if_nothing_is_lost) const;

    /// Without a colour, the move is for whoever can make it.
    void play(std::optional<Colour> colour, const Ply& ply);

    /// Takes back the last move or pass that was played. With a colour, it repeats that until the colour has
    /// a move to choose, or the game is at its start.
    void undo(std::optional<Colour> until_turn_of = std::nullopt);

    /// The reverse of `undo`.
    void redo(std::optional<Colour> until_turn_of = std::nullopt);

    /// Whether it is `colour`'s turn, and it need not pass.
    [[nodiscard]] bool has_move(Colour colour) const;

    /// Plays the record's next move, or else the engine's.
    Move step(const Watch& watch);

    void set_time_control(std::optional<TimeControl> control);
    void set_time_left(Colour colour, Seconds remaining, int moves_due);

    /// The mover's choice under `clock`. It is not played. In a finished game it is a pass.
    [[nodiscard]] SearchResult choose(const std::optional<Clock>& clock, const Watch& watch);

    /// As `choose`, for a caller that keeps the game itself. `komi` is what Black gives White.
    [[nodiscard]] SearchResult choose_at(const Position& position, const std::optional<Clock>& clock,
                                         const Watch& watch, double komi = 0);

    /// As `choose`, for a host that would otherwise wait for ever. If the mover's settings cannot be used,
    /// `on_failure` hears why, and the move comes from a small search with no book, or is just a legal one.
    [[nodiscard]] SearchResult choose_anyhow(const std::optional<Clock>& clock, const Watch& watch,
                                             const std::function<void(std::string_view cause)>& on_failure);

    /// What `generate` would play. The game and the clocks stay as they are.
    [[nodiscard]] RatedMove propose(Colour colour, const Watch& watch);

    /// Chooses `colour`'s move on its own clock, and plays it.
    Move generate(Colour colour, const Watch& watch);

    [[nodiscard]] const std::optional<Choice>& last_choice() const { return last_choice_; }

    /// Whether `colour`'s strategy is `master` or `pointy`, whose scores are in discs.
    [[nodiscard]] bool is_learned(Colour colour) { return seat(colour).strategy->is_learned(); }

    /// The processor time that the present strategies have used on threads other than the caller's.
    [[nodiscard]] Seconds helper_cpu_time() const { return players_.helper_cpu_time(); }

    /// What `hint` searches with here, in the words of a report.
    [[nodiscard]] std::string describe_adviser() const;

    /// The best moves by the mover's adviser (see advice.hpp). A finished game has none.
    SearchResult hint(int move_count, const Watch& watch);
    SearchResult solve(ScoreKind kind, const Watch& watch);

    /// The best move under the caller's own limits, by `master` or `pointy` and without a book.
    SearchResult search(const Limits& limits, const Watch& watch);

    /// Plays the best move of the last hint or solve.
    Move accept();

    /// Reviews the moves so far, without a book.
    std::optional<GameReview> review(const std::stop_token& stop, const ValueListener& on_value,
                                     WhenStopped when_stopped = WhenStopped::give_up);

    /// How the games of the mover's database went on from here.
    [[nodiscard]] Continuations continuations(const GameFilter& filter) const;

    // These use the mover's book, which must be on. An edit is saved at once.
    [[nodiscard]] std::vector<RatedMove> book_moves();
    void grade_position(int grade);
    void remove_position();
    void save_book(const std::optional<std::filesystem::path>& file,
                   Replace replace = Replace::if_nothing_is_lost);

    /// Whether the mover's book is on.
    [[nodiscard]] bool can_learn() const { return settings_[game_.position().mover].book.is_on; }

    /// Adds the game to that book, if it is on. By the first report of progress it is in the file, and stays
    /// there with shallow values if the deeper searches fail or never end.
    void learn(const std::function<void(double done)>& on_progress = {});

    /// Thinks about the opponent's move until stopped, if the `ponder` setting and the game call for it.
    void ponder(const std::stop_token& stop);

private:
    /// What a colour plays with. It is kept because making it anew takes longer than an instant move does.
    struct Seat {
        Strategy* strategy;
        Request request;  ///< Each move fills in its board, clock and watch.
    };

    [[nodiscard]] Seat& seat(Colour colour);
    [[nodiscard]] PlayerSettings adviser(Colour colour) const;
    [[nodiscard]] std::optional<SearchResult> practise(const Position& position, const Limits& limits,
                                                       const std::stop_token& stop);
    [[nodiscard]] Strategy& analyst(Colour colour);
    [[nodiscard]] Random& opening_choice();
    [[nodiscard]] UserBook& book_to_change();
    SearchResult advise(Strategy& strategy, Request request, const Watch& watch);
    void reset_clocks();

    /// Refuses a file that the policy does not allow, or that is in use, unless it is `replaceable`.
    void check_may_write(const std::filesystem::path& file,
                         const std::filesystem::path& replaceable = {}) const;

    Settings settings_;
    std::shared_ptr<SearchPool> pool_;
    FilePolicy files_;
    Scope scope_;
    Players players_;
    UserBooks books_;
    ByColour<std::optional<Seat>> seats_;
    std::optional<Random> opening_choice_;  ///< It picks balanced openings and the moves of practice.
    Game game_;
    int passes_after_end_ = 0;  ///< The game does not keep these, but `undo` takes them back one by one.
    std::optional<TimeControl> time_control_;
    ByColour<std::optional<Clock>> clocks_;
    std::optional<Choice> last_hint_;
    std::optional<Choice> last_choice_;
};

/// The files that a session with these settings reads, which no output may replace.
[[nodiscard]] std::vector<std::filesystem::path> files_in_use(const Settings& settings,
                                                              const FilePolicy& files);

/// The settings under which a hint is a proof of `kind`. Only the limits on time and nodes stay.
[[nodiscard]] Settings settings_for_solving(Settings settings, ScoreKind kind);

}  // namespace outflank
