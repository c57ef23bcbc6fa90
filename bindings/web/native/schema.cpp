/// The program that prints the schema.
#include "bindings/web/native/schema.hpp"

#include <cctype>
#include <cstdio>

#include "bindings/web/native/calls.hpp"

namespace cairn::web {

std::string last_name_in(std::string_view pretty_function) {
    pretty_function.remove_suffix(1);
    const std::string_view name = pretty_function.substr(pretty_function.find_last_of(":) ") + 1);
    return std::isdigit(name.front()) != 0 ? "" : std::string(name);
}

std::string json_text(std::string_view text) {
    std::string json = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    return json + '"';
}

std::string list_of(const std::vector<std::string>& items) {
    std::string json = "[";
    for (const std::string& item : items) json += (json.size() == 1 ? "" : ",") + item;
    return json + ']';
}

void Schema::add_call(const char* name, const char* doc, Waits waits, const std::string& result,
                      const std::vector<std::string>& parameters) {
    calls_.push_back(list_of({json_text(name), json_text(doc), json_text(part_),
                              json_text(waits == Waits::Never    ? "never"
                                        : waits == Waits::Always ? "always"
                                                                 : "sometimes"),
                              result, list_of(parameters)}));
}

std::string Schema::json() const {
    std::vector<std::string> enums;
    enums.reserve(enums_.size());
    for (const auto& [name, enumerators] : enums_) enums.push_back(list_of({json_text(name), enumerators}));
    return R"({"enums":)" + list_of(enums) + R"(,"structs":)" + list_of(structs_) + R"(,"calls":)" +
           list_of(calls_) + "}";
}

}  // namespace cairn::web

int main() {
    cairn::web::Schema schema;
    schema.begin_part("core");
    bind_core(schema);
    schema.begin_part("gameplay");
    bind_gameplay(schema);
    schema.begin_part("scenes");
    bind_scenes(schema);
    std::puts(schema.json().c_str());
}
