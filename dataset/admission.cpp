#include "dataset/admission.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "schema/json.h"
#include "text/quote_finder.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kIdLength = 16;
constexpr std::uint64_t kLots = 1'000'000;

std::string digest(const std::vector<std::string>& parts) {
  return sha256(join(parts, "\x1f")).substr(0, kIdLength);
}

std::string id_from_content(const Row& row) {
  std::vector<std::string> parts{row.fingerprint, name_of(row.kind), row.question, row.answer};
  for (const Evidence& place : row.evidence) parts.insert(parts.end(), {place.doc, place.quote});
  return digest(parts);
}

std::string fingerprint_with(Expect expect, const std::string& normal_question,
                             const std::vector<Turn>& history) {
  std::vector<std::string> parts{name_of(expect), normal_question};
  for (const Turn& turn : history)
    parts.insert(parts.end(), {turn.role, text::normal_form(turn.content)});
  return digest(parts);
}

std::uint64_t lot_of(std::string_view text) {
  constexpr std::uint64_t kSalt = 0x51de;  // Keeps the lot apart from other uses of the hash.
  return stable_hash(text, kSalt) % kLots;
}

bool is_held(std::uint64_t lot, double share) { return static_cast<double>(lot) < share * kLots; }

}  // namespace

std::string fingerprint_of(const Row& row) {
  return fingerprint_with(row.expect, text::normal_form(row.question), row.history);
}

bool falls_in_holdout(std::string_view text, double share) { return is_held(lot_of(text), share); }

std::vector<std::string> faults_of(const Row& row) {
  std::vector<std::string> faults = problems_of(row);
  for (const Assertion& assertion : row.assertions) {
    try {
      if (assertion.type == Demand::matches) static_cast<void>(text::Regex(assertion.value));
    } catch (const InputError&) {
      faults.emplace_back("the pattern of an assertion is not a valid RE2 expression");
    }
  }
  return faults;
}

Analysed::Analysed(Row given)
    : row(std::move(given)),
      wording(row.question),
      answer(stable_hash(text::skeleton(row.answer))) {
  const std::string normal = text::normal_form(row.question);
  fingerprint = fingerprint_with(row.expect, normal, row.history);
  lot = lot_of(normal);
}

Applicant::Applicant(Row given, std::string_view passage, bool has_side)
    : Analysed(std::move(given)), is_flagged(has_side) {
  if (!passage.empty()) lot = lot_of(passage);
  if (row.fingerprint.empty()) row.fingerprint = fingerprint;
  if (row.id.empty()) row.id = id_from_content(row);
  if (const auto faults = faults_of(row); !faults.empty())
    throw InputError("{}", join(faults, "; "));
}

Admission::Admission(const Edition& edition, double holdout_share, const Files& revised)
    : holdout_share_(holdout_share) {
  ties_.add(edition.confirmed_links());
  const std::vector<std::string> paths = edition.row_paths();
  in_order(
      paths.size(),
      [&](std::size_t i) {
        const auto newer = revised.find(paths[i]);
        std::vector<Analysed> rows;
        for (Row& row : newer == revised.end() ? edition.row_file(paths[i]).rows
                                               : parse_rows_file(paths[i], newer->second)) {
          rows.emplace_back(std::move(row));
        }
        return rows;
      },
      [&](std::size_t, const std::vector<Analysed>& rows) {
        for (const Analysed& row : rows) remember(row);
      });
}

void Admission::remember(const Analysed& analysed) {
  const Row& row = analysed.row;
  const std::uint32_t* copy = member_called(row.id);
  const auto key = copy != nullptr ? *copy : static_cast<std::uint32_t>(members_.size());
  if (copy == nullptr) {
    members_.push_back({row.id, analysed.answer, false, row.status == Status::retired});
    by_id_.add(stable_hash(row.id), key);
  }
  members_[key].holdout = members_[key].holdout || row.holdout;
  by_fingerprint_.add(stable_hash(analysed.fingerprint), key);
  if (row.fingerprint != analysed.fingerprint)
    by_fingerprint_.add(stable_hash(row.fingerprint), key);
  ties_.add(row);
  (row.holdout ? holdout_ : tuning_).add(row, analysed.wording, key);
}

const std::uint32_t* Admission::member_with(const std::string& fingerprint) const {
  return by_fingerprint_.find(stable_hash(fingerprint));
}

const std::uint32_t* Admission::member_called(std::string_view id) const {
  return by_id_.find(stable_hash(id),
                     [&](std::uint32_t member) { return members_[member].id == id; });
}

std::string Admission::id_of(std::string_view question) const {
  const std::string normal = text::normal_form(question);
  for (const char* expect : kNames<Expect>) {
    if (const auto* member = member_with(fingerprint_with(parse_name<Expect>(expect), normal, {})))
      return members_[*member].id;
  }
  return "";
}

bool Admission::is_duplicate(const Row& row) const {
  return member_with(fingerprint_of(row)) != nullptr;
}

bool Admission::would_straddle(const Row& row) const {
  const text::Wording wording(row.question);
  return holdout_.has_link_to(row, wording) && tuning_.has_link_to(row, wording);
}

bool Admission::is_linked_to_tuning(const Row& row) const {
  return tuning_.has_link_to(row, text::Wording(row.question));
}

std::optional<Admission::Duplicate> Admission::admit(Applicant applicant) {
  Row& row = applicant.row;
  const std::uint32_t* twin = member_with(applicant.fingerprint);
  if (twin == nullptr) twin = member_with(row.fingerprint);
  if (const std::uint32_t* owner = member_called(row.id)) {
    const auto is_owners = [&](const std::string& fingerprint) {
      return by_fingerprint_.find(stable_hash(fingerprint), [&](std::uint32_t member) {
        return member == *owner;
      }) != nullptr;
    };
    if (!is_owners(applicant.fingerprint) && !is_owners(row.fingerprint))
      throw InputError(
          "the id '{}' already belongs to another question. Change it, or import with --id-prefix.",
          row.id);
    twin = owner;
  }
  if (twin != nullptr) {
    Member& member = members_[*twin];
    const bool moves_it =
        applicant.is_flagged && row.holdout && !std::exchange(member.holdout, true);
    if (moves_it) holdout_.add(row, applicant.wording, *twin);
    if (row.id != member.id) known_as_.emplace(row.id, member.id);
    return Duplicate{member.id, !row.answer.empty() && applicant.answer != member.answer,
                     member.is_retired, moves_it};
  }
  if (const auto other = known_as_.find(row.parent); other != known_as_.end())
    row.parent = other->second;
  if (!applicant.is_flagged) {
    // Tuning wins where there are links to both sides, so a row that draws it needs one search
    // less.
    row.holdout =
        (is_held(applicant.lot, holdout_share_) || holdout_.has_link_to(row, applicant.wording)) &&
        !tuning_.has_link_to(row, applicant.wording);
  }
  remember(applicant);
  admitted_.push_back(std::move(row));
  return std::nullopt;
}

}  // namespace goldsmith::dataset
