#include "engine/database/sqlite.hpp"

#include <sqlite3.h>

#include "engine/base/error.hpp"

namespace outflank::sqlite {

Connection::Connection(const std::filesystem::path& path, bool may_create, Seconds timeout)
    : name_(path.string()), handle_(nullptr, sqlite3_close_v2) {
    // Even a reader opens it for writing where it can, since it may have to undo an import that was killed.
    // An absolute path is never taken for one of SQLite's special names.
    const std::string name = absolute(path).string();
    open(name, SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0), timeout);
    const int code = sqlite3_exec(handle_.get(), "PRAGMA schema_version", nullptr, nullptr, nullptr);
    std::error_code unreachable;
    if (may_create || (code != SQLITE_READONLY && code != SQLITE_CANTOPEN) ||
        std::filesystem::exists(name + "-wal", unreachable) ||
        std::filesystem::exists(name + "-journal", unreachable)) {
        check(code);
        return;
    }
    // SQLite cannot create its write-ahead log in a read-only folder. No log exists, so the file is complete
    // and can be opened as immutable.
    std::string uri = "file:";
    for (const char c : name) uri += fmt::format("%{:02x}", static_cast<unsigned char>(c));
    open(uri + "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, timeout);
}

void Connection::open(const std::string& name, int flags, Seconds timeout) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(code);
    check(sqlite3_busy_timeout(opened, static_cast<int>(1000 * timeout.count())));
    // Do not run views or triggers, since the file may come from somebody else.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        check(sqlite3_db_config(opened, feature, 0, nullptr));
}

void Connection::fail(std::string_view cause) const {
    throw Error("{}: {}", name_, cause);
}

void Connection::check(int code) const {
    if (code == SQLITE_BUSY) throw DatabaseLocked("{}: another program has locked the database", name_);
    if (code != SQLITE_OK) fail(sqlite3_errmsg(handle_.get()));
}

void Connection::run(const std::string& script) const {
    check(sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Connection::integer(std::string_view query) const {
    Statement statement(*this, query);
    return statement.step() ? statement.integer(0) : 0;
}

int Connection::changes() const {
    return sqlite3_changes(handle_.get());
}

Statement::Statement(const Connection& connection, std::string_view sql)
    : connection_(&connection), handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    connection.check(sqlite3_prepare_v2(connection.handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                        &prepared, nullptr));
    handle_.reset(prepared);
}

void Statement::reset() {
    sqlite3_reset(handle_.get());
}

bool Statement::step() {
    const int code = sqlite3_step(handle_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) connection_->check(code);
    return code == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::optional<std::int64_t> Statement::optional_integer(int column) const {
    if (sqlite3_column_type(handle_.get(), column) == SQLITE_NULL) return std::nullopt;
    return integer(column);
}

std::string_view Statement::bytes(int column) const {
    const auto* const start = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    if (start == nullptr) return "";
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind(int place, std::int64_t value) {
    connection_->check(sqlite3_bind_int64(handle_.get(), place, value));
}

void Statement::bind(int place, const std::optional<int>& value) {
    if (value) return bind(place, *value);
    connection_->check(sqlite3_bind_null(handle_.get(), place));
}

void Statement::bind(int place, std::string_view text) {
    connection_->check(sqlite3_bind_text64(handle_.get(), place, text.empty() ? "" : text.data(), text.size(),
                                           SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int place, Blob blob) {
    connection_->check(sqlite3_bind_blob64(handle_.get(), place, blob.bytes.empty() ? "" : blob.bytes.data(),
                                           blob.bytes.size(), SQLITE_TRANSIENT));
}

Transaction::Transaction(const Connection& connection, Kind kind) : connection_(&connection) {
    connection.run(kind == Kind::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    try {
        if (connection_ != nullptr) connection_->run("ROLLBACK");
    } catch (const std::exception&) {
        // After some failures, such as a full disk, SQLite has rolled back by itself.
    }
}

void Transaction::commit() {
    connection_->run("COMMIT");
    connection_ = nullptr;
}

}  // namespace outflank::sqlite
