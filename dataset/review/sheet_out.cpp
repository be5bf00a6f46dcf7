#include <sys/mman.h>
#include <xlsxwriter.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "dataset/review/sheet.h"
#include "dataset/review/sources.h"
#include "dataset/review/verdict.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kReach = 250;
constexpr std::size_t kLongestCell = 8000;  // Excel takes 32,767, and shows far less.
constexpr std::size_t kMostRows = 1'000'000;

enum Column : std::uint8_t {
  kId,
  kCheck,
  kQuestion,
  kAnswer,
  kSource,
  kVerdict,
  kNewQuestion,
  kNewAnswer,
  kComment,
  kReviewer,
  kVersion,
  kColumns
};

struct Heading {
  const char* name;
  double width;
};
constexpr std::array<Heading, kColumns> kHeadings{{{"Id", 10},
                                                   {"What to check", 26},
                                                   {"Question", 36},
                                                   {"Answer", 32},
                                                   {"Evidence in context", 70},
                                                   {"Verdict", 14},
                                                   {"Corrected question", 26},
                                                   {"Corrected answer", 26},
                                                   {"Comment", 24},
                                                   {"Reviewer", 14},
                                                   {"Version", 10}}};

std::string what_to_check(const Row& row) {
  constexpr std::array kByExpectation{
      "Is the question clear, and the answer right by the bold text?",
      "Do the documents really not answer this?",
      "Does the bold text refute what the question assumes?", "Do the two claims really disagree?"};
  std::vector<std::string> parts{
      row.status == Status::stale
          ? "The document has changed. Does the new text still give this answer?"
      : has_label(row) ? kByExpectation.at(static_cast<std::size_t>(row.expect))
                       : "It has no answer yet. Does the bold text give one?",
      row.note};
  for (const Turn& turn : row.history)
    parts.push_back(fmt::format("Earlier, {}: {}", turn.role, turn.content));
  if (!row.failed_answer.empty()) parts.push_back("The failed answer: " + row.failed_answer);
  std::erase(parts, "");
  return join(parts, "\n");
}

// Plain and bold text in turn, starting with plain.
std::vector<std::string> runs_of(const std::vector<SourceView>& views) {
  std::vector<std::string> runs(1);
  for (const SourceView& view : views) {
    runs.back() += fmt::format("{}▸ {}{}\n", &view == views.data() ? "" : "\n\n", view.title,
                               view.doc.empty() ? "" : ": " + view.doc);
    std::size_t done = 0;
    for (const Span mark : view.marks) {
      const std::size_t begin = text::byte_offset(view.text, mark.start);
      const std::size_t end = std::min(text::byte_offset(view.text, mark.end), view.text.size());
      runs.back() += view.text.substr(done, begin - done);
      runs.insert(runs.end(), {view.text.substr(begin, end - begin), ""});
      done = end;
    }
    runs.back() += trim_end(view.text.substr(done), "\n");
  }
  for (std::string& run : runs)
    run = text::shorten(replace_all(text::printable(run), "\n\n", "\n"),
                        kLongestCell * 2 / runs.size());
  return runs;
}

class Workbook {
 public:
  explicit Workbook(const std::string& path)
      : book_(workbook_new(path.c_str())), sheet_(workbook_add_worksheet(book_, "Review")) {
    lxw_format* heading = wrapped();
    format_set_bold(heading);
    format_set_bg_color(heading, 0xF2E6C2);
    format_set_bg_color(input_, 0xFFFBEA);
    format_set_border(input_, LXW_BORDER_HAIR);
    format_set_bold(bold_);
    format_set_font_color(bold_, 0x7A4F00);
    for (lxw_col_t column = 0; column < kColumns; ++column) {
      lxw_row_col_options options{.hidden = static_cast<std::uint8_t>(column == kVersion ? 1 : 0)};
      worksheet_set_column_opt(sheet_, column, column, kHeadings.at(column).width, nullptr,
                               &options);
      worksheet_write_string(sheet_, 0, column, kHeadings.at(column).name, heading);
    }
    worksheet_freeze_panes(sheet_, 1, 0);
  }

  void add(const Row& row, const std::vector<SourceView>& views, const std::string& reviewer) {
    ++line_;
    const std::array<std::string, kColumns> cells{
        row.id, what_to_check(row), row.question,         row.answer, "", "", "", "",
        "",     reviewer,           sheet_version_of(row)};
    // Written as strings, so that nothing becomes a formula.
    for (lxw_col_t column = 0; column < kColumns; ++column)
      worksheet_write_string(sheet_, line_, column, cell_text(cells.at(column)).c_str(),
                             column >= kVerdict && column < kVersion ? input_ : plain_);
    std::vector<std::string> runs = runs_of(views);
    std::vector<lxw_rich_string_tuple> parts;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (!runs[i].empty()) parts.push_back({i % 2 == 1 ? bold_ : nullptr, runs[i].data()});
    }
    std::vector<lxw_rich_string_tuple*> list(parts.size() + 1);
    std::ranges::transform(parts, list.begin(), [](auto& part) { return &part; });
    parts.size() > 1 ? worksheet_write_rich_string(sheet_, line_, kSource, list.data(), plain_)
                     : worksheet_write_string(sheet_, line_, kSource, runs[0].c_str(), plain_);
  }

  void close() {
    std::array<std::string, 4> verdicts{"approve", "must pass", "reject", "unanswerable"};
    std::array<char*, 5> list{verdicts[0].data(), verdicts[1].data(), verdicts[2].data(),
                              verdicts[3].data(), nullptr};
    lxw_data_validation choice{.validate = LXW_VALIDATION_TYPE_LIST, .value_list = list.data()};
    worksheet_data_validation_range(sheet_, 1, kVerdict, line_, kVerdict, &choice);
    // With the hidden column, so that a sort takes it along.
    worksheet_autofilter(sheet_, 0, 0, line_, kVersion);
    if (const lxw_error error = workbook_close(book_); error != LXW_NO_ERROR)
      throw OutsideError("cannot write the workbook: {}", lxw_strerror(error));
  }

 private:
  lxw_format* wrapped() {
    lxw_format* format = workbook_add_format(book_);
    format_set_text_wrap(format);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    return format;
  }

  // Or Excel would make a date of the answer "3/4".
  lxw_format* for_typing() {
    lxw_format* format = wrapped();
    format_set_num_format(format, "@");
    return format;
  }

  lxw_workbook* book_;
  lxw_worksheet* sheet_;
  lxw_format* plain_ = wrapped();
  lxw_format* input_ = for_typing();
  lxw_format* bold_ = workbook_add_format(book_);
  lxw_row_t line_ = 0;
};

}  // namespace

std::string cell_text(std::string_view text) {
  return text::shorten(text::printable(text), kLongestCell);
}

std::string sheet_version_of(const Row& row) {
  std::vector<std::string> parts{row.question, row.answer, name_of(row.expect)};
  for (const Turn& turn : row.history) parts.push_back(turn.content);
  for (const Evidence& place : evidence_on_approval(row)) parts.push_back(place.quote);
  return fmt::format("{:016x}-{}", stable_hash(join(parts, "\x1f")), name_of(row.status));
}

std::string to_review_sheet(const Slice& slice, const std::string& reviewer) {
  if (slice.rows.empty())
    throw InputError("no row waits for review there. The holdout's rows need --holdout.");
  if (slice.rows.size() > kMostRows)
    throw InputError("a sheet holds at most {} rows. Choose some, as with --sample.", kMostRows);
  const std::vector<Document> documents = slice.edition.documents();
  const Locator corpus(documents);
  NearestPassages nearest(documents);
  std::vector<const Row*> rows;
  rows.reserve(slice.rows.size());
  for (const Row& row : slice.rows) rows.push_back(&row);
  std::ranges::stable_sort(rows, std::greater{}, [](const Row* row) { return doubt_about(*row); });

  const Descriptor memory(::memfd_create("sheet", MFD_CLOEXEC));
  const std::string path = fmt::format("/proc/self/fd/{}", memory.get());
  Workbook book(path);
  for (const Row* row : rows)
    book.add(*row, sources_of(*row, corpus, kReach, std::ref(nearest)), reviewer);
  book.close();
  return read_file(path);
}

}  // namespace goldsmith::dataset
