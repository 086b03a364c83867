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
#include "engine/platform/pages.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

class FileError : public Error {
public:
    FileError(const fs::path& path, const std::error_code& cause)
        : Error("{}: {}", path.string(), cause.message()) {}
    explicit FileError(const fs::path& path, int number = errno)
        : FileError(path, std::error_code(number, std::generic_category())) {}
};

int open_flags(File::Mode mode) {
    return mode == File::Mode::read ? O_RDONLY : O_WRONLY | O_CREAT | O_APPEND;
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

std::unique_ptr<File> File::open_input(const fs::path& path) {
    return path == "-" ? standard_input() : std::make_unique<File>(path, Mode::read);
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

std::string File::read_all() {
    std::string contents;
    std::error_code has_no_size;
    if (const auto size = fs::file_size(path_, has_no_size); size <= largest_whole_file)
        contents.reserve(size);
    prefer_huge_pages(contents.data(), contents.capacity());
    std::array<char, 65536> buffer{};
    while (const std::size_t got = read_some(buffer.data(), buffer.size())) {
        if (contents.size() + got > largest_whole_file) {
            throw Error("{}: the file is larger than {} MiB", path_.string(), largest_whole_file >> 20);
        }
        contents.append(buffer.data(), got);
    }
    return contents;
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

FolderLock::FolderLock(const fs::path& folder) : folder_(folder.empty() ? "." : folder, File::Mode::read) {
    while (::flock(folder_.descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

std::string read_file(const fs::path& path) {
    return File(path, File::Mode::read).read_all();
}

FileDraft::FileDraft(fs::path path) {
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        file_ = std::make_unique<File>(path, File::Mode::append);
        return;
    }
    // Saving through a symbolic link replaces its target and keeps the link.
    target_ = fs::exists(old) ? fs::canonical(path, problem) : path;
    draft_ = target_.parent_path() / fmt::format(".outflank-{:08x}.tmp", std::random_device{}());
    const int descriptor = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) throw FileError(path);
    // Messages name the file that the user knows.
    file_.reset(new File(std::move(path), descriptor));
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), problem);
}

FileDraft::~FileDraft() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
}

void FileDraft::overwrite_start(std::string_view bytes) {
    if (::pwrite(file_->descriptor_, bytes.data(), bytes.size(), 0) != std::ssize(bytes))
        throw FileError(file_->path());
}

void FileDraft::commit() {
    if (is_device()) return;
    file_->flush_to_disk();
    if (::rename(draft_.c_str(), target_.c_str()) != 0) throw FileError(file_->path());
    draft_.clear();
}

void save_file(const fs::path& path, std::string_view contents) {
    FileDraft draft(path);
    draft.append(contents);
    draft.commit();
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
