#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/files.h"

// The texts in a prompt, a few-shot list or a fine-tuning file, with their places.
namespace goldsmith::dataset {

struct FileText {
  std::string file;
  std::size_t line = 1;
  bool has_own_lines = false;  // Its line breaks are the file's, not escapes in a string or a cell.
  std::string text;

  // FILE:LINE of a view into `text`.
  [[nodiscard]] std::string place_of(std::string_view part) const;
};

// Each string of JSON or JSON Lines, each cell of a table, or else the whole text.
std::vector<FileText> texts_in(const fs::path& file, const std::string& encoding);

struct Excerpt {
  std::string place;
  std::string text;
};

// The lines and sentences that could be questions: all but statements.
std::vector<Excerpt> possible_questions(const std::vector<FileText>& texts);

}  // namespace goldsmith::dataset
