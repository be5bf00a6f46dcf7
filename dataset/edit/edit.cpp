#include "dataset/edit/edit.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "dataset/admission.h"
#include "dataset/edit/editor.h"
#include "dataset/lookup.h"
#include "schema/json.h"
#include "text/language.h"

namespace goldsmith::dataset {
namespace {

std::string subject_of(const std::vector<Assignment>& assignments,
                       const std::set<std::string>& ids) {
  std::vector<std::string> parts;
  parts.reserve(assignments.size());
  // Only short labels: a log is no place for a holdout row's text.
  for (const Assignment& set : assignments)
    parts.push_back(one_of(set.field, "status kind expect holdout must_pass")
                        ? set.field + "=" + set.value
                        : set.field);
  return fmt::format("Set {} on {}", join(parts, ", "),
                     ids.size() == 1 ? "row " + *ids.begin() : counted(ids.size(), "row"));
}

}  // namespace

Edited edit(Dataset& dataset, const std::vector<std::string>& ids,
            const std::vector<Assignment>& assignments, const std::string& message) {
  const Edition tip = dataset.tip();
  const std::set<std::string> chosen(ids.begin(), ids.end());
  std::vector<RowFile> row_files = tip.row_files(files_holding(dataset, tip, ids));
  Editor editor(dataset);
  Edited done;
  std::set<std::string> changed;
  StringMap<std::string> askers;
  Files files;
  revise_rows(row_files, files, [&](Row& row) {
    if (!chosen.contains(row.id)) return;
    try {
      Row after = editor.edited(row, assignments);
      if (after == row) return;
      if (const std::string asks = fingerprint_of(after); asks != fingerprint_of(row)) {
        if (const std::string& first = askers.emplace(asks, row.id).first->second; first != row.id)
          throw InputError("row {} has that question already", first);
      }
      done.moved_to_holdout += after.holdout != row.holdout ? 1 : 0;
      changed.insert(row.id);
      row = std::move(after);
    } catch (const InputError& error) {
      throw InputError("row {}: {}", row.id, error.what());
    }
  });
  done.rows = changed.size();
  if (!changed.empty())
    done.commit = dataset.commit(
        files, (message.empty() ? subject_of(assignments, changed) : message) + "\n");
  return done;
}

Row add(const fs::path& folder, const std::vector<Assignment>& assignments, const std::string& doc,
        Reporter& reporter) {
  Row row = assigned({}, assignments);
  if (trim(row.question).empty())
    throw InputError(
        "give a question, as in: goldsmith add --question 'How long is the warranty?' --answer "
        "'Two years.'");
  if (!doc.empty() && row.evidence.empty()) row.evidence.emplace_back();
  for (Evidence& place : row.evidence) place.doc = place.doc.empty() ? doc : place.doc;
  if (!has_label(row) && row.status == Status::draft) row.status = Status::needs_label;
  if (const std::string language = text::detect_language(row.question);
      row.language.empty() && language != "und")
    row.language = language;

  Dataset dataset = Dataset::open_or_create(folder, reporter);
  const Edition tip = dataset.tip();

  Editor(dataset).anchor_new_places({}, row);
  if (!row.parent.empty()) row.parent = full_id(dataset, tip, row.parent);
  Admission admission(tip, dataset.settings().holdout_share);
  const bool has_side = std::ranges::count(assignments, "holdout", &Assignment::field) > 0;
  if (const auto twin = admission.admit({std::move(row), "", has_side}))
    throw InputError("row {0} has that question already. Change it with 'goldsmith edit {0}'.",
                     twin->of);

  const Row& added = admission.admitted().front();
  const std::string batch = sha256(to_json_line(added) + tip.id_of("rows")).substr(0, 8);
  dataset.commit(batch_files(batch, admission.admitted()), fmt::format("Add row {}\n", added.id));
  return added;
}

}  // namespace goldsmith::dataset
