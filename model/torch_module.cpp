#include "model/torch_module.h"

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

const TorchModule& load() {
  const fs::path name = "libdrbc_torch.so";
  const fs::path folder = own_folder();
  const fs::path path = fs::exists(folder / name) ? folder / name : folder / "../lib" / name;
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const module = library != nullptr ? dlsym(library, "drbc_torch_module") : nullptr;
  if (module == nullptr) {
    throw Error("training and CUDA need LibTorch, which did not load: {}", dlerror());
  }
  return *static_cast<const TorchModule*>(module);
}

}  // namespace

const TorchModule& torch_module() {
  static const TorchModule& module = load();
  return module;
}

}  // namespace drbc
