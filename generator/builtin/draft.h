#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generator/builtin/fact.h"

// The evolutions, one file each under evolve/: each turns facts into drafts of one kind.
namespace goldsmith::generator {

struct Draft {
  Kind kind = Kind::factual;
  std::string question;
  std::string answer;
  const Fact* fact = nullptr;
  const Fact* second = nullptr;  // For a comparison, a hop or a conflict.
  std::optional<Planted> planted;
  double quality = 0;
};

using Facts = std::span<const Fact* const>;
using Drafts = std::vector<Draft>;

struct Material {
  const Corpus& corpus;
  Facts facts;  // Those with an answer, and with no rival anywhere in the corpus.
  std::uint64_t seed;
};

void evolve_comparisons(const Material& material, Drafts& drafts);
void evolve_false_premises(const Material& material, Drafts& drafts);
void evolve_multi_hops(const Material& material, Drafts& drafts);
void evolve_noisy(const Material& material, Drafts& drafts);
void evolve_paraphrases(const Material& material, Drafts& drafts);
void evolve_planted(const Material& material, Drafts& drafts);

}  // namespace goldsmith::generator
