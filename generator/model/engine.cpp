#include "generator/model/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "base/error.h"
#include "generator/model/checking.h"
#include "generator/model/harvest.h"
#include "generator/model/topic_names.h"
#include "generator/model/writing.h"

namespace goldsmith::generator {
namespace {

// Later waves ask for whatever kind is easy, rather than pay on and on for one that is not there.
constexpr std::size_t kWavesForTheMix = 2;
constexpr std::size_t kMostWaves = 12;
constexpr std::size_t kFruitlessFamilies = 25;
constexpr std::string_view kFruitless = "none of the model's rows passes its checks";

// Orders drafts in waves, and has each checked as it arrives.
class Waves {
 public:
  Waves(const Job& job, const ModelSetup& setup, llm::Client& client, const Plan& plan)
      : job_(job),
        setup_(setup),
        client_(client),
        planner_(job),
        harvest_(job, plan, families_, planner_, client.usage()) {}

  ModelOutcome run(Topics& topics, Plan& plan, const std::function<void()>& on_planned) && {
    std::string why_short = "the model's drafts ran out";
    for (std::size_t wave = 0; harvest_.missing() > 0 && wave < kMostWaves; ++wave) {
      const bool is_replay = wave < plan.waves.size();
      if (is_replay) {
        planner_.replay(plan.waves[wave]);
      } else {
        plan.waves.push_back(planner_.plan(needs(wave)));
        on_planned();
      }
      if (wave == 0) ask_for_topic_names(plan.waves[0], job_.corpus, topics, setup_, client_);
      const std::size_t passed_before = passed_;
      const std::size_t ordered = work_through(plan.waves[wave]);
      if (client_.halted_by() == kFruitless) {
        throw OutsideError("{} (mostly because {}). Try a stronger model.", kFruitless,
                           commonest_rejection());
      }
      if (client_.is_offline() && !client_.unanswered().empty())
        return {std::move(harvest_.outcome()), foresee()};

      const std::size_t made_before = harvest_.made();
      const bool is_halted = !client_.halted_by().empty();
      harvest_.take_wanted();
      if (!is_halted && (wave + 1 >= kWavesForTheMix || harvest_.has_fair_mix()))
        harvest_.take_fillers();
      // A wave that gives next to nothing shows the passages, or the model, to be spent.
      const std::size_t gained =
          is_replay ? passed_ - passed_before : harvest_.made() - made_before;
      if (is_halted) why_short = client_.halted_by();
      if (is_halted || (wave > 0 && 10 * gained <= ordered)) break;
    }
    if (client_.halted_by().empty()) harvest_.take_fillers();
    if (passed_ == 0) client_.require_good_replies();
    harvest_.account(why_short);
    return {std::move(harvest_.outcome()), {}};
  }

 private:
  [[nodiscard]] Planner::Needs needs(std::size_t wave) {
    if (wave >= kWavesForTheMix && job_.kinds.contains(Kind::factual))
      return {{Kind::factual, harvest_.missing() + 1}};
    Planner::Needs missing;
    for (const auto& [kind, tally] : harvest_.outcome()) {
      if (tally.made < tally.wanted) missing[kind] = tally.wanted - tally.made + (wave > 0 ? 1 : 0);
    }
    return missing;
  }

  // Each family's checks start as soon as its draft arrives. Returns the rows ordered.
  std::size_t work_through(const Wave& wave) {
    job_.reporter.begin("Writing", wave.size());
    std::size_t ordered = 0;
    for (const Order& order : wave) {
      Family& family = families_.emplace_back(Family{order});
      ordered += order.kinds.size();
      client_.ask(writing_request(order, job_, setup_), [this, &family](const llm::Reply& reply) {
        family.is_drafted = true;
        job_.reporter.step();
        if (reply.json) check(family, *reply.json);
      });
    }
    client_.run();
    return ordered;
  }

  void check(Family& family, const Json& reply) {
    family.candidates = read_candidates(reply, family.order, job_, setup_);
    auto& rejected = client_.usage()["draft"].rejected;
    if (family.candidates.empty()) ++rejected["the model declined the passage"];
    for (const Candidate& candidate : family.candidates) {
      ++harvest_.outcome()[candidate.row.kind].drafted;
      if (!candidate.rejection.empty()) ++rejected[candidate.rejection];
    }
    const std::vector<Check> checks = Check::all_for(family.candidates, family.order, job_.corpus);
    if (checks.empty() && !family.candidates.empty()) finish(family);
    for (const Check& each : checks) ask(std::make_shared<Check>(each), family);
  }

  void ask(const std::shared_ptr<Check>& check, Family& family) {
    client_.ask(check->request(setup_), [this, check, &family](const llm::Reply& reply) {
      if (reply.failure == llm::kPromptTooLong && check->shrink()) {
        ask(check, family);
        return;
      }
      reply.json ? check->decide(*reply.json) : check->fail("its check failed");
      if (std::ranges::all_of(family.candidates,
                              [](const Candidate& c) { return c.checks_left == 0; }))
        finish(family);
    });
  }

  void finish(const Family& family) {
    passed_ +=
        static_cast<std::size_t>(std::ranges::count_if(family.candidates, &Candidate::has_passed));
    if (++finished_ >= kFruitlessFamilies && passed_ == 0) client_.halt(std::string(kFruitless));
  }

  [[nodiscard]] std::string commonest_rejection() const {
    std::map<std::string, std::size_t> counts;
    for (const Family& family : families_) {
      for (const Candidate& candidate : family.candidates)
        counts[candidate.rejection] += candidate.rejection.empty() ? 0 : 1;
    }
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
        ->first;
  }

  [[nodiscard]] Foreseen foresee() const {
    const std::size_t frame = setup_.prompts.fill("check.txt", {}).size();
    Foreseen foreseen;
    for (const Family& family : families_) {
      if (family.is_drafted) continue;
      const auto count = [&](Kind kind) {
        return static_cast<std::size_t>(std::ranges::count(family.order.kinds, kind));
      };
      const std::size_t calls = 1 + count(Kind::contradictory) + (2 * count(Kind::multi_hop));
      foreseen.calls += calls;
      foreseen.prompt_bytes +=
          (calls * (frame + job_.corpus[family.order.passages[0]].text.size())) +
          search_budget(count(Kind::unanswerable) > 0);
    }
    return foreseen;
  }

  const Job& job_;
  const ModelSetup& setup_;
  llm::Client& client_;
  Planner planner_;
  std::size_t passed_ = 0;
  std::size_t finished_ = 0;
  std::deque<Family> families_;  // A deque, because callbacks point into it.
  Harvest harvest_;
};

}  // namespace

ModelOutcome run_model_engine(const Job& job, Topics& topics, const ModelSetup& setup,
                              llm::Client& client, Plan& plan,
                              const std::function<void()>& on_planned) {
  return Waves(job, setup, client, plan).run(topics, plan, on_planned);
}

}  // namespace goldsmith::generator
