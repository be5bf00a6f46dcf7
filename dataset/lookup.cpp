#include "dataset/lookup.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "dataset/admission.h"
#include "schema/json_writer.h"
#include "store/row_index.h"

namespace goldsmith::dataset {

namespace {

std::vector<store::IndexedRow> rows_among(const Dataset& dataset, const Edition& edition,
                                          const std::vector<std::string>& ids,
                                          const std::string& condition) {
  std::string list;
  write(list, ids);
  return store::rows_where(dataset.repository(), edition.snapshot(), store::Depth::keys,
                           "id IN (SELECT value FROM json_each(?1)) AND " + condition, list);
}

}  // namespace

void update_index(const Dataset& dataset) {
  store::rows_where(dataset.repository(), dataset.tip().snapshot(), store::Depth::keys, "0");
}

std::string full_id(const Dataset& dataset, const Edition& edition, const std::string& id) {
  std::set<std::string> ids;
  if (!id.empty()) {
    for (store::IndexedRow& row :
         store::rows_where(dataset.repository(), edition.snapshot(), store::Depth::keys,
                           "id >= ?1 AND id < ?1 || char(1114111)", id))
      ids.insert(std::move(row.id));
  }
  if (ids.empty()) throw InputError("no row has the id {}. 'goldsmith list' shows ids.", id);
  if (ids.size() > 1 && !ids.contains(id))
    throw InputError("{} rows have ids that start with '{}'. Give more of it.", ids.size(), id);
  return *ids.begin();
}

std::vector<std::string> files_holding(const Dataset& dataset, const Edition& edition,
                                       const std::vector<std::string>& ids) {
  std::set<std::string> paths;
  for (store::IndexedRow& row : rows_among(dataset, edition, ids, "1"))
    paths.insert(std::move(row.file));
  return {paths.begin(), paths.end()};
}

std::vector<std::string> held_among(const Dataset& dataset, const std::vector<std::string>& ids) {
  std::vector<std::string> held;
  for (store::IndexedRow& row : rows_among(dataset, dataset.tip(), ids, "holdout"))
    held.push_back(std::move(row.id));
  return held;
}

Row find_row(const Dataset& dataset, const Edition& edition, const std::string& id) {
  const std::string whole = full_id(dataset, edition, id);
  for (Row& row : distinct_rows(edition.row_files(files_holding(dataset, edition, {whole})))) {
    if (row.id == whole) return std::move(row);
  }
  throw OutsideError("the index is damaged. Delete the .sqlite files in {}.",
                     dataset.repository().private_folder().string());
}

std::string twin_of(const Dataset& dataset, const Row& row) {
  for (store::IndexedRow& other :
       store::rows_where(dataset.repository(), dataset.tip().snapshot(), store::Depth::keys,
                         "fingerprint = ?1", fingerprint_of(row))) {
    if (other.id != row.id) return std::move(other.id);
  }
  return "";
}

}  // namespace goldsmith::dataset
