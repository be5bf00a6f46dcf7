#include "generator/model/setup.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "llm/provider.h"
#include "text/table.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::string_view kNames = "question questions query queries input user_input text";
constexpr std::size_t kLongestExample = 200;

bool names_the_query(std::string_view name) { return one_of(ascii_lower(trim(name)), kNames); }

std::vector<std::string> from_table(std::string_view source) {
  const std::vector<std::vector<std::string>> rows = text::parse_csv(source).rows;
  for (auto header = rows.begin(); header != rows.end(); ++header) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find_if(*header, names_the_query) - header->begin());
    if (column == header->size()) continue;
    std::vector<std::string> queries;
    for (auto row = header + 1; row != rows.end(); ++row) {
      if (column < row->size()) queries.push_back((*row)[column]);
    }
    return queries;
  }
  throw InputError("no column is named 'question' or 'query'");
}

std::vector<std::string> from_lines(std::string_view source) {
  std::vector<std::string> queries;
  for (const std::string_view line : split(source, '\n')) {
    if (!trim(line).starts_with('{')) {
      queries.emplace_back(line);
      continue;
    }
    const Json record = llm::parse_leniently(line);
    const auto fields = record.items();
    const auto field = std::find_if(fields.begin(), fields.end(), [](const auto& f) {
      return names_the_query(f.key()) && f.value().is_string();
    });
    if (field == fields.end())
      throw InputError("line {} is not a JSON object with a 'question' or 'query'",
                       queries.size() + 1);
    queries.push_back(field.value().get<std::string>());
  }
  return queries;
}

}  // namespace

std::vector<std::string> read_examples(const fs::path& file, const std::string& encoding) {
  try {
    const std::string source = read_text({file, "", encoding});
    std::vector<std::string> queries = one_of(ascii_lower(file.extension().string()), ".csv .tsv")
                                           ? from_table(source)
                                           : from_lines(source);
    for (std::string& query : queries)
      query = text::shorten(text::single_line(query), kLongestExample);
    std::erase(queries, "");
    if (queries.empty()) throw InputError("it holds no query");
    return queries;
  } catch (const std::runtime_error& error) {
    throw InputError("--examples: {}: {}", file.string(), error.what());
  }
}

}  // namespace goldsmith::generator
