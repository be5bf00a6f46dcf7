#pragma once

#include "schema/json.h"
#include "scoring/traffic/trend.h"

// None of these holds any text of a question or an answer.
namespace goldsmith::scoring {

std::string to_terminal(const Trend& trend);
std::string to_html(const Trend& trend);
Json to_json(const Trend& trend);

// Posts the slides as Slack's incoming webhooks take them. Throws OutsideError.
void post_alert(const Trend& trend, const std::string& url);

}  // namespace goldsmith::scoring
