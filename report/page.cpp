#include "report/page.h"

#include <fmt/format.h>

#include "data/resource.h"
#include "report/text.h"

namespace drbc {

std::span<const Resource> report_assets();

namespace {

constexpr std::string_view kDocument = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
)";

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, html_text(text));
}

}  // namespace

Page::Page(std::string_view title) : title_(html_text(title)) {}

void Page::heading(std::string_view text) { body_ += element("h2", text) + '\n'; }

void Page::paragraph(std::string_view text) { body_ += element("p", text) + '\n'; }

void Page::notice(std::string_view text) { body_ += element("aside", text) + '\n'; }

void Page::table(const Table& table) {
  if (!table.caption.empty()) body_ += element("h3", table.caption);
  body_ += R"(<div class="scroll"><table><thead><tr>)";
  for (const std::string& title : table.header) body_ += element("th", title);
  body_ += "</tr></thead><tbody>\n";
  for (const auto& [cells, muted] : table.rows) {
    body_ += muted ? R"(<tr class="muted">)" : "<tr>";
    for (const std::string& cell : cells) body_ += element("td", cell);
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
}

void Page::plots(const std::vector<Plot>& plots) {
  body_ += R"(<div class="plots">)";
  for (const Plot& plot : plots) body_ += render(plot);
  body_ += "</div>\n";
}

std::string Page::html() const {
  return fmt::format(kDocument, fmt::arg("title", title_), fmt::arg("body", body_),
                     fmt::arg("style", *find_resource(report_assets(), "style")));
}

}  // namespace drbc
