#pragma once

#include <tsl/robin_map.h>

#include <deque>
#include <set>

#include "base/strings.h"
#include "dataset/coverage.h"
#include "dataset/slice.h"
#include "text/terms.h"

namespace goldsmith::dataset {

// A line about each row, kept in memory, so that queues, searches and counts take no longer on a
// large dataset than on a small one.
class Catalogue {
 public:
  struct Entry {
    std::string id;
    std::string question;
    std::uint64_t words = 0;            // A hash of the question and the answer.
    const std::string* file = nullptr;  // Null once the entry is replaced.
    const std::string* topic = nullptr;
    Kind kind = Kind::unspecified;
    Status status = Status::draft;
    bool holdout = false;
    bool must_pass = false;
    int doubt = 0;
  };

  // The words that a search finds it by. It is the slow part, and any thread may call it.
  static text::Terms terms_of(const Row& row);

  // Adds the row, or brings it up to date.
  void put(const Row& row, const std::string& file, const text::Terms& terms);
  void remove(const std::string& id);

  // Null if there is none.
  [[nodiscard]] const Entry* find(std::string_view id) const;
  // The first of the rows that wait on one side, the most doubtful first.
  [[nodiscard]] std::vector<const Entry*> queue(bool holdout, std::size_t skip,
                                                std::size_t most) const;
  [[nodiscard]] std::size_t waiting(bool holdout) const {
    return queues_.at(holdout ? 1 : 0).size();
  }
  // By the selection's side, kinds, statuses (any, if empty), topics and search, which may be an
  // id.
  [[nodiscard]] std::vector<const Entry*> search(const Selection& selection, std::size_t skip,
                                                 std::size_t most) const;
  void set_topics(const std::vector<DocumentInfo>& documents);
  // Without documents.
  [[nodiscard]] Coverage coverage() const;

 private:
  void count(std::uint32_t number, int change);

  CoverageTally no_rows_;
  std::deque<Entry> entries_;
  StringMap<std::uint32_t> by_id_;
  std::set<std::string> names_;
  std::set<std::string> languages_;
  tsl::robin_map<text::Term, std::vector<std::uint32_t>> postings_;
  // By side, kind, status and topic, which is all that a filter can name.
  std::map<std::tuple<bool, Kind, Status, const std::string*>, std::set<std::uint32_t>> classes_;
  std::array<std::set<std::pair<int, std::uint32_t>>, 2> queues_;
};

}  // namespace goldsmith::dataset
