#include "generator/read/pdf_pages.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"
#include "base/process.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

double measure(std::string_view element, std::string_view name) {
  const std::size_t at = element.find(name);
  return at == std::string_view::npos ? 0 : std::strtod(&element[at + name.size() + 2], nullptr);
}

std::string word_of(std::string_view element) {
  const std::size_t begin = element.find('>') + 1;
  std::string word(element.substr(begin, element.rfind('<') - begin));
  for (const auto& [written, meant] : {std::pair{"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&apos;", "'"},
                                       {"&amp;", "&"},
                                       {"ﬀ", "ff"},
                                       {"ﬁ", "fi"},
                                       {"ﬂ", "fl"},
                                       {"ﬃ", "ffi"},
                                       {"ﬄ", "ffl"},
                                       {"\u00AD", "-"}}) {
    if (contains(word, written)) word = replace_all(word, written, meant);
  }
  return word;
}

// pdftotext prints one element a line. It is not always well-formed XML, since a PDF's text may
// hold control characters, and a book's tree would take many times the memory of its text.
std::vector<PdfPage> parse_layout(std::string_view layout) {
  std::vector<PdfPage> pages;
  PdfLine* line = nullptr;
  std::size_t longest_word = 0;
  for (std::string_view element : split(layout, '\n')) {
    element = trim(element);
    if (element.starts_with("<page ")) {
      pages.push_back({measure(element, "height"), {}});
      line = nullptr;
    } else if (element.starts_with("<block ") && !pages.empty()) {
      pages.back().blocks.emplace_back();
    } else if (element.starts_with("<line ") && !pages.empty() && !pages.back().blocks.empty()) {
      line = &pages.back().blocks.back().emplace_back(PdfLine{
          "", measure(element, "xMin"), measure(element, "xMax"), measure(element, "yMin")});
      longest_word = 0;
    } else if (element.starts_with("<word ") && line != nullptr) {
      const std::string word = word_of(element);
      const double size = measure(element, "yMax") - measure(element, "yMin");
      const bool is_footnote_mark =
          size < 0.8 * line->size && word.size() <= 2 && is_digit(word[0]);
      if (is_footnote_mark) continue;
      if (word.size() > longest_word) line->size = size;
      longest_word = std::max(longest_word, word.size());
      text::append_wrapped(line->text, word);
    }
  }
  return pages;
}

}  // namespace

std::vector<PdfPage> read_pdf_pages(const fs::path& path) {
  const ProcessResult result =
      run_process({"pdftotext", "-bbox-layout", "-enc", "UTF-8", fs::absolute(path), "-"});
  if (contains(result.err, "Incorrect password") || result.exit_code == 3) {
    throw InputError("it is encrypted; save a copy without the password");
  }
  if (result.exit_code != 0) {
    throw InputError("it is a broken PDF: {}", split(trim(result.err), '\n').back());
  }
  return parse_layout(result.out);
}

void remove_furniture(std::vector<PdfPage>& pages) {
  static const text::Regex kNumber(R"(\d+)");
  static const text::Regex kPageNumber(
      R"((?i)^(?:page )?[-– ]*(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?[-– ]*$)");
  static const text::Regex kLeader(R"((?:\. ?){6,})");
  const auto in_margin = [](const PdfLine& line, const PdfPage& page) {
    const bool is_sideways = line.right - line.left < line.size && line.text.size() > 8;
    return is_sideways || line.top < 0.12 * page.height || line.top > 0.87 * page.height;
  };
  const auto key_of = [](const PdfLine& line) {
    return std::pair{kNumber.replace(line.text, "#"), std::lround(line.top / 8)};
  };

  std::map<std::pair<std::string, long>, std::set<const PdfPage*>> seen_on;
  for (const PdfPage& page : pages) {
    for (const PdfBlock& block : page.blocks) {
      for (const PdfLine& line : block) {
        if (in_margin(line, page)) seen_on[key_of(line)].insert(&page);
      }
    }
  }
  // A header may name the current section, and so never repeat, but it keeps its height.
  std::map<long, std::set<const PdfPage*>> furnished_at;
  for (const auto& [key, on] : seen_on) {
    if (on.size() > 1) furnished_at[key.second].insert(on.begin(), on.end());
  }
  const auto repeats = [&](const PdfLine& line) {
    const auto key = key_of(line);
    return seen_on[key].size() > 1 || 2 * furnished_at[key.second].size() > pages.size();
  };
  for (PdfPage& page : pages) {
    for (PdfBlock& block : page.blocks) {
      std::erase_if(block, [&](const PdfLine& line) {
        return kLeader.found_in(line.text) ||
               (in_margin(line, page) && (repeats(line) || kPageNumber.found_in(line.text)));
      });
    }
    std::erase_if(page.blocks, [](const PdfBlock& block) { return block.empty(); });
  }
}

}  // namespace goldsmith::generator
