#include "infer/printable.h"

#include <fmt/format.h>

namespace drbc {

std::string printable(std::string_view text) {
  // fmt knows what Unicode can print, but it also adds quotes and escapes quotes and backslashes.
  const std::string quoted = fmt::format("{:?}", text);
  std::string shown;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '\\' && (quoted[at + 1] == '"' || quoted[at + 1] == '\\')) ++at;
    shown += quoted[at];
  }
  return shown;
}

}  // namespace drbc
