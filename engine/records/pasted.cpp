#include "engine/records/pasted.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/named_openings.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// A run of this many legal moves is unlikely to be a coincidence.
constexpr std::size_t convincing_moves = 4;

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

/// True if a passage has moves or a board, and cannot be a title.
bool is_surely_moves(const Passage& passage) {
    return !passage.is_prose() && !may_be_title(passage);
}

/// True if a passage is marked as a continuation: its first move has a number above 1, or is labelled as
/// White's.
bool is_continuation(const Passage& passage) {
    const MoveLine& line = passage.moves;
    return !passage.has_own_start() && !line.moves.empty() &&
           (line.number > 1 || line.moves.front().colour == Colour::white);
}

/// Puts one game together from its passages.
struct GameDraft {
    PreviousGame previous = PreviousGame::none;
    bool may_be_mirrored = true;

    std::optional<Game> game{};
    std::optional<Passage> title{};  ///< A line that names a square. It is a title only if a game follows.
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

    void add(const Passage& passage, bool may_have_title = true) {
        // A word as short as a move, alone on its line, may be a typo at the end of the previous game.
        const bool may_be_typo = previous == PreviousGame::unfinished && !passage.moves.has_prose_before;
        if (!game && may_have_title && may_be_title(passage) && !may_be_typo) {
            if (!title || !title->moves.has_moves_or_typo()) title = passage;
            return;
        }
        // Names with a move each, as in `Ann: f5`, are not titles.
        if (!game && title && passage.moves.has_prose_before && !passage.moves.has_pair) refuse_title();
        play(passage);
    }

    /// Makes the checks that need the whole game.
    void finish() {
        if (!game && title && previous != PreviousGame::finished) refuse_title();
        // A few moves that are legal only from the mirrored start are more likely a typo.
        if (is_mirrored && game->plies().size() < convincing_moves)
            fault =
                fmt::format("move 1, {}: {}", to_string(game->plies().front().move), mirrored_start_advice);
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

/// The result of dividing the sample into games in one particular way.
struct Reading {
    Division division;
    bool is_legal = true;
    std::size_t moves = 0;
    bool follows_labels = true;       ///< No game starts at a passage marked as a continuation.
    bool has_open_end = false;        ///< Some game could have gone on into the next one.
    std::vector<std::size_t> starts;  ///< The line on which each game starts.

    Reading(const std::vector<const Passage*>& passages, Division how, bool is_whole_file) : division(how) {
        const bool is_mirrored =
            !passages.empty() && passages.front()->moves.opens_from(mirrored_start.board);
        PreviousGame previous = PreviousGame::none;
        bool follows_drawing = false;
        for (auto next = passages.begin(); next != passages.end();) {
            starts.push_back((*next)->line.number);
            if (starts.size() > 1 &&
                (is_continuation(**next) || (follows_drawing && !(*next)->has_own_start())))
                follows_labels = false;
            GameDraft draft{.previous = previous, .may_be_mirrored = is_mirrored};
            for (; next != passages.end() && !draft.ends_before(**next, division); ++next) {
                draft.add(**next);
                follows_drawing = (*next)->is_drawn && (*next)->board;
            }
            if (next != passages.end() && !(*next)->has_own_start() &&
                (!draft.is_over() || (*next)->moves.squares == 0))
                has_open_end = true;
            if (next != passages.end() || is_whole_file) draft.finish();
            previous = draft.as_previous();
            is_legal = is_legal && draft.fault.empty();
            if (draft.game) moves += static_cast<std::size_t>(draft.game->move_number() - 1);
        }
    }

    /// The reading with the highest merit is chosen. A tie goes to the one with more games.
    [[nodiscard]] auto merit() const { return std::tuple(is_legal, moves, is_legal && follows_labels); }
};

/// `White: resigns` does not name a player, so a name counts only if the opponent is named too.
void add_detail_lines(Game& game, std::vector<Detail> details) {
    const auto is_name = [](const Detail& each) { return kind_of_detail(each.name) <= DetailKind::white; };
    if (std::ranges::count_if(details, is_name) == 1) {
        const auto lone = std::ranges::find_if(details, is_name);
        game.info.unread.push_back({"a player's name without the opponent's", lone->text});
        details.erase(lone);
    }
    add_details(game, details, "line");
}

/// A file has its details either before each game or after it. A result or a comment may follow in both
/// cases.
bool belongs_to_game_before(const Detail& detail, const std::vector<Detail>& known, const Layout& layout) {
    const std::optional<DetailKind> kind = kind_of_detail(detail.name);
    const auto is_same = [&](const Detail& each) { return kind_of_detail(each.name) == kind; };
    return layout.details_follow || kind == DetailKind::comment ||
           (kind >= DetailKind::result && std::ranges::none_of(known, is_same));
}

/// A table with one column has no separator, so only the file's extension shows that it is a table.
bool is_one_column(const std::vector<const Passage*>& passages, const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    const auto is_cell = [](const Passage* each) {
        return each->moves.has_pair && !each->is_drawn &&
               each->line.text.find_first_of(",;\t") == std::string::npos;
    };
    return (extension == ".csv" || extension == ".tsv") && std::ranges::all_of(passages, is_cell);
}

/// No way of dividing the text is legal. If it looks like a game a line, only the bad line is to be rejected.
/// Otherwise the whole game is.
Division choose_among_faulty(const std::vector<const Passage*>& passages,
                             const std::array<Reading, 3>& readings, bool is_query) {
    const auto& [lines, paragraphs, ends] = readings;
    const auto openers = std::ranges::count_if(passages, [](const Passage* each) {
        return each->has_own_start() || each->moves.opens_from(start_board) ||
               legal_length(mirrored_start.board, *each) >= convincing_moves ||
               (each->is_row && each->moves.has_pair);
    });
    const bool plays_most = lines.moves >= std::max(paragraphs.moves, ends.moves);
    if (2 * openers > std::ssize(passages) || (is_query && plays_most)) return Division::lines;
    return paragraphs.moves > ends.moves ? Division::paragraphs : Division::ends;
}

/// Tries each division and takes the best. If another is just as legal, the layout gets a note.
Layout choose_division(const std::vector<const Passage*>& passages, bool is_whole_file, bool is_query) {
    if (passages.size() < 2) return {};
    const Reading lines(passages, Division::lines, is_whole_file);
    // If no game could have gone on, the other divisions would give the same games.
    const auto reading_by = [&](Division division) {
        return lines.has_open_end ? Reading(passages, division, is_whole_file) : lines;
    };
    const std::array<Reading, 3> readings{lines, reading_by(Division::paragraphs),
                                          reading_by(Division::ends)};
    const Reading& best = *std::ranges::max_element(readings, {}, &Reading::merit);
    if (!best.is_legal) return {.division = choose_among_faulty(passages, readings, is_query)};
    const auto games = [](const Reading& reading) {
        return reading.starts.size() == 1 ? "one game" : fmt::format("{} games", reading.starts.size());
    };
    Layout layout{.division = best.division};
    for (const Reading& other : readings) {
        if (!other.is_legal || other.moves != best.moves || other.starts == best.starts) continue;
        layout.notes = {fmt::format(
            "the text is read as {}, as with --split {}, but is also legal as {}; for that, give --split {}",
            games(best), to_string(best.division), games(other), to_string(other.division))};
    }
    return layout;
}

/// True if a line such as `Tiger` means that opening's position, and is not a title or a player. That is so
/// in a file of nothing but such names, and in a query whose first line cannot be a title.
bool takes_names_for_positions(std::string_view sample, bool is_query) {
    LineReader lines(sample);
    bool is_first = true;
    while (const std::optional<TextLine> line = lines.next()) {
        const std::string_view text = position_part(line->text);
        if (text.empty() || (!line->has_break && sample.size() == sample_size)) continue;
        const std::optional<std::string_view> named = moves_named(text);
        if (std::exchange(is_first, false) && is_query &&
            (named ? named->empty() : starts_with_board(text) || scan_moves(text).opens_from(start_board)))
            return true;
        if (!named) return false;
    }
    return true;
}

}  // namespace

Layout judge_layout(PassageReader& passages, bool is_whole_file, const std::filesystem::path& path,
                    const ReadOptions& options) {
    const std::deque<Passage>& sample = passages.queue();
    std::vector<const Passage*> with_moves;
    for (const Passage& passage : sample) {
        if (!passage.is_prose()) with_moves.push_back(&passage);
    }
    std::optional<Division> given = options.division;
    if (passages.has_records() || (!given && is_one_column(with_moves, path))) given = Division::lines;
    Layout layout =
        given ? Layout{.division = *given} : choose_division(with_moves, is_whole_file, options.is_query);
    layout.is_list = layout.division == Division::lines && std::ranges::none_of(sample, &Passage::is_drawn);

    const auto detail = std::ranges::find_if(sample, &Passage::is_detail);
    layout.has_details = detail != sample.end();
    layout.details_follow = layout.has_details && std::any_of(sample.begin(), detail, is_surely_moves);

    const auto games = std::ranges::count_if(with_moves, [](auto* each) { return !may_be_title(*each); });
    const bool is_table = std::ranges::any_of(sample, &Passage::is_row);
    layout.has_title = games > 0 && (is_table || !is_surely_moves(sample.front()));
    if (!options.is_query || !layout.is_list) return layout;

    // In a list that is being answered, a line of prose gets an answer too, unless the file has titles.
    const auto prose = std::ranges::find_if(
        sample, [](const Passage& each) { return each.is_prose() && !each.is_detail(); });
    if (!layout.has_title && games != 1) {
        layout.first_strict_line = 1;
    } else if (!is_table && prose != sample.end()) {
        layout.notes.push_back(
            fmt::format("line {}: the line holds no position, and gets no answer", prose->line.number));
    }
    return layout;
}

Layout sample_layout(PassageReader& passages, const std::filesystem::path& path, const ReadOptions& options) {
    while (!passages.has_full_sample() && passages.read_ahead()) {
    }
    return judge_layout(passages, !passages.has_full_sample(), path, options);
}

PastedReader::PastedReader(PassageReader passages, Layout layout, Notes& notes)
    : passages_(std::move(passages)), layout_(std::move(layout)), notes_(&notes) {
    for (const std::string& note : layout_.notes) notes.add(note);
}

bool PastedReader::is_record(const Passage& passage) const {
    return !passage.is_detail() && (is_strict(passage) || is_surely_moves(passage));
}

std::optional<PastedGame> PastedReader::next() {
    const bool is_by_line = layout_.division == Division::lines;
    GameDraft draft{.previous = previous_};
    std::vector<Detail> details;
    std::string line_text;
    // In a list without details, a game is complete with its line, and the next line is not read.
    const auto is_complete = [&] { return draft.game && is_by_line && !layout_.has_details; };
    for (std::deque<Passage>& queue = passages_.queue();
         !is_complete() && (!queue.empty() || passages_.read_ahead()); queue.pop_front()) {
        Passage& passage = queue.front();
        if (passage.is_detail()) {
            if (draft.game && !belongs_to_game_before(passage.details.front(), details, layout_)) break;
            details.push_back(std::move(passage.details.front()));
        } else if (!passage.is_prose() || is_strict(passage)) {
            if (draft.ends_before(passage, layout_.division)) break;
            draft.add(passage, !is_strict(passage));
            if (layout_.is_list) line_text = std::move(passage.line.text);
        } else if (passage.is_row) {
            if (draft.game && is_by_line) break;
            notes_->add(fmt::format("line {}: the row holds no game", passage.line.number));
        }
    }
    draft.finish();
    previous_ = draft.as_previous();
    if (draft.fault.empty() && draft.title && draft.title->moves.has_moves_or_typo())
        notes_->add_once(draft.title->line.number,
                         "the line is taken for a title, and nothing in it is played");
    if (!draft.game) return std::nullopt;
    if (draft.fault.empty() && draft.is_mirrored)
        notes_->add_once(draft.last_line, "the game is read from a mirrored start, with Black on d4 and e5");
    add_detail_lines(*draft.game, std::move(details));
    return PastedGame{
        std::move(*draft.game), std::move(draft.fault), {std::move(line_text), draft.last_line}};
}

PastedReader open_pasted(LineReader& lines, Notes& notes, const std::filesystem::path& path,
                         const ReadOptions& options) {
    PassageReader passages(lines, notes,
                           takes_names_for_positions(lines.peek().substr(0, sample_size), options.is_query));
    Layout layout = sample_layout(passages, path, options);
    return {std::move(passages), std::move(layout), notes};
}

}  // namespace outflank
