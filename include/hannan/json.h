#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "hannan/approach.h"
#include "hannan/blackwell.h"
#include "hannan/calibrate.h"
#include "hannan/combine_table.h"
#include "hannan/exact.h"
#include "hannan/learn.h"
#include "hannan/majority_table.h"
#include "hannan/max_entropy.h"
#include "hannan/pace.h"
#include "hannan/play.h"
#include "hannan/rank.h"
#include "hannan/read.h"
#include "hannan/solve.h"
#include "hannan/verify.h"

namespace hannan {

/// Results as the JSON objects that the command prints. Actions with no label are numbered from 1.
std::string to_json(const Solution& solution, const Game& game);
std::string to_json(const ExactSolution& solution, const Game& game);
std::string to_json(const MaxEntropySolution& solution, const Game& game);
std::string to_json(const Ranking& ranking);
std::string to_json(const Verification& verification);
std::string to_json(const Learner& learner, const std::vector<Checkpoint>& trace,
                    const std::vector<std::string>& notes);
std::string to_json(const PlayResult& result, const Game& game);
std::string to_json(const MajorityRun& run);

std::string to_json(const Decision& decision, const std::optional<ApproachRun>& run = {});
std::string to_json(const TableResult& result, bool with_predictions = true);
std::string to_json(const Calibration& calibration);
std::string to_json(const Pacer& pacer, const std::vector<std::size_t>& choices);

/// These read a file, or standard input for "-", and throw InputError.
using Claims = std::variant<Solution, Decision, ExactSolution>;
Claims read_claims(const std::filesystem::path& path);
Problem read_problem(const std::filesystem::path& path);

Decision parse_decision(std::string_view json);

}  // namespace hannan
