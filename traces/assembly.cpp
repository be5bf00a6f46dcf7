#include "traces/assembly.h"

#include <algorithm>

#include "base/strings.h"
#include "text/regex.h"
#include "text/segment.h"
#include "traces/span_tree.h"

namespace goldsmith::traces {
namespace {

constexpr std::size_t kMostTurns = 10;

const Fact* last_asked(const Span& span) {
  const auto found = std::find_if(span.facts.rbegin(), span.facts.rend(), [](const Fact& fact) {
    return fact.part == Part::said && fact.key == "user";
  });
  return found == span.facts.rend() ? nullptr : &*found;
}

bool has(const Span& span, Part part) { return span.find(part) != nullptr; }
bool has_searched(const Span& span) {
  return span.role != Role::reranker && (has(span, Part::searched) || has(span, Part::document));
}
bool is_model(const Span& span) { return span.role == Role::model; }
bool wraps(const Span& span) { return span.role == Role::whole || span.role == Role::other; }

// A prompt usually has the context pasted in around the question.
std::string question_in_prompt(std::string_view prompt) {
  static const text::Regex kLabelled(
      R"((?is)^.*(?:<(?:question|query)>|\b(?:question|query|task)\**:\**)\s*(?:```\w*\s*)?(.+?)\s*(?:\n\n|```|</(?:question|query)>|\n\W*(?:answer|helpful answer|context|assistant)\W*:|$))");
  prompt = trim(prompt);
  if (!contains(prompt, "\n")) return std::string(prompt);
  if (const text::Match labelled = kLabelled.find(prompt)) return std::string(labelled[1]);
  constexpr std::size_t kLongestTyped = 600;
  const std::string_view last_line = trim(prompt.substr(prompt.rfind('\n')));
  return std::string(prompt.size() > kLongestTyped && text::is_question(last_line) ? last_line
                                                                                   : prompt);
}

std::vector<Turn> turns_before(const Span& span, const Fact* question) {
  std::vector<Turn> turns;
  for (const Fact* fact = span.facts.data(); fact != question; ++fact) {
    // A greeting that opens every conversation is no part of this one.
    if (fact->part == Part::said &&
        (fact->key == "user" || (fact->key == "assistant" && !turns.empty())))
      turns.push_back({fact->key, fact->text});
  }
  // Without a reply, they are only parts of the prompt.
  if (std::ranges::count(turns, "assistant", &Turn::role) == 0 && is_model(span)) return {};
  turns.erase(turns.begin(),
              turns.end() - static_cast<std::ptrdiff_t>(std::min(turns.size(), kMostTurns)));
  return turns;
}

void find_question(const SpanTree& tree, Trace& trace) {
  const auto works = [](const Span& span) {
    return is_model(span) || span.role == Role::retriever || has_searched(span);
  };
  const Span* work = tree.first(works);
  const Span* asker = tree.highest([&](const Span& span) {
    return wraps(span) && last_asked(span) != nullptr &&
           (work == nullptr || span.parent.empty() || span.role == Role::whole ||
            tree.encloses(span, *work));
  });
  if (asker == nullptr)
    asker = tree.first([&](const Span& span) {
      return works(span) && span.role != Role::tool && last_asked(span) != nullptr;
    });
  if (asker == nullptr) return;
  const Fact* asked = last_asked(*asker);
  trace.question = is_model(*asker) ? question_in_prompt(asked->text) : trim(asked->text);
  trace.history = turns_before(*asker, asked);
  // An application may be handed only the question, and look up the conversation itself.
  for (const Span* span : tree.steps()) {
    if (const Fact* prompt = last_asked(*span); trace.history.empty() && is_model(*span) &&
                                                prompt != nullptr &&
                                                contains(prompt->text, trace.question)) {
      trace.history = turns_before(*span, prompt);
      // An agent repeats the question in each round of its own work.
      if (std::ranges::any_of(trace.history, [&](const Turn& turn) {
            return contains(turn.content, trace.question);
          }))
        trace.history.clear();
    }
  }
}

// Returns the last span that searched.
const Span* find_documents(const SpanTree& tree, Trace& trace) {
  const Span* latest = nullptr;
  // A span that only hands on what a retriever found says less about it.
  const bool has_retriever = tree.first([](const Span& span) {
    return span.role == Role::retriever && has_searched(span);
  }) != nullptr;
  for (const Span* span : tree.steps()) {
    if (!has_searched(*span) || (has_retriever && span->role != Role::retriever)) continue;
    const Span* above = tree.parent_of(*span);
    const auto repeats = [&](const Span* outer) {
      return outer != nullptr && has_searched(*outer) &&
             (!has_retriever || outer->role == Role::retriever) && tree.encloses(*outer, *span);
    };
    if (repeats(above) || repeats(latest)) continue;
    latest = span;
    if (!trace.retrieved) trace.retrieved.emplace();
    for (const Fact& fact : span->facts) {
      if (fact.part == Part::document) trace.retrieved->push_back({fact.key, fact.text});
    }
  }
  return latest;
}

std::vector<std::string> texts_of(const Span& span, Part part) {
  std::vector<std::string> texts;
  for (const Fact& fact : span.facts) {
    if (fact.part == part) texts.push_back(fact.text);
  }
  return texts;
}

// The paragraphs of the prompt, without the question itself.
std::vector<std::string> context_in_prompt(const Span& call, const std::string& question) {
  std::vector<std::string> paragraphs;
  for (const std::string& said : texts_of(call, Part::said)) {
    const std::string prompt =
        replace_all(contains(said, "\n") ? said : replace_all(said, "\\n", "\n"), question, "");
    for (std::size_t begin = 0; begin < prompt.size();) {
      const std::string_view paragraph =
          std::string_view(prompt).substr(begin, prompt.find("\n\n", begin) - begin);
      if (!trim(paragraph).empty()) paragraphs.emplace_back(trim(paragraph));
      begin += paragraph.size() + 2;
    }
  }
  return paragraphs;
}

bool is_template(const Span& call, const std::string& question) {
  constexpr std::size_t kShortestContext = 100;
  const Fact* prompt = last_asked(call);
  return prompt != nullptr && contains(prompt->text, question) &&
         prompt->text.size() > question.size() + kShortestContext;
}

// The last that was handed what was retrieved, since another may follow it to write a title.
const Span* answering_call(const SpanTree& tree, const Trace& trace) {
  const Span* call = tree.last([&](const Span& span) {
    return is_model(span) && trace.retrieved &&
           std::ranges::any_of(span.facts, [&](const Fact& fact) {
             return fact.part == Part::said &&
                    std::ranges::any_of(*trace.retrieved, [&](const Passage& passage) {
                      return !passage.text.empty() &&
                             contains(fact.text, passage.text.substr(0, 40));
                    });
           });
  });
  return call != nullptr ? call : tree.last([](const Span& span) {
    return is_model(span) && (has(span, Part::output) || has(span, Part::said));
  });
}

// `call` is the model call that answered, if one was recorded.
void find_context(const SpanTree& tree, const Span* call, Trace& trace) {
  const Span* reranker = tree.last(
      [](const Span& span) { return span.role == Role::reranker && has(span, Part::document); });
  if (const Span* log = tree.first([](const Span& span) { return has(span, Part::context); })) {
    trace.context = texts_of(*log, Part::context);
  } else if (call != nullptr && has(*call, Part::said) &&
             (trace.retrieved || is_template(*call, trace.question))) {
    // A call that shows nothing but the question may have had its context out of sight.
    if (auto paragraphs = context_in_prompt(*call, trace.question); !paragraphs.empty())
      trace.context = std::move(paragraphs);
  } else if (reranker != nullptr) {
    trace.context = texts_of(*reranker, Part::document);
  }
}

void find_answer(const SpanTree& tree, const Span* call, Trace& trace) {
  const Span* replier = tree.highest([&](const Span& span) {
    return has(span, Part::output) && span.role != Role::tool &&
           (span.role == Role::whole || (span.parent.empty() && wraps(span)) ||
            (call != nullptr && tree.encloses(span, *call)));
  });
  if (replier == nullptr) replier = call;
  if (replier != nullptr && has(*replier, Part::output))
    trace.answer = trim(replier->find(Part::output)->text);
}

void find_error(const SpanTree& tree, Trace& trace) {
  const auto was_retried = [&](const Span& failed) {
    return !wraps(failed) && trace.answer && tree.last([&](const Span& span) {
      return &span > &failed && span.role == failed.role && !has(span, Part::error) &&
             (has(span, Part::output) || has_searched(span));
    }) != nullptr;
  };
  // Plumbing may fail and try again unnoticed. An error rises from the last span that has it.
  const Span* erring = tree.last([&](const Span& span) {
    return has(span, Part::error) &&
           (span.role != Role::other || span.parent.empty() || has(span, Part::said)) &&
           !was_retried(span);
  });
  if (erring == nullptr) return;
  trace.error = erring->find(Part::error)->text;
  const Role role = erring->role;
  trace.erring_stage = role == Role::retriever || role == Role::embedding ? "retrieval"
                       : role == Role::reranker                           ? "ranking"
                       : role == Role::model                              ? "generation"
                                                                          : "";
}

void gather_notes(const SpanTree& tree, Trace& trace) {
  for (const Span& span : tree.all()) {
    for (const Fact& fact : span.facts) {
      if (fact.part == Part::score || fact.part == Part::feedback)
        trace.scores.push_back({fact.key, fact.text, fact.part == Part::feedback});
      if (fact.part == Part::comment) trace.comment = fact.text;
      if (fact.part == Part::correction && trace.correction.empty())
        trace.correction = trim(fact.text);
      if (fact.part == Part::personal) trace.personal.push_back({fact.key, fact.text});
      if (fact.part == Part::conversation) trace.personal.push_back({"ID", fact.text});
    }
  }
  // The last model call is the one that answers, so later values win.
  for (const Span* span : tree.steps()) {
    for (const Fact& fact : span->facts) {
      if (fact.part == Part::setting) trace.config[fact.key] = fact.text;
      if (fact.part == Part::metadata) trace.metadata[fact.key] = fact.text;
      if (fact.part == Part::said && fact.key == "system") trace.background += fact.text + "\n";
    }
  }
}

}  // namespace

Trace assemble(std::vector<Span> spans) {
  const SpanTree tree(std::move(spans));
  Trace trace;
  find_question(tree, trace);
  if (trace.question.empty()) return trace;
  const Span* search = find_documents(tree, trace);
  // A call that ended before the last search only prepared it.
  const Span* call = answering_call(tree, trace);
  const bool is_final =
      call != nullptr && (search == nullptr || search < call || search->start == call->start ||
                          tree.encloses(*search, *call));
  find_context(tree, is_final ? call : nullptr, trace);
  find_answer(tree, is_final || (call != nullptr && tree.encloses(*call, *search)) ? call : nullptr,
              trace);
  find_error(tree, trace);
  gather_notes(tree, trace);
  return trace;
}

}  // namespace goldsmith::traces
