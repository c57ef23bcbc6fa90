/// Changes a value in the tree of a JSON input, since changed bytes seldom get past the parser.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using Json = nlohmann::json;

void gather_values(Json& value, std::vector<Json*>& values, int depth) {
    values.push_back(&value);
    if (!value.is_structured() || depth > 16) return;
    for (Json& child : value) gather_values(child, values, depth + 1);
}

void mutate_tree(Json& document, std::mt19937& random) {
    static const Json oddities = Json::parse(R"([0, 1, 2, 3, -1, 0.5, 255, 65536, 1e6, 2147483648, 4294967295,
        4294967296, 1e-30, 3e38, -1e300, null, true, "", [], {}])");
    std::vector<Json*> values;
    gather_values(document, values, 0);
    Json& value = *values[random() % values.size()];
    Json other = *values[random() % values.size()];

    if (random() % 8 == 0) {
        value = std::move(other);
    } else if (value.is_string()) {
        auto& text = value.get_ref<std::string&>();
        const std::size_t size = text.size();
        text.resize(size + 16);
        text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    } else if (!value.is_structured() || value.empty()) {
        value = oddities[random() % oddities.size()];
    } else if (const auto child = std::next(value.begin(), long(random() % value.size()));
               random() % 2 == 0) {
        value.erase(child);
    } else if (value.is_array()) {
        value.push_back(Json(*child));
    } else if (other.is_object()) {
        value.update(other);
    }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    std::mt19937 random(seed);
    // Copying and writing a tree recurse.
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        return depth < 200;
    };
    Json document = Json::parse(data, data + size, is_shallow, false);
    if (document.is_discarded() || random() % 10 == 0) return LLVMFuzzerMutate(data, size, max_size);
    mutate_tree(document, random);
    const std::string text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (text.size() > max_size) return size;
    std::ranges::copy(text, data);
    return text.size();
}
