#include "text/quote_finder.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "text/code_points.h"
#include "text/prefixes.h"

namespace goldsmith::text {
namespace {

// Every kStride-th stretch of kGram bytes is indexed, so any quote of kShortest bytes holds one.
constexpr std::size_t kGram = 16;
constexpr std::size_t kStride = 8;
constexpr std::size_t kShortest = kGram + kStride - 1;
constexpr std::size_t kMilestone = 64;

// Calls `visit(folded, begin, end)` for each character that a skeleton keeps, while it returns
// true.
template <typename Visit>
void for_each_bone(std::string_view text, std::size_t from, Visit visit) {
  for (std::size_t at = from; at < text.size();) {
    const std::size_t begin = at;
    std::array<char, U8_MAX_LENGTH> folded{text[at++]};
    std::size_t size = 0;
    if (const char c = folded[0]; is_lower(c) || is_digit(c)) {
      size = 1;
    } else if (is_upper(c)) {
      folded[size++] = static_cast<char>(c - 'A' + 'a');
    } else if (c == '.') {
      size =
          begin > 0 && at < text.size() && is_digit(text[begin - 1]) && is_digit(text[at]) ? 1 : 0;
    } else if (static_cast<unsigned char>(c) >= 0x80) {
      std::string_view rest = text.substr(begin);
      const UChar32 point = take(rest);
      at = text.size() - rest.size();
      if (point > 0 && (U_GET_GC_MASK(point) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0)
        U8_APPEND_UNSAFE(folded, size, u_foldCase(point, U_FOLD_CASE_DEFAULT));
    }
    if (size > 0 && !visit(std::string_view(folded.data(), size), begin, at)) return;
  }
}

void append_bone(std::string& bones, std::string_view bone) {
  for (const char byte : bone) bones += byte;
}

std::uint32_t hash_of(std::string_view bones, std::size_t at) {
  return static_cast<std::uint32_t>(stable_hash(bones.substr(at, kGram)));
}

bool cuts_a_word(std::string_view text, const char* at) {
  const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c); };
  return at != text.begin() && at != text.end() && is_in_word(at[-1]) && is_in_word(*at);
}

}  // namespace

std::string skeleton(std::string_view text) {
  // Most text is ASCII letters and spaces, which take a table and no branch.
  static constexpr std::array<char, 128> kBones = [] {
    std::array<char, 128> bones{};
    for (char c = '0'; c <= 'z'; ++c)
      bones[static_cast<unsigned char>(c)] = is_upper(c) ? static_cast<char>(c - 'A' + 'a')
                                             : is_lower(c) || is_digit(c) ? c
                                                                          : '\0';
    return bones;
  }();
  std::string bones((text.size() * 3 / 2) + 1, '\0');  // Folding lengthens a few letters.
  char* end = bones.data();
  for (std::size_t at = 0; at < text.size();) {
    if (const auto byte = static_cast<unsigned char>(text[at]);
        byte < kBones.size() && byte != '.') {
      *end = kBones[byte];
      end += *end != '\0' ? 1 : 0;
      ++at;
      continue;
    }
    for_each_bone(text, std::exchange(at, text.size()),
                  [&](std::string_view bone, std::size_t, std::size_t next) {
                    end = std::ranges::copy(bone, end).out;
                    at = next;
                    return false;
                  });
  }
  bones.resize(static_cast<std::size_t>(end - bones.data()));
  return bones;
}

QuoteFinder::QuoteFinder(std::vector<std::string_view> texts) : texts_(texts.size()) {
  parallel_for(texts.size(), [&](std::size_t i) {
    Text& text = texts_[i];
    text.whole = texts[i];
    text.skeleton.reserve(text.whole.size());
    for_each_bone(text.whole, 0, [&](std::string_view bone, std::size_t begin, std::size_t) {
      if (text.skeleton.size() >= text.milestones.size() * kMilestone) {
        text.milestones.push_back(
            {static_cast<std::uint32_t>(text.skeleton.size()), static_cast<std::uint32_t>(begin)});
      }
      append_bone(text.skeleton, bone);
      return true;
    });
  });
}

QuoteFinder::Found QuoteFinder::found_at(std::size_t number, std::size_t at, std::size_t size,
                                         std::string_view quote) const {
  const Text& text = texts_[number];
  // The bytes of the character that gave this byte of the skeleton.
  const auto source_of = [&](std::size_t bone_byte) {
    const Milestone from =
        *(std::ranges::upper_bound(text.milestones, bone_byte, {}, &Milestone::in_skeleton) - 1);
    std::size_t passed = from.in_skeleton;
    std::pair<std::size_t, std::size_t> bytes;
    for_each_bone(text.whole, from.in_text,
                  [&](std::string_view bone, std::size_t begin, std::size_t end) {
                    bytes = {begin, end};
                    return (passed += bone.size()) <= bone_byte;
                  });
    return bytes;
  };
  std::size_t begin = source_of(at).first;
  std::size_t end = source_of(at + size - 1).second;

  std::size_t first = quote.size();
  std::size_t last = 0;
  for_each_bone(quote, 0, [&](std::string_view, std::size_t bone_begin, std::size_t bone_end) {
    first = std::min(first, bone_begin);
    last = bone_end;
    return true;
  });
  for (std::string_view lead = quote.substr(0, first); !lead.empty(); take(lead)) {
    if (!text.whole.substr(0, begin).ends_with(lead)) continue;
    begin -= lead.size();
    break;
  }
  bool goes_on = true;
  for_each_code_point(quote.substr(last), [&](UChar32, std::string_view mark) {
    goes_on = goes_on && text.whole.substr(end).starts_with(mark);
    end += goes_on ? mark.size() : 0;
  });
  return {number, trim(text.whole.substr(begin, end - begin))};
}

void QuoteFinder::scan(std::size_t text, std::string_view quote, std::string_view bones,
                       std::size_t most, std::vector<Found>& found) const {
  const std::string_view all = texts_[text].skeleton;
  for (std::size_t at = 0; !bones.empty() && found.size() < most; ++at) {
    const void* hit = ::memmem(all.data() + at, all.size() - at, bones.data(), bones.size());
    if (hit == nullptr) return;
    at = static_cast<std::size_t>(static_cast<const char*>(hit) - all.data());
    const Found place = found_at(text, at, bones.size(), quote);
    if (!is_accident(place, bones)) found.push_back(place);
  }
}

// A chunk may be cut anywhere, but a short quote inside a word is an accident.
bool QuoteFinder::is_accident(const Found& place, std::string_view bones) const {
  const std::string_view whole = texts_[place.text].whole;
  return bones.size() < kShortest &&
         (cuts_a_word(whole, place.part.begin()) || cuts_a_word(whole, place.part.end()));
}

std::vector<std::vector<QuoteFinder::Found>> QuoteFinder::find_each(
    const std::vector<std::string_view>& quotes) const {
  std::vector<std::string> skeletons(quotes.size());
  std::ranges::transform(quotes, skeletons.begin(), skeleton);
  const Prefixes prefixes(skeletons);
  std::vector<std::vector<Found>> found(quotes.size());
  each_in_order(
      texts_.size(),
      [&](std::size_t text) {
        std::vector<std::pair<std::size_t, Found>> places;
        const std::string_view all = texts_[text].skeleton;
        for (std::size_t at = 0; at < all.size(); ++at) {
          for (const std::size_t i : prefixes.of(all.substr(at))) {
            const Found place = found_at(text, at, skeletons[i].size(), quotes[i]);
            if (!is_accident(place, skeletons[i])) places.emplace_back(i, place);
          }
        }
        return places;
      },
      [&](std::size_t, const auto& places) {
        for (const auto& [quote, place] : places) found[quote].push_back(place);
      });
  return found;
}

std::vector<QuoteFinder::Found> QuoteFinder::find_in(std::size_t text, std::string_view quote,
                                                     std::size_t most) const {
  constexpr std::size_t kLongText = 100'000;
  std::vector<Found> found;
  if (texts_[text].skeleton.size() > kLongText && quote.size() > 2 * kShortest) {
    found = find(quote, SIZE_MAX);
    std::erase_if(found, [text](const Found& place) { return place.text != text; });
    found.resize(std::min(found.size(), most));
  } else {
    scan(text, quote, skeleton(quote), most, found);
  }
  return found;
}

std::vector<QuoteFinder::Found> QuoteFinder::find(std::string_view quote, std::size_t most) const {
  const std::string bones = texts_.empty() ? "" : skeleton(quote);
  std::vector<Found> found;
  if (bones.size() < kShortest) {
    for (std::size_t text = 0; text < texts_.size(); ++text) scan(text, quote, bones, most, found);
    return found;
  }
  std::call_once(is_indexed_, [&] {
    for (std::uint32_t text = 0; text < texts_.size(); ++text) {
      const std::string& all = texts_[text].skeleton;
      for (std::uint32_t at = 0; at + kGram <= all.size(); at += kStride)
        grams_.push_back({hash_of(all, at), text, at});
    }
    std::ranges::sort(grams_);
  });
  std::vector<std::pair<std::size_t, std::size_t>> starts;
  const std::size_t middle = (bones.size() - kShortest) / 2;
  for (std::size_t offset = middle; offset < middle + kStride; ++offset) {
    std::size_t taken = 0;
    for (const Gram& gram :
         std::ranges::equal_range(grams_, hash_of(bones, offset), {}, &Gram::hash)) {
      if (gram.at < offset ||
          texts_[gram.text].skeleton.compare(gram.at - offset, bones.size(), bones) != 0)
        continue;
      starts.emplace_back(gram.text, gram.at - offset);
      if (++taken == most) break;
    }
  }
  std::ranges::sort(starts);
  starts.resize(std::min(starts.size(), most));
  found.reserve(starts.size());
  for (const auto& [text, at] : starts) found.push_back(found_at(text, at, bones.size(), quote));
  return found;
}

}  // namespace goldsmith::text
