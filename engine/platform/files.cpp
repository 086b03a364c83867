#include "engine/platform/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

class FileError : public Error {
public:
    FileError(const fs::path& path, const std::error_code& cause)
        : Error("{}: {}", path.string(), cause.message()), cause_(cause) {}
    explicit FileError(const fs::path& path, int number = errno)
        : FileError(path, std::error_code(number, std::generic_category())) {}

    [[nodiscard]] std::error_code cause() const { return cause_; }

private:
    std::error_code cause_;
};

int open_flags(File::Mode mode) {
    switch (mode) {
        case File::Mode::read: return O_RDONLY;
        case File::Mode::append: return O_WRONLY | O_CREAT | O_APPEND;
        case File::Mode::create: return O_WRONLY | O_CREAT | O_EXCL;
    }
    return O_RDONLY;
}

}  // namespace

File::File(fs::path path, Mode mode)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), open_flags(mode) | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) throw FileError(path_);
}

File::File(fs::path name, int descriptor) : path_(std::move(name)), descriptor_(descriptor) {}

std::unique_ptr<File> File::standard_input() {
    return std::unique_ptr<File>(new File("stdin", ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)));
}

File::~File() {
    ::close(descriptor_);
}

std::size_t File::read_some(char* buffer, std::size_t size) {
    for (;;) {
        const ssize_t got = ::read(descriptor_, buffer, size);
        if (got >= 0) return static_cast<std::size_t>(got);
        if (errno != EINTR) throw FileError(path_);
    }
}

void File::append(std::string_view bytes) {
    std::size_t done = 0;
    while (done < bytes.size()) {
        const ssize_t written = ::write(descriptor_, bytes.data() + done, bytes.size() - done);
        if (written >= 0) {
            done += static_cast<std::size_t>(written);
        } else if (const int cause = errno; cause != EINTR) {
            const off_t end = ::lseek(descriptor_, 0, SEEK_END);
            if (done > 0 && end >= 0) truncate(static_cast<std::size_t>(end) - done);
            throw FileError(path_, cause);
        }
    }
}

void File::lock() {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw Error("{}: another process is writing to it", path_.string());
    }
}

void File::truncate(std::size_t size) {
    if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw FileError(path_);
}

void File::flush_to_disk() {
    if (::fsync(descriptor_) != 0) throw FileError(path_);
}

std::string read_file(const fs::path& path) {
    File file(path, File::Mode::read);
    std::string contents;
    std::array<char, 65536> buffer{};
    while (const std::size_t got = file.read_some(buffer.data(), buffer.size())) {
        if (contents.size() + got > largest_whole_file) {
            throw Error("{}: the file is larger than {} MiB", path.string(), largest_whole_file >> 20);
        }
        contents.append(buffer.data(), got);
    }
    return contents;
}

void save_file(const fs::path& path, std::string_view contents) {
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // A device or a pipe is written to, never replaced.
        File(path, File::Mode::append).append(contents);
        return;
    }
    // Saving through a symbolic link replaces its target and keeps the link.
    const fs::path target = fs::exists(old) ? fs::canonical(path, problem) : path;
    const fs::path draft = target.parent_path() / fmt::format(".outflank-{:08x}.tmp", std::random_device{}());
    try {
        File file(draft, File::Mode::create);
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), problem);
        file.append(contents);
        file.flush_to_disk();
        if (::rename(draft.c_str(), target.c_str()) != 0) throw FileError(target);
    } catch (const FileError& error) {
        fs::remove(draft, problem);
        throw FileError(path, error.cause());
    }
}

void make_folder(const fs::path& path) {
    std::error_code problem;
    if (!path.empty()) fs::create_directories(path, problem);
    if (problem) throw FileError(path, problem);
}

fs::path config_folder() {
    const char* base = std::getenv("XDG_CONFIG_HOME");
    if (base != nullptr && *base != '\0') return fs::path(base) / "outflank";
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : ".") / ".config" / "outflank";
}

}  // namespace outflank
