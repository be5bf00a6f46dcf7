#include "dataset/sample.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/hash.h"

namespace goldsmith::dataset {
namespace {

struct Turn {
  double due;
  std::uint64_t lot;
  std::size_t row;

  auto operator<=>(const Turn&) const = default;
};

// Merges the groups so that any first part of the result has each in proportion, and has one of
// each before it has two of any.
template <typename Key>
std::vector<Turn> interleaved(std::map<Key, std::vector<Turn>>& groups) {
  std::vector<Turn> all;
  for (auto& [key, turns] : groups) {
    std::ranges::sort(turns);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const double due =
          i == 0 ? 0 : (static_cast<double>(i) + 0.5) / static_cast<double>(turns.size());
      all.push_back({due, turns[i].lot, turns[i].row});
    }
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace

void keep_sample(std::vector<Row>& rows, std::size_t size, std::uint64_t seed) {
  std::vector<bool> is_kept(rows.size());
  std::map<Kind, std::map<std::string_view, std::vector<Turn>>> strata;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    is_kept[i] = rows[i].must_pass;
    if (!is_kept[i])
      strata[rows[i].kind][rows[i].topic].push_back({0, stable_hash(rows[i].id, seed), i});
  }
  std::map<Kind, std::vector<Turn>> kinds;
  for (auto& [kind, topics] : strata) kinds[kind] = interleaved(topics);
  auto kept = static_cast<std::size_t>(std::count(is_kept.begin(), is_kept.end(), true));
  for (const Turn& turn : interleaved(kinds)) is_kept[turn.row] = kept++ < size;
  std::erase_if(
      rows, [&](const Row& row) { return !is_kept[static_cast<std::size_t>(&row - rows.data())]; });
}

}  // namespace goldsmith::dataset
