#include "report/plot.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/axis_scale.h"
#include "report/text.h"

namespace drbc {
namespace {

// A picture is about as wide as a phone, so that its text stays legible there.
constexpr double kWidth = 400;
constexpr double kHeight = 290;
constexpr double kRowHeight = 16;
constexpr double kLetterWidth = 7;
constexpr std::size_t kLongestTick = 18;
constexpr std::size_t kColours = 8;

bool starts_letter(char byte) { return (byte & 0xC0) != 0x80; }

std::string shortened(const std::string& text) {
  std::size_t letters = 0;
  const auto cut = std::ranges::find_if(
      text, [&](char byte) { return starts_letter(byte) && ++letters > kLongestTick; });
  return cut == text.end() ? text : std::string(text.begin(), cut) + "…";
}

/// The room for marks, inside the axes.
struct Frame {
  double height = kHeight;
  double left = 12;
  double right = kWidth - 12;
  double top = 10;
  double bottom = 0;

  explicit Frame(const Plot& plot) {
    if (!plot.y.label.empty()) left = 58;
    for (const std::string& name : plot.y.categories) {
      left =
          std::max(left, 12 + kLetterWidth * std::ranges::count_if(shortened(name), starts_letter));
    }
    if (!plot.y.categories.empty()) height = 70 + kRowHeight * plot.y.categories.size();
    if (plot.x.label.empty()) height = 0.9 * kWidth;
    bottom = height - (plot.x.label.empty() ? top : 42);
  }
};

std::vector<double> values_of(const Plot& plot, double Mark::* coordinate) {
  std::vector<double> values;
  for (const Series& series : plot.series) {
    for (const Mark& mark : series.marks) {
      values.push_back(mark.*coordinate);
      if (mark.interval && coordinate == &Mark::x) {
        values.insert(values.end(), {mark.interval->low, mark.interval->high});
      }
    }
  }
  return values;
}

class Canvas {
 public:
  explicit Canvas(const Plot& plot)
      : frame_(plot),
        x_(plot.x, values_of(plot, &Mark::x), frame_.left, frame_.right),
        y_(plot.y, values_of(plot, &Mark::y),
           plot.y.categories.empty() ? frame_.bottom : frame_.top,
           plot.y.categories.empty() ? frame_.top : frame_.bottom) {
    add(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", kWidth, frame_.height,
        html_text(plot.caption));
    draw_axes(plot);
  }

  void draw(const Series& series, std::string_view colour) {
    std::vector<const Mark*> marks;
    for (const Mark& mark : series.marks) {
      if (x_.can_show(mark.x) && y_.can_show(mark.y)) marks.push_back(&mark);
    }
    add(R"(<g class="{}">)", colour);
    if (series.style != Style::dots) {
      add(R"(<path d=")");
      for (std::size_t at = 0; at < marks.size(); ++at) {
        const bool starts = series.style == Style::line ? at == 0 : at % 2 == 0;
        add("{}{:.1f} {:.1f}", starts ? 'M' : 'L', x_(marks[at]->x), y_(marks[at]->y));
      }
      add(R"("/>)");
    }
    if (series.style == Style::dots || (series.style == Style::line && marks.size() < 10)) {
      for (const Mark* mark : marks) draw_dot(*mark);
    }
    add("</g>\n");
  }

  [[nodiscard]] std::string svg() const { return svg_ + "</svg>"; }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    svg_ += fmt::format(format, std::forward<Args>(args)...);
  }

  void draw_text(std::string_view kind, double x, double y, std::string_view text) {
    add(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", kind, x, y, html_text(text));
  }

  void draw_axes(const Plot& plot) {
    for (const auto& [value, text] : x_.ticks()) {
      add(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x_(value), frame_.top, frame_.bottom);
      draw_text("tick", x_(value), frame_.bottom + 12, text);
    }
    for (const auto& [value, text] : y_.ticks()) {
      add(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", frame_.left, y_(value), frame_.right);
      draw_text("tick end", frame_.left - 6, y_(value), shortened(text));
    }
    draw_text("axis", (frame_.left + frame_.right) / 2, frame_.height - 10, plot.x.label);
    draw_text("axis upright", -(frame_.top + frame_.bottom) / 2, 9, plot.y.label);
  }

  void draw_dot(const Mark& mark) {
    const double x = x_(mark.x);
    const double y = y_(mark.y);
    if (mark.interval) {
      add(R"(<path d="M{:.1f} {:.1f}H{:.1f}"/>)", x_(mark.interval->low), y,
          x_(mark.interval->high));
    }
    const double radius = !mark.badge.empty() ? 9 : mark.shade ? 5 : 3;
    add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}")", x, y, radius);
    if (mark.shade) add(R"( class="shaded" style="--shade:{:.0f}%")", 100 * *mark.shade);
    add("><title>{}</title></circle>", html_text(mark.tooltip));
    if (!mark.badge.empty()) draw_text("badge", x, y, mark.badge);
  }

  Frame frame_;
  AxisScale x_;
  AxisScale y_;
  std::string svg_;
};

/// `coloured` series come before this one. Once the colours run out, they are dashed.
std::string style_class(Style style, std::size_t coloured) {
  if (style == Style::links) return "links";
  if (style == Style::dashed_links) return "links dashed";
  return fmt::format("c{}{}", coloured % kColours, coloured < kColours ? "" : " dashed");
}

}  // namespace

std::string render(const Plot& plot) {
  Canvas canvas(plot);
  std::string legend;
  std::size_t coloured = 0;
  for (const Series& series : plot.series) {
    const std::string colour = style_class(series.style, coloured);
    coloured += series.style == Style::dots || series.style == Style::line;
    canvas.draw(series, colour);
    if (series.name.empty() || series.marks.empty()) continue;
    legend += fmt::format(R"(<li><i class="{}"></i>{}</li>)", colour, html_text(series.name));
  }
  return fmt::format("<figure><figcaption>{}</figcaption>\n{}<ul>{}</ul></figure>\n",
                     html_text(plot.caption), canvas.svg(), legend);
}

}  // namespace drbc
