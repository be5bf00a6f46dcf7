#include "base/parallel.h"

#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

namespace goldsmith {
namespace {

class InOrder : public testing::TestWithParam<unsigned> {
  void SetUp() override { set_thread_count(GetParam()); }
  void TearDown() override { set_thread_count(0); }
};

TEST_P(InOrder, UsesEachResultOnceAndInOrder) {
  std::vector<std::size_t> expected(100'001);
  std::iota(expected.begin(), expected.end(), 1);
  std::vector<std::size_t> used;
  each_in_order(
      expected.size(), [](std::size_t i) { return i + 1; },
      [&](std::size_t, std::size_t made) { used.push_back(made); });
  EXPECT_EQ(used, expected);
}

TEST_P(InOrder, StopsAtAFailureOnEitherSide) {
  const auto fails = [](std::size_t i) {
    if (i == 70) throw std::runtime_error("failed");
  };
  std::size_t used = 0;
  const auto count = [&](std::size_t) { ++used; };
  EXPECT_THROW(pipeline(1000, fails, count), std::runtime_error);
  EXPECT_LE(used, 70);
  EXPECT_THROW(pipeline(1000, [](std::size_t) {}, fails), std::runtime_error);
}

INSTANTIATE_TEST_SUITE_P(Threads, InOrder, testing::Values(1, 2, 50));

}  // namespace
}  // namespace goldsmith
