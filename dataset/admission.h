#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/edition.h"
#include "dataset/holdout/links.h"

namespace goldsmith::dataset {

// Equal for rows with the same question and history, after normalising, and the same expectation.
std::string fingerprint_of(const Row& row);

// Whether a row from this passage, or with this question, falls in the holdout by lot. The lot
// depends on the text alone, so a repeated passage falls on one side in every document and run.
bool falls_in_holdout(std::string_view text, double share);

// What is wrong with the row in itself, its patterns included.
std::vector<std::string> faults_of(const Row& row);

// A row with all that can be worked out from it alone, on any thread.
struct Analysed {
  explicit Analysed(Row given);

  Row row;
  std::string fingerprint;  // The row's own is the one that it first entered a dataset with.
  text::Wording wording;
  std::uint64_t answer;
  std::uint64_t lot;
};

// A row on its way in.
struct Applicant : Analysed {
  // `passage` is the text that the row was made from, if any. With `has_side`, its own flag holds.
  // Gives the row an id if it has none, and throws InputError if it is invalid.
  Applicant(Row given, std::string_view passage, bool has_side = false);

  bool is_flagged;
};

// The one way into a dataset. It refuses duplicates, and gives each row its side.
class Admission {
 public:
  // `revised` are files that take the place of the edition's.
  Admission(const Edition& edition, double holdout_share, const Files& revised = {});
  Admission(const Admission&) = delete;

  // The id of a row with this question and no history, whatever it expects; empty if there is none.
  [[nodiscard]] std::string id_of(std::string_view question) const;
  [[nodiscard]] bool has_id(std::string_view id) const { return member_called(id) != nullptr; }
  [[nodiscard]] bool is_duplicate(const Row& row) const;
  // Whether the row would be linked to both sides, and so be withheld from every tuning export.
  [[nodiscard]] bool would_straddle(const Row& row) const;
  [[nodiscard]] bool is_linked_to_tuning(const Row& row) const;

  struct Duplicate {
    std::string of;
    bool has_other_answer = false;
    bool is_retired = false;
    bool moves_it = false;  // It is flagged for the holdout, and the caller must move that row.
  };
  // nullopt if the row is now among the admitted. Throws InputError if another question has its id.
  std::optional<Duplicate> admit(Applicant applicant);

  // The caller may take rows out at any time.
  [[nodiscard]] std::vector<Row>& admitted() { return admitted_; }

 private:
  struct Member {
    std::string id;
    std::uint64_t answer;
    bool holdout;
    bool is_retired;
  };

  void remember(const Analysed& analysed);
  // Both give a number in `members_`, or null.
  [[nodiscard]] const std::uint32_t* member_with(const std::string& fingerprint) const;
  [[nodiscard]] const std::uint32_t* member_called(std::string_view id) const;

  double holdout_share_;
  Ties ties_;
  Links tuning_{ties_};
  Links holdout_{ties_};
  std::vector<Member> members_;
  HashIndex<std::uint32_t> by_id_;
  HashIndex<std::uint32_t> by_fingerprint_;
  StringMap<std::string>
      known_as_;  // The rows that duplicates stand for, since children name those.
  std::vector<Row> admitted_;
};

}  // namespace goldsmith::dataset
