#include "dataset/review/journal.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/review/verdict.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

// The break comes first, so that a line cut short by a crash spoils no later one.
std::string line_of(const Decision& decision) {
  return "\n" +
         Json{{"file", decision.file}, {"committed", decision.committed}, {"row", decision.row}}
             .dump();
}

}  // namespace

std::string Journal::stamp() const {
  std::error_code absent;
  return fmt::format("{} {}", fs::file_size(file_, absent),
                     fs::last_write_time(file_, absent).time_since_epoch().count());
}

std::map<std::string, Decision> Journal::read() const {
  std::map<std::string, Decision> latest;
  const std::string lines = is_empty() ? "" : read_file(file_);
  for (const std::string_view line : split(lines, '\n')) {
    if (!Json::accept(line)) continue;  // Then the page never showed it.
    const Json json = parse_json(line);
    Decision decision{json.at("file"), parse_row(json.at("committed").dump()),
                      parse_row(json.at("row").dump())};
    latest[decision.row.id] = decision;
  }
  std::erase_if(latest,
                [](const auto& entry) { return entry.second.row == entry.second.committed; });
  return latest;
}

void Journal::append(const Decision& decision, const store::WriteLock& /*lock*/) const {
  append_durably(file_, line_of(decision));
}

void Journal::commit(Dataset& dataset, Reporter* reporter) const {
  std::map<std::string, Decision> waiting = read();
  std::set<std::string> paths;
  for (const auto& entry : waiting) paths.insert(entry.second.file);
  std::vector<RowFile> row_files = dataset.tip().row_files({paths.begin(), paths.end()});
  std::vector<std::pair<Status, Row>> decided;
  Files files;
  revise_rows(row_files, files, [&](Row& row) {
    const auto found = waiting.find(row.id);
    if (found == waiting.end() || (row != found->second.committed && row != found->second.row))
      return;
    if (row != found->second.row)
      decided.emplace_back(std::exchange(row, found->second.row).status, found->second.row);
    waiting.erase(found);
  });
  if (!files.empty()) dataset.commit(files, review_message(decided));
  if (!waiting.empty() && reporter == nullptr) return;
  const fs::path aside = fs::path(file_).replace_filename("refused-decisions.jsonl");
  for (const auto& [id, decision] : waiting) {
    append_durably(aside, line_of(decision));
    reporter->note(
        fmt::format("Row {} changed in git before its review was committed. The decision was not "
                    "applied, and is kept in {}.",
                    id, aside.string()));
  }
  fs::remove(file_);
}

}  // namespace goldsmith::dataset
