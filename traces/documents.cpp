// Retrieved documents, in whatever shape a retriever or a tool gave them.
#include "base/strings.h"
#include "text/regex.h"
#include "text/values.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

const Json& list_in(const Json& holder) {
  return member(holder,
                "documents docs source_documents source_nodes contexts context results matches "
                "nodes chunks passages hits output outputs result value content data");
}

void add_passage_or_names(const std::string& given, Span& span) {
  static const text::Regex kName(R"([!#-+\--:<-{~]*[./#_\d][!#-+\--:<-{~]*\w)");
  if (given.size() > 500 || trim(given).empty() ||
      !trim(kName.replace(given, ""), " ,;|").empty()) {
    span.add(Part::document, given);
    return;
  }
  for (const text::Match& name : kName.find_all(given))
    span.facts.push_back({Part::document, std::string(name[0])});
}

void read_document(const Json& item, Span& span) {
  if (item.is_array()) {
    // With its score, or as one of a batch of searches.
    for (const Json& each : item) {
      if (!each.is_number()) read_document(each, span);
    }
    return;
  }
  if (!item.is_object()) {
    add_passage_or_names(as_text(item), span);
    return;
  }
  if (const Json& inner = member(item, "node document kwargs payload _source entity");
      inner.is_object()) {
    read_document(inner, span);
    return;
  }
  const Json* words =
      &member(item, "page_content pageContent text content chunk snippet passage body");
  if (words->is_null()) words = &member(member(item, "source metadata"), "content text");
  // A tool's reply may wrap the whole list in one part of text.
  if (const Opened list(*words); member(item, "type") == "text" && list->is_structured()) {
    read_documents(*list, span);
    return;
  }
  std::string doc = text::document_named_in(item);
  if (doc.empty()) doc = text::document_named_in(*Opened(member(item, "metadata")));
  if (doc.empty()) doc = as_text(member(item, "id id_"));
  std::string passage = text_of_parts(*words);
  if (passage == "__REDACTED__") passage.clear();
  if (!doc.empty() || !passage.empty())
    span.facts.push_back({Part::document, doc, std::move(passage)});
}

// Such as "[1] First passage\n\n[2] Second passage".
void read_numbered(std::string_view passages, Span& span) {
  static const text::Regex kMark(R"((?:^|\n\n)\[\d+\] (?:\([^)\n]*\) )?)");
  std::size_t begin = 0;
  for (const text::Match& mark : kMark.find_all(passages)) {
    span.add(Part::document,
             std::string(passages.substr(begin, text::begin_in(passages, mark[0]) - begin)));
    begin = text::end_in(passages, mark[0]);
  }
  add_passage_or_names(std::string(passages.substr(begin)), span);
}

}  // namespace

void read_documents(const Json& documents, Span& span) {
  const Opened value(documents);
  if (value->is_array()) {
    span.add(Part::searched, "yes");
    for (const Json& item : *value) read_document(item, span);
  } else if (value->is_string()) {
    if (!is_cut_json(value->get_ref<const std::string&>()))
      read_numbered(value->get_ref<const std::string&>(), span);
  } else if (!member(*value, "doc id source page_content").is_null() &&
             !list_in(*value).is_array()) {
    read_document(*value, span);
  } else if (value->is_object()) {
    read_documents(
        value->value("documents", Json()) == Json::array() ? Json::array() : list_in(*value), span);
  }
}

}  // namespace goldsmith::traces
