#include "dataset/holdout/leaks.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "dataset/holdout/excerpts.h"
#include "dataset/holdout/guard.h"
#include "llm/embeddings.h"
#include "schema/json.h"
#include "text/nearest.h"
#include "text/quote_finder.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::dataset {
namespace {

Leak leak_of(const Excerpt& excerpt, const Guard::Held& held, std::string reason) {
  return {excerpt.place,     held.row->id, held.release,
          std::move(reason), excerpt.text, held.row->question};
}

// Word for word, anywhere in a text. A question of a word or two would be found everywhere.
void find_quoted(const Guard& guard, const std::vector<FileText>& texts, std::vector<Leak>& leaks) {
  constexpr std::size_t kShortest = 12;
  constexpr std::size_t kLongEnoughAlone = 25;
  std::vector<std::string_view> views;
  views.reserve(texts.size());
  for (const FileText& text : texts) views.push_back(text.text);
  std::vector<std::string_view> questions;
  for (const Guard::Held& held : guard.held())
    questions.emplace_back(text::skeleton(held.row->question).size() < kShortest
                               ? std::string_view()
                               : held.row->question);
  const auto places = text::QuoteFinder(views).find_each(questions);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Guard::Held& held = guard.held()[i];
    for (const auto& [number, part] : places[i]) {
      const std::string_view after = views[number].substr(text::end_in(views[number], part));
      // "…of pump 1" is not in "…of pump 12", nor "What is Helm" in "What is Helm Hub?".
      static const text::Regex kWordGoesOn(R"(^[\pL\pN])");
      static const text::Regex kSentenceGoesOn(R"(^['’ -]?[\pL\pN])");
      if (!text::ends_sentence(part) &&
          (part.size() < kLongEnoughAlone ? kSentenceGoesOn : kWordGoesOn)
              .found_in(after.substr(0, 8)))
        continue;
      leaks.push_back(
          leak_of({texts[number].place_of(part), std::string(part)}, held, "same question"));
    }
  }
}

// A file repeats its labels and keys on every line, so each text is looked up once.
std::vector<std::optional<Guard::Link>> links_of(const Guard& guard,
                                                 const std::vector<Excerpt>& excerpts) {
  tsl::robin_map<std::string_view, std::size_t> firsts(excerpts.size());
  for (std::size_t i = 0; i < excerpts.size(); ++i) firsts.emplace(excerpts[i].text, i);
  std::vector<std::optional<Guard::Link>> links(excerpts.size());
  parallel_for(links.size(), [&](std::size_t i) {
    if (firsts.at(excerpts[i].text) == i) links[i] = guard.link_of({.question = excerpts[i].text});
  });
  for (std::size_t i = 0; i < links.size(); ++i) links[i] = links[firsts.at(excerpts[i].text)];
  return links;
}

void find_by_meaning(const Dataset& dataset, const Guard& guard,
                     const std::vector<Excerpt>& excerpts, const LeakOptions& options,
                     const llm::Model& model, Reporter& reporter, std::vector<Leak>& leaks) {
  if (guard.held().empty() || excerpts.empty()) return;
  std::vector<std::string> texts;
  for (const Guard::Held& held : guard.held()) texts.push_back(held.row->question);
  for (const Excerpt& excerpt : excerpts) texts.push_back(excerpt.text);
  const std::vector<llm::Vector> vectors = llm::embed(
      model, texts, llm::Cache(dataset.cache_folder(options.cache_dir) / "embeddings"), reporter);
  const std::size_t held = guard.held().size();
  const std::vector<text::Neighbour> nearest =
      text::nearest(std::span(vectors).first(held), std::span(vectors).subspan(held));
  for (std::size_t i = 0; i < excerpts.size(); ++i) {
    if (nearest[i].similarity < options.similarity) continue;
    leaks.push_back(leak_of(excerpts[i], guard.held()[nearest[i].item], "much the same meaning"));
    leaks.back().similarity = nearest[i].similarity;
  }
}

}  // namespace

std::vector<Leak> find_leaks(const Dataset& dataset, const LeakOptions& options,
                             Reporter& reporter) {
  Guard guard(dataset, dataset.tip(), [&](const Row&) { return options.files.empty(); });
  std::vector<Leak> leaks;
  std::vector<Excerpt> excerpts;
  std::vector<const Row*> tuning;
  for (const Row& row : guard.rows()) {
    if (!options.files.empty() || row.holdout || !is_live(row)) continue;
    tuning.push_back(&row);
    excerpts.push_back({row.id, row.question});
  }
  for (const fs::path& file : options.files) {
    const std::vector<FileText> texts = texts_in(file, options.encoding);
    find_quoted(guard, texts, leaks);
    std::ranges::move(possible_questions(texts), std::back_inserter(excerpts));
  }

  std::vector<std::optional<Guard::Link>> links(tuning.size());
  parallel_for(tuning.size(), [&](std::size_t i) { links[i] = guard.link_of(*tuning[i]); });
  if (tuning.empty()) links = links_of(guard, excerpts);
  std::vector<Excerpt> unlinked;
  for (std::size_t i = 0; i < excerpts.size(); ++i) {
    if (const auto& link = links[i]) {
      leaks.push_back(leak_of(excerpts[i], *link->held, describe(link->reason)));
    } else {
      unlinked.push_back(std::move(excerpts[i]));
    }
  }
  if (options.embedding_model)
    find_by_meaning(dataset, guard, unlinked, options, *options.embedding_model, reporter, leaks);
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(leaks,
                [&](const Leak& leak) { return !seen.emplace(leak.place, leak.held).second; });
  // A shorter line number first.
  std::ranges::stable_sort(leaks, {}, [](const Leak& leak) {
    return std::tuple(leak.place.substr(0, leak.place.rfind(':')), leak.place.size(), leak.place);
  });
  return leaks;
}

std::string confirm_links(Dataset& dataset, const std::vector<ConfirmedLink>& links) {
  const std::string file = to_links_file(links);
  return dataset.commit({{"links/" + sha256(file).substr(0, 8) + ".json", file}},
                        fmt::format("Confirm {} between rows\n", counted(links.size(), "link")));
}

}  // namespace goldsmith::dataset
