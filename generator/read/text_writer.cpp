#include "generator/read/text_writer.h"

#include <algorithm>

#include "base/strings.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kLongParagraph = 4000;
constexpr std::size_t kLongestBoldHeading = 140;
constexpr int kDeepestList = 8;

std::string indent(int depth) {
  std::string spaces(2 * static_cast<std::size_t>(std::clamp(depth, 0, kDeepestList)), ' ');
  return spaces;
}

bool looks_like_markup(std::string_view line) {
  const std::size_t digits = line.find_first_not_of("0123456789");
  return line.starts_with('#') || line.starts_with("- ") || line.starts_with('|') ||
         line.starts_with("```") || line.starts_with(": ") ||
         (digits > 0 && digits != std::string_view::npos && line.substr(digits).starts_with(". "));
}

// A wall of text is cut between sentences, so that passages stay the size of a thought.
std::vector<std::string_view> cut_into_paragraphs(std::string_view line) {
  if (line.size() <= kLongParagraph) return {line};
  std::vector<std::string_view> parts;
  for (const std::string_view sentence : text::sentences(line)) {
    if (parts.empty() || parts.back().size() > kLongParagraph / 4) {
      parts.push_back(sentence);
    } else {
      parts.back() = {parts.back().data(), sentence.data() + sentence.size()};
    }
  }
  return parts;
}

}  // namespace

void TextWriter::begin_block(bool is_item) {
  if (!text_.empty() && !(is_item && in_list_)) text_ += '\n';
  in_list_ = is_item;
  title_.clear();
}

void TextWriter::title(std::string_view text) {
  heading(1, text);
  title_ = text::single_line(text);
}

void TextWriter::heading(int level, std::string_view text) {
  const std::string line = text::single_line(text);
  if (line.empty() || line == title_ || line == kGap) return;
  begin_block();
  text_.append(static_cast<std::size_t>(std::clamp(level, 1, 6)), '#').append(" " + line + "\n");
}

void TextWriter::bold_paragraph(std::string_view text) {
  const std::string line = text::single_line(text);
  const bool is_statement = text::ends_sentence(line) && !text::is_question(line);
  if (line.size() > kLongestBoldHeading || is_statement || line.ends_with(':')) {
    paragraph(line);
  } else {
    heading(6, line);
  }
}

void TextWriter::paragraph(std::string_view text, int depth) {
  const std::string line = text::single_line(text);
  if (line.empty() || line == kGap) return;
  for (const std::string_view part : cut_into_paragraphs(line)) {
    begin_block();
    text_.append(indent(depth)).append(looks_like_markup(part) ? " " : "").append(part) += '\n';
  }
}

void TextWriter::item(int depth, int number, std::string_view text) {
  const std::string line = text::single_line(text);
  if (line.empty()) return;
  begin_block(true);
  text_ += indent(depth) + (number > 0 ? std::to_string(number) + ". " : "- ") + line + "\n";
}

void TextWriter::code(std::string_view text, int depth) {
  const std::string body = text::printable(replace_all(trim_end(text, " \t\r\n"), "\r", ""));
  if (body.empty()) return;
  std::size_t longest_run = 2;
  std::size_t run = 0;
  for (const char c : body) {
    run = c == '`' ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  const std::string fence = indent(depth) + std::string(longest_run + 1, '`') + "\n";
  begin_block();
  text_.append(fence).append(trim(body, "\n")).append("\n").append(fence);
}

void TextWriter::definition(std::string_view term, std::string_view meaning) {
  const std::string name = text::single_line(term);
  const std::string line = text::single_line(meaning);
  paragraph(name);
  if (name.empty() || name == kGap || line.size() > kLongParagraph) {
    paragraph(line);
  } else if (!line.empty()) {
    text_ += ": " + line + "\n";
  }
}

void TextWriter::table(const std::vector<std::vector<std::string>>& rows, bool has_header) {
  bool first = true;
  for (const auto& cells : rows) {
    std::string line = "|";
    for (const std::string& cell : cells) {
      line += " " + replace_all(text::single_line(cell), "|", "\\|") + " |";
    }
    if (trim(line, "| ").empty()) {
      has_header = has_header && !first;
      continue;
    }
    if (first) begin_block();
    text_ += line + "\n";
    if (first && has_header) text_ += "|---|\n";
    first = false;
  }
}

std::string TextWriter::finish() && {
  text_.shrink_to_fit();
  return std::move(text_);
}

std::string inline_code(std::string_view text) {
  const std::string_view bare = trim(text);
  if (bare.empty() || contains(bare, "`")) return std::string(text);
  return "`" + std::string(bare) + "`";
}

}  // namespace goldsmith::generator
