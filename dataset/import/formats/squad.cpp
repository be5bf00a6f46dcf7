#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "dataset/edit/values.h"
#include "dataset/import/formats.h"
#include "text/records.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

struct Paragraph {
  std::string text;
  std::string doc;
  std::size_t start = 0;
};

struct Question {
  Json json;
  std::shared_ptr<const Paragraph> paragraph;
  std::string topic;
  std::string place;
};

// The answer alone, often a word or two, would be found in any chunk. So the evidence is its
// sentence.
Evidence sentence_around(const Paragraph& paragraph, const std::string& answer, const Json& start) {
  const std::string_view text = paragraph.text;
  std::size_t at =
      start.is_number_unsigned() ? text::byte_offset(text, start.get<std::size_t>()) : 0;
  if (at > text.size() || !text.substr(at).starts_with(answer)) at = text.find(answer);
  if (at == std::string_view::npos) throw InputError("its answer is not in its paragraph");
  std::size_t begin = at;
  std::size_t end = at + answer.size();
  for (const std::string_view sentence : text::sentences(text)) {
    if (text::end_in(text, sentence) <= at || text::begin_in(text, sentence) >= at + answer.size())
      continue;
    begin = std::min(begin, text::begin_in(text, sentence));
    end = std::max(end, text::end_in(text, sentence));
  }
  const std::size_t first = paragraph.start + text::count_code_points(text.substr(0, begin));
  const std::string_view quote = text.substr(begin, end - begin);
  return {paragraph.doc, Span{first, first + text::count_code_points(quote)}, std::string(quote)};
}

GivenRow row_of(const Question& question) {
  const Paragraph& paragraph = *question.paragraph;
  Row row{.id = as_text(member(question.json, "id")),
          .question = std::string(trim(as_text(member(question.json, "question")))),
          .topic = question.topic};
  const Json answers = as_list(member(question.json, "answers"));
  if (answers.empty()) {
    row.kind = Kind::unanswerable;
    row.expect = Expect::refuse;
    row.distractors = {
        {paragraph.doc,
         Span{paragraph.start, paragraph.start + text::count_code_points(paragraph.text)},
         paragraph.text, std::nullopt, true}};
    return {std::move(row)};
  }
  row.kind = Kind::factual;
  row.answer = as_text(member(answers[0], "text"));
  if (row.answer.empty()) throw InputError("its answer has no text");
  row.evidence = {sentence_around(paragraph, row.answer, member(answers[0], "answer_start"))};
  std::set<std::string> others;
  for (const Json& answer : answers) others.insert(as_text(member(answer, "text")));
  others.erase(row.answer);
  if (!others.empty()) row.metadata = Json{{"other_answers", others}}.dump();
  return {std::move(row)};
}

// Places the paragraphs in the corpus if it has them all, and otherwise in a new document.
void place(std::vector<std::shared_ptr<Paragraph>>& paragraphs, Document document,
           const Locator& stored, Batch& batch) {
  const bool is_stored = std::ranges::all_of(paragraphs, [&](const auto& paragraph) {
    const std::vector<Evidence> found = stored.find(paragraph->text, nullptr, 1);
    if (found.empty()) return false;
    paragraph->doc = found[0].doc;
    paragraph->start = found[0].span.value_or(Span{}).start;
    return true;
  });
  if (is_stored) return;
  std::size_t length = text::count_code_points(document.text);
  for (const auto& paragraph : paragraphs) {
    paragraph->doc = document.info.id;
    paragraph->start = length + 1;
    document.text.append("\n").append(paragraph->text).append("\n");
    length += text::count_code_points(paragraph->text) + 2;
  }
  batch.documents.push_back(std::move(document));
}

}  // namespace

Batch read_squad(const text::Records& articles, const fs::path& path, const ReadRequest& request) {
  Batch batch{.format = "squad"};
  const auto questions = std::make_shared<std::vector<Question>>();
  const std::string root = path == "-" ? "squad" : text::printable(path.stem().string());
  std::set<std::string> ids;
  for (std::size_t i = 0; i < articles.size(); ++i) {
    const Json article = articles.at(i);
    const std::string title = as_text(member(article, "title"));
    std::string id = as_doc_id(root + "/" + replace_all(title, "/", "_"));
    if (!contains(id, "/") || !ids.insert(id).second)
      id = as_doc_id(fmt::format("{}/{}", root, i + 1));
    const std::string topic = text::single_line(replace_all(title, "_", " "));
    std::vector<std::shared_ptr<Paragraph>> paragraphs;
    for (const Json& json : as_list(member(article, "paragraphs"))) {
      const auto paragraph =
          std::make_shared<Paragraph>(Paragraph{as_text(member(json, "context"))});
      paragraphs.push_back(paragraph);
      std::size_t number = 0;
      for (const Json& question : as_list(member(json, "qas"))) {
        questions->push_back(
            {question, paragraph, topic,
             fmt::format("{}, article {}, paragraph {}, question {}", articles.place_of(i), i + 1,
                         paragraphs.size(), ++number)});
      }
    }
    place(paragraphs, {{.id = id, .root = root}, "# " + topic + "\n"}, request.stored, batch);
  }
  batch.size = questions->size();
  batch.row = [questions](std::size_t i, const DocumentNames&) { return row_of((*questions)[i]); };
  batch.place_of = [questions](std::size_t i) { return (*questions)[i].place; };
  return batch;
}

}  // namespace goldsmith::dataset
