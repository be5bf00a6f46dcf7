#pragma once

#include "dataset/dataset.h"
#include "scoring/traffic/assessment.h"
#include "traces/feedback.h"

namespace goldsmith::dataset {

struct TraceOptions {
  fs::path dataset;  // It need not exist.
  std::vector<std::string> files;
  std::string from;  // A service to pull from.
  std::string since;
  std::string encoding = "UTF-8";
  std::vector<std::string> fail_when;
  std::vector<std::string> redact;
  std::vector<std::string> keep;
  std::uint64_t sample = 0;
  llm::Access model;
};

// Traces, read and ready to be graded under a dataset's settings. It holds no lock.
class Production {
 public:
  // Throws InputError for a bad option before it reads any trace.
  Production(const TraceOptions& options, Reporter& reporter);
  Production(const Production&) = delete;

  // Empty if there is no dataset.
  [[nodiscard]] Edition tip() const { return dataset_ ? dataset_->tip() : Edition(); }
  [[nodiscard]] Settings settings() const { return dataset_ ? dataset_->settings() : Settings{}; }
  [[nodiscard]] const std::vector<Document>& documents() const { return documents_; }
  [[nodiscard]] const std::vector<traces::Condition>& conditions() const { return conditions_; }
  [[nodiscard]] const traces::Redactor& redactor() const { return *redactor_; }
  [[nodiscard]] std::size_t size() const { return traffic_->size(); }
  [[nodiscard]] scoring::Assessment& assessment() { return *assessment_; }
  // Null without a model.
  [[nodiscard]] llm::Connection* model() { return model_ ? &*model_ : nullptr; }

  // Call after grading. Says what was left out, and throws if that is everything. Returns the
  // scores that no condition names.
  std::map<std::string, std::size_t> account(Reporter& reporter) const;

 private:
  std::optional<Dataset> dataset_;
  std::vector<Document> documents_;
  std::vector<traces::Condition> conditions_;
  std::optional<llm::Connection> model_;
  std::optional<traces::Traffic> traffic_;
  std::optional<traces::Redactor> redactor_;
  std::optional<scoring::Assessment> assessment_;
  std::size_t sample_;
};

}  // namespace goldsmith::dataset
