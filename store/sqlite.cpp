#include "store/sqlite.h"

#include <sqlite3.h>

#include "base/strings.h"

namespace goldsmith::store {
namespace {

constexpr int kPatienceMilliseconds = 60'000;

void check(int code, sqlite3* database) {
  if (code != SQLITE_OK) throw SqlError("{}", sqlite3_errmsg(database));
}

}  // namespace

Statement& Statement::with(std::initializer_list<std::string_view> parameters) {
  sqlite3_reset(handle_.get());
  int number = 0;
  for (const std::string_view parameter : parameters) {
    check(sqlite3_bind_text(handle_.get(), ++number, parameter.empty() ? "" : parameter.data(),
                            static_cast<int>(parameter.size()), SQLITE_STATIC),
          sqlite3_db_handle(handle_.get()));
  }
  return *this;
}

bool Statement::step() {
  const int code = sqlite3_step(handle_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) check(code, sqlite3_db_handle(handle_.get()));
  return code == SQLITE_ROW;
}

std::string_view Statement::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Database::Database(const std::string& path) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open(path.c_str(), &opened);
  handle_.reset(opened, sqlite3_close_v2);
  check(code, opened);
  sqlite3_busy_timeout(opened, kPatienceMilliseconds);
  // Otherwise a misspelt "column" in a filter is silently taken for a string.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
}

void Database::execute(const char* sql) {
  check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr), handle_.get());
}

Statement Database::prepare(const std::string& sql) const {
  sqlite3_stmt* prepared = nullptr;
  const char* rest = nullptr;
  check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, &rest), handle_.get());
  Statement statement;
  statement.handle_.reset(prepared, sqlite3_finalize);
  if (!trim(rest).empty()) throw SqlError("only one expression is allowed");
  return statement;
}

}  // namespace goldsmith::store
