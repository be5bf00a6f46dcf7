#include "store/row_index.h"

#include <map>

#include "base/error.h"
#include "schema/json.h"
#include "store/sqlite.h"

namespace goldsmith::store {
namespace {

// A change to the tables takes a new file name, so builds never meet each other's index.
constexpr const char* kIndexFile = "index-1.sqlite";

// The computed columns are what --where can name. They cost nothing until a condition uses them.
constexpr const char* kTables = R"(
  CREATE TABLE IF NOT EXISTS files(path TEXT PRIMARY KEY, blob TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS rows(
    id TEXT NOT NULL, file TEXT NOT NULL, json TEXT NOT NULL,
    kind AS (json ->> 'kind'), question AS (json ->> 'question'), expect AS (json ->> 'expect'),
    answer AS (json ->> 'answer'), topic AS (json ->> 'topic'), tags AS (json ->> 'tags'),
    language AS (json ->> 'language'), holdout AS (json ->> 'holdout'),
    must_pass AS (json ->> 'must_pass'), status AS (json ->> 'status'),
    parent AS (json ->> 'parent'), overlap AS (json ->> 'overlap'),
    search_rank AS (json ->> 'search_rank'), metadata AS (json ->> 'metadata'),
    evidence AS (json ->> 'evidence'),
    doc AS (coalesce(json ->> '$.evidence[0].doc', json ->> '$.distractors[0].doc')),
    source AS (json ->> '$.provenance.source'), run AS (json ->> '$.provenance.run'),
    pattern AS (json ->> '$.provenance.pattern'));
  CREATE INDEX IF NOT EXISTS rows_by_file ON rows(file);
)";

void catch_up(Database& database, const Snapshot& snapshot, const std::vector<StoredFile>& files) {
  std::map<std::string, std::string> outdated;
  for (Statement known = database.prepare("SELECT path, blob FROM files"); known.step();) {
    outdated.emplace(known.text(0), known.text(1));
  }
  std::vector<StoredFile> fresh;
  for (const StoredFile& file : files) {
    if (const auto known = outdated.find(file.path);
        known != outdated.end() && known->second == file.id) {
      outdated.erase(known);
    } else {
      fresh.push_back(file);
    }
  }
  for (const auto& file : outdated) {
    database.prepare("DELETE FROM rows WHERE file = ?").with({file.first}).step();
    database.prepare("DELETE FROM files WHERE path = ?").with({file.first}).step();
  }
  Statement insert = database.prepare("INSERT INTO rows(id, file, json) VALUES (?, ?, ?)");
  for (const StoredFile& file : fresh) {
    for (const Row& row : parse_rows_file(file.path, snapshot.read(file.path).value_or(""))) {
      insert.with({row.id, file.path, to_json_line(row)}).step();
    }
    database.prepare("INSERT INTO files VALUES (?, ?)").with({file.path, file.id}).step();
  }
}

std::unordered_set<std::string> matching_ids(const Database& database, const std::string& where) {
  std::unordered_set<std::string> ids;
  try {
    Statement query = database.prepare("SELECT id FROM rows WHERE (" + where + "\n)");
    while (query.step()) ids.emplace(query.text(0));
  } catch (const OutsideError& error) {
    throw InputError("--where: {}. Write an SQL condition, such as: kind = 'list'", error.what());
  }
  return ids;
}

// One transaction, so that another process cannot move the index to another commit meanwhile.
IndexedRows read_through(const std::string& path, const Snapshot& snapshot,
                         const std::string& where) {
  Database database(path);
  database.execute("BEGIN IMMEDIATE");
  database.execute(kTables);
  const std::vector<StoredFile> files = snapshot.list("rows", ".json");
  catch_up(database, snapshot, files);

  IndexedRows result;
  Statement query = database.prepare("SELECT json FROM rows WHERE file = ? ORDER BY rowid");
  for (const StoredFile& file : files) {
    std::vector<Row>& rows = result.files.emplace_back(RowFile{file.path, {}}).rows;
    for (query.with({file.path}); query.step();) {
      try {
        rows.push_back(parse_row(query.text(0)));
      } catch (const std::exception&) {
        throw OutsideError("the index is damaged");
      }
    }
  }
  if (!where.empty()) result.matching = matching_ids(database, where);
  database.execute("COMMIT");
  return result;
}

}  // namespace

IndexedRows read_rows(const Repository& repository, const Snapshot& snapshot,
                      const std::string& where) {
  const fs::path file = repository.private_folder() / kIndexFile;
  std::error_code ignored;
  fs::create_directories(repository.private_folder(), ignored);
  try {
    return read_through(file, snapshot, where);
  } catch (const OutsideError&) {
    // The index is only a cache. The next command builds a new one.
    fs::remove(file, ignored);
    return read_through(":memory:", snapshot, where);
  }
}

}  // namespace goldsmith::store
