#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/database/game_query.hpp"

struct sqlite3;
struct sqlite3_stmt;

/// Owners for SQLite's handles. Every failure is an Error that names the file.
namespace outflank::sqlite {

struct Blob {
    std::string_view bytes;
};

class Connection {
public:
    /// A statement waits up to `timeout` for another program's lock, and then throws DatabaseLocked.
    Connection(const std::filesystem::path& path, bool may_create, Seconds timeout = usual_patience);

    void run(const std::string& script) const;
    [[nodiscard]] std::int64_t integer(std::string_view query) const;

    /// How many rows the last statement inserted, updated or deleted.
    [[nodiscard]] int changes() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class Statement;
    void open(const std::string& name, int flags, Seconds timeout);
    void check(int code) const;

    std::string name_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// Values reach a statement only as parameters, so they are never read as SQL.
class Statement {
public:
    Statement(const Connection& connection, std::string_view sql);

    /// Resets the statement, and binds these parameters in order.
    template <class... Values>
    Statement& with(const Values&... values) {
        reset();
        bound_ = 0;
        return and_with(values...);
    }

    /// Binds the parameters that follow those given so far.
    template <class... Values>
    Statement& and_with(const Values&... values) {
        (bind(++bound_, values), ...);
        return *this;
    }

    /// Moves on to the next row, and returns whether there is one.
    bool step();

    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] std::optional<std::int64_t> optional_integer(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;

    /// Releases the lock that a statement holds until it has run to its end.
    void reset();

private:
    void bind(int place, std::int64_t value);
    void bind(int place, const std::optional<int>& value);
    void bind(int place, int value) { bind(place, std::int64_t{value}); }
    void bind(int place, std::string_view text);
    void bind(int place, Blob blob);

    const Connection* connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
    int bound_ = 0;
};

/// A transaction is rolled back unless `commit` is called, even if the process is killed.
class Transaction {
public:
    enum class Kind : std::uint8_t { read, write };

    Transaction(const Connection& connection, Kind kind);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    const Connection* connection_;
};

}  // namespace outflank::sqlite
