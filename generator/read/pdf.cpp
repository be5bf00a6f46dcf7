#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "generator/read/list_marker.h"
#include "generator/read/pdf_pages.h"
#include "generator/read/readers.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

struct Paragraph {
  std::string text;
  double size = 0;
  int number = -1;  // 0 for a bullet; negative outside a list.
};

// Puts lines back together into paragraphs, across columns and pages.
class Reflow {
 public:
  explicit Reflow(const std::vector<PdfPage>& pages) {
    std::map<long, std::size_t> bytes_by_size;
    for (const PdfPage& page : pages) {
      for (const PdfBlock& block : page.blocks) {
        for (const PdfLine& line : block) {
          bytes_by_size[std::lround(line.size * 2)] += line.text.size();
          for (const auto word : split(line.text, ' ')) ++spellings_[spelling(word)];
        }
      }
    }
    const auto usual =
        std::ranges::max_element(bytes_by_size, {}, [](auto& e) { return e.second; });
    if (usual != bytes_by_size.end()) body_size_ = static_cast<double>(usual->first) / 2;
    for (const PdfPage& page : pages) {
      for (const PdfBlock& block : page.blocks) add(block);
    }
  }

  void write(TextWriter& out) const {
    for (const Paragraph& paragraph : paragraphs_) {
      const double scale = paragraph.size / body_size_;
      if (is_large(paragraph.size) && paragraph.text.size() < 160) {
        const std::string number =
            paragraph.number > 0 ? fmt::format("{}. ", paragraph.number) : "";
        out.heading(scale > 1.7 ? 1 : (scale > 1.3 ? 2 : 3), number + paragraph.text);
      } else if (is_plain_heading(paragraph)) {
        out.heading(4, paragraph.text);
      } else if (paragraph.number >= 0) {
        out.item(0, paragraph.number, paragraph.text);
      } else {
        out.paragraph(paragraph.text);
      }
    }
  }

 private:
  static std::string spelling(std::string_view word) { return ascii_lower(trim(word, ".,;:()\"")); }
  static bool same_size(double a, double b) { return std::abs(a - b) < 0.06 * a; }
  [[nodiscard]] bool is_large(double size) const { return size > 1.12 * body_size_; }

  // pdftotext does not tell bold from roman, so a few words alone above prose pass for a heading.
  [[nodiscard]] bool is_plain_heading(const Paragraph& paragraph) const {
    static const text::Regex kFewWords(R"(^\p{Lu}\pL+(?: [\pL-]+){0,6}\??$)");
    if (paragraph.number >= 0 || &paragraph == &paragraphs_.back()) return false;
    const Paragraph& next = *(&paragraph + 1);
    return next.text.size() > 150 && !text::starts_in_lower_case(next.text) &&
           kFewWords.found_in(paragraph.text);
  }

  void add(const PdfBlock& block) {
    const double right = std::ranges::max(block, {}, &PdfLine::right).right;
    for (std::size_t i = 0; i < block.size(); ++i) {
      const PdfLine& line = block[i];
      const auto marker = list_marker(line.text);
      Paragraph* open = nullptr;
      if (i == 0) {
        open = unfinished_before(line);
      } else if (follows_on(block[i - 1], line, right)) {
        open = &paragraphs_.back();
        // A line may start with a number or a dash by chance.
        if (marker && (open->number >= 0 || open->text.ends_with(':'))) open = nullptr;
      }
      if (open != nullptr) {
        extend(open->text, line.text);
      } else {
        paragraphs_.push_back({line.text.substr(marker ? marker->length : 0), line.size,
                               marker ? marker->number : -1});
      }
    }
  }

  [[nodiscard]] bool follows_on(const PdfLine& above, const PdfLine& line, double right) const {
    if (is_large(above.size) != is_large(line.size) || line.text.starts_with("•")) return false;
    const bool is_short = right - above.right > 4 * line.size;
    const bool is_indented = line.left - above.left > 0.5 * line.size;
    return !text::ends_sentence(above.text) || !(is_short || is_indented);
  }

  // The paragraph that a new column or page cut off. Footnotes and captions may stand between.
  Paragraph* unfinished_before(const PdfLine& line) {
    constexpr std::size_t kLookBack = 12;
    static const text::Regex kSectionNumber(R"(^\d+(?:\.\d+)*\.?$)");
    if (paragraphs_.empty() || list_marker(line.text)) return nullptr;
    Paragraph& last = paragraphs_.back();
    if (last.text.empty() || (is_large(line.size) && kSectionNumber.found_in(last.text))) {
      last.size = line.size;
      return &last;  // A bullet or a number that stood apart from its text.
    }
    if (last.text.ends_with('-') && text::starts_in_lower_case(line.text)) return &last;
    for (std::size_t back = 1; back <= std::min(kLookBack, paragraphs_.size()); ++back) {
      Paragraph& before = paragraphs_[paragraphs_.size() - back];
      if (is_large(before.size)) break;
      if (!same_size(before.size, line.size)) continue;
      const bool is_cut = !text::ends_sentence(before.text) && !before.text.ends_with(':');
      const bool is_prose = before.text.size() > 100 && line.text.size() > 30;
      return is_cut && (is_prose || text::starts_in_lower_case(line.text)) ? &before : nullptr;
    }
    return nullptr;
  }

  // A hyphen at the end of a line stays if the document spells the word with one elsewhere.
  void extend(std::string& text, std::string_view line) const {
    if (text.size() < 2 || !text.ends_with('-') || text.ends_with(" -")) {
      text::append_wrapped(text, line);
      return;
    }
    const std::string head = spelling(std::string_view(text).substr(text.rfind(' ') + 1));
    const std::string tail = spelling(line.substr(0, line.find(' ')));
    const auto uses = [&](const std::string& word) {
      const auto found = spellings_.find(word);
      return found == spellings_.end() ? 0 : found->second;
    };
    if (text::starts_in_lower_case(line) &&
        uses(head + tail) <= uses(head.substr(0, head.size() - 1) + tail)) {
      text.pop_back();
    }
    text += line;
  }

  double body_size_ = 1;
  StringMap<int> spellings_;
  std::vector<Paragraph> paragraphs_;
};

}  // namespace

void read_pdf(const SourceFile& file, TextWriter& out) {
  std::vector<PdfPage> pages = read_pdf_pages(file.path);
  if (std::ranges::all_of(pages, [](const PdfPage& page) { return page.blocks.empty(); })) {
    throw InputError("it has no text layer, so it is probably scanned; run OCR on it first");
  }
  remove_furniture(pages);
  for (PdfPage& page : pages) order_columns(page);
  Reflow(pages).write(out);
}

}  // namespace goldsmith::generator
