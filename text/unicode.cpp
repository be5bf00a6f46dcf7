#include "text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <algorithm>

#include "base/error.h"
#include "base/owned.h"
#include "base/strings.h"
#include "text/code_points.h"

namespace goldsmith::text {
namespace {

constexpr std::size_t kLargestText = std::size_t{1} << 30U;  // ICU counts in 32 bits.

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// Of a fixed length, so that the compiler counts with vector instructions.
constexpr std::size_t kBlock = 32;

std::size_t code_points_in_block(std::string_view text) {
  std::uint8_t count = 0;
  for (std::size_t i = 0; i < kBlock; ++i) count += is_continuation(text[i]) ? 0 : 1;
  return count;
}

bool is_wide(UChar32 c) {
  const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH;
}

bool takes_no_space(UChar32 c) {
  return c > 0x7f && is_wide(c) && u_getIntPropertyValue(c, UCHAR_HANGUL_SYLLABLE_TYPE) == 0;
}

std::size_t width_of(UChar32 c) {
  if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_CF_MASK)) != 0) return 0;
  return is_wide(c) ? 2 : 1;
}

}  // namespace

std::string decode(std::string_view bytes, const std::string& encoding) {
  if (bytes.size() > kLargestText)
    throw InputError("it is over {} MB; split it", kLargestText >> 20U);
  UErrorCode status = U_ZERO_ERROR;
  int mark = 0;
  const auto size = static_cast<int>(bytes.size());
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  const char* name = marked != nullptr ? marked : encoding.c_str();
  const Owned<UConverter, ucnv_close> converter(ucnv_open(name, &status));
  if (!converter) throw InputError("unknown encoding '{}'", name);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text(bytes.size(), '\0');
  // The first try learns the size, if that is larger.
  for (status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
    status = U_ZERO_ERROR;
    text.resize(static_cast<std::size_t>(
        ucnv_toAlgorithmic(UCNV_UTF8, converter.get(), text.data(), static_cast<int>(text.size()),
                           bytes.data() + mark, size - mark, &status)));
  }
  if (U_FAILURE(status)) {
    throw InputError(
        "it is binary, or text that is not {}; if text, name its encoding, as in --encoding "
        "windows-1252",
        name);
  }
  return text;
}

std::string decode_text(std::string_view bytes, const std::string& encoding) {
  std::string decoded = decode(bytes, encoding);
  if (decoded.find('\0') != std::string::npos)
    throw InputError("it is binary, or UTF-16 without a byte-order mark");
  if (!contains(decoded, "\r")) return decoded;
  return replace_all(replace_all(decoded, "\r\n", "\n"), "\r", "\n");
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (take(bytes) < 0) return false;
  }
  return true;
}

std::string single_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  for_each_code_point(text, [&](UChar32 c, std::string_view bytes) {
    if (c > ' ' && c < 0x7f) {
      line += static_cast<char>(c);
    } else if (c == ' ' || (c >= 0 && u_isUWhiteSpace(c))) {
      if (!line.empty() && line.back() != ' ') line += ' ';
    } else if (c >= 0xa0 && c != 0xad && c != 0x200b && c != 0xfeff) {
      line += bytes;
    }
  });
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

std::string printable(std::string_view text) {
  std::string safe;
  for_each_code_point(text, [&](UChar32 c, std::string_view bytes) {
    const bool harmful = c < 0 || (u_charType(c) == U_CONTROL_CHAR && c != '\n' && c != '\t');
    safe += harmful ? "\uFFFD" : bytes;
  });
  return safe;
}

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return ascii_lower(text);
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(
      0, {text.data(), static_cast<int>(text.size())}, sink, nullptr, status);
  return folded;
}

std::string without_accents(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string parted;
  icu::StringByteSink<std::string> sink(&parted);
  icu::Normalizer2::getNFDInstance(status)->normalizeUTF8(
      0, {text.data(), static_cast<int>(text.size())}, sink, nullptr, status);
  std::string plain;
  for_each_code_point(parted, [&](UChar32 c, std::string_view bytes) {
    if (u_charType(c) != U_NON_SPACING_MARK) plain += bytes;
  });
  return plain;
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) count += code_points_in_block(text);
  return count + text.size() -
         static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::size_t byte_offset(std::string_view text, std::size_t index) {
  std::size_t at = 0;
  for (; index >= kBlock && text.size() - at >= kBlock; at += kBlock)
    index -= code_points_in_block(text.substr(at));
  for (; at < text.size(); ++at) {
    if (!is_continuation(text[at]) && index-- == 0) return at;
  }
  return index == 0 ? text.size() : std::string_view::npos;
}

std::vector<std::string_view> code_points(std::string_view text) {
  std::vector<std::string_view> points;
  for_each_code_point(text, [&](UChar32, std::string_view bytes) { points.push_back(bytes); });
  return points;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_code_point(text, [&](UChar32 c, std::string_view) { width += width_of(c); });
  return width;
}

std::string shorten(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string kept;
  std::size_t used = 0;
  for_each_code_point(text, [&](UChar32 c, std::string_view bytes) {
    used += width_of(c);
    if (used < width) kept += bytes;
  });
  return kept + "…";
}

void append_wrapped(std::string& text, std::string_view line) {
  if (!text.empty() && !line.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && is_continuation(text[last])) --last;
    std::string_view before = std::string_view(text).substr(last);
    std::string_view after = line;
    if (!takes_no_space(take(before)) || !takes_no_space(take(after))) text += ' ';
  }
  text += line;
}

bool starts_in_lower_case(std::string_view text) { return !text.empty() && u_islower(take(text)); }

}  // namespace goldsmith::text
