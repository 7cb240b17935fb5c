// Tables of named columns, results to rank, and recorded actions. The input's length chooses the
// job that reads it.

#include <array>
#include <functional>

#include "fuzzing.h"
#include "hannan/calibrate.h"
#include "hannan/combine_table.h"
#include "hannan/pace.h"
#include "hannan/play.h"
#include "hannan/rank.h"

namespace hannan::fuzz {
namespace {

using Path = std::filesystem::path;

void combine(
    const Path& path, const std::function<void(TableJob&)>& choose = [](TableJob&) {}) {
  TableJob job;
  job.table = path;
  job.columns.outcome = "y";
  job.oracles = false;
  choose(job);
  combine_table(job, [](const TableResult& result) {
    require(result.predictions.size() % result.options.width() == 0, "predictions are whole");
  });
}

constexpr std::array<void (*)(const Path&), 8> jobs{
    [](const Path& path) { combine(path); },
    [](const Path& path) {
      combine(path, [](TableJob& job) {
        job.by = "s";
        job.id = "id";
      });
    },
    [](const Path& path) {
      combine(path, [](TableJob& job) {
        job.options.loss = "brier";
        job.classes = {"H", "A"};
        job.odds = true;
      });
    },
    [](const Path& path) {
      run_majority(path, {"y", {}, {}}, {});
    },
    [](const Path& path) { read_results(path); },
    [](const Path& path) { read_events(path, "a", "y"); },
    [](const Path& path) {
      Pacer pacer(PacerOptions{{1}});
      pace(pacer, {path, "id", {"a"}, "y", {}});
    },
    [](const Path& path) {
      parse_player("recorded:" + path.string(), 2, {"H", "A"});
    }};

}  // namespace

void try_input(std::string_view bytes) {
  jobs[bytes.size() % jobs.size()](MemoryFile(bytes).path());
}

}  // namespace hannan::fuzz
