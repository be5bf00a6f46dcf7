#pragma once

#include <functional>

#include "dataset/corpus/locator.h"
#include "generator/corpus/leads.h"

namespace goldsmith::dataset {

// A place that a reviewer needs to see, in its surroundings.
struct SourceView {
  std::string title;  // Such as "Evidence" or "Old text".
  std::string doc;
  std::string text;
  // Of `text` in the document, in code points. Nullopt if it is not stored text.
  std::optional<std::size_t> offset;
  std::vector<Span> marks;  // In `text`, in code points and in order.
  bool is_evidence = false;
};

// With up to `reach` bytes on each side, cut at lines.
SourceView view_of(const std::string& title, const Evidence& place, const Locator& corpus,
                   std::size_t reach);

// The evidence; both claims of a contradiction; the nearest passages of a question with no answer;
// what is proposed; the old and the new text of a stale row. `nearest` gives the passages that best
// match a question.
std::vector<SourceView> sources_of(
    const Row& row, const Locator& corpus, std::size_t reach,
    const std::function<std::vector<Evidence>(const std::string&)>& nearest);

// Searches a corpus, which it indexes on first use.
class NearestPassages {
 public:
  explicit NearestPassages(std::span<const Document> documents) : documents_(documents) {}
  std::vector<Evidence> operator()(const std::string& question);

 private:
  std::span<const Document> documents_;
  std::optional<generator::Corpus> corpus_;
  std::optional<generator::Leads> leads_;
};

}  // namespace goldsmith::dataset
