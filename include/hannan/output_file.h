#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

namespace hannan {

/// A file that is replaced whole or not at all: it is written beside its place, and renamed there
/// by commit(). A device or pipe is written directly. Failures throw std::system_error.
class OutputFile {
 public:
  /// Throws InputError rather than replace one of the job's `inputs`.
  explicit OutputFile(const std::filesystem::path& path,
                      const std::vector<std::filesystem::path>& inputs = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;  ///< empty while the file has no name
  bool direct_ = false;
  std::FILE* stream_ = nullptr;
};

}  // namespace hannan
