#include "generator/topics/naming.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kPassagesRead = 200;
constexpr std::size_t kWidestName = 44;

std::string as_name(std::string_view heading) {
  static const text::Regex kDecoration(R"(^[\dIVX]+(?:\.\d+)*\.? +|[`:.]+$|`)");
  return text::fold(kDecoration.replace(heading, ""));
}

struct Sample {
  std::map<std::string, std::size_t> headings;  // With the passages under each.
  std::map<text::Term, std::map<std::string, std::size_t>> spellings;
  std::map<text::Term, std::size_t> in_headings;
  std::size_t passages = 0;
};

Sample read_sample(const Corpus& corpus, std::span<const PassageId> members) {
  Sample sample;
  for (std::size_t i = 0; i < members.size(); i += 1 + (members.size() / kPassagesRead)) {
    const Passage& passage = corpus[members[i]];
    const Outline& outline = corpus.outline_of(members[i]);
    const auto read_words = [&](std::string_view source, bool is_heading) {
      for (const std::string_view word : text::words(source)) {
        const text::Terms terms = text::term_set(word, outline.language);
        if (terms.size() != 1 || is_digit(word[0]) || text::display_width(word) < 3) continue;
        ++sample.spellings[terms[0]][std::string(word)];
        if (is_heading) ++sample.in_headings[terms[0]];
      }
    };
    std::vector<std::string_view> headings = passage.headings;
    if (headings.empty() || headings[0] != outline.title) headings.emplace_back(outline.title);
    for (const std::string_view heading : headings) {
      ++sample.headings[as_name(heading)];
      read_words(heading, true);
    }
    if (sample.passages++ % 4 == 0)
      read_words(passage.text.substr(0, passage.text.rfind(' ', 1500)), false);
  }
  return sample;
}

// Words that authors put in headings make better names than words that are merely rare.
std::vector<std::string> keywords(const Sample& sample, Vector centre) {
  std::erase_if(centre, [&](const Weight& w) { return !sample.spellings.contains(w.term); });
  for (Weight& weight : centre) weight.value *= sample.in_headings.contains(weight.term) ? 2 : 1;
  std::ranges::stable_sort(centre, std::greater{}, &Weight::value);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min<std::size_t>(centre.size(), 3); ++i) {
    const auto& spellings = sample.spellings.at(centre[i].term);
    words.push_back(text::fold(
        std::ranges::max_element(spellings, {}, [](const auto& s) { return s.second; })->first));
  }
  return words;
}

}  // namespace

std::string name_for(const Corpus& corpus, std::span<const PassageId> members,
                     const Vector& centre) {
  constexpr double kSpeaksForTheGroup = 0.55;
  const Sample sample = read_sample(corpus, members);
  std::string best;
  double best_score = kSpeaksForTheGroup;
  for (const auto& [heading, passages] : sample.headings) {
    if (text::display_width(heading) > kWidestName) continue;
    const text::Terms terms = text::term_set(heading, corpus.language_of(members[0]));
    Vector vector;
    for (const text::Term term : terms) {
      vector.push_back({term, 1 / std::sqrt(static_cast<float>(terms.size()))});
    }
    const double share = static_cast<double>(passages) / static_cast<double>(sample.passages);
    const double score = similarity(vector, centre) + (0.5 * std::min(share, 1.0));
    if (!terms.empty() && share >= 0.25 && score > best_score)
      std::tie(best, best_score) = std::tie(heading, score);
  }
  if (!best.empty()) return best;
  const std::vector<std::string> words = keywords(sample, centre);
  return words.empty() ? "general" : join(words, ", ");
}

}  // namespace goldsmith::generator
