#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/reporter.h"
#include "generator/corpus/outline.h"
#include "schema/document.h"
#include "schema/row.h"
#include "text/search.h"

namespace goldsmith::generator {

using PassageId = std::uint32_t;

// A few blocks under one heading: the unit of search, topics and coverage.
struct Passage {
  std::string_view text;
  std::uint32_t document = 0;
  std::uint32_t first_block = 0;
  std::uint32_t end_block = 0;
  std::size_t start = 0;  // In code points.
  // The headings above it, outermost first, then the header of its table, if it is in one.
  std::vector<std::string_view> headings;
  std::string_view table_head;
};

struct Outline {
  std::vector<Block> blocks;
  std::string title;  // The first heading, or else the words of the file's name.
  std::string language;
  PassageId first_passage = 0;
  PassageId end_passage = 0;
};

// Documents, cut into passages and indexed. The documents' texts must outlive it.
class Corpus {
 public:
  // `documents` are sorted by id.
  Corpus(std::span<const Document> documents, Reporter& reporter);

  [[nodiscard]] std::span<const Document> documents() const { return documents_; }
  [[nodiscard]] const std::vector<Passage>& passages() const { return passages_; }
  [[nodiscard]] const Outline& outline(std::size_t document) const { return outlines_[document]; }
  // Over passages, each with its title and headings.
  [[nodiscard]] const text::SearchIndex& index() const { return index_; }
  // The terms that the index has for a passage. Only finding topics needs them.
  [[nodiscard]] const text::Bag& bag(std::size_t passage) const { return bags_.at(passage); }
  void forget_bags() { bags_.clear(); }

  [[nodiscard]] const Passage& operator[](PassageId id) const { return passages_[id]; }
  [[nodiscard]] const Outline& outline_of(PassageId id) const {
    return outlines_[passages_[id].document];
  }
  [[nodiscard]] const std::string& language_of(PassageId id) const {
    return outline_of(id).language;
  }
  [[nodiscard]] std::span<const Block> blocks_of(PassageId id) const;

  // `quote` is a view into the document, within or near the passage.
  [[nodiscard]] Evidence evidence(PassageId passage, std::string_view quote) const;
  [[nodiscard]] std::optional<PassageId> passage_at(const Evidence& place) const;

 private:
  std::span<const Document> documents_;
  std::vector<Outline> outlines_;
  std::vector<Passage> passages_;
  std::vector<text::Bag> bags_;
  text::SearchIndex index_;
};

}  // namespace goldsmith::generator
