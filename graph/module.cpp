#include "graph/module.h"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

#include "graph/error.h"

namespace drbc {
namespace {

namespace fs = std::filesystem;

/// The folder of the program or shared library that holds this code.
fs::path own_folder() {
  Dl_info info{};
  void* link_map = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_folder), &info, &link_map, RTLD_DL_LINKMAP);
  // The loader leaves the main program's name empty.
  const std::string_view library = static_cast<struct link_map*>(link_map)->l_name;
  return fs::canonical(library.empty() ? "/proc/self/exe" : library).parent_path();
}

}  // namespace

const void* load_module(std::string_view name, std::string_view need) {
  const fs::path file = fmt::format("libdrbc_{}.so", name);
  const fs::path folder = own_folder();
  const fs::path path = fs::exists(folder / file) ? folder / file : folder / "../lib" / file;
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const std::string symbol = fmt::format("drbc_{}_module", name);
  const void* const table = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
  if (table == nullptr) throw Error("{}: {}", need, dlerror());
  return table;
}

}  // namespace drbc
