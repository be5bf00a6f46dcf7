#include "traces/span.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/values.h"

namespace goldsmith::traces {
namespace {

constexpr std::size_t kLongestDetail = 200;
constexpr std::size_t kLongestSetting = 80;

struct Meaning {
  Part part = Part::metadata;
  std::string key;
};

Meaning work_out(const std::string& key) {
  struct Rule {
    text::Regex pattern;
    Part part;
    const char* key;  // Null for the pattern's group.
  };
  const auto ending = [](const std::string& pattern) {
    return text::Regex("(?:^|_)(" + pattern + ")$");
  };
  const std::string person =
      "(?:user|enduser|customer|caller|employee|member|patient|student|requester|sender|visitor|"
      "contact|account)";
  static const std::array kRules{
      Rule{ending("(?:session|conversation|thread)(?:_?id)?|chat_id"), Part::conversation, ""},
      Rule{ending("e_?mail(?:_address)?"), Part::personal, "EMAIL"},
      Rule{ending("(?:phone|telephone|mobile)(?:_number)?"), Part::personal, "PHONE"},
      Rule{text::Regex("(?:^|(?:" + person + "|street|home|postal|shipping|billing)_)address$"),
           Part::personal, "ADDRESS"},
      Rule{ending(person + "(?:_?name)?|(?:full|first|last|display|given|family|sur|nick)_?name"),
           Part::personal, "NAME"},
      Rule{text::Regex("^(?:(?:asked|submitted|sent|reported|requested|raised|created)_by|(?:asker|"
                       "author|client|person|reporter|submitter)(?:_?name)?|from|who)$"),
           Part::personal, "NAME"},
      Rule{ending("(?:" + person + "|device|distinct)_?(?:id|hash|number)|login"), Part::personal,
           "ID"},
      Rule{ending("(?:api|access|secret|private)_?key|token|secret|password|authorization|cookie"),
           Part::personal, "SECRET"},
      Rule{text::Regex("^(?:metadata_)?config(?:uration)?_(.+)"), Part::setting, nullptr},
      Rule{ending("embed(?:ding)?s?_model(?:_name)?|embedder"), Part::setting, "embedding_model"},
      Rule{ending("rerank(?:er)?_model(?:_name)?|reranker"), Part::setting, "reranker"},
      Rule{text::Regex(
               "^(?:metadata_)?(?:llm_|ls_|gen_ai_request_|ai_|provided_)?model(?:_name|_id)?$"),
           Part::setting, "model"},
      Rule{ending("prompt_template_version"), Part::setting, "prompt_version"},
      Rule{ending("prompt_template(?:_template)?"), Part::setting, "prompt"},
      Rule{ending("gen_ai_data_source_id"), Part::setting, "index"},
      Rule{ending("(?:index|prompt|chunker|retriever|corpus|app|service)_version|(?:index|prompt)_"
                  "name|chunker|chunk_size|chunk_overlap|top_k|revision_id|git_commit"),
           Part::setting, nullptr},
      Rule{text::Regex("^(?:metadata_)?(release|version|config)$"), Part::setting, nullptr},
  };
  const std::string name = text::snake_case(key);
  for (const Rule& rule : kRules) {
    if (const text::Match match = rule.pattern.find(name))
      return {rule.part, rule.key != nullptr ? rule.key : std::string(match[1])};
  }
  return {Part::metadata, key};
}

const Meaning& meaning_of(const std::string& key) {
  constexpr std::size_t kMostKeys = 10'000;
  thread_local StringMap<Meaning> known;
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (known.size() > kMostKeys) known.clear();
  return known[key] = work_out(key);
}

}  // namespace

Role role_named(std::string_view kind) {
  const std::string name = ascii_lower(kind);
  if (one_of(name, "llm generation chat completion text_completion generate_content"))
    return Role::model;
  if (one_of(name, "retriever retrieval vector_db_retrieve")) return Role::retriever;
  if (one_of(name, "reranker reranking rerank")) return Role::reranker;
  if (one_of(name, "embedding embeddings")) return Role::embedding;
  if (one_of(name, "tool execute_tool")) return Role::tool;
  if (one_of(name, "evaluator guardrail score eval_root classifier")) return Role::judge;
  return name == "record_root" ? Role::whole : Role::other;
}

void Span::add(Part part, std::string text, std::string key) {
  if (!trim(text).empty() && text != "__REDACTED__")
    facts.push_back({part, std::move(key), std::move(text)});
}

bool names_feedback(std::string_view score) {
  static const text::Regex kFeedback(
      R"(^(?:(?:user|customer|human)_(?:explicit_)?|is_|was_(?:this_|it_)?)?(?:feedback|thumbs?(?:_up)?(?:_down)?|vote|liked?|rating|stars|satisfaction|csat|helpful|useful)(?:_(?:score|value|rating|thumbs))?$|^user_score$)");
  return kFeedback.found_in(text::snake_case(score));
}

void Span::add_score(const std::string& score, const Json& value, const Json& comment) {
  if (value.is_null()) return;
  const std::string plain = text::snake_case(score);
  const bool is_feedback = names_feedback(score);
  // A flag called "thumbs_down" is a complaint when it is set.
  if (is_feedback && contains(plain, "down") && !contains(plain, "up")) {
    if (one_of(ascii_lower(text::as_text(value)), "1 1.0 true yes"))
      add(Part::feedback, "down", score);
  } else {
    add(is_feedback ? Part::feedback : Part::score, text::as_text(value), score);
  }
  if (is_feedback) add(Part::comment, text::as_text(comment));
}

void Span::add_score(const std::string& score, const Json& value) {
  add_score(score, value, Json());
}

void Span::add_details(const std::string& key, const Json& value) {
  static const text::Regex kFullName(R"(^\p{Lu}\p{Ll}+(?: \p{Lu}[\pL'’.-]+){1,3}$)");
  if (value.is_object()) {
    for (const auto& [inner, item] : value.get_ref<const Json::object_t&>())
      add_details(key.empty() ? inner : key + "." + inner, item);
  }
  if (value.is_structured() || value.is_null()) return;
  const Meaning& meaning = meaning_of(key);
  const std::size_t size = value.is_string() ? value.get_ref<const std::string&>().size() : 0;
  if (size > kLongestDetail && meaning.part != Part::setting) return;
  std::string text = text::as_text(value);
  if (meaning.part == Part::setting) {
    // Of a whole prompt, only a change matters.
    if (size > kLongestSetting || contains(text, "\n")) text = sha256(text).substr(0, 8);
    add(Part::setting, text,
        meaning.key == "model" && role == Role::embedding ? "embedding_model" : meaning.key);
  } else if (one_of(key, "name metadata.name") && kFullName.found_in(text)) {
    add(Part::personal, text, "NAME");
  } else {
    add(meaning.part, text, meaning.key);
  }
}

const Fact* Span::find(Part part) const {
  const auto found = std::ranges::find(facts, part, &Fact::part);
  return found == facts.end() ? nullptr : &*found;
}

}  // namespace goldsmith::traces
