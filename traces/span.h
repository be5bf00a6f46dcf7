#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/json.h"
#include "traces/time.h"

namespace goldsmith::traces {

enum class Role : std::uint8_t {
  other,
  whole,  // It speaks for the whole trace.
  model,
  retriever,
  reranker,
  embedding,
  tool,
  judge,  // An evaluator: only its scores count, and the same holds for all below it.
};

// What the tools' own names for a kind of span mean, in any letter case.
Role role_named(std::string_view kind);

// Whether a score of this name is the user's own verdict.
bool names_feedback(std::string_view score);

// One thing that a span recorded. The comments say what the key is, where there is one.
struct Fact {
  enum class Part : std::uint8_t {
    said,  // The speaker's role.
    output,
    searched,  // Its list of documents was recorded, if only as empty.
    document,  // The document's name.
    context,
    error,
    score,     // Its name.
    feedback,  // Its name.
    comment,
    correction,
    time,  // As typed, since the rest of the file may be needed to read it.
    conversation,
    setting,   // Its name.
    personal,  // The placeholder.
    metadata,  // Its name.
  };

  Part part;
  std::string key;
  std::string text;

  bool operator==(const Fact&) const = default;
};
using Part = Fact::Part;

// What matters of one step of a trace, in no tool's terms. Several records may describe one span.
struct Span {
  std::string trace;  // If empty, it joins the trace of its parent, which may be a span or a trace.
  std::string id;
  std::string parent;
  std::string name;
  Role role = Role::other;
  std::optional<Time> start;
  std::vector<Fact> facts;

  // Blank and hidden text is left out.
  void add(Part part, std::string text, std::string key = "");
  // A score, or a user's feedback if its name says so.
  void add_score(const std::string& score, const Json& value, const Json& comment);
  void add_score(const std::string& score, const Json& value);
  // Files each plain value, however deep in maps, by what its key says that it is.
  void add_details(const std::string& key, const Json& value);

  [[nodiscard]] const Fact* find(Part part) const;
};

}  // namespace goldsmith::traces
