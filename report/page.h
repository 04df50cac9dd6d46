#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/plot.h"

namespace drbc {

struct Table {
  /// The first cell names the row.
  struct Row {
    std::vector<std::string> cells;
    /// Sets the row back from the others, as for figures that are only quoted.
    bool muted = false;
  };

  std::string caption = {};
  std::vector<std::string> header = {};
  std::vector<Row> rows = {};
};

/// One HTML file that loads nothing and runs nothing. All that is added to it stays plain text.
class Page {
 public:
  explicit Page(std::string_view title);

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// A paragraph that the reader must not miss.
  void notice(std::string_view text);
  void table(const Table& table);
  /// Side by side where there is room.
  void plots(const std::vector<Plot>& plots);

  [[nodiscard]] std::string html() const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace drbc
