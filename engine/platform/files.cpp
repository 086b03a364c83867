#include "engine/platform/files.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

/// Repeats a system call that a signal has interrupted, and names `path` if it fails.
template <class Call>
auto checked(const fs::path& path, const Call& call) {
    for (;;) {
        if (const auto result = call(); result >= 0) return result;
        if (errno != EINTR) throw Error("{}: {}", path.string(), std::generic_category().message(errno));
    }
}

/// Windows counts the bytes of one call in an `int`.
unsigned at_most_a_gibibyte(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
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

std::string File::read_at(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        const auto got = checked(path_, [&] {
            return system::read_at(descriptor_, offset + done, &bytes[done], at_most_a_gibibyte(size - done));
        });
        if (got == 0) return bytes.substr(0, done);
        done += static_cast<std::size_t>(got);
    }
    return bytes;
}

std::string File::read_all() {
    std::string contents;
    std::error_code has_no_size;
    if (const auto size = fs::file_size(path_, has_no_size); size <= largest_whole_file)
        contents.reserve(static_cast<std::size_t>(size));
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

bool File::try_lock() const {
    return system::lock(descriptor_, system::Lock::try_once) == 0 || errno != EWOULDBLOCK;
}

bool File::has_no_writer() const {
    return system::lock(descriptor_, system::Lock::try_shared) == 0;
}

bool File::is_removed() const {
    struct stat status {};
    return ::fstat(descriptor_, &status) == 0 && status.st_nlink == 0;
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

std::string read_file(const fs::path& path) {
    return File(path, File::Mode::read).read_all();
}

void make_folder(const fs::path& path) {
    std::error_code problem;
    if (!path.empty()) fs::create_directories(path, problem);
    // libc++ reports a file in the way as one that exists, and libstdc++ as not a directory.
    if (problem == std::errc::file_exists) problem = std::make_error_code(std::errc::not_a_directory);
    if (problem) throw Error("{}: {}", path.string(), problem.message());
}

fs::path config_folder() {
    return system::config_home() / "outflank";
}

fs::path data_folder() {
    return system::data_home() / "outflank";
}

}  // namespace outflank
