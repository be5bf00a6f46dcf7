#include "dataset/admission.h"

#include "base/error.h"
#include "base/hash.h"
#include "text/segment.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kIdLength = 16;

std::string digest(const std::vector<std::string>& parts) {
  return sha256(join(parts, "\x1f")).substr(0, kIdLength);
}

std::string id_from_content(const Row& row) {
  std::vector<std::string> parts{row.fingerprint, name_of(row.kind), row.question, row.answer};
  for (const Evidence& place : row.evidence) parts.insert(parts.end(), {place.doc, place.quote});
  return digest(parts);
}

}  // namespace

std::string fingerprint_of(const Row& row) {
  std::vector<std::string> parts{name_of(row.expect), text::normal_form(row.question)};
  for (const Turn& turn : row.history)
    parts.insert(parts.end(), {turn.role, text::normal_form(turn.content)});
  return digest(parts);
}

bool falls_in_holdout(std::string_view text, double share) {
  constexpr std::uint64_t kLots = 1'000'000;
  constexpr std::uint64_t kSalt = 0x51de;  // Keeps the lot apart from other uses of the hash.
  return static_cast<double>(stable_hash(text, kSalt) % kLots) < share * kLots;
}

Admission::Admission(std::span<const Row> existing, double holdout_share)
    : holdout_share_(holdout_share), links_(existing) {
  for (const Row& row : existing) remember(row);
}

void Admission::remember(const Row& row) {
  links_.add(row);
  fingerprints_.insert(row.fingerprint);
  fingerprints_.insert(fingerprint_of(row));
  ids_by_question_.emplace(text::normal_form(row.question), row.id);
}

std::string Admission::id_of(std::string_view question) const {
  const auto found = ids_by_question_.find(text::normal_form(question));
  return found == ids_by_question_.end() ? "" : found->second;
}

bool Admission::is_duplicate(const Row& row) const {
  return fingerprints_.contains(fingerprint_of(row));
}

bool Admission::would_straddle(const Row& row) const {
  const Links::Sides sides = links_.sides_linked_to(row);
  return sides.tuning && sides.holdout;
}

bool Admission::admit(Row row, std::string_view passage) {
  row.fingerprint = fingerprint_of(row);
  if (fingerprints_.contains(row.fingerprint)) return false;
  if (row.id.empty()) row.id = id_from_content(row);
  if (const auto problems = problems_of(row); !problems.empty()) {
    throw InputError("row {}: {}", row.id, join(problems, "; "));
  }
  const Links::Sides sides = links_.sides_linked_to(row);
  row.holdout = !sides.tuning &&
                (sides.holdout ||
                 falls_in_holdout(passage.empty() ? text::normal_form(row.question) : passage,
                                  holdout_share_));
  remember(row);
  admitted_.push_back(std::move(row));
  return true;
}

}  // namespace goldsmith::dataset
