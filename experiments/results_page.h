#pragma once

#include <string>

#include "data/settings.h"

namespace drbc {

/// `report.html`, drawn from nothing but the content of `results.json`.
std::string results_as_html(const Json& results);

}  // namespace drbc
