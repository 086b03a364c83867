#include "tools/cli/book_reading.hpp"

#include "engine/book/lines.hpp"
#include "engine/records/transcript.hpp"
#include "engine/storage/file_policy.hpp"
#include "protocol/report/report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/book_target.hpp"
#include "tools/cli/input_output.hpp"

namespace outflank::cli {
namespace {

std::vector<Option> with_book_flags(std::vector<Option> own) {
    own.insert(own.end(), {{"book", "FILE", "The book to read (default: your own)."},
                           {"standalone", "", "Leave out the embedded book."}});
    return own;
}

Book book_of(const CommandLine& line) {
    return {.base = base_book_of(line),
            .own = line.has("book") ? BookFile::load(line.required("book"))
                                    : BookFile::load_if_there(FilePolicy::of_user().own_book)};
}

}  // namespace

int show_book_moves(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book show [POSITION|FILE] [OPTIONS]",
         .description =
             "Prints the book's moves, best first, as MOVE SCORE KIND DEPTH PV. The position is the "
             "start,\nPOSITION, or the end of each game in FILE.",
         .example = "outflank book show f5d6",
         .options = with_book_flags({split_option()}),
         .most_operands = 1},
        arguments);
    exit_when_output_closes();
    const Book book = book_of(line);
    const auto show = [&](std::size_t number, const Game& game) {
        const std::vector<RatedMove> moves = BookPage(book, game.position().board).moves_and_spare();
        if (number > 1) print_line("");
        print_line(moves.empty() ? "not in the book" : format_moves({.moves = moves}));
    };
    const std::optional<Game> typed =
        line.operands().empty() ? Game() : position_operand(line.operands().front());
    if (!typed) return for_each_game(line.operands().front(), read_options(line), show) ? 0 : 1;
    show(1, *typed);
    return 0;
}

int list_book_lines(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book lines [POSITION] [OPTIONS]",
         .description = "Lists the book's good lines from a position, a transcript a line, best moves first.",
         .example = "outflank book lines Tiger --within 1 --plies 12 --as white",
         .options = with_book_flags(
             {{"position", "P", "The position (default: the start)."},
              {"within", "DISCS", "The most that a line's moves may lose, both sides together (default 0)."},
              {"plies", "N", "End each line at move N of the game (default: where the book ends)."},
              {"as", "COLOUR", "Give this side only its best move, as in a repertoire."},
              {"count", "", "Print only the number of lines."}}),
         .most_operands = 1},
        arguments);
    const Game game = position_argument(line).value_or(Game());
    const LineChoice choice{.most_loss = line.real("within", 0, 2 * best_result.value).value_or(0),
                            .fewest_empties = game.start().board.empty_count() -
                                              line.integer("plies", 1, square_count).value_or(square_count),
                            .keeps_to_best = line.parsed("as", parse_colour)};
    if (game.position().board.empty_count() <= choice.fewest_empties)
        throw UsageError("--plies counts from the first move, and the position is after move {}",
                         game.move_number() - 1);
    exit_when_output_closes();
    BookLines lines(book_of(line), choice);
    if (line.has("count")) {
        print_line(std::to_string(lines.count(game.position())));
        return 0;
    }
    const bool is_in_book =
        lines.for_each(game, [](const Game& each) { write_output(write_transcript(each)); });
    if (!is_in_book) throw Error("the book has no move for this position");
    return 0;
}

}  // namespace outflank::cli
