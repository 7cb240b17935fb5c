#pragma once

#include <filesystem>
#include <vector>

#include "hannan/solve.h"

namespace hannan {

/// A file that holds a solve's latest answer, as the JSON that the command prints. It suits
/// SolveOptions::checkpoint. A crash while it is written leaves the answer before.
class CheckpointFile {
 public:
  /// Throws now, and not an hour into the solve, if the file cannot be written, is one of the job's
  /// `inputs`, or holds something other than an answer.
  explicit CheckpointFile(std::filesystem::path path,
                          const std::vector<std::filesystem::path>& inputs = {});
  void operator()(const Solution& solution) const;

 private:
  std::filesystem::path path_;
};

/// Reads a checkpoint, or any result of solve, for SolveOptions::start. Throws InputError.
Solution read_start(const std::filesystem::path& path);

}  // namespace hannan
