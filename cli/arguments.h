#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "hannan/learner.h"

namespace hannan::cli {

enum ExitStatus : int { answered = 0, limit_or_failed_check = 1, bad_input = 2 };

/// A bool is a flag, and an optional bool a flag with a --no- form.
using Target =
    std::variant<std::string*, double*, int*, std::uint64_t*, bool*, std::vector<std::string>*,
                 std::vector<double>*, std::optional<std::uint64_t>*, std::optional<Range>*,
                 std::optional<bool>*, std::optional<char>*, std::optional<double>*>;

/// A name without dashes is positional and required.
struct Argument {
  std::string name;
  Target target;
  std::string help;
  bool required = false;
};

/// Commands are described as data, so that only one file compiles the parser.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Argument> arguments;
  std::function<ExitStatus()> run;            ///< keeps the arguments' targets alive
  std::vector<std::string>* given = nullptr;  ///< gets the names of the arguments in use
};

/// Parses the command line and runs the command that it names.
int dispatch(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace hannan::cli
