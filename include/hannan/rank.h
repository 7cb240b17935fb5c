#pragma once

namespace hannan {

struct Ranking;

}  // namespace hannan
