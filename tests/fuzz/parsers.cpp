// libFuzzer's entry. The first byte picks a parser, which may only succeed or throw InputError.
#include <sys/mman.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "dataset/edit/assignment.h"
#include "generator/corpus/outline.h"
#include "generator/read/readers.h"
#include "llm/reply.h"
#include "scoring/graders/grade.h"
#include "scoring/results.h"
#include "scoring/rules.h"
#include "text/loose_json.h"
#include "text/records.h"
#include "text/unicode.h"
#include "traces/feedback.h"
#include "traces/files.h"
#include "traces/redaction/redactor.h"

namespace goldsmith {
namespace {

using Parser = void (*)(const std::string&);

template <void (*Write)(std::string_view, generator::TextWriter&)>
void read_document(const std::string& source) {
  generator::TextWriter out;
  Write(source, out);
  const std::string text = std::move(out).finish();
  if (!text::is_utf8(text)) std::abort();
  generator::parse_outline(text);
}

void read_records(const std::string& source) {
  const text::Records records(source, [](const text::Cells& cells) { return cells.size() > 1; });
  for (std::size_t i = 0; i < records.size(); ++i) static_cast<void>(records.at(i));
}

void redact(traces::Trace trace) {
  const auto is_short = [](std::string_view word) { return word.size() < 4; };
  static const traces::Redactor kRedactor({}, {}, {is_short, is_short, is_short});
  kRedactor.redact(trace);
  if (!text::is_utf8(trace.question)) std::abort();
}

void read_traffic(const std::string& source) {
  static const std::string kFile = fmt::format("/dev/fd/{}", ::memfd_create("input", 0));
  std::ofstream(kFile, std::ios::binary) << source;
  Reporter silent;
  traces::Traffic traffic({"plan"});
  traces::read_traces(kFile, "UTF-8", traffic, silent);
  traffic.finish(std::nullopt);
  for (std::size_t i = 0; i < traffic.size(); ++i) redact(traffic.trace_in_conversation(i));
}

void grade(const std::string& source) {
  const std::vector<std::string_view> parts = split(source, '|');
  if (parts.size() < 3) return;
  const Row row{.question = std::string(parts[0]), .answer = std::string(parts[1])};
  scoring::grade_by_words(
      {row, std::string(parts[2]), std::vector<std::string>(parts.begin(), parts.end())});
}

// scripts/sanitize gives its seeds the letters in this order.
constexpr std::array<Parser, 16> kParsers{
    read_document<generator::write_markdown>,
    read_document<generator::write_rst>,
    read_document<generator::write_plain_text>,
    read_document<generator::write_csv>,
    read_document<generator::write_html_fragment>,
    read_records,
    read_traffic,
    [](const std::string& source) { redact({.question = source}); },
    [](const std::string& source) { to_rows_file(parse_rows_file("rows", source)); },
    [](const std::string& source) { scoring::parse_results("results", source); },
    [](const std::string& source) { scoring::parse_rules(source); },
    [](const std::string& source) { text::structure_in(source); },
    [](const std::string& source) { traces::to_rfc3339(traces::parse_time(source)); },
    [](const std::string& source) { dataset::assigned({}, {dataset::Assignment(source)}); },
    [](const std::string& source) {
      llm::read_reply({source}, R"({"type":"object","properties":{"id":{"type":"string"}}})");
    },
    grade,
};

}  // namespace
}  // namespace goldsmith

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace goldsmith;
  set_thread_count(1);
  try {
    if (size > 0)
      kParsers.at(static_cast<unsigned char>(data[0] - 'a') %
                  kParsers.size())(text::decode_text({data + 1, size - 1}, "UTF-8"));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
