#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/admission.h"
#include "dataset/edit/editor.h"
#include "dataset/import/formats.h"
#include "dataset/lookup.h"
#include "dataset/review/sheet.h"
#include "dataset/review/verdict.h"
#include "text/unicode.h"
#include "text/values.h"

namespace goldsmith::dataset {
namespace {

using Call = Verdict::Call;

// One line of one sheet.
struct Opinion {
  Verdict verdict;
  std::string version;
  std::string question;  // As the sheet has them, where someone may have typed over them.
  std::string answer;
};
using Opinions = std::map<std::string, std::vector<Opinion>>;

void read_call(const std::string& typed, Verdict& verdict) {
  const std::string word = text::snake_case(typed);
  if (one_of(word, "must_pass mustpass")) verdict.must_pass = true;
  if (verdict.must_pass || one_of(word, "approve approved accept accepted ok yes y a good true")) {
    verdict.call = Call::approve;
  } else if (one_of(word, "reject rejected no n r bad false")) {
    verdict.call = Call::reject;
  } else if (word == "unanswerable") {
    verdict.call = Call::unanswerable;
  } else if (!word.empty() && !one_of(word, "skip skipped")) {
    throw InputError("'{}' is not a verdict. Choose approve, must pass, reject or unanswerable.",
                     text::shorten(typed, 40));
  }
}

void read_sheet(const std::string& file, const std::string& usual_reviewer,
                const std::string& encoding, Opinions& opinions) {
  std::string place;
  try {
    const auto has = [](const text::Cells& cells, const char* name) {
      return std::ranges::any_of(cells, [&](auto& cell) { return text::snake_case(cell) == name; });
    };
    const auto records = records_in(file, encoding, [&](const text::Cells& cells) {
      return has(cells, "id") && has(cells, "verdict") && has(cells, "version");
    });
    std::vector<std::pair<std::string, Opinion>> lines;
    std::set<std::string> named;
    for (std::size_t i = 0; i < records->size(); ++i) {
      place = records->place_of(i) + ": ";
      StringMap<std::string> cells;
      const Json record = records->at(i);
      for (const auto& cell : record.items())
        cells[text::snake_case(cell.key())] = trim(text::as_text(cell.value()));
      Opinion opinion{{.comment = cells["comment"], .reviewer = cells["reviewer"]},
                      cells["version"],
                      cells["question"],
                      cells["answer"]};
      read_call(cells["verdict"], opinion.verdict);
      if (!cells["corrected_question"].empty())
        opinion.verdict.question = cells["corrected_question"];
      if (!cells["corrected_answer"].empty()) opinion.verdict.answer = cells["corrected_answer"];
      if (!opinion.verdict.reviewer.empty()) named.insert(opinion.verdict.reviewer);
      if (cells["id"].empty() && opinion.verdict.call != Call::none)
        throw InputError("it has a verdict, and no id");
      if (!cells["id"].empty()) lines.emplace_back(cells["id"], std::move(opinion));
    }
    // A name that was typed once is meant for the whole sheet.
    const std::string reviewer = named.size() == 1 ? *named.begin()
                                 : usual_reviewer.empty()
                                     ? text::printable(fs::path(file).stem().string())
                                     : usual_reviewer;
    for (auto& [id, opinion] : lines) {
      if (opinion.verdict.reviewer.empty()) opinion.verdict.reviewer = reviewer;
      opinions[id].push_back(std::move(opinion));
    }
  } catch (const text::NoHeader& columns) {
    throw InputError("{}: a review sheet has the columns Id, Verdict and the hidden Version. {}",
                     file, columns.what());
  } catch (const InputError& error) {
    throw InputError("{}: {}{}", file, place, error.what());
  }
}

std::string content_of(const std::string& version) {
  return ascii_lower(version.substr(0, version.find('-')));
}

bool says_anything(const Opinion& opinion) {
  return opinion.verdict.call != Call::none || opinion.verdict.question || opinion.verdict.answer ||
         !opinion.verdict.comment.empty();
}

void take_overtyping(Opinion& opinion, const Row& row) {
  if (content_of(opinion.version) != content_of(sheet_version_of(row))) return;
  // A narrow encoding leaves "?" for each letter that it lacks.
  const auto is_same = [](const std::string& cell, const std::string& stored) {
    const std::string typed = text::single_line(cell);
    const std::string own = text::single_line(stored);
    return std::ranges::equal(text::code_points(typed), text::code_points(own),
                              [](std::string_view a, std::string_view b) {
                                return a == b || (a == "?" && b.size() > 1);
                              });
  };
  const auto take = [&](const std::string& cell, const std::string& stored,
                        std::optional<std::string>& correction) {
    if (!correction && !cell.empty() && cell_text(stored) == stored && !is_same(cell, stored))
      correction = cell;
  };
  take(opinion.question, row.question, opinion.verdict.question);
  take(opinion.answer, row.answer, opinion.verdict.answer);
}

std::string summary_of(const Verdict& verdict) {
  constexpr std::array kCalls{"gives no verdict", "approves", "rejects", "finds it unanswerable"};
  return fmt::format("{} {}{}", verdict.reviewer, kCalls.at(static_cast<std::size_t>(verdict.call)),
                     verdict.question || verdict.answer ? " with a correction" : "");
}

// Nullopt if they disagree. An approval stands for the text that its reviewer saw or wrote.
std::optional<Verdict> agreed(const std::vector<Opinion>& opinions) {
  Verdict all;
  std::set<std::string> reviewers;
  std::set<std::string> comments;
  const Verdict* first = nullptr;
  for (const Opinion& opinion : opinions) {
    const Verdict& own = opinion.verdict;
    reviewers.insert(own.reviewer);
    if (!own.comment.empty()) comments.insert(own.comment);
    if (own.call == Call::none && !own.question && !own.answer) continue;
    if (first == nullptr) all = *(first = &own);
    if (own.call != first->call || (own.call != Call::reject && (own.question != first->question ||
                                                                 own.answer != first->answer)))
      return std::nullopt;
    if (own.must_pass) all.must_pass = true;
  }
  all.reviewer = join({reviewers.begin(), reviewers.end()}, ", ");
  all.comment = join({comments.begin(), comments.end()}, " ");
  return all;
}

bool is_applied(const Verdict& verdict, const Row& row) {
  const Status status = verdict.call == Call::none     ? row.status
                        : verdict.call == Call::reject ? Status::rejected
                                                       : Status::approved;
  return status == row.status && verdict.must_pass.value_or(row.must_pass) == row.must_pass &&
         verdict.question.value_or(row.question) == row.question &&
         verdict.answer.value_or(row.answer) == row.answer &&
         (verdict.call != Call::unanswerable || row.expect == Expect::refuse);
}

// Nullopt, with the reason in `done`, if the row is to stay as it is.
std::optional<Verdict> verdict_on(const Row& row, const std::vector<Opinion>& opinions,
                                  SheetsApplied& done) {
  std::vector<std::string> views;
  views.reserve(opinions.size());
  for (const Opinion& opinion : opinions) views.push_back(summary_of(opinion.verdict));
  std::optional<Verdict> verdict = agreed(opinions);
  if (!verdict) {
    done.disagreements.push_back({row.id, join(views, "; ")});
    return std::nullopt;
  }
  const std::string now = sheet_version_of(row);
  const bool has_same_text = std::ranges::all_of(opinions, [&](const Opinion& opinion) {
    return content_of(opinion.version) == content_of(now);
  });
  const bool is_own = contains(", " + row.reviewer + ", ", ", " + verdict->reviewer + ", ");
  const bool is_alone = row.reviewer == verdict->reviewer;
  if (is_own && is_applied(*verdict, row) && contains(row.note, verdict->comment))
    return std::nullopt;
  // A second opinion joins the first.
  const auto joined = [&] {
    if (row.reviewer.empty() || is_alone) return verdict;
    verdict->reviewer = is_own ? row.reviewer : row.reviewer + ", " + verdict->reviewer;
    if (!contains(verdict->comment, row.note))
      verdict->comment = trim(row.note + " " + verdict->comment);
    return verdict;
  };
  if (std::ranges::all_of(
          opinions, [&](const Opinion& opinion) { return ascii_lower(opinion.version) == now; }))
    return joined();
  Verdict plain = *verdict;
  plain.must_pass.reset();
  if (has_same_text && is_applied(plain, row)) return joined();
  // A change of mind, where nothing but this reviewer's own corrections has happened since.
  Row as_sent = row;
  if (verdict->question) as_sent.question = opinions[0].question;
  if (verdict->answer) as_sent.answer = opinions[0].answer;
  if (is_alone && row.status != Status::retired &&
      (has_same_text || content_of(sheet_version_of(as_sent)) == content_of(opinions[0].version)))
    return verdict;
  const bool was_reviewed =
      !row.reviewer.empty() && (row.status == Status::approved || row.status == Status::rejected);
  if (was_reviewed && !is_own && (has_same_text || !is_applied({verdict->call}, row))) {
    done.disagreements.push_back({row.id, fmt::format("{} has {} it; {}", row.reviewer,
                                                      name_of(row.status), join(views, "; "))});
  } else {
    done.changed_meanwhile.push_back({row.id, join(views, "; ")});
  }
  return std::nullopt;
}

}  // namespace

SheetsApplied apply_sheets(Dataset& dataset, const std::vector<std::string>& files,
                           const std::string& reviewer, const std::string& encoding) {
  Opinions opinions;
  for (const std::string& file : files) read_sheet(file, reviewer, encoding, opinions);
  std::vector<std::string> ids;
  for (const auto& entry : opinions) ids.push_back(entry.first);
  std::vector<RowFile> row_files =
      dataset.tip().row_files(files_holding(dataset, dataset.tip(), ids));
  Editor editor(dataset);
  SheetsApplied done;
  std::vector<std::pair<Status, Row>> decided;
  std::set<std::string> questions;
  Files changed;
  revise_rows(row_files, changed, [&](Row& row) {
    auto entry = opinions.extract(row.id);
    if (!entry) return;
    for (Opinion& opinion : entry.mapped()) take_overtyping(opinion, row);
    std::erase_if(entry.mapped(), std::not_fn(says_anything));
    done.verdicts += entry.mapped().size();
    try {
      const std::optional<Verdict> verdict =
          entry.mapped().empty() ? std::nullopt : verdict_on(row, entry.mapped(), done);
      Row after = verdict ? editor.edited(row, assignments_for(*verdict, row)) : row;
      if (after.question != row.question && !questions.insert(fingerprint_of(after)).second)
        throw InputError("another row was given the same question");
      if (after != row) decided.emplace_back(std::exchange(row, after).status, after);
    } catch (const InputError& error) {
      done.refused.push_back({row.id, error.what()});
    }
  });
  for (const auto& [id, left] : opinions) {
    if (std::ranges::any_of(left, says_anything))
      done.refused.push_back({id, "the dataset has no such row"});
  }
  done.rows = decided.size();
  if (!changed.empty()) done.commit = dataset.commit(changed, review_message(decided));
  return done;
}

}  // namespace goldsmith::dataset
