#include "llm/connection.h"

#include "base/error.h"
#include "base/strings.h"
#include "llm/batch.h"

namespace goldsmith::llm {
namespace {

Cache cache_for(const Access& access, const fs::path& usual, Reporter& reporter) {
  access.limits.check();
  const fs::path folder = access.cache_dir.empty() ? usual : fs::path(access.cache_dir);
  if (folder.empty() && !(access.batch_in + access.batch_out).empty())
    throw InputError("without a dataset, batch files need --cache-dir to keep the answers in");
  Cache cache(folder.empty() ? folder : folder / "replies");
  if (!access.batch_in.empty()) {
    const BatchLoad load = load_batch_file(access.batch_in, cache);
    reporter.note(fmt::format("Loaded {} from {}; {} failed.", counted(load.answered, "answer"),
                              access.batch_in, load.failed));
  }
  return cache;
}

}  // namespace

Connection::Connection(const Access& access, const fs::path& usual_cache, Reporter& reporter,
                       bool is_dry)
    : model_(parse_model(access.model, access.base_url)),
      batch_out_(access.batch_out),
      reporter_(reporter),
      client_(cache_for(access, usual_cache, reporter), access.limits,
              is_dry || !batch_out_.empty(), reporter) {}

std::size_t Connection::write_batch() const {
  if (batch_out_.empty()) return 0;
  const std::vector<Request> requests = client_.unanswered();
  write_user_file(batch_out_, to_batch_file(requests));
  return requests.size();
}

std::size_t Connection::finish() const {
  if (!client_.halted_by().empty())
    reporter_.note("The model stopped because " + client_.halted_by() +
                   ". The same command goes on from here.");
  return write_batch();
}

}  // namespace goldsmith::llm
