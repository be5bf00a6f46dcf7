#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"

struct sqlite3;
struct sqlite3_stmt;

// A thin owner of SQLite's handles. Failures throw SqlError.
namespace goldsmith::store {

struct SqlError : OutsideError {
  using OutsideError::OutsideError;
};

class Statement {
 public:
  // Starts again, with these parameters. They must outlive the steps.
  Statement& with(std::initializer_list<std::string_view> parameters);
  // False when there is no further row.
  bool step();
  [[nodiscard]] std::string_view text(int column) const;

 private:
  friend class Database;
  std::shared_ptr<sqlite3_stmt> handle_;
};

class Database {
 public:
  explicit Database(const std::string& path);

  void execute(const char* sql);
  // Refuses more than one statement.
  [[nodiscard]] Statement prepare(const std::string& sql) const;

 private:
  std::shared_ptr<sqlite3> handle_;
};

}  // namespace goldsmith::store
