#include "traces/files.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/owned.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "text/loose_json.h"
#include "text/records.h"
#include "text/regex.h"
#include "text/unicode.h"
#include "traces/formats.h"

namespace goldsmith::traces {
namespace {

constexpr std::size_t kBlock = std::size_t{16} << 20U;
constexpr std::size_t kLargestValue = std::size_t{256} << 20U;
constexpr std::size_t kMostErrorsShown = 5;

// Unpacks gzip as it reads, and passes anything else through.
class Stream {
 public:
  explicit Stream(const fs::path& path) {
    if (path != "-" && !fs::exists(path)) throw InputError("it does not exist");
    file_.reset(path == "-" ? gzdopen(::dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"));
    if (!file_)
      throw OutsideError("cannot open {}: {}", path.string(),
                         std::generic_category().message(errno));
  }

  // Appends up to a block. False at the end, which a file that is still being written has early.
  bool read_into(std::string& bytes) {
    constexpr unsigned kStep = 1U << 18U;
    if (bytes.size() > kLargestValue)
      throw InputError(
          "only JSON Lines in UTF-8 may be over {0} MB, and no line of it. Split the file.",
          kLargestValue >> 20U);
    const std::size_t before = bytes.size();
    // Growing by steps would take twice this in address space.
    if (before > 2 * kBlock) bytes.reserve(kLargestValue + (2 * kBlock));
    for (int count = 1; count > 0 && bytes.size() < before + kBlock;) {
      bytes.resize(bytes.size() + kStep);
      count = gzread(file_.get(), &bytes[bytes.size() - kStep], kStep);
      if (int code = 0; count < 0) {
        gzerror(file_.get(), &code);
        if (code == Z_ERRNO)
          throw OutsideError("cannot read the traces: {}", std::generic_category().message(errno));
        throw InputError("its gzip data is damaged");
      }
      bytes.resize(bytes.size() - kStep + static_cast<unsigned>(count));
    }
    return bytes.size() > before;
  }

 private:
  Owned<gzFile_s, gzclose> file_;
};

class Reader {
 public:
  Reader(const fs::path& file, Traffic& traffic, Reporter& reporter)
      : file_(file), traffic_(traffic), reporter_(reporter) {}

  void read_lines(Stream& stream, std::string bytes) {
    std::size_t lines_before = 0;
    for (bool has_more = true; has_more;) {
      has_more = bytes.size() >= kBlock;
      const std::size_t whole = has_more ? bytes.rfind('\n') + 1 : bytes.size();
      const auto lines = split(std::string_view(bytes).substr(0, whole), '\n');
      read_all(
          lines.size(),
          [&](std::size_t i) {
            return trim(lines[i]).empty() ? Json::object()
                                          : text::parse_loose_json(trim(lines[i], " \t\r,"));
          },
          [&](std::size_t i) { return fmt::format("line {}", lines_before + i + 1); });
      lines_before +=
          static_cast<std::size_t>(std::count(bytes.data(), bytes.data() + whole, '\n'));
      bytes.erase(0, whole);
      if (has_more && !stream.read_into(bytes) && bytes.size() >= kBlock) bytes += '\n';
    }
  }

  void read_whole(std::string text) {
    try {
      const text::Records records(std::move(text), is_header);
      read_all(
          records.size(), [&](std::size_t i) { return records.at(i); },
          [&](std::size_t i) { return records.place_of(i); });
    } catch (const text::NoHeader&) {
      // Without the list of columns, which may be a line of personal data.
      throw InputError(
          "it is not JSON, and no column is called 'question'. Give it such a header.");
    }
  }

  void finish() const {
    if (spans_ == 0 && !errors_.empty()) throw InputError("{}", errors_[0]);
    for (const std::string& error : errors_)
      reporter_.note(fmt::format("Passed over {}: {}", file_.string(), error));
    if (bad_ > errors_.size())
      reporter_.note(fmt::format("Passed over {} more.", bad_ - errors_.size()));
  }

 private:
  template <typename Parse, typename Place>
  void read_all(std::size_t count, Parse parse, Place place_of) {
    constexpr std::size_t kTasks = 256;
    const std::size_t step = std::clamp<std::size_t>(count / kTasks, 1, kTasks);
    struct Outcome {
      Spans spans;
      std::vector<std::string> errors;
    };
    in_order((count + step - 1) / step,
             [&](std::size_t task) {
               Outcome outcome;
               for (std::size_t i = task * step; i < std::min(count, (task + 1) * step); ++i) {
                 try {
                   Json record = parse(i);
                   const std::size_t before = outcome.spans.size();
                   read_record(record, outcome.spans);
                   for (std::size_t at = before; at < outcome.spans.size(); ++at) {
                     if (Span& span = outcome.spans[at]; span.trace.empty() && span.parent.empty())
                       span.trace =
                           fmt::format("{}\n{} {}", place_of(i), at - before, file_.string());
                   }
                 } catch (const InputError& error) {
                   outcome.errors.push_back(place_of(i) + ": " + error.what());
                 }
               }
               return outcome;
             },
             [&](std::size_t, const Outcome& outcome) {
               for (const Span& span : outcome.spans) traffic_.add(span);
               spans_ += outcome.spans.size();
               for (const std::string& error : outcome.errors) {
                 if (++bad_ <= kMostErrorsShown) errors_.push_back(error);
               }
             });
  }

  const fs::path& file_;
  Traffic& traffic_;
  Reporter& reporter_;
  std::size_t spans_ = 0;
  std::size_t bad_ = 0;
  std::vector<std::string> errors_;
};

// Going by its first two lines, of which the first may be cut.
bool is_json_lines(std::string_view start) {
  static const text::Regex kLines(
      R"(^\x{feff}?\s*(?:\{[^\n]*\}\s*\n\s*\{|[^\[\s][^\n]*\}\s*\n\{"))");
  return kLines.found_in(start);
}

void refuse_other_kinds(std::string_view start) {
  if (start.starts_with("PAR1")) throw InputError("it is Parquet. Save it as JSON Lines or CSV.");
  if (start.starts_with("PK\x03\x04"))
    throw InputError("it is a workbook or a zip file. Save it as CSV, or unpack it.");
  if (start.starts_with("\x28\xb5\x2f\xfd"))
    throw InputError(
        "it is compressed with zstd. Read it as in: zstd -dc FILE | goldsmith promote -");
  if (start.size() > 4 && start[0] == '\0' && (start[4] == '\n' || start[4] == '\x28'))
    throw InputError(
        "it is the collector's binary format. Set 'format: json', without compression.");
}

}  // namespace

void read_traces(const fs::path& file, const std::string& encoding, Traffic& traffic,
                 Reporter& reporter) {
  try {
    Stream stream(file);
    std::string bytes;
    stream.read_into(bytes);
    refuse_other_kinds(bytes);
    Reader reader(file, traffic, reporter);
    if (one_of(ascii_lower(encoding), "utf-8 utf8") && is_json_lines(bytes)) {
      reader.read_lines(stream, std::move(bytes));
    } else {
      while (stream.read_into(bytes)) {
      }
      std::string text = text::decode_text(std::exchange(bytes, {}), encoding);
      reader.read_whole(std::move(text));
    }
    reader.finish();
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

}  // namespace goldsmith::traces
