#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "text/table.h"
#include "traces/span.h"

// One file for each tool under formats/. formats.cpp lists them.
namespace goldsmith::traces {

using Spans = std::vector<Span>;

struct Format {
  bool (*recognises)(const Json& record);
  // It may take the record apart. Throws InputError.
  void (*read)(Json& record, Spans& spans);
};

extern const Format kOtlp;
extern const Format kFlatSpans;
extern const Format kTruLens;
extern const Format kLangfuse;
extern const Format kLangSmith;
extern const Format kBraintrust;
extern const Format kLog;

// One record of any format, or a list or an envelope of them. Throws InputError.
void read_record(Json& record, Spans& spans);

// Whether these are the names of the columns of some format.
bool is_header(const text::Cells& cells);

// For the readers. Nullopt for a blank value.
std::optional<Time> time_in(const Json& value);

// The items of a list, which may be spelt in a string, or one map alone.
Json items_of(const Json& value);

}  // namespace goldsmith::traces
