#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/reporter.h"
#include "generator/corpus/corpus.h"
#include "generator/topics/topics.h"
#include "schema/run.h"

// What every engine is given, and what it gives back.
namespace goldsmith::generator {

// The dataset, as far as an engine may know it.
class Intake {
 public:
  virtual ~Intake() = default;

  // The side that a row from this passage would take. Rows join passages of one side only.
  [[nodiscard]] virtual bool is_holdout(PassageId passage) const = 0;
  // The id of the row that already asks this; empty if none does.
  [[nodiscard]] virtual std::string id_of(const std::string& question) const = 0;
  [[nodiscard]] virtual bool would_admit(const Row& row) const = 0;
  virtual void admit(Row row, PassageId passage) = 0;
};

// A row that the dataset already has.
struct Covered {
  PassageId passage;
  std::string question;
};

struct Job {
  const Corpus& corpus;
  const Topics& topics;
  std::vector<PassageId> sources;  // Where questions may come from. Checks use the whole corpus.
  std::vector<Covered> covered;
  std::size_t rows = 0;
  KindMix kinds;
  std::uint64_t seed = 0;
  Intake& intake;
  Reporter& reporter;
  std::vector<Row> parents;  // If given, the rows to evolve, in place of the sources.
};

struct Tally {
  std::size_t wanted = 0;
  std::size_t drafted = 0;  // By a model.
  std::size_t made = 0;
  std::map<std::string, std::size_t> rejected;  // By reason.
  std::string shortfall;                        // Why fewer were made than wanted.
};
using Outcome = std::map<Kind, Tally>;

inline constexpr std::string_view kNotAdmitted =
    "it is already asked, or would link the holdout to a tuning row";

KindMix default_mix();
// For a job with parents.
KindMix evolution_mix();

constexpr bool is_rewording(Kind kind) { return kind == Kind::paraphrase || kind == Kind::noisy; }
// These make up for a kind that runs short. More of the others would skew the set, or pad it.
inline bool is_filler(Kind kind) {
  return expectation_of(kind) == Expect::answer && !is_rewording(kind);
}

// Parses "factual=3,unanswerable=1". Throws InputError.
KindMix parse_mix(std::string_view text);

// How many rows of each kind are wanted. The counts add up to `rows`.
Outcome apportion(const KindMix& mix, std::size_t rows);

}  // namespace goldsmith::generator
