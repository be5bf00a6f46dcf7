#include "dataset/promote/gaps.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/strings.h"
#include "dataset/promote/diagnosis.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kMostSubjects = 10;

struct Unanswered {
  const std::string* query;
  std::set<std::string> words;
};

// Takes the commonest unknown word with its questions, again and again.
std::vector<Gaps::Subject> subjects_of(std::vector<Unanswered> left) {
  std::vector<Gaps::Subject> subjects;
  const auto counts_in = [](auto&& questions) {
    std::map<std::string, std::size_t> counts;
    for (const Unanswered& question : questions) {
      for (const std::string& word : question.words) ++counts[word];
    }
    return counts;
  };
  while (!left.empty() && subjects.size() < kMostSubjects) {
    const auto counts = counts_in(left);
    const std::string word = std::ranges::max_element(counts, {}, [](auto& entry) {
                               return std::pair(entry.second, entry.first.size());
                             })->first;
    const auto taken = std::ranges::stable_partition(
        left, [&](const Unanswered& question) { return !question.words.contains(word); });
    std::vector<std::string> words{word};
    for (const auto& [other, count] : counts_in(taken)) {
      if (other != word && count * 2 > taken.size() && words.size() < 3) words.push_back(other);
    }
    if (taken.size() == 1 && subjects.size() >= 3) break;
    subjects.push_back({join(words, ", "), taken.size(), text::single_line(*taken.front().query)});
    left.erase(taken.begin(), taken.end());
  }
  return subjects;
}

}  // namespace

Gaps gaps_of(const std::vector<std::string>& queries, const std::vector<Row>& rows,
             const generator::Leads& leads, const generator::Topics& topics) {
  std::vector<std::vector<generator::Lead>> found(queries.size());
  parallel_for(queries.size(), [&](std::size_t i) { found[i] = leads.find(queries[i], 1); });
  std::map<std::string, Gaps::Topic> by_name;
  std::vector<Unanswered> unanswered;
  StringMap<std::string> spellings;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    if (!found[i].empty() && found[i][0].coverage >= kBearsOn) {
      ++by_name[topics.name_of(found[i][0].passage)].asked;
      continue;
    }
    Unanswered question{&queries[i]};
    for (const std::string& word : leads.unknown_words(queries[i])) {
      // One spelling stands for all of a word's forms.
      if (word.size() > 3 && std::ranges::none_of(word, is_digit))
        question.words.insert(spellings.emplace(text::english_stem(word), word).first->second);
    }
    if (!question.words.empty()) unanswered.push_back(std::move(question));
  }
  std::size_t live = 0;
  for (const Row& row : rows) {
    live += is_live(row) ? 1 : 0;
    by_name[row.topic].rows += is_live(row) ? 1 : 0;
  }
  Gaps gaps{.questions = queries.size(), .in_corpus = subjects_of(std::move(unanswered))};
  for (const auto& [name, topic] : by_name) {
    const bool is_thin = topic.asked >= 5 && topic.rows * 3 * queries.size() < topic.asked * live;
    if (topic.asked > 0 && (topic.rows == 0 || is_thin))
      gaps.in_dataset.push_back({name, topic.asked, topic.rows});
  }
  std::ranges::stable_sort(gaps.in_dataset, std::greater{}, &Gaps::Topic::asked);
  return gaps;
}

}  // namespace goldsmith::dataset
