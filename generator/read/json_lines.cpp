#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "schema/document_names.h"
#include "schema/json.h"

namespace goldsmith::generator {
namespace {

struct Chunk {
  std::string text;
  std::pair<double, double> position;  // Its page, and its place there.
};

struct Gathered {
  DocumentInfo info;
  std::string title;
  std::vector<Chunk> chunks;
};

// The first of the space-separated fields that the record or its metadata has, in any letter case.
std::string field(const Json& record, std::string_view names) {
  const auto metadata = record.find(record.contains("metadata") ? "metadata" : "meta");
  for (const std::string_view name : split(names, ' ')) {
    for (const Json* object : {&record, metadata == record.end() ? &record : &*metadata}) {
      if (!object->is_object()) continue;
      for (const auto& entry : object->items()) {
        if (ascii_lower(trim(entry.key())) != name) continue;
        if (entry.value().is_number()) return entry.value().dump();
        if (entry.value().is_string() && !entry.value().get_ref<const std::string&>().empty()) {
          return entry.value().get<std::string>();
        }
      }
    }
  }
  return "";
}

// Chunkers repeat the end of one chunk at the start of the next.
void append_chunk(std::string& text, std::string_view chunk) {
  constexpr std::size_t kShortestOverlap = 16;
  const std::string_view tail =
      std::string_view(text).substr(text.size() - std::min(text.size(), chunk.size()));
  const std::string_view start = chunk.substr(0, kShortestOverlap);
  for (auto at = tail.find(start); start.size() == kShortestOverlap && at != std::string_view::npos;
       at = tail.find(start, at + 1)) {
    if (chunk.starts_with(tail.substr(at))) {
      text += chunk.substr(tail.size() - at);
      return;
    }
  }
  text.append("\n\n").append(chunk);
}

Document assemble(Gathered gathered) {
  std::ranges::stable_sort(gathered.chunks, {}, &Chunk::position);
  std::string source;
  for (const Chunk& chunk : gathered.chunks) append_chunk(source, trim(chunk.text));
  TextWriter out;
  out.title(gathered.title);
  write_markdown(source, out);
  return {std::move(gathered.info), std::move(out).finish()};
}

class Gatherer {
 public:
  explicit Gatherer(std::string file_id) : file_id_(std::move(file_id)) {}

  void add(std::string_view line, std::size_t number) {
    const Json record = parse_json(line);
    if (!record.is_object()) throw InputError("expected a JSON object");
    std::string text =
        field(record, "text page_content pagecontent content contents body markdown chunk passage");
    if (text.empty()) throw InputError("no 'text', 'content' or 'page_content' field");

    const std::string id = field(record, "id _id id_ chunk_id");
    const std::string source = field(
        record,
        "doc doc_id document_id ref_doc_id path file_path file filename file_name url source");
    const std::string title = field(record, "title");
    // A "source" such as "wiki" is shared by records with titles of their own.
    const auto [known, is_new] = numbers_.try_emplace(source + "\n" + title, documents.size());
    if (is_new || source.empty()) documents.push_back({name(source, id, number), title, {}});
    Gathered& document = source.empty() ? documents.back() : documents[known->second];
    if (!id.empty() && id != document.info.id) document.info.aliases.push_back(id);
    const auto number_in = [&](std::string_view names) {
      return std::strtod(field(record, names).c_str(), nullptr);
    };
    document.chunks.push_back({std::move(text),
                               {number_in("page page_number page_label"),
                                number_in("chunk_index chunk_number position start_index")}});
  }

  std::vector<Gathered> documents;

 private:
  DocumentInfo name(const std::string& source, const std::string& id, std::size_t number) {
    DocumentInfo info;
    for (const std::string& choice : {source, id, file_id_ + "/" + std::to_string(number)}) {
      info.id = as_doc_id(choice);
      if (is_valid_doc_id(info.id) && taken_.emplace(info.id, true).second) break;
    }
    if (!source.empty() && source != info.id) info.aliases.push_back(source);
    return info;
  }

  std::string file_id_;
  StringMap<std::size_t> numbers_;
  StringMap<bool> taken_;
};

}  // namespace

std::vector<Document> read_json_lines(const SourceFile& file, Warnings& warnings) {
  const std::string source = read_text(file);
  Gatherer gatherer(file.id);
  std::size_t number = 0;
  for (const std::string_view line : split(source, '\n')) {
    ++number;
    try {
      // What is left of an array that was cut into lines does no harm.
      if (!trim(line, " \t[]").empty()) gatherer.add(trim_end(line, " \t,"), number);
    } catch (const std::exception& error) {
      warnings.push_back(fmt::format("line {}: {}", number, error.what()));
    }
  }
  std::vector<Document> documents;
  for (Gathered& gathered : gatherer.documents) {
    Document document = assemble(std::move(gathered));
    if (!document.text.empty()) documents.push_back(std::move(document));
  }
  if (documents.empty())
    throw InputError("{}", warnings.empty() ? "it holds no text" : warnings[0]);
  return documents;
}

}  // namespace goldsmith::generator
