#pragma once

#include <optional>
#include <string>
#include <vector>

#include "centrality/estimate.h"

namespace drbc {

/// An axis fits itself to the marks. One with neither a label nor categories is not drawn.
struct Axis {
  std::string label = {};
  /// Marks at or below zero are then left out.
  bool logarithmic = false;
  /// Names for the positions 0, 1 and so on, which run from the top down on a vertical axis.
  std::vector<std::string> categories = {};
};

struct Mark {
  double x = 0;
  double y = 0;
  std::string tooltip = {};
  /// A character or two, drawn inside the dot.
  std::string badge = {};
  /// Drawn as a bar along x.
  std::optional<Interval> interval = {};
  /// From 0 to 1 on the colour scale, in place of the series' colour.
  std::optional<double> shade = {};
};

enum class Style {
  dots,
  line,
  /// Each two marks are the ends of a thin line.
  links,
  dashed_links,
};

struct Series {
  /// The legend lists the series that have a name.
  std::string name = {};
  Style style = Style::dots;
  std::vector<Mark> marks = {};
};

struct Plot {
  std::string caption;
  Axis x = {};
  Axis y = {};
  std::vector<Series> series = {};
};

/// An HTML figure with inline SVG, which takes its colours from `Page`'s style sheet.
std::string render(const Plot& plot);

}  // namespace drbc
