#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace goldsmith::generator {

// Measures are in points, from the top left of the page.
struct PdfLine {
  std::string text;
  double left = 0;
  double right = 0;
  double top = 0;
  double size = 0;  // The height of its longest word.
};

using PdfBlock = std::vector<PdfLine>;

struct PdfPage {
  double height = 0;
  std::vector<PdfBlock> blocks;
};

// Asks Poppler's pdftotext, in a child process, so that a bad file cannot take the run down.
std::vector<PdfPage> read_pdf_pages(const fs::path& path);

// Removes running headers and footers, page numbers and lines of a table of contents.
void remove_furniture(std::vector<PdfPage>& pages);

// Sorts the page's blocks into reading order: down each column, then on to the next.
void order_columns(PdfPage& page);

}  // namespace goldsmith::generator
