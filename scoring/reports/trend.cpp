#include "scoring/reports/trend.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/error.h"
#include "base/strings.h"
#include "llm/http.h"
#include "llm/provider.h"
#include "scoring/reports/report.h"

namespace goldsmith::scoring {
namespace {

using namespace std::chrono_literals;

std::string brief(Time time) {
  return replace_all(traces::to_rfc3339(time).substr(0, 16), "T", " ");
}

std::string title_of(const Curve& curve) {
  return fmt::format("{}{}: {:.2f} over {}{}", curve.name, curve.is_estimate ? " (lexical)" : "",
                     curve.mean, counted(curve.traces, "trace"),
                     curve.lower_is_better ? "; lower is better" : "");
}

std::string finding(const Curve& curve, const Turning& turning) {
  std::vector<std::string> causes;
  causes.reserve(turning.causes.size());
  for (const Change& cause : turning.causes)
    causes.push_back(fmt::format("{} ({})", cause.describe(), brief(cause.time)));
  return fmt::format("{} in {}: {} went from {:.2f} to {:.2f} at about {} UTC. {}",
                     turning.is_slide ? "Slide" : "Gain", curve.group, curve.name, turning.before,
                     turning.after, brief(turning.time),
                     causes.empty() ? "No recorded change coincides with it."
                                    : "It coincides with " + join(causes, ", and with ") + ".");
}

std::vector<std::string> findings(const Trend& trend, bool only_slides) {
  std::vector<std::string> lines;
  for (const Curve& curve : trend.curves) {
    for (const Turning& turning : curve.turnings) {
      if (turning.is_slide || !only_slides) lines.push_back(finding(curve, turning));
    }
  }
  return lines;
}

std::string headline_of(const Trend& trend) {
  return fmt::format(
      "{} in {}, from {} to {} UTC",
      trend.has_slide() ? counted(findings(trend, true).size(), "slide") : "No slide",
      counted(trend.traces, "trace"), brief(trend.start), brief(trend.end));
}

double periods_until(Time time, const Trend& trend) {
  return std::max(0.0, std::chrono::duration<double>(time - trend.start) / trend.period);
}

std::string bars_of(const Curve& curve, const Trend& trend) {
  constexpr int kRows = 3;
  constexpr std::array kBlocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::size_t width = std::clamp<std::size_t>(60 / curve.means.size(), 1, 4);
  const double top = std::ranges::max(curve.means) > 0.25 ? 1 : 0.25;
  std::string bars;
  for (int row = kRows - 1; row >= 0; --row) {
    std::string line = row == kRows - 1 ? fmt::format("  {:.2f} │", top)
                       : row == 0       ? "  0.00 │"
                                        : "       │";
    for (const std::optional<double> mean : curve.means) {
      const long level = mean ? std::max(1L, std::lround(*mean / top * 8 * kRows)) : 0;
      for (std::size_t i = 0; i < width; ++i)
        line += kBlocks.at(static_cast<std::size_t>(std::clamp(level - (8L * row), 0L, 8L)));
    }
    bars.append(trim_end(line, " ")) += '\n';
  }
  std::string marks(8 + (width * curve.means.size()), ' ');
  for (const Turning& turning : curve.turnings)
    marks.at(8 + static_cast<std::size_t>(periods_until(turning.time, trend) *
                                          static_cast<double>(width))) = '^';
  if (!curve.turnings.empty()) bars.append(trim_end(marks, " ")) += '\n';
  const std::string start = brief(trend.start).substr(5);
  return bars + fmt::format("        {}{:>{}}\n", start, brief(trend.end).substr(5),
                            std::max(marks.size(), 8 + (2 * start.size()) + 2) - 8 - start.size());
}

std::string svg_of(const Curve& curve, const Trend& trend) {
  const auto x = [&](double periods) {
    return 40 + (640 * periods / static_cast<double>(curve.means.size()));
  };
  std::string svg = fmt::format(
      R"x(<svg viewBox="0 0 700 140" style="max-width:44rem" role="img" aria-label="{}" font-size="11" fill="currentColor"><path d="M40 10H680M40 60H680M40 110H680" stroke="var(--line)"/>)x"
      R"x(<text x="10" y="14">1.0</text><text x="10" y="114">0.0</text><text x="40" y="130">{}</text><text x="680" y="130" text-anchor="end">{}</text>)x",
      escaped(title_of(curve)), brief(trend.start), brief(trend.end));
  for (const Change& change : trend.changes)
    svg += fmt::format(
        R"x(<path d="M{:.0f} 10V110" stroke="currentColor" opacity=".4" stroke-width="2" stroke-dasharray="3"><title>{}</title></path>)x",
        x(periods_until(change.time, trend)), escaped(change.describe()));
  for (const Turning& turning : curve.turnings)
    svg += fmt::format(R"x(<path d="M{:.0f} 111l5 9h-10z" fill="var(--{})"/>)x",
                       x(periods_until(turning.time, trend)), turning.is_slide ? "bad" : "bar");
  svg += R"x(<polyline fill="none" stroke="var(--bar)" stroke-width="2" points=")x";
  for (std::size_t i = 0; i < curve.means.size(); ++i) {
    if (curve.means[i])
      svg += fmt::format("{:.0f},{:.0f} ", x(static_cast<double>(i) + 0.5),
                         110 - (100 * *curve.means[i]));
  }
  return svg + "\"/></svg>\n";
}

Json json_of(const Change& change) {
  if (change.setting.empty())
    return {{"time", traces::to_rfc3339(change.time)}, {"event", change.to}};
  return {{"time", traces::to_rfc3339(change.time)},
          {"setting", change.setting},
          {"from", change.from},
          {"to", change.to}};
}

}  // namespace

std::string to_terminal(const Trend& trend) {
  std::string out;
  std::string_view group;
  for (const Curve& curve : trend.curves) {
    if (std::exchange(group, curve.group) != curve.group)
      out += (out.empty() ? "" : "\n") + capitalised(curve.group) + "\n";
    out += "  " + title_of(curve) + "\n" + (curve.mean > 0 ? bars_of(curve, trend) : "");
  }
  out += trend.changes.empty() ? "\n" : "\nChanges\n";
  for (const Change& change : trend.changes)
    out += fmt::format("  {}  {}\n{}", brief(change.time), change.describe(),
                       &change == &trend.changes.back() ? "\n" : "");
  for (const std::string& line : findings(trend, false)) out += line + "\n";
  return out + headline_of(trend) + ".";
}

std::string to_html(const Trend& trend) {
  std::string html = html_opening(headline_of(trend), trend.has_slide());
  for (const std::string& line : findings(trend, false))
    html += "<p dir=\"auto\">" + escaped(line) + "</p>\n";
  std::string_view group;
  for (const Curve& curve : trend.curves) {
    if (std::exchange(group, curve.group) != curve.group)
      html += "<h2>" + capitalised(curve.group) + "</h2>\n";
    html += "<h3>" + escaped(title_of(curve)) + "</h3>\n" + svg_of(curve, trend);
  }
  if (!trend.changes.empty()) html += "<h2>Changes</h2>\n";
  for (const Change& change : trend.changes)
    html += "<p>" + brief(change.time) + " " + escaped(change.describe()) + "</p>\n";
  return html + "</html>\n";
}

Json to_json(const Trend& trend) {
  Json json{{"traces", trend.traces},
            {"slide", trend.has_slide()},
            {"start", traces::to_rfc3339(trend.start)},
            {"period_minutes", trend.period.count()},
            {"shifts", Json::array()},
            {"changes", Json::array()}};
  for (const Change& change : trend.changes) json["changes"].push_back(json_of(change));
  for (const Curve& curve : trend.curves) {
    Json means = Json::array();
    for (const std::optional<double> mean : curve.means)
      means.push_back(mean ? Json(*mean) : Json());
    json[curve.group][curve.name] = {
        {"mean", curve.mean}, {"traces", curve.traces}, {"by_period", means}};
    for (const Turning& turning : curve.turnings) {
      Json causes = Json::array();
      for (const Change& cause : turning.causes) causes.push_back(json_of(cause));
      json["shifts"].push_back({{"stage", curve.group},
                                {"metric", curve.name},
                                {"time", traces::to_rfc3339(turning.time)},
                                {"before", turning.before},
                                {"after", turning.after},
                                {"slide", turning.is_slide},
                                {"causes", causes}});
    }
  }
  return json;
}

void post_alert(const Trend& trend, const std::string& url) {
  // Slack takes these three for markup, as in <!channel>.
  const std::string text =
      replace_all(replace_all(replace_all("Goldsmith: " + headline_of(trend) + ".\n" +
                                              join(findings(trend, true), "\n"),
                                          "&", "&amp;"),
                              "<", "&lt;"),
                  ">", "&gt;");
  llm::Http http(30s);
  for (int tries = 1;; ++tries) {
    const llm::Response response =
        http.fetch(url, {}, Json{{"text", text}, {"mrkdwn", false}}.dump());
    if (response.status / 100 == 2) return;
    // The path of a webhook is its secret.
    if (tries == 3 || (response.status < 500 && response.status != 429))
      throw OutsideError(
          "the webhook at {} failed: {}", llm::host_of(url),
          response.status == 0 ? response.body : fmt::format("status {}", response.status));
    std::this_thread::sleep_for(1s);
  }
}

}  // namespace goldsmith::scoring
