#include "dataset/corpus/surroundings.h"

#include <algorithm>

#include "base/strings.h"
#include "text/quote_finder.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kReach = 2000;
constexpr std::size_t kNone = std::string_view::npos;

// 0 unless the text starts with a heading.
std::size_t heading_level(std::string_view text) {
  const std::size_t marks = text.find_first_not_of('#');
  return marks != kNone && text[marks] == ' ' ? marks : 0;
}

}  // namespace

Surroundings::Surroundings(std::string_view text, std::string_view quote) {
  const std::size_t begin = text::begin_in(text, quote);
  std::string_view above = text.substr(0, begin).substr(begin - std::min(begin, 3 * kReach));
  std::size_t level = 0;
  for (std::size_t line = above.size(); level == 0 && line != kNone && line > 0;) {
    line = above.rfind("\n#", line - 1);
    level = line == kNone ? 0 : heading_level(above.substr(line + 1));
    if (level > 0) above.remove_prefix(line);
  }
  before = text::skeleton(above);
  // Sections are renumbered whenever one is added above.
  before.erase(
      0, before.size() > kReach ? before.size() - kReach : before.find_first_not_of("0123456789."));

  // A section takes in its subsections, but the text under a title does not take in the document.
  std::string_view below = text.substr(text::end_in(text, quote), 3 * kReach);
  for (std::size_t line = below.find("\n#"); line != kNone; line = below.find("\n#", line + 1)) {
    const std::size_t next = heading_level(below.substr(line + 1));
    if (next > 0 && (level < 2 || next <= level)) below = below.substr(0, line);
  }
  after = text::skeleton(below).substr(0, kReach);
}

std::size_t Surroundings::likeness(const Surroundings& other) const {
  const auto back =
      std::mismatch(before.rbegin(), before.rend(), other.before.rbegin(), other.before.rend());
  return static_cast<std::size_t>((back.first - before.rbegin()) +
                                  (std::ranges::mismatch(after, other.after).in1 - after.begin())) +
         (*this == other ? 1 : 0);
}

Sentences::Sentences(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (heading_level(line) > 0) continue;
    for (const std::string_view sentence : text::sentences(line))
      sentences_.push_back({sentence, text::term_set(sentence, "en")});
  }
}

std::string_view Sentences::most_like(std::string_view quote) const {
  constexpr double kLeastAlike = 0.55;
  const text::Terms wanted = text::term_set(quote, "en");
  const std::size_t longest = Sentences(quote).sentences_.size() + 1;
  std::string_view best;
  double best_share = kLeastAlike;
  for (std::size_t first = 0; first < sentences_.size(); ++first) {
    if (text::count_shared(sentences_[first].terms, wanted) == 0) continue;
    text::Terms terms;
    for (std::size_t last = first; last < std::min(first + longest, sentences_.size()); ++last) {
      terms = text::united(terms, sentences_[last].terms);
      const double share = 2 * static_cast<double>(text::count_shared(wanted, terms)) /
                           static_cast<double>(wanted.size() + terms.size());
      if (share <= best_share) continue;
      best_share = share;
      best = {sentences_[first].text.begin(), sentences_[last].text.end()};
    }
  }
  return best;
}

}  // namespace goldsmith::dataset
