#include "dataset/import/formats.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "dataset/edit/values.h"
#include "generator/read/xlsx.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

using text::Records;

// In the order in which they are tried. Any other record has columns of the usual names.
constexpr std::array kDialects{&kRagas,    &kGiskard,  &kLlamaIndex, &kLangSmith,
                               &kLangfuse, &kDeepEval, &kBraintrust};
constexpr std::string_view kPlainFormats = "jsonl json csv tsv xlsx";
constexpr std::string_view kOtherFormats = "squad beir trec";

// The first record that parses, so that one bad line does not decide the format.
Json sample_of(const Records& records) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    try {
      return records.at(i);
    } catch (const InputError&) {
      continue;
    }
  }
  return Json::object();
}

// Our own rows need no tree of JSON, which would take most of the time.
std::optional<GivenRow> own_row(std::string_view json) {
  try {
    GivenRow given = parse_given_row(json);
    if (!given.row.question.empty()) return given;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Batch batch_of(const std::shared_ptr<Records>& records, const Dialect* dialect,
               const Columns& columns) {
  const bool may_be_ours = dialect == nullptr && !columns.is_mapped() && records->size() > 0 &&
                           own_row(records->json_text(0));
  return {.format = dialect != nullptr        ? std::string(dialect->name)
                    : !records->is_table()    ? "jsonl"
                    : records->text().empty() ? "xlsx"
                                              : "csv",
          .size = records->size(),
          .row =
              [=, &columns](std::size_t i, const DocumentNames& documents) {
                if (std::optional<GivenRow> given =
                        may_be_ours ? own_row(records->json_text(i)) : std::nullopt)
                  return std::move(*given);
                Json record = records->at(i);
                Json mapped = columns.take_mapped(record);
                if (dialect != nullptr) dialect->reshape(record);
                return columns.row_of(std::move(record), std::move(mapped), documents);
              },
          .place_of = [records](std::size_t i) { return records->place_of(i); },
          .forget_before = [records](std::size_t i) { records->forget_before(i); }};
}

std::shared_ptr<Records> rows_in(const fs::path& path, const std::string& encoding,
                                 const Records::HeaderTest& is_header) {
  try {
    return records_in(path, encoding, is_header);
  } catch (const text::NoHeader& columns) {
    throw InputError("no column is named like a question. Name it with --map question=COLUMN. {}",
                     columns.what());
  }
}

Batch read_file_batch(const fs::path& path, const std::string& format, const ReadRequest& request) {
  bool has_judgements = false;
  const auto records = rows_in(path, request.encoding, [&](const text::Cells& cells) {
    has_judgements = has_judgements || format == "trec" ||
                     (format.empty() && cells.size() < 5 && is_qrels(join(cells, " ")));
    return has_judgements || std::ranges::any_of(cells, [&](auto& name) {
             return request.columns.names_a_question(name);
           });
  });
  if (format == "trec" || (has_judgements && is_qrels(records->text())))
    return read_trec(path, records->text(), request);
  const Json sample = sample_of(*records);
  if (records->is_table()) request.columns.require_mapped_in(sample);
  const auto* dialect = std::ranges::find_if(kDialects, [&](const Dialect* each) {
    return format.empty() || one_of(format, kPlainFormats) ? each->recognises(sample)
                                                           : each->name == format;
  });
  Batch batch =
      format == "squad" || (format.empty() && sample.contains("paragraphs"))
          ? read_squad(*records, path, request)
          : batch_of(records, dialect == kDialects.end() ? nullptr : *dialect, request.columns);
  batch.hash = sha256(records->text().empty() && path != "-" ? read_file(path)
                                                             : std::string_view(records->text()));
  return batch;
}

}  // namespace

std::shared_ptr<Records> records_in(const fs::path& path, const std::string& encoding,
                                    const Records::HeaderTest& is_header) {
  std::string bytes = read_user_file(path);
  if (bytes.starts_with("PAR1")) throw InputError("it is Parquet. Save it as JSON Lines or CSV.");
  if (bytes.starts_with("\x1f\x8b")) throw InputError("it is compressed. Unpack it first.");
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    return std::make_shared<Records>(generator::read_sheets(path), is_header);
  std::string decoded = text::decode_text(std::exchange(bytes, {}), encoding);
  return std::make_shared<Records>(std::move(decoded), is_header);
}

Json take_out(Json& record, std::string_view names) {
  Json value = member(record, names);
  for (const std::string_view name : split(names, ' ')) {
    if (record.is_object()) record.erase(name);
  }
  return value;
}

void restore_own_fields(Json& record, Json metadata) {
  metadata = unwrapped(metadata);
  const Json own = unwrapped(take_out(metadata, "goldsmith"));
  if (own.is_object()) {
    // The question and the answer may have been edited in the other tool. The rest only repeats
    // ours.
    const Json answer = member(record, "answer");
    record = {{"question", member(record, "question")}};
    record.update(own);
    if (!own.contains("answer")) record["answer"] = answer;
    for (const char* copied : {"kind", "topic"}) metadata.erase(copied);
    if (own.contains("metadata")) metadata = own["metadata"];
  }
  record["metadata"] = std::move(metadata);
}

Batch read_batch(const fs::path& path, const ReadRequest& request) {
  const std::string format = ascii_lower(request.format) == "qrels"
                                 ? "trec"
                                 : replace_all(snake_case(request.format), "_", "");
  std::string names = fmt::format("{} {}", kPlainFormats, kOtherFormats);
  for (const Dialect* dialect : kDialects) names.append(" ").append(dialect->name);
  if (!format.empty() && !one_of(format, names))
    throw InputError("--format: '{}' is not one of: {}", request.format,
                     replace_all(names, " ", ", "));
  if (path != "-" && !fs::exists(path)) throw InputError("{} does not exist", path.string());
  try {
    return fs::is_directory(path) || format == "beir" ? read_beir(path, request)
                                                      : read_file_batch(path, format, request);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace goldsmith::dataset
