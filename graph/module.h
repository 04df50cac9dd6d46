#pragma once

#include <string_view>

namespace drbc {

/// Loads `libdrbc_<name>.so` for good, and returns its table of functions, `drbc_<name>_module`.
/// Modules hold what is slow to load or may be missing, so that other runs never pay for it. They
/// lie beside the binary that holds this code, or in `../lib` from there.
///
/// Throws an `Error` that starts with `need`, such as "training needs LibTorch".
const void* load_module(std::string_view name, std::string_view need);

}  // namespace drbc

/// Starts the definition of the table that `load_module` looks for.
#define DRBC_MODULE(Table, name) \
  extern "C" [[gnu::visibility("default")]] const Table drbc_##name##_module
