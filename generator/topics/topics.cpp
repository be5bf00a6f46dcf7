#include "generator/topics/topics.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "base/strings.h"
#include "generator/topics/clusters.h"
#include "generator/topics/naming.h"

namespace goldsmith::generator {
namespace {

constexpr float kResemblance = 0.25F;

// Few enough to read as one chart.
std::size_t topic_count(std::size_t passages) {
  const auto count = static_cast<std::size_t>(std::sqrt(static_cast<double>(passages)) * 0.8);
  return std::clamp<std::size_t>(count, 1, 50);
}

class TopicFinder {
 public:
  explicit TopicFinder(const Corpus& corpus) : corpus_(corpus) {
    topics_.of_passage.resize(corpus.passages().size());
  }

  Topics find() && {
    keep_stored();
    topics_.stored = topics_.names.size();
    if (!loose_.empty()) {
      const std::vector<Vector> vectors = passage_vectors(corpus_);
      join_known(vectors);
      form_new(vectors);
    }
    return std::move(topics_);
  }

 private:
  void add(const std::string& name, PassageId id) {
    const auto [entry, is_new] = numbers_.try_emplace(name, members_.size());
    if (is_new) {
      topics_.names.push_back(name);
      members_.emplace_back();
    }
    members_[entry->second].push_back(id);
    topics_.of_passage[id] = static_cast<std::uint32_t>(entry->second);
  }

  void keep_stored() {
    for (PassageId id = 0; id < corpus_.passages().size(); ++id) {
      const std::vector<TopicRun>& runs = corpus_.documents()[corpus_[id].document].info.topics;
      const auto after = std::ranges::upper_bound(runs, corpus_[id].start, {}, &TopicRun::start);
      after == runs.begin() ? loose_.push_back(id) : add((after - 1)->topic, id);
    }
  }

  void join_known(const std::vector<Vector>& vectors) {
    std::vector<Vector> centres(members_.size());
    parallel_for(centres.size(),
                 [&](std::size_t i) { centres[i] = centroid(vectors, members_[i]); });
    const Centroids known(centres);
    std::erase_if(loose_, [&](PassageId id) {
      const Centroids::Nearest nearest = known.nearest(vectors[id]);
      if (nearest.similarity < kResemblance) return false;
      add(topics_.names[nearest.centroid], id);
      return true;
    });
  }

  void form_new(const std::vector<Vector>& vectors) {
    const auto groups = cluster(vectors, loose_, topic_count(loose_.size()));
    std::vector<std::string> names(groups.size());
    parallel_for(groups.size(), [&](std::size_t i) {
      names[i] = name_for(corpus_, groups[i], centroid(vectors, groups[i]));
    });
    // Groups that earn the same name are one topic.
    for (std::size_t i = 0; i < groups.size(); ++i) {
      for (const PassageId id : groups[i]) add(names[i], id);
    }
  }

  const Corpus& corpus_;
  Topics topics_;
  StringMap<std::size_t> numbers_;
  std::vector<std::vector<PassageId>> members_;
  std::vector<PassageId> loose_;
};

}  // namespace

Topics find_topics(const Corpus& corpus) { return TopicFinder(corpus).find(); }

std::vector<TopicRun> topic_runs(const Corpus& corpus, const Topics& topics, std::size_t document) {
  std::vector<TopicRun> runs;
  const Outline& outline = corpus.outline(document);
  for (PassageId id = outline.first_passage; id < outline.end_passage; ++id) {
    if (runs.empty() || runs.back().topic != topics.name_of(id)) {
      runs.push_back({topics.name_of(id), corpus[id].start, 0});
    }
    ++runs.back().passages;
  }
  return runs;
}

}  // namespace goldsmith::generator
