// The terminal's report, and Markdown for a pull request.
#include <algorithm>

#include "base/strings.h"
#include "scoring/reports/report.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::scoring {
namespace {

// Entities, since a backslash stops neither a mention nor a bare address from becoming a link.
std::string as_markdown(std::string_view text) {
  static const text::Regex kMark(R"([\\`*\[\]<>|&~#$!]|\b_|_\b|\B@|://|www\.)");
  return kMark.replace(text::printable(text::single_line(text)), [](const text::Match& mark) {
    const std::string_view found = mark[0];
    return found == "@" || found.size() > 1
               ? std::string(found.substr(0, 1)).append("&#8288;").append(found.substr(1))
               : "&#" + std::to_string(int{found[0]}) + ";";
  });
}

}  // namespace

std::string to_terminal(const Report& report) {
  constexpr std::size_t kMostRows = 10;
  std::vector<Section> sections = sections_of(report, kMostRows);
  // The verdict goes last, where a log is read first.
  std::ranges::rotate(sections, std::ranges::find(sections, "Retrieval", &Section::title));
  std::string out;
  for (const Section& section : sections) {
    out += section.title + "\n";
    for (const std::string& line : section.lines) out += "  " + line + "\n";
    std::vector<std::size_t> widths(section.table.empty() ? 0 : section.table[0].size());
    for (const auto& cells : section.table) {
      for (std::size_t i = 0; i < cells.size(); ++i)
        widths[i] = std::max(widths[i], text::display_width(cells[i]));
    }
    for (const auto& cells : section.table) {
      std::string line;
      for (std::size_t i = 0; i < cells.size(); ++i)
        line.append("  " + cells[i]).append(widths[i] - text::display_width(cells[i]), ' ');
      out.append(trim_end(line, " ")) += '\n';
    }
    out += '\n';
  }
  return out + headline_of(report) + ".";
}

std::string to_markdown(const Report& report) {
  constexpr std::size_t kMostRows = 25;  // Keeps it within the size of a comment.
  std::string out = "## " + as_markdown(headline_of(report)) + "\n";
  for (const Section& section : sections_of(report, kMostRows)) {
    out += section.is_detail ? "\n<details><summary>" + section.title + "</summary>\n\n"
                             : "\n### " + section.title + "\n\n";
    for (const std::string& line : section.lines) out += as_markdown(line) + "\n\n";
    for (const auto& cells : section.table) {
      for (const std::string& cell : cells) out += "| " + as_markdown(cell) + " ";
      out += "|\n";
      for (std::size_t i = 0; &cells == section.table.data() && i <= cells.size(); ++i)
        out += i < cells.size() ? "|---" : "|\n";
    }
    if (section.is_detail) out += "\n</details>\n";
  }
  return out;
}

}  // namespace goldsmith::scoring
