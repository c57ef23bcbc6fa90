/// A tree of prims, and its text. It knows USD's syntax, and none of its schemas.
#pragma once

#include <map>
#include <memory>

#include "io/usda/text.hpp"

namespace cairn::usda {

class Prim {
public:
    /// The root of a layer, whose metadata is the layer's.
    Prim() = default;

    /// The child gets a valid name that no sibling has. If that is not `name`, it has `name` to display.
    /// `kind` is as in "def Xform", and `unnamed` stands in for an empty name.
    Prim& add(const char* kind, std::string_view name, std::string_view unnamed);
    Prim& add(const char* kind, std::string_view unnamed) { return add(kind, {}, unnamed); }

    void set_kind(const char* kind) { kind_ = kind; }
    /// Only the first time counts.
    void apply(std::string_view schema);

    /// `declaration` is as in "float physics:mass". Text is taken as it is spelt.
    template <class Value>
    void set(std::string_view declaration, const Value& value) {
        append(start_line(properties_, declaration), value);
    }
    template <class Value>
    void set_metadata(std::string_view key, const Value& value) {
        append(start_line(metadata_, key), value);
    }
    void set_token(std::string_view declaration, std::string_view token);
    /// Adds to the order of transform operations, as "translate" for "double3 xformOp:translate".
    template <class Value>
    void add_operation(std::string_view type, std::string_view name, const Value& value) {
        set(declare_operation(type, name), value);
    }
    void add_line(std::string_view line);
    /// Goes on with the last property, as with its metadata.
    void add_to_line(std::string_view text) { properties_ += text; }

    /// In angle brackets, with the property if there is one, as in ".outputs:surface".
    [[nodiscard]] std::string path(std::string_view property = {}) const;
    /// Of the whole layer, whose root this is.
    [[nodiscard]] std::string text() const;

private:
    static std::string& start_line(std::string& lines, std::string_view left);
    std::string declare_operation(std::string_view type, std::string_view name);
    void write_head(std::string& text, std::size_t depth) const;

    const char* kind_ = nullptr;
    std::string name_;
    Prim *parent_ = nullptr, *first_child_ = nullptr, *last_child_ = nullptr, *next_ = nullptr;
    std::map<std::string, std::size_t> child_names_;  ///< With the last number that was tried after each.
    std::string schemas_, operations_;                ///< Lists, without their brackets.
    std::string metadata_, properties_;               ///< Each line starts with its break.

    /// The root owns them all, since a chain of owners as deep as a scene may be would overflow the stack.
    Prim* root_ = this;
    std::vector<std::unique_ptr<Prim>> descendants_;
};

}  // namespace cairn::usda
