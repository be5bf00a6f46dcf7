#include "dataset/corpus/reading.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::dataset {

generator::Reading read_documents(const std::vector<fs::path>& paths,
                                  const ReaderSettings& settings, Reporter& reporter) {
  constexpr std::size_t kMostNamed = 10;
  generator::Reading reading = generator::read_folders(paths, settings, reporter);
  std::vector<std::string> without_reader;
  for (const generator::Skipped& file : reading.skipped) {
    if (file.has_no_reader) {
      without_reader.push_back(file.path);
    } else {
      reporter.note(fmt::format("Skipped {}: {}", file.path, file.cause));
    }
  }
  if (const std::size_t count = without_reader.size(); count > 0) {
    without_reader.resize(std::min(count, kMostNamed));
    reporter.note(fmt::format("Skipped {} of a binary or unsupported type: {}{}",
                              counted(count, "file"), join(without_reader, ", "),
                              count > kMostNamed ? ", … (--json names all)" : ""));
  }
  if (reading.documents.empty() && !paths.empty()) {
    if (!settings.include.empty() || !settings.exclude.empty()) {
      throw InputError("found no document to read among those that --include and --exclude leave");
    }
    throw InputError(
        "found no document to read. Give a folder of Markdown, MDX, HTML, text, "
        "reStructuredText, PDF, DOCX, CSV or JSON Lines.");
  }
  return reading;
}

}  // namespace goldsmith::dataset
