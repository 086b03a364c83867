#include "protocol/io/console.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace outflank {
namespace {

/// Returns 0, or the cause of the failure.
int write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd writable{.fd = descriptor, .events = POLLOUT, .revents = 0};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

std::size_t terminal_width() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void ignore_broken_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

void write_output(std::string_view text) {
    const int cause = write_all(STDOUT_FILENO, text);
    if (cause == EPIPE) std::_Exit(0);
    if (cause != 0) throw Error("cannot write the output: {}", std::generic_category().message(cause));
}

void print_line(std::string_view line) {
    write_output(std::string(line) + '\n');
}

void print_diagnostic(std::string_view line) {
    write_all(STDERR_FILENO, std::string(line) + '\n');
}

void exit_when_output_closes() {
    std::thread([] {
        // With no event asked for, poll wakes only for an error or a hang-up.
        pollfd output{.fd = STDOUT_FILENO, .events = 0, .revents = 0};
        while (::poll(&output, 1, -1) < 0 && errno == EINTR) {
        }
        if ((output.revents & (POLLERR | POLLHUP)) != 0) std::_Exit(0);
    }).detach();
}

Display Display::of_standard_output() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return lower_case(value != nullptr ? value : "");
    };
    if (::isatty(STDOUT_FILENO) != 1 || variable("TERM") == "dumb") return {};
    std::string locale;
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) locale = locale.empty() ? variable(name) : locale;
    return {.moves_cursor = true,
            .has_colour = variable("NO_COLOR").empty(),
            .has_unicode = locale.find("utf") != std::string::npos};
}

ProgressLine::ProgressLine() : on_terminal_(::isatty(STDERR_FILENO) == 1) {}

bool ProgressLine::is_due() const {
    return on_terminal_ && since_shown_.elapsed() > Seconds(0.1);
}

void ProgressLine::show(std::string_view text) {
    if (!on_terminal_) return;
    write_all(STDERR_FILENO, fmt::format("\r{}\x1b[K", text.substr(0, terminal_width() - 1)));
    showing_ = true;
    since_shown_ = {};
}

void ProgressLine::clear() {
    if (showing_) write_all(STDERR_FILENO, "\r\x1b[K");
    showing_ = false;
}

std::string describe_progress(double done, Seconds elapsed) {
    if (done <= 0) return "0%";
    const auto left = static_cast<long>(elapsed.count() * (1 - done) / done);
    return fmt::format("{:.0f}%, {}:{:02} left", 100 * done, left / 60, left % 60);
}

}  // namespace outflank
