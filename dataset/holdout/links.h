#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/hash_index.h"
#include "base/strings.h"
#include "schema/row.h"
#include "text/near_duplicates.h"

namespace goldsmith::dataset {

// What ties rows together by their ids: descent, and links that someone has confirmed.
class Ties {
 public:
  void add(const Row& row);
  void add(const std::vector<ConfirmedLink>& links);

  // Its ancestors and descendants.
  [[nodiscard]] std::vector<std::string_view> line_of(const Row& row) const;
  [[nodiscard]] std::span<const std::string> confirmed_for(const std::string& id) const;

 private:
  StringMap<std::string> parents_;
  StringMap<std::vector<std::string>> children_;
  StringMap<std::vector<std::string>> confirmed_;
};

enum class Reason : std::uint8_t { same_row, family, evidence, question, confirmed };

inline const char* describe(Reason reason) {
  constexpr std::array kTexts{"same id", "same family", "same evidence", "nearly the same question",
                              "confirmed to be the same"};
  return kTexts.at(static_cast<std::size_t>(reason));
}

// A set of rows, searched for those that are linked to another. Links are direct, never transitive.
class Links {
 public:
  // `ties` must outlive it, and may still grow.
  explicit Links(const Ties& ties) : ties_(ties) {}

  // `wording` is that of the row's question.
  void add(const Row& row, const text::Wording& wording, std::size_t key);

  // Calls `accept` with the key of each linked row, perhaps more than once, until it returns true.
  // Several threads may search at once.
  using Accept = std::function<bool(std::size_t, Reason)>;
  bool any_of(const Row& row, const text::Wording& wording, const Accept& accept) const;
  [[nodiscard]] bool has_link_to(const Row& row, const text::Wording& wording) const {
    return any_of(row, wording, [](std::size_t, Reason) { return true; });
  }

 private:
  struct Placed {
    Span span;
    std::size_t key;
  };
  // By hash: a clash in 64 bits would only add a link.
  using Keys = HashIndex<std::uint32_t>;

  const Ties& ties_;
  Keys by_id_;
  Keys by_parent_;
  HashIndex<Placed> by_stretch_;
  text::NearDuplicates questions_;
};

}  // namespace goldsmith::dataset
