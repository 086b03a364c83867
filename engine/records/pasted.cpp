#include "engine/records/pasted.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/passage.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// So many legal moves do not come about by chance.
constexpr std::size_t convincing_moves = 4;

/// The division is decided on so many passages, or so many bytes of them.
constexpr std::size_t most_sampled_passages = 4096;
constexpr std::size_t most_sampled_bytes = 4 * longest_line;

/// How many of a passage's moves can be played from `board`.
std::size_t legal_length(Board board, const Passage& passage) {
    std::size_t length = 0;
    for (const WrittenMove& written : passage.moves.moves) {
        const Move move = written.move;
        if (board.moves() == 0 && move != Move::pass) board = board.swapped();
        if (move == Move::pass ? board.moves() != 0 : !contains(board.moves(), move)) break;
        board = board.after(move);
        ++length;
    }
    return length;
}

/// Whether a passage may be a title that merely mentions a square, as `Game A1, table 4` does.
bool may_be_title(const Passage& passage) {
    const MoveLine& line = passage.moves;
    if (passage.has_own_start() || passage.is_row || line.has_pair) return false;
    if (!line.has_moves_or_typo()) return true;
    return line.has_prose_before && (line.has_prose_after || !passage.moves.opens_from(start_board));
}

/// Whether a passage says that it goes on from the one before, by its number or by White's label.
bool claims_to_go_on(const Passage& passage) {
    const MoveLine& line = passage.moves;
    return !passage.has_own_start() && !line.moves.empty() &&
           (line.number > 1 || line.moves.front().colour == Colour::white);
}

enum class PreviousGame : std::uint8_t { none, unfinished, finished };

/// Puts one game together from its passages.
struct GameDraft {
    PreviousGame previous = PreviousGame::none;
    bool may_be_mirrored = true;
    bool may_have_title = true;

    std::optional<Game> game{};
    std::optional<Passage> title{};  ///< It mentions a square, and is a title only if a game follows.
    bool is_mirrored = false;
    std::string fault{};
    std::size_t last_line = 0;  ///< The line of the fault, if there is one.

    [[nodiscard]] bool is_over() const { return fault.empty() && game && game->position().board.is_over(); }

    [[nodiscard]] PreviousGame as_previous() const {
        if (!game) return previous;
        return is_over() ? PreviousGame::finished : PreviousGame::unfinished;
    }

    [[nodiscard]] bool ends_before(const Passage& passage, Division division) const {
        if (!game) return false;
        if (division == Division::lines || passage.has_own_start()) return true;
        const MoveLine& line = passage.moves;
        if (is_over()) return line.squares > 0 || !line.typo.empty();
        const bool is_first = line.number == 1 && passage.moves.opens_from(start_board);
        if (division == Division::paragraphs && (passage.follows_break || is_first || may_be_title(passage)))
            return true;
        const std::size_t afresh = legal_length(is_mirrored ? mirrored_start.board : start_board, passage);
        const std::size_t onwards = fault.empty() ? legal_length(game->position().board, passage) : 0;
        return afresh > onwards && (is_first || afresh >= convincing_moves);
    }

    void add(const Passage& passage) {
        // A word as short as a move, alone on its line, may be a slip in the game before.
        const bool may_be_slip = previous == PreviousGame::unfinished && !passage.moves.has_prose_before;
        if (!game && may_have_title && may_be_title(passage) && !may_be_slip) {
            if (!title || !title->moves.has_moves_or_typo()) title = passage;
            return;
        }
        // Names with a move each, as in `Ann: f5`, are not titles.
        if (!game && title && passage.moves.has_prose_before && !passage.moves.has_pair) refuse_title();
        play(passage);
    }

    /// Returns whether there is a game or a fault to report.
    bool finish() {
        if (!game && title && previous != PreviousGame::finished) refuse_title();
        // A move or two that fit the mirror are more likely a slip.
        if (is_mirrored && game->plies().size() < convincing_moves)
            fault =
                fmt::format("move 1, {}: {}", to_string(game->plies().front().move), mirrored_start_advice);
        return game.has_value();
    }

private:
    void refuse_title() {
        const MoveLine& line = title->moves;
        last_line = title->line.number;
        const std::string& word = line.typo.empty() ? line.short_before : line.typo;
        fault = line.moves.empty() ? fmt::format("move 1: {} is not a move", excerpt(word))
                                   : fmt::format("{} stands amid words, and starts no game",
                                                 to_string(line.moves.front().move));
        game.emplace();
    }

    void play(const Passage& passage) {
        if (!game) {
            is_mirrored = may_be_mirrored && !passage.board && passage.moves.short_before.empty() &&
                          passage.moves.opens_from(mirrored_start.board);
            game.emplace(passage.board.value_or(is_mirrored ? mirrored_start : Position{}));
        }
        if (!fault.empty()) return;
        const bool is_first = last_line == 0;
        last_line = passage.line.number;
        fault = passage.fault;
        try {
            if (is_first && !passage.has_own_start() && !passage.moves.has_moves_or_typo()) {
                const std::string& word = passage.moves.short_before;
                throw Error("move 1: {} is not a move",
                            excerpt(word.empty() ? trim(passage.line.text) : word));
            }
            play_line(*game, passage.moves);
            add_details(*game, passage.details, "column");
            if (!passage.stray_cells.empty())
                game->info.unread.push_back({"a row that does not fit the columns", passage.stray_cells});
        } catch (const Error& error) {
            fault = error.what();
        }
    }
};

/// What one way of dividing a file makes of its first passages.
struct Reading {
    Division division;
    bool is_legal = true;
    std::size_t moves = 0;
    bool follows_labels = true;       ///< No game starts at a passage that claims to go on.
    std::vector<std::size_t> starts;  ///< The line on which each game starts.

    Reading(const std::vector<const Passage*>& passages, Division how, bool is_whole_file) : division(how) {
        const bool is_mirrored =
            !passages.empty() && passages.front()->moves.opens_from(mirrored_start.board);
        PreviousGame previous = PreviousGame::none;
        bool follows_drawing = false;
        for (auto next = passages.begin(); next != passages.end();) {
            starts.push_back((*next)->line.number);
            if (starts.size() > 1 &&
                (claims_to_go_on(**next) || (follows_drawing && !(*next)->has_own_start())))
                follows_labels = false;
            GameDraft draft{.previous = previous, .may_be_mirrored = is_mirrored};
            for (; next != passages.end() && !draft.ends_before(**next, division); ++next) {
                draft.add(**next);
                follows_drawing = (*next)->is_drawn && (*next)->board;
            }
            if (next != passages.end() || is_whole_file) draft.finish();
            previous = draft.as_previous();
            is_legal = is_legal && draft.fault.empty();
            if (draft.game) moves += static_cast<std::size_t>(draft.game->move_number() - 1);
        }
    }

    /// Of two readings, the greater is taken. If they are equal, it is the one with more games.
    [[nodiscard]] auto merit() const { return std::tuple(is_legal, moves, is_legal && follows_labels); }
};

/// `White: resigns` names no player, so a name counts only beside the opponent's.
std::vector<Detail> with_only_paired_names(std::vector<Detail> details) {
    const auto is_name = [](const Detail& each) { return kind_of_detail(each.name) <= DetailKind::white; };
    if (std::ranges::count_if(details, is_name) == 1)
        std::ranges::find_if(details, is_name)->name += " alone";
    return details;
}

class PastedReader {
public:
    explicit PastedReader(GameInput& input) : input_(&input), reader_(input) {}

    std::optional<Game> operator()() {
        if (!division_) decide();
        GameDraft draft{.previous = previous_, .may_have_title = !refuses_prose_};
        const bool is_by_line = division_ == Division::lines;
        std::vector<Detail> details;
        while (!(is_by_line && draft.game) && fill(draft.title || !is_by_line || !input_->is_hurried)) {
            const Passage& passage = waiting_.front();
            if (passage.is_detail()) {
                if (draft.game && !belongs_to_game_before(passage, details)) break;
                take_detail(details);
                continue;
            }
            const bool counts = !passage.is_prose() || refuses_prose_;
            if (!counts && passage.is_row)
                input_->note(fmt::format("line {}: the row holds no game", passage.line.number));
            if (counts && draft.ends_before(passage, *division_)) break;
            if (counts) draft.add(passage);
            if (is_by_line) input_->line_text = std::move(waiting_.front().line.text);
            waiting_.pop_front();
        }
        if (is_by_line) take_closing_details(details);
        const bool has_game = draft.finish();
        previous_ = draft.as_previous();
        input_->line = draft.last_line;
        if (!draft.fault.empty()) throw Error("{}", draft.fault);
        if (has_game) add_details(*draft.game, with_only_paired_names(std::move(details)), "line");
        if (draft.title && draft.title->moves.has_moves_or_typo())
            input_->note_once(draft.title->line.number,
                              "the line is taken for a title, and nothing in it is played");
        if (draft.is_mirrored)
            input_->note_once(draft.last_line,
                              "the game is read from a mirrored start, with Black on d4 and e5");
        return has_game ? std::move(draft.game) : std::nullopt;
    }

private:
    void take_detail(std::vector<Detail>& details) {
        details.push_back(std::move(waiting_.front().details.front()));
        waiting_.pop_front();
    }

    /// A file has its details either before each game or after it. A result or notes may follow in both.
    [[nodiscard]] bool belongs_to_game_before(const Passage& passage,
                                              const std::vector<Detail>& known) const {
        const std::optional<DetailKind> kind = kind_of_detail(passage.details.front().name);
        const auto is_same = [&](const Detail& each) { return kind_of_detail(each.name) == kind; };
        return details_follow_ || kind == DetailKind::comment ||
               (kind >= DetailKind::result && std::ranges::none_of(known, is_same));
    }

    void take_closing_details(std::vector<Detail>& details) {
        while (has_details_ && !input_->is_live && fill(true)) {
            const Passage& passage = waiting_.front();
            if (passage.is_detail() && belongs_to_game_before(passage, details)) {
                take_detail(details);
            } else if (!passage.is_detail() && passage.is_prose() && !passage.is_row && !refuses_prose_) {
                waiting_.pop_front();
            } else {
                return;
            }
        }
    }

    /// Returns whether a passage is waiting.
    bool fill(bool may_wait) { return !waiting_.empty() || take_passage(may_wait); }

    bool take_passage(bool may_wait) {
        std::optional<Passage> passage = reader_.next(may_wait);
        if (!passage) return false;
        sampled_bytes_ += passage->line.text.size();
        // Whoever sent a line of a live stream is waiting for its answer.
        if (input_->is_live && division_ && waiting_.empty() && !has_title_) refuses_prose_ = true;
        waiting_.push_back(std::move(*passage));
        return true;
    }

    /// Reads ahead and returns whether that was to the end. A live stream is not waited for between lines.
    bool sample() {
        while (waiting_.size() < most_sampled_passages && sampled_bytes_ < most_sampled_bytes) {
            const bool may_wait = !input_->is_live || waiting_.empty();
            if (take_passage(may_wait)) continue;
            if (may_wait || !reader_.has_buffered_text() || !take_passage(true)) return may_wait;
        }
        return false;
    }

    void decide() {
        const bool is_whole_file = sample();
        std::vector<const Passage*> passages;
        for (const Passage& passage : waiting_) {
            if (!passage.is_prose()) passages.push_back(&passage);
        }
        std::string ambiguity;
        std::optional<Division> given = input_->options.division;
        if (reader_.has_records() || (!given && is_one_column(passages))) given = Division::lines;
        const Division division = given ? *given : choose(passages, is_whole_file, ambiguity);
        const bool is_list =
            division == Division::lines && std::ranges::none_of(waiting_, &Passage::is_drawn);
        if (!is_list && std::exchange(input_->is_live, false)) return decide();
        division_ = division;
        if (!ambiguity.empty()) input_->note(ambiguity);
        input_->is_by_line = is_list;
        const auto detail = std::ranges::find_if(waiting_, &Passage::is_detail);
        has_details_ = detail != waiting_.end();
        details_follow_ = has_details_ && std::any_of(waiting_.begin(), detail, [](const Passage& each) {
                              return !each.is_prose() && !may_be_title(each);
                          });

        // In a list that is being answered, a line of prose gets an answer too, unless the file has titles.
        const auto games = std::ranges::count_if(passages, [](auto* each) { return !may_be_title(*each); });
        const bool is_table = std::ranges::any_of(waiting_, &Passage::is_row);
        has_title_ = games > 0 && (is_table || waiting_.front().is_prose() || may_be_title(waiting_.front()));
        refuses_prose_ = input_->options.is_query && is_list && !has_title_ && games != 1;
        const auto prose = std::ranges::find_if(
            waiting_, [](const Passage& each) { return each.is_prose() && !each.is_detail(); });
        if (input_->options.is_query && is_list && !refuses_prose_ && !is_table && prose != waiting_.end())
            input_->note_once(prose->line.number, "the line holds no position, and gets no answer");
    }

    /// Only the name of the file shows that text with no separator is a table.
    [[nodiscard]] bool is_one_column(const std::vector<const Passage*>& passages) const {
        const std::string extension = lower_case(input_->path.extension().string());
        const auto is_cell = [](const Passage* each) {
            return each->moves.has_pair && !each->is_drawn &&
                   each->line.text.find_first_of(",;\t") == std::string::npos;
        };
        return (extension == ".csv" || extension == ".tsv") && std::ranges::all_of(passages, is_cell);
    }

    Division choose(const std::vector<const Passage*>& passages, bool is_whole_file,
                    std::string& ambiguity) const {
        if (passages.size() < 2) return Division::lines;
        const std::array<Reading, 3> readings{Reading(passages, Division::lines, is_whole_file),
                                              Reading(passages, Division::paragraphs, is_whole_file),
                                              Reading(passages, Division::ends, is_whole_file)};
        const Reading& best = *std::ranges::max_element(readings, {}, &Reading::merit);
        if (!best.is_legal) return choose_among_faulty(passages, readings);
        for (const Reading& other : readings) {
            if (!other.is_legal || other.moves != best.moves || other.starts == best.starts) continue;
            ambiguity = fmt::format(
                "the text is read as {}, as with --split {}, but is also legal as {}; for that, give --split "
                "{}",
                count_of_games(best), to_string(best.division), count_of_games(other),
                to_string(other.division));
        }
        return best.division;
    }

    /// The fault is to cost one game of a list, and all of a wrapped game.
    [[nodiscard]] Division choose_among_faulty(const std::vector<const Passage*>& passages,
                                               const std::array<Reading, 3>& readings) const {
        const auto& [lines, paragraphs, ends] = readings;
        const auto openers = std::ranges::count_if(passages, [](const Passage* each) {
            return each->has_own_start() || each->moves.opens_from(start_board) ||
                   legal_length(mirrored_start.board, *each) >= convincing_moves ||
                   (each->is_row && each->moves.has_pair);
        });
        const bool plays_most = lines.moves >= std::max(paragraphs.moves, ends.moves);
        if (2 * openers > std::ssize(passages) || (input_->options.is_query && plays_most))
            return Division::lines;
        return paragraphs.moves > ends.moves ? Division::paragraphs : Division::ends;
    }

    static std::string count_of_games(const Reading& reading) {
        return reading.starts.size() == 1 ? "one game" : fmt::format("{} games", reading.starts.size());
    }

    GameInput* input_;
    PassageReader reader_;
    std::deque<Passage> waiting_;
    std::size_t sampled_bytes_ = 0;
    std::optional<Division> division_;
    bool has_title_ = false;
    bool has_details_ = false;
    bool details_follow_ = false;  ///< Lines of details come after their game.
    bool refuses_prose_ = false;
    PreviousGame previous_ = PreviousGame::none;
};

}  // namespace

GameSource open_pasted(GameInput& input) {
    return PastedReader(input);
}

}  // namespace outflank
