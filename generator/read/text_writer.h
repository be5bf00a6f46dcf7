#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith::generator {

// Stands where a template would have put words that we cannot know.
inline constexpr std::string_view kGap = "[…]";

// Writes the stored text of a document, the one form that every reader produces and that
// corpus/outline.h reads back. `depth` counts the lists around a block.
class TextWriter {
 public:
  // The document's name. A first heading that repeats it is dropped.
  void title(std::string_view text);
  void heading(int level, std::string_view text);
  // A paragraph in bold: a heading, if it is short and does not read as a statement.
  void bold_paragraph(std::string_view text);
  void paragraph(std::string_view text, int depth = 0);
  // `number` is 0 for a bullet.
  void item(int depth, int number, std::string_view text);
  void code(std::string_view text, int depth = 0);
  void definition(std::string_view term, std::string_view meaning);
  void table(const std::vector<std::vector<std::string>>& rows, bool has_header);

  // Whether the last block ended in a colon, and so introduces the next.
  [[nodiscard]] bool after_lead_in() const { return text_.ends_with(":\n"); }
  [[nodiscard]] std::string finish() &&;

 private:
  void begin_block(bool is_item = false);

  std::string text_;
  std::string title_;
  bool in_list_ = false;
};

// `text` between backticks, which is how inline code is stored.
std::string inline_code(std::string_view text);

}  // namespace goldsmith::generator
