#pragma once

#include <string_view>

/// The fixed texts of the terminal game. A page takes the board's place, and fits 80 by 24 with a prompt.
namespace outflank {

constexpr std::string_view welcome_text = R"(New to Othello? Type 'rules'.

'level 0' is for a first game.
'strategy adaptive' keeps the game close.
'hint' shows a good move, and why.
)";

constexpr std::string_view coach_tip = "'coach on' warns you of large mistakes.";

constexpr std::string_view after_heavy_loss_text = R"('analyze' shows where it went wrong.

For an easier game, try 'level 0' or
'strategy adaptive', and then 'new'.)";

constexpr std::string_view help_page = R"(f5                 play there; dots mark the legal moves
rules              how Othello is played
hint               show a good move and why; hint again to play it
why [MOVE]         what is good or bad about your last move, or another: why c4
coach on|off       be told of a large mistake, and get to take it back
undo [N], redo     take back your last move, or N of them; play one again
resign             give up this game
analyze [all]      your three worst moves; 'all' rates every move
retry N            play on from before move N
new [POSITION]     start again: from the start, a position, or 'balanced'
resume             go back to your last game, which is always kept
level 0..12        how well the machine plays; 0 is for a first game
strategy adaptive  an opponent that keeps the game close
Enter              the machine's move, or a loaded transcript's next
db show            what people played here
repertoire         how your own lines go on
set [COLOUR] NAME VALUE, get [NAME]   such as: set human white
save FILE, load FILE, save settings
help all           every command and setting
quit
)";

constexpr std::string_view rules_page = R"(The rules of Othello

Black (X) and White (O) take turns to put a disc on an empty square. Black
starts. Whoever has more discs on the board at the end wins.

A move must outflank: it must trap a straight, unbroken line of the other
side's discs between the new disc and another of your own. The line may run
across, down or diagonally. The trapped discs are flipped to your colour.

      a b c d e                                     a b c d e
    4 - X O O .     Black plays e4, and gets      4 - X X X X

If a move traps several lines, all of them are flipped. Flipped discs do not go
on to flip others. If you have no legal move, you pass; otherwise you must
move. The game ends when neither side can move, usually with a full board.

To move, type a square's letter and number, such as f5. Dots mark your moves.

Three tips:
- A disc in a corner can never be flipped. Such a disc is called stable.
- A disc next to an empty corner often lets the other side take that corner.
- Flip few discs early on: those next to empty squares give the opponent moves.
)";

}  // namespace outflank
