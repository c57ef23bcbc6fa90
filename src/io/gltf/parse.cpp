#include "io/gltf/parse.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

namespace cairn::gltf {
namespace {

/// Builds the document from the parser's events. The library's own builder cannot say where in the tree
/// an error lies, has no limit on depth, and takes quadratic time over an ordered object's members.
class Builder final : public Json::json_sax_t {
public:
    explicit Builder(Json& root) : root_(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }

    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }

    bool key(string_t& name) override {
        open_.back().keys.push_back(std::move(name));
        return true;
    }

    bool end_array() override { return add(std::move(close().values)); }

    bool end_object() override {
        Container container = close();
        Json::object_t members;
        members.reserve(container.keys.size());
        std::unordered_map<std::string_view, Json*> places;
        for (std::size_t i = 0; i < container.keys.size(); ++i) {
            Json*& place = places[container.keys[i]];
            if (!place) place = &members.emplace_back(container.keys[i], nullptr).second;
            *place = std::move(container.values[i]);  // Of repeated keys the last wins, as glTF asks.
        }
        return add(std::move(members));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        // Drops the library's "[json.exception...]" and its echo of the text, which may be megabytes.
        std::string_view reason = error.what();
        reason.remove_prefix(reason.find("] ") + 2);
        reason = reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 200));
        const std::string place = pointer();
        invalid_file("the JSON is malformed or cut short" + (place.empty() ? "" : " at " + place) + ": " +
                     std::string(reason));
    }

private:
    static constexpr std::size_t max_depth = 128;

    struct Container {
        bool is_object = false;
        std::vector<std::string> keys{};
        Json::array_t values{};
    };

    bool add(Json value) {
        (open_.empty() ? root_ : open_.back().values.emplace_back()) = std::move(value);
        return true;
    }

    bool open(bool is_object) {
        if (open_.size() == max_depth) {
            invalid_file(pointer() + " is nested more than " + std::to_string(max_depth) + " levels deep");
        }
        open_.push_back({.is_object = is_object});
        return true;
    }

    Container close() {
        Container container = std::move(open_.back());
        open_.pop_back();
        return container;
    }

    /// Of the value being read.
    [[nodiscard]] std::string pointer() const {
        constexpr std::size_t longest = 160;
        std::string text;
        for (const Container& container : open_) {
            if (!container.is_object) text += "/" + std::to_string(container.values.size());
            if (container.keys.size() > container.values.size()) text += pointer_step(container.keys.back());
        }
        return text.size() > longest ? text.substr(0, longest) + "..." : text;
    }

    Json& root_;
    std::vector<Container> open_;
};

}  // namespace

std::shared_ptr<const Json> parse_json(std::string_view text) {
    const auto root = std::make_shared<Json>();
    Builder builder(*root);
    Json::sax_parse(text, &builder);
    return root;
}

}  // namespace cairn::gltf
