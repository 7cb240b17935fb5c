#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>

#include "support/threads.h"

namespace hannan {

/// Threads take a long text in pieces of about this many bytes.
inline constexpr std::size_t piece_size = std::size_t{1} << 20U;

/// Calls read(piece) for each, in parallel. Of several errors the file's earliest is thrown.
template <class Read>
void read_pieces(std::size_t pieces, const Read& read) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = pieces;
  std::mutex failing;
  std::exception_ptr error;
  const std::size_t parts =
      pieces > 1 ? std::min(pieces, Threads(0).parts_for(pieces * piece_size)) : 1;
  Threads::split(parts, parts, [&](std::size_t, std::size_t, std::size_t) {
    for (std::size_t piece = next++; piece < end; piece = next++) {
      try {
        read(piece);
      } catch (...) {
        const std::scoped_lock lock(failing);
        if (piece >= end) return;
        end = piece;
        error = std::current_exception();
      }
    }
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace hannan
