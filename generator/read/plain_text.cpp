#include <algorithm>
#include <span>

#include "base/strings.h"
#include "generator/read/list_marker.h"
#include "generator/read/readers.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kLongestHeading = 60;
constexpr std::size_t kWidestWrap = 200;

bool could_be_heading(std::string_view line) {
  if (list_marker(line) || text::starts_in_lower_case(line)) return false;
  if (text::is_question(line)) return line.size() <= 2 * kLongestHeading;
  return text::display_width(line) <= kLongestHeading && !text::ends_sentence(line) &&
         !contains(",:;", line.substr(line.size() - 1)) && !contains(line, ": ");
}

// Writes lines that have no blank line between them.
void write_run(std::span<const std::string_view> lines, bool is_first, bool is_last,
               TextWriter& out) {
  std::size_t width = 0;
  for (const std::string_view line : lines) width = std::max(width, line.size());

  std::string block;
  int number = -1;
  const auto flush = [&] {
    number < 0 ? out.paragraph(block) : out.item(0, number, block);
    block.clear();
    number = -1;
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
    // A line was wrapped if the next word would not have fitted on it.
    const bool wrapped =
        text::starts_in_lower_case(next) ||
        (width <= kWidestWrap && width >= kLongestHeading / 2 && !text::is_question(line) &&
         line.size() + std::min(next.find(' '), next.size()) + 8 >= width);
    if (is_rule(line)) continue;
    if (const std::size_t hashes = line.find_first_not_of('#');
        hashes > 0 && hashes < line.size() && line[hashes] == ' ') {
      flush();
      out.heading(static_cast<int>(hashes), line.substr(hashes));
    } else if (block.empty() && (is_rule(next) || (i == 0 && could_be_heading(line) &&
                                                   (next.empty() ? !is_last : !wrapped)))) {
      out.heading(is_first && i == 0 ? 1 : 2, line);
    } else {
      const auto marker = list_marker(line);
      if (marker) {
        flush();
        number = marker->number;
      }
      text::append_wrapped(block, line.substr(marker ? marker->length : 0));
      if (!wrapped) flush();
    }
  }
  flush();
}

}  // namespace

void write_plain_text(std::string_view source, TextWriter& out) {
  std::vector<std::string_view> run;
  bool is_first = true;
  for (const std::string_view line : split(trim(source), '\n')) {
    if (!trim(line).empty()) {
      run.push_back(trim(line));
    } else if (!run.empty()) {
      write_run(run, std::exchange(is_first, false), false, out);
      run.clear();
    }
  }
  write_run(run, is_first, true, out);
}

}  // namespace goldsmith::generator
