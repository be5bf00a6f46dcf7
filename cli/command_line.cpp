#include <CLI/CLI.hpp>
#include <array>
#include <charconv>

#include "base/parallel.h"
#include "base/version.h"
#include "cli/command.h"
#include "cli/completion.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "dataset/location.h"

namespace goldsmith::cli {
namespace {

struct Command {
  const char* name;
  Action (*declare)(Options&);
  const char* summary;
  const char* example;
};

constexpr std::array kCommands{
    Command{"generate", generate_command, "Read documents, and add verified rows about them",
            "goldsmith generate docs/ --rows 200 --exclude 'drafts/**'"},
    Command{"import", import_command, "Add rows from a spreadsheet or another tool's file",
            "goldsmith import questions.xlsx --map answer='Ideal reply'"},
    Command{"promote", promote_command, "Add production failures as rows, without personal data",
            "goldsmith promote traces.jsonl --fail-when 'helpfulness<0.5'"},
    Command{"add", add_command, "Add one row",
            "goldsmith add --question 'How long is the warranty?' --answer 'Two years.' --quote "
            "'covered for two years'"},
    Command{"edit", edit_command, "Change fields of some rows",
            "goldsmith edit 7c1f0a94 --set status=approved --set tags+=billing"},
    Command{"review", review_command,
            "Approve, mend and reject rows on a local page, or in a spreadsheet",
            "goldsmith review --holdout --out holdout.xlsx"},
    Command{"refresh", refresh_command, "Follow a changed folder of documents",
            "goldsmith refresh docs/"},
    Command{"topics", topics_command, "Chart the rows on each topic", "goldsmith topics"},
    Command{"stats", stats_command, "Chart the rows by kind, side, status, topic and document",
            "goldsmith stats"},
    Command{"list", list_command, "List the tuning rows, or the holdout",
            "goldsmith list --kind unanswerable --search refund"},
    Command{"show", show_command, "Show one row with its evidence", "goldsmith show 7c1f0a94"},
    Command{"status", status_command, "Show the edits that were made by hand", "goldsmith status"},
    Command{"commit", commit_command, "Check and commit the edits that were made by hand",
            "goldsmith commit -m 'Mend two answers'"},
    Command{"diff", diff_command, "Compare two revisions or releases, by row and field",
            "goldsmith diff v1 v2"},
    Command{"revert", revert_command, "Undo a commit", "goldsmith revert HEAD~1"},
    Command{"log", log_command, "Show the history of the dataset, or of one row",
            "goldsmith log 7c1f0a94"},
    Command{"export", export_command,
            "Write the tuning rows, the holdout or a release, in any format",
            "goldsmith export --where \"overlap < 0.5\" -o tuning.jsonl"},
    Command{"freeze", freeze_command, "Freeze the approved holdout rows as a release",
            "goldsmith freeze v1"},
    Command{"releases", releases_command, "List the releases", "goldsmith releases"},
    Command{"leaks", leaks_command, "Look for the holdout in files, or in the tuning rows",
            "goldsmith leaks train.jsonl prompt.txt"},
    Command{"run", run_command, "Put the rows to your application, and write its results",
            "goldsmith run --url http://localhost:8080/ask --map answer=output.text"},
    Command{"score", score_command, "Score results: retrieval, assembly and generation apart",
            "goldsmith score results.jsonl --pin chunker=v2 --save main"},
    Command{"gate", gate_command, "Score results, and fail if they miss the thresholds",
            "goldsmith gate results.jsonl --release v1 --baseline main --html report.html"},
    Command{"trend", trend_command, "Grade traces over time, and name the change behind a slide",
            "goldsmith trend traces/ --events deploys.csv --html trend.html"},
    Command{"verify", verify_command, "Check every row, span and release", "goldsmith verify"},
};

std::vector<CommandWords> words_of(const CLI::App& app) {
  std::vector<CommandWords> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands.push_back({command->get_name()});
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames())
        commands.back().options.push_back("--" + name);
    }
  }
  return commands;
}

// Empty unless some word that was not understood is near one that would be.
std::string suggestion_for(const CLI::App& app) {
  std::vector<std::string> known;
  for (const auto& [name, options] : words_of(app)) {
    if (app.get_subcommands().empty()) known.push_back(name);
    if (app.got_subcommand(name)) known = options;
  }
  for (const std::string& word : app.remaining(true)) {
    const std::string typed = word.substr(0, word.find('='));
    if (const std::string near = nearest_word(typed, known); !near.empty())
      return fmt::format("there is no '{}'. Did you mean '{}'?", typed, near);
  }
  return "";
}

Exit run_reporting_errors(const Action& action, const std::string& dataset, bool json) {
  try {
    Progress progress;
    const Exit exit = action({dataset::locate(dataset), json, progress});
    flush_output();
    return exit;
  } catch (const InputError& error) {
    print_error(error.what(), json);
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory for this. Split the input, or allow more.", json);
    return Exit::outside_failure;
  } catch (const std::exception& error) {
    print_error(error.what(), json);
    return Exit::outside_failure;
  }
}

}  // namespace

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  grouped(app_.add_flag(name, value, help));
}

void Options::text(const std::string& name, std::string& value, const std::string& help) {
  grouped(app_.add_option(name, value, help))->capture_default_str();
}

void Options::required(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->required();
}

void Options::positionals(const std::string& name, std::vector<std::string>& values,
                          const std::string& help) {
  app_.add_option(name, values, help);
}

void Options::group(const std::string& title, const std::string& needed) {
  title_ = title;
  needed_ = needed;
}

CLI::Option* Options::grouped(CLI::Option* option) {
  return title_.empty() ? option : option->group(title_)->needs(needed_);
}

void Options::repeated(const std::string& name, std::vector<std::string>& values,
                       const std::string& help) {
  grouped(app_.add_option(name, values, help))->allow_extra_args(false)->type_name("TEXT");
}

void Options::count(const std::string& name, std::uint64_t& value, const std::string& help) {
  // CLI11's own conversion reads "010" as octal and "-1" as a huge number.
  const auto parse = [name, &value](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || *end != '\0')
      throw CLI::ValidationError(name, "'" + text + "' is not a whole number from 0 up");
  };
  grouped(app_.add_option_function<std::string>(name, parse, help))->type_name("N");
}

void Options::share(const std::string& name, std::optional<double>& value,
                    const std::string& help) {
  const auto parse = [name, &value](double share) {
    if (!(share >= 0 && share <= 1))
      throw CLI::ValidationError(name, "give a share from 0 to 1, such as 0.2");
    value = share;
  };
  grouped(app_.add_option_function<double>(name, parse, help))->type_name("SHARE");
}

int run(int argc, const char* const* argv) {
  CLI::App app("Goldsmith makes and keeps the golden test set of a RAG application.", "goldsmith");
  app.set_version_flag("--version", "goldsmith " + std::string(version()));
  app.require_subcommand(0, 1);
  std::string dataset;
  bool json = false;
  std::uint64_t threads = 0;
  const auto declare_shared = [&](CLI::App& on) {
    Options options(on);
    options.text("-d,--dataset", dataset,
                 "The dataset's folder (else $GOLDSMITH_DATASET, the one you are in, ./golden)");
    on.add_flag_callback("--json", [&json] { json = true; }, "Print one JSON document");
    options.count("--threads", threads, "Threads to use (default: one for each processor)");
  };
  declare_shared(app);

  Action chosen;
  for (const Command& command : kCommands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    Options options(*subcommand);
    subcommand->callback([&chosen, action = command.declare(options)] { chosen = action; });
    subcommand->footer(std::string("Example:\n  ") + command.example);
    declare_shared(*subcommand);
  }
  std::string shell;
  CLI::App* completion =
      app.add_subcommand("completion", "Print the completion script for bash, zsh or fish");
  Options(*completion).required("shell", shell, "bash, zsh or fish");
  completion->footer("Example:\n  source <(goldsmith completion bash)")->callback([&] {
    chosen = [&](const Context&) {
      write_out(completion_script(shell, words_of(app)));
      return Exit::ok;
    };
  });
  app.footer("Example:\n  goldsmith generate docs/ && goldsmith review");

  try {
    app.parse(argc, argv);
    if (!chosen) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    const std::string suggestion = suggestion_for(app);
    print_error(suggestion.empty() ? std::string(error.what()) + ". See --help." : suggestion,
                json);
    return static_cast<int>(Exit::bad_input);
  }
  set_thread_count(static_cast<unsigned>(std::min<std::uint64_t>(threads, 256)));
  return static_cast<int>(run_reporting_errors(chosen, dataset, json));
}

}  // namespace goldsmith::cli
