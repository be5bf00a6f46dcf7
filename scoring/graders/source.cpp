#include "scoring/graders/source.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <mutex>

#include "base/hash.h"

namespace goldsmith::scoring {

std::shared_ptr<const SourceText> read_source(std::string_view passage,
                                              const std::string& language) {
  constexpr std::size_t kMostKept = std::size_t{8}
                                    << 20U;  // Bytes of text, which take several times that.
  static std::mutex mutex;
  static auto& known =
      *new tsl::robin_map<std::uint64_t,
                          std::shared_ptr<const SourceText>>;  // Not worth freeing at exit.
  static std::size_t kept = 0;
  const std::uint64_t key = stable_hash(passage, stable_hash(language));
  if (const std::scoped_lock lock(mutex); known.contains(key)) return known[key];

  auto source = std::make_shared<SourceText>(statements_in(passage, language));
  for (const Statement& sentence : source->sentences)
    source->terms.insert(source->terms.end(), sentence.terms.begin(), sentence.terms.end());
  std::ranges::sort(source->terms);
  source->terms.erase(std::ranges::unique(source->terms).begin(), source->terms.end());
  if (const std::scoped_lock lock(mutex); kept < kMostKept) {
    kept += passage.size() + sizeof(Statement);
    known[key] = source;
  }
  return source;
}

}  // namespace goldsmith::scoring
