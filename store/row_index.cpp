#include "store/row_index.h"

#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "schema/json.h"
#include "store/sqlite.h"

namespace goldsmith::store {
namespace {

// A change to the tables takes a new file name, so builds never meet each other's index.
constexpr const char* kKeysFile = "keys-1.sqlite";
constexpr const char* kRowsFile = "index-2.sqlite";

// The computed columns are what --where can name. They cost nothing until a condition uses them.
constexpr const char* kTables = R"(
  CREATE TABLE IF NOT EXISTS files(path TEXT PRIMARY KEY, blob TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS rows(
    id TEXT NOT NULL, file TEXT NOT NULL, fingerprint TEXT NOT NULL, json TEXT NOT NULL,
    kind AS (json ->> 'kind'), question AS (json ->> 'question'), expect AS (json ->> 'expect'),
    answer AS (json ->> 'answer'), topic AS (json ->> 'topic'), tags AS (json ->> 'tags'),
    language AS (json ->> 'language'), holdout AS (json ->> 'holdout'),
    must_pass AS (json ->> 'must_pass'), status AS (json ->> 'status'),
    parent AS (json ->> 'parent'), overlap AS (json ->> 'overlap'),
    search_rank AS (json ->> 'search_rank'), metadata AS (json ->> 'metadata'),
    note AS (json ->> 'note'), evidence AS (json ->> 'evidence'),
    doc AS (coalesce(json ->> '$.evidence[0].doc', json ->> '$.distractors[0].doc')),
    source AS (json ->> '$.provenance.source'), run AS (json ->> '$.provenance.run'),
    pattern AS (json ->> '$.provenance.pattern'));
  CREATE INDEX IF NOT EXISTS rows_by_file ON rows(file);
)";
constexpr const char* kKeys = R"(
  CREATE INDEX IF NOT EXISTS rows_by_id ON rows(id);
  CREATE INDEX IF NOT EXISTS rows_by_fingerprint ON rows(fingerprint);
)";

using Line = std::array<std::string, 3>;  // The id, the fingerprint and the JSON.

// Touches only the rows that differ, since each is on another page of each key.
void update_file(Database& database, const std::string& path, const std::vector<Line>& lines) {
  std::multimap<Line, std::string> outdated;
  Statement known =
      database.prepare("SELECT id, fingerprint, json, rowid FROM rows WHERE file = ?");
  for (known.with({path}); known.step();)
    outdated.emplace(
        Line{std::string(known.text(0)), std::string(known.text(1)), std::string(known.text(2))},
        known.text(3));
  Statement insert =
      database.prepare("INSERT INTO rows(id, fingerprint, json, file) VALUES (?, ?, ?, ?)");
  for (const Line& line : lines) {
    if (!outdated.extract(line)) insert.with({line[0], line[1], line[2], path}).step();
  }
  Statement remove = database.prepare("DELETE FROM rows WHERE rowid = ?");
  for (const auto& [line, rowid] : outdated) remove.with({rowid}).step();
}

void catch_up(Database& database, const Snapshot& snapshot, Depth depth) {
  std::map<std::string, std::string> gone;
  for (Statement known = database.prepare("SELECT path, blob FROM files"); known.step();)
    gone.emplace(known.text(0), known.text(1));
  std::vector<StoredFile> fresh;
  for (StoredFile& file : snapshot.list("rows", ".json")) {
    const auto known = gone.extract(file.path);
    if (!known || known.mapped() != file.id) fresh.push_back(std::move(file));
  }
  for (const auto& [path, blob] : gone) {
    update_file(database, path, {});
    database.prepare("DELETE FROM files WHERE path = ?").with({path}).step();
  }
  in_order(
      fresh.size(),
      [&](std::size_t i) {
        std::vector<Line> lines;
        for (const Row& row :
             parse_rows_file(fresh[i].path, snapshot.read(fresh[i].path).value_or(""))) {
          lines.push_back({row.id, row.fingerprint,
                           depth == Depth::rows ? to_json_line(row)
                           : row.holdout        ? R"({"holdout":true})"
                                                : "{}"});
        }
        return lines;
      },
      [&](std::size_t i, const std::vector<Line>& lines) {
        update_file(database, fresh[i].path, lines);
        database.prepare("REPLACE INTO files VALUES (?, ?)")
            .with({fresh[i].path, fresh[i].id})
            .step();
      });
}

// One transaction, so that another process cannot move the index to another commit meanwhile.
std::vector<IndexedRow> ask(const std::string& path, const Snapshot& snapshot, Depth depth,
                            const std::string& condition, const std::string& parameter) {
  Database database(path);
  database.execute("PRAGMA page_size = 8192; PRAGMA cache_size = -32768; BEGIN IMMEDIATE");
  database.execute(kTables);
  catch_up(database, snapshot, depth);
  database.execute(kKeys);  // Faster to make once a new index is full.
  Statement query = database.prepare("SELECT id, file FROM rows WHERE (" + condition + "\n)");
  if (!parameter.empty()) query.with({parameter});
  std::vector<IndexedRow> rows;
  while (query.step()) rows.push_back({std::string(query.text(0)), std::string(query.text(1))});
  database.execute("COMMIT");
  return rows;
}

std::vector<IndexedRow> ask_in_memory(const Snapshot& snapshot, Depth depth,
                                      const std::string& condition, const std::string& parameter) {
  try {
    return ask(":memory:", snapshot, depth, condition, parameter);
  } catch (const SqlError& error) {
    throw InputError("--where: {}. Write an SQL condition, such as: kind = 'list'", error.what());
  }
}

}  // namespace

std::vector<IndexedRow> rows_where(const Repository& repository, const Snapshot& snapshot,
                                   Depth depth, const std::string& condition,
                                   const std::string& parameter) {
  if (snapshot.commit().empty()) return ask_in_memory(snapshot, depth, condition, parameter);
  const fs::path file =
      repository.private_folder() / (depth == Depth::keys ? kKeysFile : kRowsFile);
  std::error_code ignored;
  fs::create_directories(repository.private_folder(), ignored);
  try {
    return ask(file, snapshot, depth, condition, parameter);
  } catch (const SqlError&) {
    std::vector<IndexedRow> rows = ask_in_memory(snapshot, depth, condition, parameter);
    // So the fault was the index's. It is only a cache, and the next command builds a new one.
    fs::remove(file, ignored);
    return rows;
  }
}

}  // namespace goldsmith::store
