#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "generator/read/text_writer.h"
#include "schema/document.h"

// One reader a format. Each throws InputError, with the cause, for a file that it cannot read.
namespace goldsmith::generator {

struct SourceFile {
  fs::path path;
  std::string id;
  std::string encoding;
};

// What a reader has to say about a file that it did read.
using Warnings = std::vector<std::string>;

struct Format {
  std::string_view extensions;
  std::vector<Document> (*read)(const SourceFile&, Warnings&);
};

// By the file's extension, in any letter case. Null if there is no reader for it.
const Format* format_of(const fs::path& path);

// The file's text, with "\n" ending each line.
std::string read_text(const SourceFile& file);

void write_markdown(std::string_view source, TextWriter& out);
void write_rst(std::string_view source, TextWriter& out);
void write_plain_text(std::string_view source, TextWriter& out);
void write_csv(std::string_view source, TextWriter& out);
void write_html_fragment(std::string_view source, TextWriter& out);

void read_html(const SourceFile& file, TextWriter& out);
void read_pdf(const SourceFile& file, TextWriter& out);
void read_docx(const SourceFile& file, TextWriter& out);
std::vector<Document> read_json_lines(const SourceFile& file, Warnings& warnings);

}  // namespace goldsmith::generator
