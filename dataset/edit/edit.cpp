#include "dataset/edit/edit.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "dataset/admission.h"
#include "dataset/corpus/locator.h"
#include "dataset/lookup.h"
#include "schema/json.h"
#include "text/language.h"

namespace goldsmith::dataset {
namespace {

// Anchors the quotes that someone typed. Most edits have none, so the corpus is read on demand.
class Anchors {
 public:
  explicit Anchors(const Edition& edition) : edition_(edition) {}

  // A quote that the corpus lacks is a slip, unless it is meant for a document that is not stored.
  void require(Evidence& place) {
    if (!locator_) locator_.emplace(documents_ = edition_.documents());
    if (place.doc.empty() && !place.quote.empty()) {
      std::set<std::string> docs;
      for (const Evidence& found : locator_->find(place.quote, nullptr, kMostNamed))
        docs.insert(found.doc);
      if (docs.size() > 1)
        throw InputError("its quote is in several documents ({}). Say which.",
                         join({docs.begin(), docs.end()}, ", "));
    }
    if (locator_->anchor(place)) return;
    if (locator_->document(place.doc) != nullptr || place.span ||
        (place.doc.empty() && !documents_.empty()))
      throw InputError("its quote is not in {}. Copy it from the file in corpus/.",
                       place.doc.empty() ? "any document" : place.doc);
  }

 private:
  static constexpr std::size_t kMostNamed = 20;
  const Edition& edition_;
  std::vector<Document> documents_;
  std::optional<Locator> locator_;
};

void anchor_new_places(const Row& before, Row& row, Anchors& anchors) {
  const auto old_lists = place_lists(before);
  const auto lists = place_lists(row);
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (Evidence& place : *lists[i]) {
      if (std::ranges::count(*old_lists[i], place) == 0) anchors.require(place);
    }
  }
}

Row edited(const Row& before, const std::vector<Assignment>& assignments, Anchors& anchors) {
  Row row = assigned(before, assignments);
  if (row.id != before.id) throw InputError("an id never changes");
  if (before.holdout && !row.holdout) throw InputError("a row cannot leave the holdout");
  row.seen_by_tuning = row.seen_by_tuning || row.holdout != before.holdout;
  anchor_new_places(before, row, anchors);
  const bool is_labelled =
      has_label(row) &&
      std::tie(row.answer, row.evidence, row.assertions, row.expect) !=
          std::tie(before.answer, before.evidence, before.assertions, before.expect);
  if (is_labelled && row.status == Status::needs_label &&
      std::ranges::count(assignments, "status", &Assignment::field) == 0)
    row.status = Status::draft;
  if (before.status == Status::stale && is_live(row) &&
      std::ranges::any_of(row.evidence, [&](const Evidence& place) {
        return !place.span && !place.doc.empty() && std::ranges::count(before.evidence, place) > 0;
      }))
    throw InputError(
        "its evidence is gone from the document. Give the new one with --set evidence=QUOTE.");
  const bool is_settled =
      is_live(row) && (row.status != before.status || row.evidence != before.evidence);
  if (is_settled && row.note == before.note) {
    row.note.clear();
    row.suggestions.clear();
  }
  if (const auto faults = faults_of(row); !faults.empty())
    throw InputError("{}", join(faults, "; "));
  return row;
}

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
  Anchors anchors(tip);
  Edited done;
  std::set<std::string> changed;
  StringMap<std::string> askers;
  Files files;
  revise_rows(row_files, files, [&](Row& row) {
    if (!chosen.contains(row.id)) return;
    try {
      Row after = edited(row, assignments, anchors);
      if (after == row) return;
      if (const std::string asks = fingerprint_of(after); asks != fingerprint_of(row)) {
        const std::string& first = askers.emplace(asks, row.id).first->second;
        if (const std::string twin = first != row.id ? first : twin_of(dataset, after);
            !twin.empty())
          throw InputError("row {} has that question already", twin);
      }
      if (after.parent != row.parent && !after.parent.empty())
        after.parent = full_id(dataset, tip, after.parent);
      if (after.parent == row.id && row.parent != row.id)
        throw InputError("a row cannot be its own parent");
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
  Anchors anchors(tip);
  anchor_new_places({}, row, anchors);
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
