// BEIR and TREC: questions in one file, and graded documents for them in another.
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "dataset/edit/values.h"
#include "dataset/import/formats.h"
#include "text/loose_json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

std::string text_of(const fs::path& path, const std::string& encoding) {
  return text::decode_text(read_user_file(path), encoding);
}

// Gathers each query's judgements. A bad line becomes a record of its own, which fails when read.
class Judged {
 public:
  void read_queries(const fs::path& path, const std::string& text) {
    has_queries_ = true;
    static const text::Regex kTopic(
        R"((?s)<num>\s*(?:Number:)?\s*([^\s<]+).*?<title>\s*(?:Topic:)?([^<]*))");
    static const text::Regex kLine(R"(^([^\s,;:]+)[\s,;:]+(.+)$)");
    for (const text::Match& topic : kTopic.find_all(text))
      queries_[std::string(topic[1])] = {{"text", text::single_line(topic[2])}};
    if (!queries_.empty()) return;
    for_each_line(path, text, [&](std::string_view line, const std::string&) {
      if (line.starts_with('{')) {
        const Json query = text::parse_loose_json(line);
        queries_[as_text(member(query, "_id id query_id qid"))] = query;
      } else if (const text::Match match = kLine.find(line)) {
        queries_[std::string(match[1])] = {{"text", trim(match[2], "\"")}};
      } else {
        throw InputError("expected an id and a question");
      }
    });
  }

  // `side` is null where the file does not decide it.
  void read_qrels(const fs::path& path, const std::string& text, std::optional<bool> side) {
    static const text::Regex kTabbed(R"(^([^\t]+)\t([^\t]+)\t(-?\d{1,6})(?:\.0+)?$)");
    static const text::Regex kSpaced(
        R"(^([^\s,;]+)[\s,;]+(?:[^\s,;]+[\s,;]+)?([^\s,;]+)[\s,;]+(-?\d{1,6})(?:\.0+)?$)");
    for_each_line(path, text, [&](std::string_view line, const std::string& place) {
      text::Match match = kTabbed.find(line);
      if (!match) match = kSpaced.find(line);
      if (!match && snake_case(line).starts_with("query")) return;
      if (!match) throw InputError("expected a query's id, a document's id and a whole number");
      const std::string id(match[1]);
      const auto [number, is_new] = numbers_.try_emplace(id, entries_.size());
      if (is_new) entries_.push_back({.place = place, .id = id});
      Entry& entry = entries_[number->second];
      if (side) entry.side = entry.side.value_or(false) || *side;
      entry.grades[percent_decoded(match[2])] = std::stoi(std::string(match[3]));
    });
  }

  Batch finish(const std::string& format) && {
    const auto all = std::make_shared<const Judged>(std::move(*this));
    return {
        .format = format,
        .size = all->entries_.size(),
        .row = [all](std::size_t i, const DocumentNames&) { return all->row_of(all->entries_[i]); },
        .place_of = [all](std::size_t i) { return all->entries_[i].place; },
        .hash = sha256(all->hashes_)};
  }

  [[nodiscard]] std::size_t unjudged() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        queries_, [&](auto& query) { return !numbers_.contains(query.first); }));
  }

 private:
  struct Entry {
    std::string place;
    std::string fault;
    std::string id;
    std::map<std::string, int> grades;
    std::optional<bool> side;
  };

  template <typename Read>
  void for_each_line(const fs::path& path, const std::string& text, Read read) {
    hashes_ += sha256(text);
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
      const std::string place = fmt::format("line {} of {}", ++number, path.filename().string());
      try {
        if (!trim(line).empty() && !line.starts_with('#')) read(trim(line), place);
      } catch (const InputError& error) {
        entries_.push_back({place, error.what()});
      }
    }
  }

  [[nodiscard]] GivenRow row_of(const Entry& entry) const {
    if (!entry.fault.empty()) throw InputError("{}", entry.fault);
    const auto query = queries_.find(entry.id);
    if (has_queries_ && query == queries_.end())
      throw InputError("there is no query with the id {}", entry.id);
    Row row{.id = percent_decoded(entry.id),
            .question = "Topic " + entry.id,
            .holdout = entry.side.value_or(false)};
    if (has_queries_) {
      row.question = as_text(member(query->second, "text query question title"));
      if (const Json& metadata = member(query->second, "metadata"); !metadata.is_null())
        row.metadata = metadata.dump();
    }
    for (const auto& [doc, grade] : entry.grades)
      (grade > 0 ? row.evidence : row.distractors).push_back({.doc = doc, .grade = grade});
    return {std::move(row), entry.side.has_value()};
  }

  bool has_queries_ = false;
  StringMap<Json> queries_;
  StringMap<std::size_t> numbers_;
  std::vector<Entry> entries_;
  std::string hashes_;
};

std::vector<Document> read_corpus(const fs::path& file, const ReadRequest& request) {
  std::map<std::string, Document> documents;
  const std::string text = text_of(file, request.encoding);
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    try {
      if (trim(line).empty()) continue;
      const Json record = text::parse_loose_json(line);
      const std::string name = percent_decoded(as_text(member(record, "_id id")));
      const std::string title = text::single_line(as_text(member(record, "title")));
      Document document{
          {.id = as_doc_id(name),
           .root = text::printable(fs::canonical(file).parent_path().filename().string())},
          (title.empty() ? "" : "# " + title + "\n\n") + as_text(member(record, "text"))};
      if (!is_valid_doc_id(document.info.id)) throw InputError("it has no usable _id");
      if (document.info.id != name) document.info.aliases = {name};
      if (!documents.try_emplace(document.info.id, std::move(document)).second)
        throw InputError("its _id is taken");
    } catch (const InputError& error) {
      throw InputError("line {} of corpus.jsonl: {}", number, error.what());
    }
  }
  std::vector<Document> sorted;
  sorted.reserve(documents.size());
  for (auto& [id, document] : documents) sorted.push_back(std::move(document));
  return sorted;
}

}  // namespace

Batch read_beir(const fs::path& folder, const ReadRequest& request) {
  if (!fs::exists(folder / "queries.jsonl") || !fs::is_directory(folder / "qrels"))
    throw InputError(
        "a folder to import must be BEIR's, with queries.jsonl and qrels/. Otherwise name the "
        "files.");
  Judged judged;
  judged.read_queries("queries.jsonl", text_of(folder / "queries.jsonl", request.encoding));
  std::set<fs::path> splits(fs::directory_iterator(folder / "qrels"), {});
  std::erase_if(splits, [](const fs::path& file) { return file.extension() != ".tsv"; });
  // Most collections have only a test split, which then says nothing about sides.
  for (const fs::path& file : splits)
    judged.read_qrels(file, text_of(file, request.encoding),
                      splits.size() > 1 ? std::optional(file.stem() == "test") : std::nullopt);
  if (judged.unjudged() > 0)
    request.reporter.note(
        fmt::format("Left out {} with no judgement.", counted(judged.unjudged(), "question")));
  Batch batch = std::move(judged).finish("beir");
  if (fs::exists(folder / "corpus.jsonl"))
    batch.documents = read_corpus(folder / "corpus.jsonl", request);
  return batch;
}

bool is_qrels(std::string_view text) {
  static const text::Regex kFirstLine(
      R"(^\s*(?:#.*\n\s*)*(?:\S+[ \t]+(?:Q?\d[\d.]*)[ \t]+\S+[ \t]+-?\d+|query-id\scorpus-id\sscore)[ \t]*(?:\n|$))");
  return kFirstLine.found_in(text);
}

Batch read_trec(const fs::path& path, const std::string& text, const ReadRequest& request) {
  Judged judged;
  if (request.queries.empty()) {
    request.reporter.note(
        "Judgements hold no questions, so each row asks \"Topic ID\". --queries FILE gives the "
        "real ones.");
  } else {
    judged.read_queries(request.queries, text_of(request.queries, request.encoding));
  }
  judged.read_qrels(path, text, std::nullopt);
  return std::move(judged).finish("trec");
}

}  // namespace goldsmith::dataset
