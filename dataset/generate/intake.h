#pragma once

#include <string>

#include "dataset/admission.h"
#include "generator/engine.h"

namespace goldsmith::dataset {

// Shows an engine as much of the admission rules as it needs.
class AdmissionIntake final : public generator::Intake {
 public:
  AdmissionIntake(Admission& admission, const generator::Corpus& corpus, double share)
      : admission_(admission), corpus_(corpus), share_(share) {}

  [[nodiscard]] bool is_holdout(generator::PassageId passage) const override {
    return falls_in_holdout(corpus_[passage].text, share_);
  }
  [[nodiscard]] std::string id_of(const std::string& question) const override {
    return admission_.id_of(question);
  }
  // Stricter than admission itself: a generated row should be neither a repeat nor withheld.
  [[nodiscard]] bool would_admit(const Row& row) const override {
    return (is_real_conflict(row) || id_of(row.question).empty()) &&
           !admission_.is_duplicate(row) && !admission_.would_straddle(row) &&
           !(share_ >= 1 && admission_.is_linked_to_tuning(row));
  }
  void admit(Row row, generator::PassageId passage) override {
    admission_.admit({std::move(row), corpus_[passage].text});
  }

 private:
  Admission& admission_;
  const generator::Corpus& corpus_;
  double share_;
};

}  // namespace goldsmith::dataset
