// What each convention calls the parts of a span.
#include "base/strings.h"
#include "text/values.h"
#include "traces/attributes.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;

Role role_in(Attributes& attributes, Span& span) {
  Role role = Role::other;
  for (const char* key : {"openinference.span.kind", "ai.observability.span_type",
                          "langfuse.observation.type", "langsmith.span.kind",
                          "gen_ai.operation.name", "llm.request.type", "traceloop.span.kind"}) {
    const std::string kind = attributes.take_text(key);
    if (role == Role::other && !kind.empty()) role = role_named(kind);
  }
  const std::string operation = attributes.take_text("ai.operationId");
  if (role != Role::other) return role;
  if (operation == "ai.toolCall") return Role::tool;
  if (contains(operation, "mbed")) return Role::embedding;
  return contains(operation, ".do") ? Role::model : span.role;
}

Json indexed_messages(Attributes& attributes, const std::string& key, const char* usual_role) {
  Json messages = Json::array();
  for (Attributes& item : attributes.take_list(key)) {
    std::string content = item.take_text("message.content content prompt.text completion.text");
    for (Attributes& part : item.take_list("message.contents")) {
      if (part.take_text("message_content.type") != "reasoning")
        content += (content.empty() ? "" : "\n") + part.take_text("message_content.text");
    }
    const std::string role = item.take_text("message.role role");
    if (!content.empty())
      messages.push_back(
          {{"role", role.empty() ? usual_role : role}, {"content", std::move(content)}});
  }
  return messages;
}

// The first list that is there, or else the first of the single values.
Json messages_or(Attributes& attributes, std::initializer_list<const char*> lists, const char* role,
                 std::string_view singles) {
  Json value = attributes.take(singles);
  for (const char* key : lists) {
    if (Json messages = indexed_messages(attributes, key, role); !messages.empty()) return messages;
  }
  return value;
}

void read_indexed_documents(Attributes& attributes, const std::string& key, Span& span) {
  for (Attributes& item : attributes.take_list(key)) {
    const std::string source = text::document_named_in(*Opened(item.take("document.metadata")));
    std::string content = item.take_text("document.content");
    span.facts.push_back({Part::document, source.empty() ? item.take_text("document.id") : source,
                          content == "__REDACTED__" ? "" : std::move(content)});
  }
}

void read_annotations(Attributes& attributes, Span& span) {
  for (const char* key : {"annotations", "evaluations", "trace.annotations", "trace.evaluations"}) {
    for (Attributes& item : attributes.take_list(key)) {
      const std::string name = item.take_text("annotation.name evaluation.name");
      const Json comment = item.take("annotation.explanation evaluation.explanation");
      span.add_score(name, item.take("annotation.score evaluation.score"), comment);
      span.add_score(name, item.take("annotation.label evaluation.label"));
    }
  }
  if (const std::string name = attributes.take_text("ai.observability.eval_root.metric_name");
      !name.empty())
    span.add_score(name, attributes.take("ai.observability.eval_root.score"));
  if (const std::string name = attributes.take_text("gen_ai.evaluation.name"); !name.empty()) {
    span.add_score(name, attributes.take("gen_ai.evaluation.score.value"),
                   attributes.take("gen_ai.evaluation.explanation"));
    span.add_score(name, attributes.take("gen_ai.evaluation.score.label"));
  }
}

}  // namespace

void read_attributes(Attributes attributes, Span& span) {
  span.role = role_in(attributes, span);
  // TruLens evaluates a record in traces of their own.
  if (const std::string record = attributes.take_text("ai.observability.eval.target_record_id");
      !record.empty()) {
    span.trace = record;
    span.role = Role::judge;
  } else if (const std::string own = attributes.take_text("ai.observability.record_id");
             !own.empty()) {
    span.trace = own;
  }
  span.name += " " + attributes.take_text("gen_ai.tool.name ai.toolCall.name tool.name");

  read_indexed_documents(attributes, "retrieval.documents", span);
  read_indexed_documents(attributes, "reranker.output_documents", span);
  attributes.take_list("reranker.input_documents");
  read_documents(
      attributes.take("gen_ai.retrieval.documents ai.observability.retrieval.retrieved_contexts "
                      "ai.observability.reranking.output_context_texts"),
      span);

  const Json instructions = attributes.take("gen_ai.system_instructions");
  if (!instructions.is_null())
    read_input({{"role", "system"}, {"parts", *Opened(instructions)}}, span);
  read_input(messages_or(attributes, {"llm.input_messages", "gen_ai.prompt", "llm.prompts"}, "user",
                         "gen_ai.retrieval.query.text ai.observability.record_root.input "
                         "ai.observability.retrieval.query_text gen_ai.input.messages input.value "
                         "traceloop.entity.input gen_ai.task.input langfuse.trace.input "
                         "langfuse.observation.input gen_ai.prompt ai.prompt.messages ai.prompt "
                         "ai.observability.call.kwargs.messages ai.observability.call.kwargs.input "
                         "ai.observability.call.kwargs.prompt"),
             span);
  read_output(
      messages_or(attributes, {"llm.output_messages", "gen_ai.completion", "llm.choices"},
                  "assistant",
                  "ai.observability.record_root.output gen_ai.output.messages output.value "
                  "traceloop.entity.output gen_ai.task.output langfuse.trace.output "
                  "langfuse.observation.output gen_ai.completion ai.response.text "
                  "gen_ai.tool.call.result ai.toolCall.result ai.observability.call.return"),
      span);

  span.add(Part::correction,
           attributes.take_text("ai.observability.record_root.ground_truth_output"));
  span.add(Part::error,
           attributes.take_text("ai.observability.record_root.error ai.observability.call.error"));
  read_annotations(attributes, span);
  span.add_details(
      "metadata",
      *Opened(attributes.take("metadata langfuse.trace.metadata langfuse.observation.metadata")));
  span.add_score("feedback", attributes.take("feedback user.feedback user_feedback"));
  for (const auto& [key, value] : attributes.rest()) span.add_details(key, value);
}

void read_event(std::string_view name, Attributes attributes, Span& span) {
  if (name == "exception") {
    span.add(Part::error, attributes.take_text("exception.message exception.type"));
  } else if (name == "db.query.result" || name == "db.search.result") {
    const Json metadata = attributes.take("db.query.result.metadata db.search.result.entity");
    if (span.role == Role::other) span.role = Role::retriever;
    read_documents(Json::array({{{"id", attributes.take("db.query.result.id db.search.result.id")},
                                 {"text", attributes.take("db.query.result.document")},
                                 {"metadata", *Opened(metadata)}}}),
                   span);
  } else if (name == "gen_ai.choice") {
    span.add(Part::output, answer_in(attributes.take("message.content content message")));
  } else if (name.starts_with("gen_ai.") && name.ends_with(".message")) {
    const Json content = attributes.take("content");
    read_input({{"role", split(name, '.')[1]}, {"content", *Opened(content)}}, span);
  } else if (name.starts_with("gen_ai.")) {
    read_attributes(std::move(attributes), span);
  }
}

}  // namespace goldsmith::traces
