#include "engine/platform/files.hpp"

#include <array>
#include <random>
#include <system_error>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {
namespace {

namespace fs = std::filesystem;

/// Runs a system call, and names `path` if it fails.
template <class Call>
decltype(auto) on_file(const fs::path& path, Call call) {
    try {
        return call();
    } catch (const std::system_error& error) {
        throw Error("{}: {}", path.string(), error.code().message());
    }
}

}  // namespace

File::File(fs::path path, Mode mode)
    : path_(std::move(path)), handle_(on_file(path_, [&] { return system::open(path_, mode); })) {}

File::File(fs::path name, system::Handle handle) : path_(std::move(name)), handle_(handle) {}

std::unique_ptr<File> File::standard_input() {
    return std::unique_ptr<File>(new File("stdin", on_file("stdin", system::open_standard_input)));
}

std::unique_ptr<File> File::open_input(const fs::path& path) {
    return path == "-" ? standard_input() : std::make_unique<File>(path, Mode::read);
}

std::unique_ptr<File> File::open_output(const fs::path& path) {
    if (path != "-") return std::make_unique<File>(path, Mode::append);
    return std::unique_ptr<File>(new File("stdout", on_file("stdout", system::open_standard_output)));
}

File::~File() {
    system::close(handle_);
}

std::size_t File::read_some(char* buffer, std::size_t size) {
    return on_file(path_, [&] { return system::read(handle_, {buffer, size}); });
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
    try {
        while (done < bytes.size())
            done += on_file(path_, [&] { return system::write_at_end(handle_, bytes.substr(done)); });
    } catch (const Error&) {
        if (const auto size = system::size_of(handle_); size && done > 0) truncate(*size - done);
        throw;
    }
}

void File::lock() {
    if (!system::try_lock(handle_)) throw Error("{}: another process is writing to it", path_.string());
}

void File::truncate(std::size_t size) {
    on_file(path_, [&] { system::truncate(handle_, size); });
}

void File::flush_to_disk() {
    on_file(path_, [&] { system::flush_to_disk(handle_); });
}

FolderLock::FolderLock(const fs::path& folder)
    : folder_(folder, on_file(folder, [&] { return system::lock_folder(folder.empty() ? "." : folder); })) {}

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
    file_.reset(new File(path, on_file(path, [&] { return system::open(draft_, File::Mode::create); })));
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), problem);
}

FileDraft::~FileDraft() {
    file_.reset();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void FileDraft::overwrite_start(std::string_view bytes) {
    const fs::path& path = file_->path();
    if (on_file(path, [&] { return system::write_at_start(file_->handle_, bytes); }) != bytes.size())
        throw Error("{}: cannot write its heading", path.string());
}

void FileDraft::commit() {
    if (is_device()) return;
    file_->flush_to_disk();
    on_file(file_->path(), [&] { system::replace(target_, draft_); });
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
