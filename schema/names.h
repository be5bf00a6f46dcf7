#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// The enumerations of a row, and the names under which they are stored and typed.
namespace goldsmith {

enum class Kind : std::uint8_t {
  factual,
  list,
  conditional,
  comparison,
  multi_hop,
  paraphrase,
  noisy,
  unanswerable,
  false_premise,
  contradictory,
  unspecified,
};
enum class Expect : std::uint8_t { answer, refuse, correct, flag_conflict };
enum class Status : std::uint8_t { draft, approved, rejected, needs_label, stale, retired };
enum class Demand : std::uint8_t { contains, not_contains, matches };
enum class Source : std::uint8_t { generated, imported, promoted, manual };

// Each list is in the order of its enumeration.
template <typename Enum>
inline constexpr std::array<const char*, 0> kNames{};
template <>
inline constexpr std::array kNames<Kind>{
    "factual", "list",         "conditional",   "comparison",    "multi_hop",  "paraphrase",
    "noisy",   "unanswerable", "false_premise", "contradictory", "unspecified"};
template <>
inline constexpr std::array kNames<Expect>{"answer", "refuse", "correct", "flag_conflict"};
template <>
inline constexpr std::array kNames<Status>{"draft",       "approved", "rejected",
                                           "needs_label", "stale",    "retired"};
template <>
inline constexpr std::array kNames<Demand>{"contains", "not_contains", "matches"};
template <>
inline constexpr std::array kNames<Source>{"generated", "imported", "promoted", "manual"};

template <typename Enum>
const char* name_of(Enum value) {
  return kNames<Enum>.at(static_cast<std::size_t>(value));
}

// Ignores letter case, and takes "-" or " " for "_". Throws InputError, listing the names.
std::size_t index_of_name(std::string_view name, std::span<const char* const> names);

template <typename Enum>
Enum parse_name(std::string_view name) {
  return static_cast<Enum>(index_of_name(name, kNames<Enum>));
}

// What a row of this kind expects of the application. `unspecified` rows may expect anything.
Expect expectation_of(Kind kind);

}  // namespace goldsmith
