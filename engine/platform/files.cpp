#include "engine/platform/files.hpp"

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

/// Repeats a system call that a signal has interrupted, and names `path` if it fails.
template <class Call>
auto checked(const fs::path& path, Call call) {
    for (;;) {
        if (const auto result = call(); result >= 0) return result;
        if (errno != EINTR) throw Error("{}: {}", path.string(), std::generic_category().message(errno));
    }
}

/// Windows counts the bytes of one call in an `int`.
unsigned at_most_a_gibibyte(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
}

/// On Windows a file cannot be replaced while another engine or a virus scanner reads it, which is not long.
std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
    constexpr int attempts = 40;
    std::error_code problem;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        fs::rename(from, to, problem);
        if (problem != std::errc::permission_denied && problem != std::errc::device_or_resource_busy) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return problem;
}

}  // namespace

File::File(const fs::path& path, Mode mode) : File(path, [&] { return system::open(path, mode); }) {}

File::File(fs::path name, const std::function<int()>& open)
    : path_(std::move(name)), descriptor_(checked(path_, open)) {}

std::unique_ptr<File> File::standard_input() {
    return std::make_unique<File>("stdin", [] { return system::duplicate(STDIN_FILENO); });
}

std::unique_ptr<File> File::open_input(const fs::path& path) {
    return path == "-" ? standard_input() : std::make_unique<File>(path, Mode::read);
}

std::unique_ptr<File> File::open_output(const fs::path& path) {
    if (path != "-") return std::make_unique<File>(path, Mode::append);
    return std::make_unique<File>("stdout", [] { return system::duplicate(STDOUT_FILENO); });
}

File::~File() {
    ::close(descriptor_);
}

std::size_t File::read_some(char* buffer, std::size_t size) {
    return static_cast<std::size_t>(
        checked(path_, [&] { return ::read(descriptor_, buffer, at_most_a_gibibyte(size)); }));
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
    std::string_view rest = bytes;
    const auto write_some = [&] {
        return ::write(descriptor_, rest.data(), at_most_a_gibibyte(rest.size()));
    };
    try {
        while (!rest.empty()) rest.remove_prefix(static_cast<std::size_t>(checked(path_, write_some)));
    } catch (const Error&) {
        const off_t end = ::lseek(descriptor_, 0, SEEK_END);
        if (end > 0 && rest.size() < bytes.size())
            truncate(static_cast<std::size_t>(end) - (bytes.size() - rest.size()));
        throw;
    }
}

void File::overwrite_start(std::string_view bytes) {
    checked(path_, [&] { return ::lseek(descriptor_, 0, SEEK_SET); });
    append(bytes);
    checked(path_, [&] { return ::lseek(descriptor_, 0, SEEK_END); });
}

void File::lock() {
    if (system::lock(descriptor_, system::Lock::try_once) != 0 && errno == EWOULDBLOCK)
        throw Error("{}: another process is writing to it", path_.string());
}

void File::wait_for_lock() const {
    while (system::lock(descriptor_, system::Lock::wait) != 0 && errno == EINTR) {
    }
}

void File::truncate(std::size_t size) {
    checked(path_, [&] { return ::ftruncate(descriptor_, static_cast<off_t>(size)); });
}

void File::flush_to_disk() {
    checked(path_, [&] { return system::flush_to_disk(descriptor_); });
}

FolderLock::FolderLock(const fs::path& folder)
    : folder_(folder, [&] { return system::open_to_lock(folder.empty() ? "." : folder); }) {
    folder_.wait_for_lock();
}

std::string read_file(const fs::path& path) {
    return File(path, File::Mode::read).read_all();
}

FileDraft::FileDraft(const fs::path& path) {
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        file_ = std::make_unique<File>(path, File::Mode::append);
        return;
    }
    // Saving through a symbolic link replaces its target and keeps the link.
    target_ = fs::exists(old) ? fs::canonical(path, problem) : path;
    draft_ = target_.parent_path() / fmt::format(".outflank-{:08x}.tmp", std::random_device{}());
    // Messages name the file that the user knows.
    file_ = std::make_unique<File>(path, [&] { return system::open(draft_, File::Mode::create); });
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), problem);
}

FileDraft::~FileDraft() {
    file_.reset();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void FileDraft::commit() {
    if (is_device()) return;
    file_->flush_to_disk();
    if (const std::error_code problem = rename_patiently(draft_, target_))
        throw Error("{}: {}", file_->path().string(), problem.message());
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
    if (problem) throw Error("{}: {}", path.string(), problem.message());
}

fs::path config_folder() {
    return system::config_home() / "outflank";
}

}  // namespace outflank
