// Recursive XY cuts. pdftotext's own order can interleave the columns of a three-column page.
#include <algorithm>
#include <span>

#include "generator/read/pdf_pages.h"

namespace goldsmith::generator {
namespace {

constexpr int kDeepestCut = 200;
constexpr double kNarrowestColumn = 110;  // Anything narrower is a bullet, a label or a cell.

struct Box {
  double left, right, top, bottom;
  PdfBlock block;
};

// Sorts along one axis, and returns the index after the widest gap that no box crosses; 0 if none.
std::size_t widest_gap(std::span<Box> boxes, double Box::* begin, double Box::* end,
                       double narrowest) {
  std::ranges::stable_sort(boxes, {}, begin);
  const double last = (*std::ranges::max_element(boxes, {}, end)).*end;
  std::size_t cut = 0;
  double widest = 0;
  double reach = boxes[0].*end;
  for (std::size_t i = 1; i < boxes.size(); ++i) {
    const double gap = boxes[i].*begin - reach;
    if (gap > widest && reach - boxes[0].*begin >= narrowest &&
        last - boxes[i].*begin >= narrowest) {
      widest = gap;
      cut = i;
    }
    reach = std::max(reach, boxes[i].*end);
  }
  return cut;
}

void order(std::span<Box> boxes, int depth) {
  if (boxes.size() < 2 || depth > kDeepestCut) return;
  std::size_t cut = widest_gap(boxes, &Box::left, &Box::right, kNarrowestColumn);
  if (cut == 0) cut = widest_gap(boxes, &Box::top, &Box::bottom, 0);
  if (cut == 0) {
    // Side by side, unless one starts well below the other.
    std::ranges::stable_sort(
        boxes, {}, [](const Box& b) { return std::pair{static_cast<long>(b.top / 12), b.left}; });
    return;
  }
  order(boxes.first(cut), depth + 1);
  order(boxes.subspan(cut), depth + 1);
}

}  // namespace

void order_columns(PdfPage& page) {
  std::vector<Box> boxes;
  boxes.reserve(page.blocks.size());
  for (PdfBlock& block : page.blocks) {
    boxes.push_back({std::ranges::min(block, {}, &PdfLine::left).left,
                     std::ranges::max(block, {}, &PdfLine::right).right, block.front().top,
                     block.back().top + (0.7 * block.back().size), std::move(block)});
  }
  order(boxes, 0);
  for (std::size_t i = 0; i < boxes.size(); ++i) page.blocks[i] = std::move(boxes[i].block);
}

}  // namespace goldsmith::generator
