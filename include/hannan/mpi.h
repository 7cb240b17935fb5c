#pragma once

// Only the program that includes this header needs MPI; the library does not.

#include <mpi.h>

#include "hannan/cluster.h"

namespace hannan {

/// The ranks of an MPI communicator. Make one on every rank, after MPI has been initialised.
class MpiCluster final : public Cluster {
 public:
  explicit MpiCluster(MPI_Comm communicator = MPI_COMM_WORLD) : communicator_(communicator) {
    MPI_Comm_rank(communicator, &rank_);
    MPI_Comm_size(communicator, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &size_on_machine_);
    MPI_Comm_free(&machine);
  }

  [[nodiscard]] std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const override { return static_cast<std::size_t>(size_); }
  [[nodiscard]] std::size_t size_on_machine() const override {
    return static_cast<std::size_t>(size_on_machine_);
  }
  void reduce(std::span<double> numbers, Reduction reduction) override {
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_DOUBLE,
                  reduction == Reduction::sum ? MPI_SUM : MPI_MAX, communicator_);
  }

 private:
  MPI_Comm communicator_;
  int rank_ = 0;
  int size_ = 1;
  int size_on_machine_ = 1;
};

}  // namespace hannan
