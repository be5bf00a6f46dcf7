#include "dataset/holdout/excerpts.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "generator/read/xlsx.h"
#include "schema/json.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kLongestQuestion = 1000;

// It goes by the quotes alone, so that one broken line hides nothing. A string may hold JSON again.
void add_strings(std::string_view json, FileText where, std::vector<FileText>& texts) {
  const bool counts_lines = std::exchange(where.has_own_lines, false);
  for (const std::string_view line : split(json, '\n')) {
    for (std::size_t at = line.find('"'); at != std::string_view::npos;) {
      const std::size_t end = end_of_json_string(line, at);
      const Json string = Json::parse(line.substr(at, end - at), nullptr, false);
      FileText found = where;
      found.text =
          string.is_string() ? string.get<std::string>() : std::string(line.substr(at, end - at));
      if (found.text.starts_with("{\"") || found.text.starts_with("[{\""))
        add_strings(found.text, where, texts);
      if (!line.substr(end).starts_with(':')) texts.push_back(std::move(found));
      at = line.find('"', end);
    }
    where.line += counts_lines ? 1 : 0;
  }
}

void add_questions(const FileText& text, std::vector<Excerpt>& excerpts) {
  static const text::Regex kLabel(
      R"(^[-*#>\d.)\s]*(?:["']?\w{1,12}(?: \w{1,12})?["']?\s*[:=]\s*)?)");
  const std::string_view whole = trim(text.text);
  std::size_t line_number = text.line;
  for (const std::string_view line : split(text.text, '\n')) {
    const auto add = [&](std::string_view part) {
      if (!part.empty() && part.size() <= kLongestQuestion)
        excerpts.push_back({fmt::format("{}:{}", text.file, line_number), std::string(part)});
    };
    const std::string_view bare = trim(line.substr(kLabel.find(line)[0].size()), " \t\"',");
    const bool is_statement = text::ends_sentence(bare) && !text::is_question(bare);
    if (!is_statement) add(trim(line) == whole ? whole : bare);
    if (contains(bare, "?") || contains(bare, "？") || contains(bare, "؟")) {
      for (const std::string_view sentence : text::sentences(bare)) {
        if (text::is_question(trim_end(sentence, "\"'")) &&
            sentence != (trim(line) == whole ? whole : bare))
          add(sentence);
      }
    }
    line_number += text.has_own_lines ? 1 : 0;
  }
}

}  // namespace

std::string FileText::place_of(std::string_view part) const {
  const auto above = has_own_lines ? std::count(text.data(), part.data(), '\n') : 0;
  return fmt::format("{}:{}", file, line + static_cast<std::size_t>(above));
}

std::vector<FileText> texts_in(const fs::path& file, const std::string& encoding) {
  const std::string bytes = read_user_file(file);
  const std::string extension = ascii_lower(file.extension().string());
  std::vector<FileText> texts;
  try {
    std::vector<text::Table> tables;
    if (extension == ".xlsx") {
      tables = generator::read_sheets(file);
    } else if (FileText whole{file, 1, true, text::decode_text(bytes, encoding)};
               one_of(extension, ".csv .tsv")) {
      tables.push_back(text::parse_csv(whole.text));
    } else if (static const text::Regex kJson(R"(^\s*(?:\{\s*"|\[\s*[{"\[]))");
               kJson.found_in(whole.text)) {
      add_strings(whole.text, {file, 1, true}, texts);
    } else {
      texts.push_back(std::move(whole));
    }
    for (text::Table& table : tables) {
      for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::string& cell : table.rows[row])
          texts.push_back({file, table.lines[row], false, std::move(cell)});
      }
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
  return texts;
}

std::vector<Excerpt> possible_questions(const std::vector<FileText>& texts) {
  std::vector<std::vector<Excerpt>> found(texts.size());
  parallel_for(texts.size(), [&](std::size_t i) { add_questions(texts[i], found[i]); });
  std::vector<Excerpt> excerpts;
  for (std::vector<Excerpt>& some : found) std::ranges::move(some, std::back_inserter(excerpts));
  return excerpts;
}

}  // namespace goldsmith::dataset
