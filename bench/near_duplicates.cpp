// Compares Goldsmith's near-duplicates with character-trigram Jaccard at 0.6, on labelled pairs.
//
//   build/near_duplicates FILE.tsv...
//
// Each file has a header, and then an id, two questions and 1 for a duplicate or 0, between tabs.
#include "text/near_duplicates.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith {
namespace {

std::set<std::string> trigrams_of(std::string_view question) {
  const std::string padded = " " + text::normal_form(question) + " ";
  const std::vector<std::string_view> points = text::code_points(padded);
  std::set<std::string> trigrams;
  for (std::size_t i = 0; i + 2 < points.size(); ++i)
    trigrams.emplace(points[i].begin(), points[i + 2].end());
  return trigrams;
}

bool baseline_links(std::string_view a, std::string_view b) {
  const std::set<std::string> ours = trigrams_of(a);
  std::set<std::string> all = trigrams_of(b);
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(ours, [&](auto& t) { return !all.insert(t).second; }));
  return 10 * shared >= 6 * all.size();
}

struct Tally {
  std::size_t found = 0;
  std::size_t false_links = 0;

  void count(bool is_linked, bool is_duplicate) {
    (is_duplicate ? found : false_links) += is_linked ? 1 : 0;
  }
};

void compare(const fs::path& file) {
  const std::string content = read_user_file(file);
  std::vector<std::vector<std::string_view>> pairs;
  for (const std::string_view line :
       split(std::string_view(content).substr(content.find('\n') + 1), '\n')) {
    if (auto cells = split(line, '\t'); cells.size() >= 4) pairs.push_back(std::move(cells));
  }
  // One index for the file, so that what it prunes counts as missed.
  text::NearDuplicates index;
  for (std::size_t i = 0; i < pairs.size(); ++i) index.add(text::Wording(pairs[i][1]), i);
  Tally ours;
  Tally baseline;
  std::size_t duplicates = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const bool is_duplicate = pairs[i][3] == "1";
    duplicates += is_duplicate ? 1 : 0;
    ours.count(index.any_of(text::Wording(pairs[i][2]), [i](std::size_t key) { return key == i; }),
               is_duplicate);
    baseline.count(baseline_links(pairs[i][1], pairs[i][2]), is_duplicate);
  }
  const auto recall = [&](const Tally& tally) {
    return 100.0 * static_cast<double>(tally.found) / static_cast<double>(duplicates);
  };
  fmt::print("| {} | {} | {:.1f}% | {:.1f}% | {} | {} | {} |\n", file.stem().string(), duplicates,
             recall(ours), recall(baseline), pairs.size() - duplicates, ours.false_links,
             baseline.false_links);
}

}  // namespace
}  // namespace goldsmith

int main(int argc, char** argv) try {
  fmt::print(
      "| File | Duplicates | Found | Baseline | Other pairs | False links | Baseline "
      "|\n|---|---|---|---|---|---|---|\n");
  for (int i = 1; i < argc; ++i) goldsmith::compare(argv[i]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
