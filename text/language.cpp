#include "text/language.h"

#include <unicode/locid.h>

#include <array>
#include <cstdio>  // CLD2's header uses FILE without including this.

#include <cld2/public/compact_lang_det.h>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::text {

std::string detect_language(std::string_view text) {
  // CLD2 may read a few bytes past the end.
  const std::string padded = std::string(text) + "    ";
  std::array<CLD2::Language, 3> languages{};
  std::array<int, 3> percents{};
  std::array<double, 3> scores{};
  const CLD2::CLDHints hints{nullptr, nullptr, 0, CLD2::UNKNOWN_LANGUAGE};
  int bytes = 0;
  bool reliable = false;
  const CLD2::Language language = CLD2::ExtDetectLanguageSummary(
      padded.data(), static_cast<int>(text.size()), true, &hints, CLD2::kCLDFlagBestEffort,
      languages.data(), percents.data(), scores.data(), nullptr, &bytes, &reliable);
  if (language == CLD2::UNKNOWN_LANGUAGE) return "und";
  if (language == CLD2::HEBREW) return "he";  // CLD2 has the withdrawn code "iw".
  return CLD2::LanguageCode(language);
}

std::string language_name(const std::string& code) {
  const icu::Locale locale(code.c_str());
  icu::UnicodeString shown;
  std::string name;
  locale.getDisplayName(icu::Locale::getEnglish(), shown).toUTF8String(name);
  return *locale.getISO3Language() == '\0' || code == "und" ? "" : name;
}

std::string language_code(const std::string& given) {
  for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
    if (ascii_lower(language_name(*code)) == ascii_lower(given)) return *code;
  }
  if (language_name(given).empty())
    throw InputError("'{}' is not a language. Give a code such as de or pt-BR.", given);
  return replace_all(icu::Locale(given.c_str()).getBaseName(), "_", "-");
}

}  // namespace goldsmith::text
