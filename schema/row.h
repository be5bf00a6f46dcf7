#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schema/names.h"

namespace goldsmith {

// Code points into a stored document; `end` is excluded.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  [[nodiscard]] bool overlaps(Span other) const { return start < other.end && other.start < end; }
  bool operator==(const Span&) const = default;
};

// A place in the corpus. Generated evidence has all three parts; other evidence may have only a
// `doc` or only a `quote`.
struct Evidence {
  std::string doc;
  std::optional<Span> span;
  std::string quote;
  std::optional<int> grade;
  bool is_context = false;  // A whole passage, of which only some part may answer.

  bool operator==(const Evidence&) const = default;
};

// An invented passage that contradicts the row's evidence. It never enters the corpus.
struct Planted {
  std::string text;
  std::string quote;  // The part of `text` that makes the rival claim.

  bool operator==(const Planted&) const = default;
};

struct Turn {
  std::string role;
  std::string content;

  bool operator==(const Turn&) const = default;
};

// What an answer must, or must not, say.
struct Assertion {
  Demand type = Demand::contains;
  std::string value;

  bool operator==(const Assertion&) const = default;
};

// A production trace in which a promoted row's question was asked.
struct TraceNote {
  std::string id;
  std::string time;  // RFC 3339.
  std::string reason;
  std::string stage;  // The likely one at fault.
  std::map<std::string, std::string> config;
  bool operator==(const TraceNote&) const = default;
};

struct Provenance {
  Source source = Source::manual;
  std::string run;
  std::string pattern;            // The rule that wrote the question.
  std::size_t count = 0;          // Of the traces that asked it,
  std::vector<TraceNote> traces;  // and a few of them.

  bool operator==(const Provenance&) const = default;
};

// docs/format.md describes each field.
struct Row {
  std::string id;
  Kind kind = Kind::unspecified;
  std::string question;
  std::vector<Turn> history;
  Expect expect = Expect::answer;
  std::string answer;
  std::vector<Evidence> evidence;
  std::vector<Assertion> assertions;
  std::vector<Evidence> also_answered_by;
  std::vector<Evidence> distractors;
  std::optional<Planted> planted;
  std::string topic;
  std::string language;
  std::vector<std::string> tags;
  bool holdout = false;
  bool seen_by_tuning = false;
  bool must_pass = false;
  Status status = Status::draft;
  std::string note;  // Why the row needs a look.
  std::vector<Evidence> suggestions;
  std::string failed_answer;  // What production answered.
  std::string reviewer;
  std::string parent;
  std::vector<std::string> checks;
  std::optional<double> overlap;
  std::optional<int> search_rank;
  std::string metadata;  // The user's own JSON, kept whole; empty if there is none.
  std::string fingerprint;
  Provenance provenance;

  bool operator==(const Row&) const = default;
};

// Two rows that someone has confirmed to ask the same.
struct ConfirmedLink {
  std::string a;
  std::string b;
  std::string found_by;
};

// Every list of places in a row, whether it is const or not.
auto place_lists(auto& row) {
  return std::array{&row.evidence, &row.also_answered_by, &row.distractors, &row.suggestions};
}

inline bool has_label(const Row& row) {
  return row.expect == Expect::refuse || !row.evidence.empty() || !row.answer.empty() ||
         !row.assertions.empty();
}

// Drafts and approved rows: the ones that slices take.
inline bool is_live(const Row& row) {
  return row.status == Status::draft || row.status == Status::approved;
}

inline bool is_real_conflict(const Row& row) {
  return row.kind == Kind::contradictory && !row.planted;
}

// Where the row's question comes from: its evidence, or else its nearest tempting passage.
const Evidence* source_of(const Row& row);

// What is wrong with the row in itself, without a look at the corpus.
std::vector<std::string> problems_of(const Row& row);

}  // namespace goldsmith
