#pragma once

#include <string>

#include "base/files.h"
#include "llm/client.h"

namespace goldsmith::llm {

// How the user asked for a model to be reached.
struct Access {
  std::string model;  // PROVIDER:NAME; empty for none.
  std::string base_url;
  std::string cache_dir;
  std::string batch_in;
  std::string batch_out;
  Limits limits;
};

// A model and a client for it, with the user's cache and batch files.
class Connection {
 public:
  // `usual_cache` may be empty, to keep no replies. A dry one sends nothing. Throws InputError.
  Connection(const Access& access, const fs::path& usual_cache, Reporter& reporter,
             bool is_dry = false);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Client& client() { return client_; }

  // Writes the unanswered requests, if the user asked for a batch file. Returns how many.
  std::size_t write_batch() const;
  // The same, and says so if a cap has stopped the work.
  std::size_t finish() const;

 private:
  Model model_;
  std::string batch_out_;
  Reporter& reporter_;
  Client client_;
};

}  // namespace goldsmith::llm
