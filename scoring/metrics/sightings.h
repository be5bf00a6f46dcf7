#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "schema/document_names.h"
#include "scoring/results.h"

namespace goldsmith::scoring {

inline constexpr std::size_t kNever = SIZE_MAX;

// Where a row's evidence is in a list of chunks. Ranks count from 0.
struct Sightings {
  struct Found {
    std::size_t first = kNever;  // The first chunk with a real part of it,
    std::size_t whole = kNever;  // and the one that completes it.
    double share = 0;
    int grade = 1;
  };
  std::vector<Found> evidence;
  std::vector<int>
      grades;  // For each chunk, that of its best evidence; 0 for none, and for a repeat.
  std::size_t repeats = 0;
  std::size_t resolved = 0;  // Chunks that could be judged: they have text, or a known document.
};

// A quote is matched by text. A chunk without text, or evidence without a quote, goes by document.
Sightings sight(const Row& row, const std::vector<Retrieved>& chunks,
                const DocumentNames& documents);

// Whether any one piece of the row's evidence is enough, as with graded documents and whole
// passages.
bool needs_only_one(const Row& row);

}  // namespace goldsmith::scoring
