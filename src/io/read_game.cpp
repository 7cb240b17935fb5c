#include <algorithm>

#include "hannan/read.h"
#include "io/game_readers.h"

namespace hannan {

Game read_game(const std::filesystem::path& path, const ReadOptions& options) {
  const InputFile file = open_input(path);
  if (file.bytes.starts_with(npy_magic)) return read_npy(file, options);
  const InputFile text = decode_text(file);
  const std::string_view start =
      text.bytes.substr(std::min(text.bytes.find_first_not_of(" \t\r\n"), text.bytes.size()));
  if (start.starts_with("EFG 2"))
    text.refuse("this is an extensive-form game; export it from Gambit as .nfg");
  return start.starts_with("NFG ") ? read_nfg(text, options) : read_table_game(text, options);
}

}  // namespace hannan
