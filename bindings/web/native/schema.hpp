/// Describes calls and their types in JSON, for tools/web. It is no part of the download.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "bindings/web/native/table.hpp"

namespace cairn::web {

/// "BodyDesc" from "[... = cairn::BodyDesc]", and likewise for enumerators. Empty for a number that is none.
std::string last_name_in(std::string_view pretty_function);
std::string json_text(std::string_view text);
/// A JSON array of items that are JSON already.
std::string list_of(const std::vector<std::string>& items);

template <class T>
std::string name_of() {
    return last_name_in(__PRETTY_FUNCTION__);
}
template <auto value>
std::string name_of() {
    return last_name_in(__PRETTY_FUNCTION__);
}

class Schema {
public:
    /// Without a `doc`, the generator takes that of the C++ method with this name.
    void add(const char* name, auto function, const char* doc = "") {
        add(name, function, Waits::Never, doc);
    }
    void add(const char* name, auto function, Waits waits, const char* doc = "") {
        using Types = Signature<decltype(as_pointer(function))>;
        add_call(name, doc, waits, type_of<typename Types::Result>(),
                 held_types(static_cast<typename Types::Arguments*>(nullptr)));
    }

    /// The calls that follow are in this part of the module.
    void begin_part(const char* part) { part_ = part; }

    [[nodiscard]] std::string json() const;

private:
    void add_call(const char* name, const char* doc, Waits waits, const std::string& result,
                  const std::vector<std::string>& parameters);

    template <class... Arguments>
    std::vector<std::string> held_types(std::tuple<Arguments...>* /*types*/) {
        return {type_of<typename Arguments::Held>()...};
    }

    template <class... Alternatives>
    std::string alternatives_of(std::variant<Alternatives...>* /*types*/) {
        return list_of({type_of<Alternatives>()...});
    }

    template <class T, int... number>
    static std::string enumerators_of(std::integer_sequence<int, number...> /*numbers*/) {
        std::vector<std::string> names = {json_text(name_of<T(number)>())...};
        std::erase(names, json_text(""));
        return list_of(names);
    }

    /// A JSON array: the kind of type, and then what it is made of.
    template <class T>
    std::string type_of() {
        const auto kind = [](const char* name, const auto&... parts) {
            return list_of({json_text(name), parts...});
        };
        if constexpr (std::is_void_v<T>) {
            return kind("void");
        } else if constexpr (std::is_same_v<T, bool>) {
            return kind("boolean");
        } else if constexpr (std::is_floating_point_v<T>) {
            return kind("float");
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            return kind("count");
        } else if constexpr (std::is_integral_v<T>) {
            return kind(std::is_signed_v<T> ? "integer" : "index");
        } else if constexpr (std::is_same_v<T, std::string>) {
            return kind("text");
        } else if constexpr (std::is_same_v<T, Bits>) {
            return kind("bits");
        } else if constexpr (std::is_same_v<T, std::shared_ptr<WebGpu>>) {
            return kind("gpuDevice");
        } else if constexpr (std::is_same_v<T, WGPUBufferImpl*>) {
            return kind("gpuBuffer");
        } else if constexpr (std::is_same_v<T, Callback>) {
            return kind("callback", type_of<Events>());
        } else if constexpr (std::is_same_v<T, Mat4>) {
            return kind("matrix");
        } else if constexpr (std::is_enum_v<T>) {
            enums_[name_of<T>()] = enumerators_of<T>(std::make_integer_sequence<int, 32>());
            return kind("enum", json_text(name_of<T>()));
        } else if constexpr (Object<T>) {
            return kind("object", json_text(object_name<T>));
        } else if constexpr (is_a<T, Shared>) {
            return type_of<typename decltype(T::object)::element_type>();
        } else if constexpr (is_a<T, Changes>) {
            return type_of<decltype(T::values)>();
        } else if constexpr (is_a<T, std::optional>) {
            return kind("optional", type_of<typename T::value_type>());
        } else if constexpr (is_a<T, std::variant>) {
            return kind("variant", alternatives_of(static_cast<T*>(nullptr)));
        } else if constexpr (Packed<T> || is_span<T>) {
            using Item = typename T::value_type;
            const char* array = sizeof(Item) == 1 ? "Uint8" : std::is_integral_v<Item> ? "Uint32" : "Float32";
            return kind("packed", json_text(array), std::to_string((sizeof(Item) + 3) / 4));
        } else if constexpr (is_a<T, std::vector>) {
            return kind("list", type_of<typename T::value_type>());
        } else if constexpr (is_array<T>) {
            return kind("list", type_of<typename T::value_type>(), std::to_string(std::tuple_size_v<T>));
        } else if constexpr (is_a<T, std::map>) {
            return kind("record", type_of<typename T::mapped_type>());
        } else if constexpr (Tuple<T>) {
            return kind("tuple", json_text(name_of<T>()));
        } else {
            describe_struct<T>();
            return kind("struct", json_text(name_of<T>()));
        }
    }

    /// Its fields' types come before it.
    template <class T>
    void describe_struct() {
        if (!described_.insert(name_of<T>()).second) return;
        std::vector<std::string> fields;
        T value{};
        for_each_field(value, [&]<class Field>(Field& /*field*/, const char* name) {
            fields.push_back(list_of({json_text(name), type_of<Field>()}));
        });
        structs_.push_back(list_of({json_text(name_of<T>()), list_of(fields)}));
    }

    const char* part_ = "";
    std::set<std::string> described_;
    std::map<std::string, std::string> enums_;
    std::vector<std::string> structs_, calls_;
};

}  // namespace cairn::web
