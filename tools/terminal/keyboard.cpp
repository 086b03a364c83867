#include "tools/terminal/keyboard.hpp"

#include <unistd.h>

#include "protocol/transport/console.hpp"

#ifdef OUTFLANK_HAS_LIBEDIT
#include <cerrno>
#include <clocale>
#include <mutex>

#include <histedit.h>
#include <poll.h>

namespace outflank {
namespace {

/// libedit needs the prompt, so it starts to edit only when the program is waiting for input. While a command
/// runs, the terminal collects lines by itself, which lets `stop` reach a search.
class LineEditor {
public:
    LineEditor() {
        constexpr int remembered_lines = 500;
        HistEvent event{};
        history(history_.get(), &event, H_SETSIZE, remembered_lines);
        history(history_.get(), &event, H_SETUNIQUE, 1);
        el_set(editor_.get(), EL_CLIENTDATA, this);
        el_set(editor_.get(), EL_PROMPT, shown_prompt);
        el_set(editor_.get(), EL_EDITOR, "emacs");
        el_set(editor_.get(), EL_SIGNAL, 1);
        el_set(editor_.get(), EL_HIST, history, history_.get());
        // libedit leaves out the keys that most terminals send for Delete, Home and End.
        for (const auto& [keys, command] : {std::pair{"\\e[3~", "ed-delete-next-char"},
                                            {"\\e[1~", "ed-move-to-beg"},
                                            {"\\e[4~", "ed-move-to-end"}})
            el_set(editor_.get(), EL_BIND, keys, command, nullptr);
        el_source(editor_.get(), nullptr);
    }

    void offer(std::string_view prompt) {
        const std::scoped_lock lock(mutex_);
        next_prompt_ = prompt;
        ++prompts_;
    }

    std::optional<TextLine> next_line() {
        std::optional<std::string> text = wait_for_prompt() ? edit() : read_typed_ahead();
        if (!text) return std::nullopt;
        text = std::string(trim(*text));
        if (HistEvent event{}; !text->empty()) history(history_.get(), &event, H_ENTER, text->c_str());
        return TextLine{.text = std::move(*text), .number = ++lines_, .has_break = true};
    }

private:
    static char* shown_prompt(EditLine* editor) {
        void* self = nullptr;
        el_get(editor, EL_CLIENTDATA, &self);
        return static_cast<LineEditor*>(self)->prompt_.data();
    }

    /// Returns false if a whole line comes first.
    bool wait_for_prompt() {
        constexpr int pause_in_milliseconds = 10;
        for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};;) {
            if (::poll(&input, 1, pause_in_milliseconds) > 0) return false;
            const std::scoped_lock lock(mutex_);
            prompt_ = next_prompt_;
            if (prompts_ > lines_) return true;
        }
    }

    std::optional<std::string> edit() {
        for (;;) {
            int count = 0;
            if (const char* const line = el_gets(editor_.get(), &count)) return line;
            if (count >= 0 || errno != EINTR) return std::nullopt;
        }
    }

    static std::optional<std::string> read_typed_ahead() {
        std::string line;
        for (char c = 0; c != '\n' && c != '\r'; line += c) {
            if (::read(STDIN_FILENO, &c, 1) != 1) return std::nullopt;
        }
        return line;
    }

    std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{el_init("outflank", stdin, stdout, stderr),
                                                           el_end};
    std::string prompt_;
    std::size_t lines_ = 0;

    std::mutex mutex_;  ///< Guards what follows.
    std::string next_prompt_;
    std::size_t prompts_ = 0;
};

}  // namespace
}  // namespace outflank
#endif

namespace outflank {

bool standard_input_is_terminal() {
    return ::isatty(STDIN_FILENO) != 0;
}

// Windows' console edits and recalls lines by itself.
Keyboard Keyboard::of_standard_input() {
#ifdef OUTFLANK_HAS_LIBEDIT
    if (standard_input_is_terminal() && Display::of_standard_output().moves_cursor) {
        // Without this, libedit drops all but ASCII from the name of a file or a player.
        std::setlocale(LC_CTYPE, "");
        const auto editor = std::make_shared<LineEditor>();
        return {.lines = [editor] { return editor->next_line(); },
                .prompt = [editor](std::string_view text) { editor->offer(text); }};
    }
#endif
    return {.lines = lines_of_file(File::standard_input()), .prompt = write_output};
}

}  // namespace outflank
