#include "generator/model/planner.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "generator/spread.h"
#include "text/regex.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kRowsOfAnOrder = 3;
constexpr std::size_t kLookAhead = 40;
constexpr std::size_t kSubstantialBytes = 250;
constexpr std::size_t kQuestionsRecalled = 12;

// Drafts to order for each row that is needed.
double margin_of(Kind kind) {
  if (kind == Kind::multi_hop) return 2;
  return one_of(name_of(kind), "contradictory conditional comparison") ? 1.6 : 1.35;
}

bool is_substantial(const Corpus& corpus, PassageId id) {
  std::size_t bytes = 0;
  for (const Block& block : corpus.blocks_of(id))
    bytes += block.kind == BlockKind::code ? 0 : block.text.size();
  return bytes >= kSubstantialBytes && !is_back_matter(corpus, id);
}

// A guess from the passage's looks. The model leaves out what it cannot write.
bool looks_fit(const Corpus& corpus, PassageId id, Kind kind) {
  static const text::Regex kException(
      R"((?i)\b(?:unless|except|exception|however|only if|only when|otherwise|does not apply|exempt)\b)");
  static const text::Regex kContrast(
      R"((?i)\b(?:than|whereas|unlike|versus|instead of|either|differ\w*|compared)\b)");
  static const text::Regex kValue(R"((?:^|[ $€£(|])\d+(?:[ %,)]|\.\d|\.$)|\d\p{Han})");
  const auto count = [&](auto test) { return std::ranges::count_if(corpus.blocks_of(id), test); };
  const auto says = [&](const text::Regex& words) {
    return count([&](const Block& block) {
             return block.kind != BlockKind::code && words.found_in(block.text);
           }) > 0;
  };
  const bool is_foreign = corpus.language_of(id) != "en";
  switch (kind) {
    case Kind::list:
      return count([](const Block& block) { return block.is_item(); }) >= 3;
    case Kind::conditional:
      return is_foreign || says(kException);
    case Kind::comparison:
      return is_foreign || says(kContrast) ||
             count([](const Block& block) { return block.kind == BlockKind::table_row; }) >= 2;
    case Kind::contradictory:
      return says(kValue);
    default:
      return true;
  }
}

// The kind with the most slots left among those that pass the test.
template <typename Test>
std::optional<Kind> most_wanted(const Planner::Needs& slots, Test test) {
  std::optional<Kind> best;
  for (const auto& [kind, count] : slots) {
    if (count > 0 && test(kind) && (!best || count > slots.at(*best))) best = kind;
  }
  return best;
}

}  // namespace

Planner::Planner(const Job& job) : job_(job), lap_(Spread(job).order()) {
  std::vector<PassageId> substantial;
  std::ranges::copy_if(lap_, std::back_inserter(substantial),
                       [&](PassageId id) { return is_substantial(job.corpus, id); });
  if (2 * substantial.size() >= std::min(lap_.size(), job.rows)) lap_ = std::move(substantial);
  unused_.assign(lap_.begin(), lap_.end());
  for (const Covered& row : job.covered) note_question(row.passage, row.question);
}

void Planner::replay(const Wave& wave) {
  for (const Order& order : wave) {
    for (const PassageId id : order.passages) std::erase(unused_, id);
    next_parent_ += order.parent.empty() ? 0 : 1;
  }
}

Wave Planner::plan(const Needs& needs) {
  Needs slots;
  for (const auto& [kind, count] : needs)
    slots[kind] = static_cast<std::size_t>(std::ceil(static_cast<double>(count) * margin_of(kind)));
  Wave wave;
  // One lap a wave at most: a second order for a passage has to know what the first one gave.
  if (unused_.empty()) unused_.assign(lap_.begin(), lap_.end());
  while (most_wanted(slots, [](Kind) { return true; })) {
    std::optional<Order> order;
    if (!job_.parents.empty()) {
      order = order_from_parent(slots);
    } else if (!unused_.empty()) {
      order = order_from_passage(slots);
    }
    if (!order) break;
    for (const PassageId id : order->passages) {
      const std::vector<std::string>& asked = asked_[id];
      order->asked.insert(
          order->asked.end(),
          asked.end() - static_cast<std::ptrdiff_t>(std::min(asked.size(), kQuestionsRecalled)),
          asked.end());
    }
    if (!order->kinds.empty()) wave.push_back(std::move(*order));
  }
  return wave;
}

Order Planner::order_from_passage(Needs& slots) {
  // The kinds that few passages suit choose first, and the others fill up their orders.
  const auto is_choosy = [](Kind kind) {
    return one_of(name_of(kind), "multi_hop list conditional comparison contradictory");
  };
  const Kind lead =
      most_wanted(slots, is_choosy).value_or(*most_wanted(slots, [](Kind) { return true; }));
  Order order{{take_passage(lead)}};
  if (lead == Kind::multi_hop) {
    if (const auto partner = take_partner(order.passages[0])) order.passages.push_back(*partner);
  }
  --slots[lead];
  if (is_rewording(lead)) {
    order.kinds.push_back(Kind::factual);
    if (slots.contains(Kind::factual) && slots[Kind::factual] > 0) --slots[Kind::factual];
  }
  if (lead != Kind::multi_hop || order.passages.size() == 2) order.kinds.push_back(lead);
  fill(order, slots);
  return order;
}

std::optional<Order> Planner::order_from_parent(Needs& slots) {
  while (next_parent_ < job_.parents.size()) {
    const Row& parent = job_.parents[next_parent_++];
    Order order{.parent = parent.id};
    std::string words = parent.question + " " + parent.answer;
    for (const Evidence& place : parent.evidence) {
      const std::optional<PassageId> id = job_.corpus.passage_at(place);
      if (id && order.passages.size() < 2 && std::ranges::count(order.passages, *id) == 0)
        order.passages.push_back(*id);
      words += " " + place.quote;
    }
    // For a row without spans, the check will show whether search found the right place.
    if (order.passages.empty() && !job_.corpus.passages().empty()) {
      const std::string& language =
          parent.language.empty() ? job_.corpus.language_of(0) : parent.language;
      order.passages = job_.corpus.index().top(text::term_set(words, language), 1);
    }
    if (order.passages.empty()) continue;
    fill(order, slots);
    return order;
  }
  return std::nullopt;
}

bool Planner::suits(const Order& order, Kind kind) const {
  const auto has = [&](Kind other) { return std::ranges::count(order.kinds, other); };
  if (is_rewording(kind))
    return has(kind) == 0 && (!order.parent.empty() || has(Kind::factual) > 0);
  if (kind == Kind::multi_hop) return has(kind) == 0 && order.passages.size() == 2;
  const bool may_repeat = kind == Kind::factual || job_.kinds.size() == 1;
  return has(kind) < (may_repeat ? 2 : 1) &&
         (looks_fit(job_.corpus, order.passages[0], kind) ||
          (kind == Kind::comparison && order.passages.size() == 2));
}

void Planner::fill(Order& order, Needs& slots) const {
  while (order.kinds.size() < kRowsOfAnOrder) {
    // A kind that the order lacks comes first, so that the last orders are not all alike.
    std::optional<Kind> kind = most_wanted(
        slots, [&](Kind k) { return std::ranges::count(order.kinds, k) == 0 && suits(order, k); });
    if (!kind) kind = most_wanted(slots, [&](Kind k) { return suits(order, k); });
    if (!kind) break;
    --slots[*kind];
    order.kinds.push_back(*kind);
  }
  std::ranges::sort(order.kinds);  // A rewording follows the factual row that it rewords.
}

PassageId Planner::take_passage(Kind kind) {
  const auto end =
      unused_.begin() + static_cast<std::ptrdiff_t>(std::min(kLookAhead, unused_.size()));
  auto chosen = std::find_if(unused_.begin(), end,
                             [&](PassageId id) { return looks_fit(job_.corpus, id, kind); });
  if (chosen == end) chosen = unused_.begin();
  const PassageId id = *chosen;
  unused_.erase(chosen);
  return id;
}

// Another section that shares the passage's rarest words, and is no copy of it.
std::optional<PassageId> Planner::take_partner(PassageId passage) {
  const Corpus& corpus = job_.corpus;
  const text::Terms own = text::term_set(corpus[passage].text, corpus.language_of(passage));
  text::Terms rare = own;
  std::erase_if(rare, [&](text::Term term) { return corpus.index().with(term).size() < 2; });
  std::ranges::stable_sort(rare, {},
                           [&](text::Term term) { return corpus.index().with(term).size(); });
  rare.resize(std::min<std::size_t>(rare.size(), 12));
  for (const PassageId id : corpus.index().top(rare, 20)) {
    const auto free = std::ranges::find(unused_, id);
    const auto shared = static_cast<std::size_t>(
        std::ranges::count_if(own, [&](text::Term term) { return corpus.index().has(id, term); }));
    const bool is_same_section = corpus[id].document == corpus[passage].document &&
                                 !corpus[id].headings.empty() &&
                                 corpus[id].headings == corpus[passage].headings;
    if (free == unused_.end() || is_same_section || 10 * shared > 6 * own.size() ||
        corpus.language_of(id) != corpus.language_of(passage) ||
        job_.intake.is_holdout(id) != job_.intake.is_holdout(passage)) {
      continue;
    }
    unused_.erase(free);
    return id;
  }
  return std::nullopt;
}

}  // namespace goldsmith::generator
