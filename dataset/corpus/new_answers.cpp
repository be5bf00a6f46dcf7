#include "dataset/corpus/new_answers.h"

#include <algorithm>

#include "base/hash.h"
#include "base/strings.h"
#include "text/quote_finder.h"

namespace goldsmith::dataset {
namespace {

std::vector<Document> changed_documents(const Shelf& shelf) {
  std::vector<Document> documents;
  for (const DocumentChange& change : shelf.changes()) {
    if (change.after != nullptr && change.after->text != change.before.text)
      documents.push_back(*change.after);
  }
  std::ranges::sort(documents, {}, [](const Document& d) -> auto& { return d.info.id; });
  return documents;
}

std::uint64_t key_of(const std::string& doc, std::string_view line) {
  return stable_hash(text::skeleton(line), stable_hash(doc));
}

}  // namespace

NewAnswers::NewAnswers(const Shelf& shelf)
    : changed_(changed_documents(shelf)), corpus_(changed_, silent_) {
  for (const DocumentChange& change : shelf.changes()) {
    if (change.after == nullptr) continue;
    for (const generator::Block& block : generator::parse_outline(change.before.text))
      old_lines_.insert(key_of(change.after->info.id, block.text));
  }
  for (std::size_t i = 0; i < changed_.size(); ++i) languages_.insert(corpus_.outline(i).language);
}

std::optional<Evidence> NewAnswers::to(const std::string& question) const {
  std::optional<Evidence> best;
  std::size_t best_shared = 0;
  for (const std::string& language : languages_) {
    const text::Terms asked = text::term_set(question, language);
    for (const generator::PassageId id :
         corpus_.index().with_most(asked, ((2 * asked.size()) + 2) / 3)) {
      for (const generator::Block& block : corpus_.blocks_of(id)) {
        const std::size_t shared = text::count_shared(asked, text::term_set(block.text, language));
        if (2 * shared < asked.size() || shared <= best_shared ||
            old_lines_.contains(key_of(changed_[corpus_[id].document].info.id, block.text)))
          continue;
        best = corpus_.evidence(id, block.text);
        best_shared = shared;
      }
    }
  }
  return best;
}

}  // namespace goldsmith::dataset
