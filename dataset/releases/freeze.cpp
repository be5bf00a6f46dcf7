#include "dataset/releases/freeze.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "base/version.h"
#include "dataset/corpus/shelf.h"
#include "dataset/holdout/exposure.h"
#include "dataset/verify.h"
#include "scoring/summary.h"

namespace goldsmith::dataset {
namespace {

void require_new_name(const Dataset& dataset, const std::string& name) {
  if (!is_plain_name(name))
    throw InputError(
        "'{}' cannot name a release. Use letters, digits, '.', '-' and '_', as in v1.0.", name);
  for (const auto& [used, commit] : freezing_commits(dataset)) {
    // Some file systems take names that differ in case for one.
    if (ascii_lower(used) == ascii_lower(name))
      throw InputError("the release {} was frozen in {}, and a name is never used again", used,
                       commit.substr(0, 8));
  }
  const store::Repository& repository = dataset.repository();
  if (name == "HEAD" || !repository.resolve("refs/tags/" + name).empty() ||
      !repository.resolve("refs/heads/" + name).empty())
    throw InputError("git already has a tag or branch called {}. Choose another name.", name);
}

// Empty for a row that belongs in the release.
std::string reason_to_leave(const Row& row, Exposure exposure, bool allow_draft) {
  if (row.status != Status::approved && !(allow_draft && is_live(row))) return name_of(row.status);
  return exposure == Exposure::seen     ? "moved_from_tuning"
         : exposure == Exposure::linked ? "linked_to_tuning"
                                        : "";
}

std::vector<Row> rows_to_freeze(const Dataset& dataset, bool allow_draft, Manifest& manifest) {
  std::vector<Row> rows = dataset.tip().rows();
  const std::vector<Exposure> exposures = exposure_of(dataset, rows);
  std::vector<Row> chosen;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].holdout) continue;
    if (const std::string reason = reason_to_leave(rows[i], exposures[i], allow_draft);
        !reason.empty()) {
      ++manifest.left_out[reason];
    } else {
      manifest.draft_rows += rows[i].status == Status::draft ? 1 : 0;
      chosen.push_back(std::move(rows[i]));
    }
  }
  if (!chosen.empty()) return chosen;
  if (const auto drafts = manifest.left_out.find("draft"); drafts != manifest.left_out.end()) {
    throw InputError(
        "the holdout has {}, and no approved row to freeze. Approve them with 'goldsmith edit "
        "--holdout --set status=approved', or add --allow-draft.",
        counted(drafts->second, "draft"));
  }
  throw InputError(
      "the holdout has no row to freeze{}. Add some with 'goldsmith generate FOLDER "
      "--holdout-share 1'.",
      manifest.left_out.empty() ? "" : " that is in use and that tuning has not seen");
}

}  // namespace

double margin_at(std::size_t rows) {
  return scoring::Average{static_cast<double>(rows) / 2, rows}.interval().second - 0.5;
}

Frozen freeze(Dataset& dataset, const std::string& name, bool allow_draft, Reporter& reporter) {
  require_new_name(dataset, name);
  const Edition tip = dataset.tip();
  if (!dataset.repository().uncommitted("rows").empty())
    throw InputError(
        "rows/ has uncommitted edits. Run 'goldsmith commit', or restore them with git.");
  if (const Findings findings = verify_rows(tip); !findings.problems.empty())
    throw InputError("{}\nMend what 'goldsmith verify' finds before you freeze.",
                     findings.problems[0]);

  Manifest manifest{.name = name, .goldsmith_version = std::string(version())};
  const std::vector<Row> rows = rows_to_freeze(dataset, allow_draft, manifest);
  std::vector<Document> documents = tip.documents();
  manifest.rows = rows.size();
  manifest.documents = documents.size();
  manifest.corpus_version = corpus_version(documents);

  Files inside = batch_files("frozen", rows);
  for (Document& document : documents)
    inside[corpus_path(document.info.id)] = std::move(document.text);
  for (const auto& [path, id] : tip.list("sources", ".json"))
    inside[path] = tip.read(path).value_or("");
  inside[std::string(kSettingsFile)] = tip.read(std::string(kSettingsFile)).value_or("");
  for (const auto& [path, content] : inside) manifest.files[path] = sha256(content);
  manifest.hash = sha256(inside[kManifestFile] = to_manifest_file(manifest));

  store::Changes changes;
  for (const auto& [path, content] : inside)
    changes[fmt::format("releases/{}/{}", name, path)] = content;
  const std::string message = fmt::format("Freeze {} with {}\n\nRelease: {}@{}\n", name,
                                          counted(rows.size(), "row"), name, manifest.hash);
  const std::string commit = dataset.commit({}, message, std::move(changes), name);
  if (dataset.repository().resolve("refs/tags/" + name).empty())
    reporter.note(
        fmt::format("The release is frozen, but git could not write its tag. Run: git tag {} {}",
                    name, commit.substr(0, 12)));
  return {std::move(manifest), commit};
}

}  // namespace goldsmith::dataset
