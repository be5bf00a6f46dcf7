#include "traces/payloads.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "text/loose_json.h"
#include "text/regex.h"
#include "text/values.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

// Empty unless it is a message.
std::string speaker_of(const Json& message) {
  const Json& lineage = member(message, "id");
  const std::string name =
      ascii_lower(as_text(lineage.is_array() ? lineage.back() : member(message, "role type")));
  if (one_of(name, "user human humanmessage")) return "user";
  if (one_of(name, "assistant ai model bot aimessage aimessagechunk")) return "assistant";
  if (one_of(name, "system developer systemmessage")) return "system";
  return one_of(name, "tool function toolmessage") ? "tool" : "";
}

bool is_tool_result(const Json& part) {
  return one_of(as_text(member(part, "type")), "tool_result tool-result tool_call_response");
}

const Json& content_of(const Json& message) {
  const Json& inner = member(message, "kwargs data");
  return member(inner.is_object() ? inner : message, "content parts text");
}

bool is_phrase(const Json& item) {
  return item.is_string() && contains(item.get_ref<const std::string&>(), " ");
}

// Returns whether it found anything said.
bool read_turns(const Json& given, Span& span) {
  const Opened value(given);
  const std::size_t before = span.facts.size();
  if (value->is_string() || value->is_number()) {
    if (std::string said = as_text(*value); !is_cut_json(said))
      span.add(Part::said, std::move(said), "user");
  } else if (value->is_array()) {
    const bool has_phrase = std::any_of(value->begin(), value->end(), is_phrase);
    for (const Json& item : *value) {
      if (has_phrase && item.is_primitive() && !is_phrase(item))
        continue;  // Such as a tenant's id.
      const bool is_pair = item.is_array() && item.size() == 2 && item[0].is_string();
      if (const std::string speaker = is_pair ? speaker_of({{"role", item[0]}}) : "";
          !speaker.empty()) {
        span.add(Part::said, text_of_parts(item[1]), speaker);
      } else if (read_turns(item, span) && speaker_of(item).empty()) {
        break;  // A function's first argument.
      }
    }
  } else if (const std::string speaker = speaker_of(*value);
             !speaker.empty() && !content_of(*value).is_null()) {
    const Json& content = content_of(*value);
    span.add(Part::said, text_of_parts(content),
             content.is_array() && is_tool_result(content[0]) ? "tool" : speaker);
  } else if (value->is_object()) {
    span.add(Part::said, text_of_parts(member(*value, "system instructions")), "system");
    const Opened history(member(*value, "chat_history history"));
    for (std::size_t i = 0; history->is_array() && i < history->size(); ++i) {
      const Json& turn = (*history)[i];
      if (turn.is_string()) {
        span.add(Part::said, turn, i % 2 == 0 ? "user" : "assistant");
      } else if (turn.is_array() && turn.size() == 2 && speaker_of({{"role", turn[0]}}).empty()) {
        span.add(Part::said, as_text(turn[0]), "user");
        span.add(Part::said, as_text(turn[1]), "assistant");
      } else {
        read_turns(Json::array({turn}), span);
      }
    }
    static const auto kKeys = split(
        "question query user_input user_query user_question user_message query_str input messages "
        "message prompt prompts contents text q task query_bundle str_or_query_bundle inputs "
        "kwargs args body request",
        ' ');
    if (std::ranges::any_of(kKeys, [&](auto key) { return read_turns(member(*value, key), span); }))
      return true;
    span.facts.resize(before);
    if (value->size() == 1 && is_phrase(value->front())) read_turns(value->front(), span);
  }
  return span.facts.size() > before;
}

}  // namespace

bool is_cut_json(std::string_view text) {
  return text.starts_with("{\"") || text.starts_with("[{\"");
}

std::string text_of_parts(const Json& content) {
  if (content.is_object()) {
    if (is_tool_result(content)) {
      const Json& result = member(content, "content response result output");
      return result.is_array() ? text_of_parts(result) : as_text(result);
    }
    const std::string type = as_text(member(content, "type"));
    return type.empty() || type.ends_with("text") ? as_text(member(content, "text content")) : "";
  }
  if (!content.is_array()) return as_text(content);
  std::vector<std::string> parts;
  for (const Json& part : content) parts.push_back(text_of_parts(part));
  std::erase(parts, "");
  return join(parts, "\n");
}

Opened::Opened(const Json& value) : outer_(value) {
  constexpr int kMostLayers = 3;
  for (int layer = 0; layer < kMostLayers && (*this)->is_string(); ++layer) {
    const std::string_view text = trim((*this)->get_ref<const std::string&>());
    if (text.size() < 2 || !one_of(std::string{text.front(), text.back()}, "{} [] \"\"")) return;
    try {
      inner_.emplace(text::parse_loose_json(text));
    } catch (const InputError&) {
      return;  // It is text after all.
    }
  }
}

void read_input(const Json& input, Span& span) {
  const Opened value(input);
  read_turns(*value, span);
  if (value->is_object()) span.add_details("", *value);
}

std::string answer_in(const Json& output) {
  const Opened value(output);
  if (!value->is_structured()) return is_cut_json(as_text(*value)) ? "" : as_text(*value);
  if (value->is_array()) {
    // A list of anything but messages or choices is not an answer.
    const bool is_reply =
        !value->empty() &&
        (value->back().is_array() || !speaker_of(value->back()).empty() ||
         !member(value->back(), "message generation_info finish_reason").is_null());
    return is_reply ? answer_in(value->back()) : "";
  }
  if (const std::string speaker = speaker_of(*value); !speaker.empty())
    return speaker == "assistant" ? text_of_parts(content_of(*value)) : "";
  static const auto kKeys = split(
      "answer final_answer response reply output_text output result generation completion choices "
      "generations message messages text content outputs",
      ' ');
  for (const std::string_view key : kKeys) {
    if (std::string answer = answer_in(member(*value, key)); !answer.empty()) return answer;
  }
  return "";
}

void read_output(const Json& output, Span& span) {
  static const text::Regex kSearch(
      R"((?i)retriev|(?:^|[^e]|[^r]e)search|knowledge|vector|(?:get|fetch|find|lookup|query)\W?_?(?:doc|context|chunk|passage))");
  if (span.find(Part::document) != nullptr) return;
  const Opened value(output);
  if (span.role == Role::retriever || span.role == Role::reranker) {
    read_documents(*value, span);
    return;
  }
  // Not every tool has a kind for retrievers, and agents search by calling a tool.
  const bool may_search = span.role == Role::tool ||
                          (span.role == Role::other && (!span.parent.empty() || value->is_array()));
  if (may_search && (span.role == Role::tool || value->is_array() || answer_in(*value).empty())) {
    Span found;
    const bool is_named_so = kSearch.found_in(span.name);
    if (is_named_so || span.role == Role::tool) read_documents(*value, found);
    const auto is_passage = [](const Fact& fact) {
      return !fact.key.empty() && !fact.text.empty();
    };
    if (!found.facts.empty() && (is_named_so || std::ranges::any_of(found.facts, is_passage))) {
      span.facts.insert(span.facts.end(), found.facts.begin(), found.facts.end());
      return;
    }
  }
  span.add(Part::output, answer_in(*value));
  if (const Json& sources =
          member(*value, "source_documents source_nodes retrieved contexts documents");
      span.parent.empty() && sources.is_array())
    read_documents(sources, span);
}

}  // namespace goldsmith::traces
