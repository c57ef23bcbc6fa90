#include "scenes/result.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace cairn::scenes {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Measure& measure) {
    Json json{{"value", measure.value}, {"unit", measure.unit}};
    if (measure.at_least) json["at_least"] = *measure.at_least;
    if (measure.at_most) json["at_most"] = *measure.at_most;
    json["passed"] = measure.passed();
    return json;
}

std::string measure_text(const Measure& measure, Verdict verdict) {
    std::string text = measure.name;
    std::replace(text.begin(), text.end(), '_', ' ');
    text += " " + rounded(measure.value) + (measure.unit.empty() ? "" : " " + measure.unit);
    if (measure.at_least) text += " (at least " + rounded(*measure.at_least) + ")";
    if (measure.at_most) text += " (at most " + rounded(*measure.at_most) + ")";
    if (verdict == Verdict::Failed && !measure.passed()) text += "  <- failed";
    return text;
}

}  // namespace

const char* to_string(Verdict verdict) {
    return verdict == Verdict::Passed ? "passed" : verdict == Verdict::Failed ? "failed" : "unjudged";
}

void Result::judge(const Scene& definition, std::span<const BodyState> states, double seconds,
                   std::span<const DeformableState> deformables, const ContinuumState& continuum) {
    quality = quality_of(definition, states, deformables, continuum);
    const bool finished = seconds > (definition.steps - 0.5) * definition.dt;
    verdict = !finished ? Verdict::Unjudged : quality->passed() ? Verdict::Passed : Verdict::Failed;
}

Json to_json(const Result& result) {
    const Timing& timing = result.timing;
    Json json{
        {"scene", result.scene},
        {"steps", result.steps},
        {"ms_per_step",
         {{"mean", timing.mean}, {"p50", timing.p50}, {"p95", timing.p95}, {"max", timing.max}}},
        {"setup_ms", timing.setup},
        {"first_step_ms", timing.first_step},
    };
    if (result.quality) {
        Json measures = Json::object();
        for (const Measure& measure : result.quality->measures) measures[measure.name] = to_json(measure);
        json["quality"] = {{"verdict", to_string(result.verdict)}, {"measures", measures}};
    }
    return json;
}

std::string timing_text(const Timing& timing) {
    return "step      " + rounded(timing.mean) + " ms (p50 " + rounded(timing.p50) + ", p95 " +
           rounded(timing.p95) + ", max " + rounded(timing.max) + ")\n" +  //
           "start     set-up " + rounded(timing.setup) + " ms, first step " + rounded(timing.first_step) +
           " ms\n";
}

std::string quality_text(const Result& result) {
    if (!result.quality) return "";
    std::string text = std::string("quality   ") + to_string(result.verdict);
    text += result.verdict == Verdict::Unjudged ? ": the run ended before the scene does\n" : "\n";
    for (const Measure& measure : result.quality->measures) {
        text += "            " + measure_text(measure, result.verdict) + "\n";
    }
    return text;
}

std::string rounded(double value) {
    char text[64];
    std::snprintf(text, sizeof text, std::abs(value) >= 100 ? "%.0f" : "%.3g", value);
    return text;
}

}  // namespace cairn::scenes
