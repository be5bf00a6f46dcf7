#include "generator/read/readers.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

template <void (*Read)(const SourceFile&, TextWriter&)>
std::vector<Document> from_file(const SourceFile& file, Warnings& /*warnings*/) {
  TextWriter out;
  Read(file, out);
  std::vector<Document> documents(1);
  documents[0].info.id = file.id;
  documents[0].text = std::move(out).finish();
  if (documents[0].text.empty()) throw InputError("it holds no text");
  return documents;
}

template <void (*Write)(std::string_view, TextWriter&)>
void from_text(const SourceFile& file, TextWriter& out) {
  Write(read_text(file), out);
}

constexpr std::array kFormats{
    Format{".md .markdown .mdx", from_file<from_text<write_markdown>>},
    Format{".rst", from_file<from_text<write_rst>>},
    Format{".txt .text", from_file<from_text<write_plain_text>>},
    Format{".csv .tsv", from_file<from_text<write_csv>>},
    Format{".html .htm .xhtml", from_file<read_html>},
    Format{".pdf", from_file<read_pdf>},
    Format{".docx", from_file<read_docx>},
    Format{".jsonl .ndjson", read_json_lines},
};

}  // namespace

const Format* format_of(const fs::path& path) {
  const std::string name = ascii_lower(path.filename().string());
  // Sphinx publishes its sources as NAME.rst.txt.
  const std::string extension = name.ends_with(".rst.txt") ? ".rst" : fs::path(name).extension();
  const auto* found = std::ranges::find_if(
      kFormats, [&](const Format& format) { return one_of(extension, format.extensions); });
  return found == kFormats.end() ? nullptr : found;
}

std::string read_text(const SourceFile& file) {
  return text::decode_text(read_file(file.path), file.encoding);
}

}  // namespace goldsmith::generator
