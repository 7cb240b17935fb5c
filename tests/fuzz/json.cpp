// Approachability problems, and the results that `verify` and `--start` read.

#include "hannan/json.h"

#include "fuzzing.h"
#include "hannan/checkpoint.h"

void hannan::fuzz::try_input(std::string_view bytes) {
  const MemoryFile file(bytes);
  attempt([&] { read_claims(file.path()); });
  attempt([&] { read_start(file.path()); });
  const Problem problem = read_problem(file.path());
  require(problem.payoffs.size() == problem.rows * problem.columns * problem.dimension,
          "the payoffs fill their shape");
}
