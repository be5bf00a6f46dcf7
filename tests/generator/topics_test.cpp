#include "generator/topics/topics.h"

#include "support/workspace.h"

namespace goldsmith::generator {
namespace {

Document about(const std::string& title, const std::string& sentence) {
  Document document{{title + ".md"}, "# " + title + "\n"};
  for (int i = 0; i < 4; ++i)
    document.text += "\n## " + std::to_string(i) + "\n\n" + sentence + "\n";
  return document;
}

Words topic_of_each(const std::vector<Document>& documents) {
  Reporter silent;
  const Corpus corpus(documents, silent);
  const Topics topics = find_topics(corpus);
  Words names;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    for (const TopicRun& run : topic_runs(corpus, topics, i)) names.push_back(run.topic);
  }
  return names;
}

TEST(Topics, GroupAndNamePassagesInAnyScript) {
  EXPECT_THAT(
      topic_of_each({about("Parking", "Parking permits let staff use the garage for their cars."),
                     about("返品", "商品の返品は三十日以内に受け付けます。")}),
      ElementsAre("parking", "返品"));
}

TEST(Topics, KeepTheirNamesAsTheCorpusGrows) {
  std::vector<Document> documents{
      about("Garage", "Parking permits let staff use the garage for their cars."),
      about("Parking", "Parking permits let staff use the garage for their cars."),
      about("Pensions", "Retirement savings grow in the pension fund each month.")};
  documents[1].info.topics = {{"cars at work", 0, 4}};
  EXPECT_THAT(topic_of_each(documents), ElementsAre("cars at work", "cars at work", "pensions"));
}

}  // namespace
}  // namespace goldsmith::generator
