#include "io/usda/layer.hpp"

#include <algorithm>

namespace cairn::usda {
namespace {

/// Beyond this, a long chain of nodes would be mostly spaces.
constexpr std::size_t deepest_indent = 24;

void append_indented(std::string& text, std::string_view lines, std::size_t depth) {
    while (!lines.empty()) {
        const std::size_t length = std::min(lines.find('\n'), lines.size() - 1) + 1;
        text += lines.substr(0, length);
        if (text.back() == '\n') text.append(4 * std::min(depth, deepest_indent), ' ');
        lines.remove_prefix(length);
    }
}

void add_to_list(std::string& list, std::string_view item) {
    if (!list.empty()) list += ", ";
    list += string_literal(item);
}

}  // namespace

Prim& Prim::add(const char* kind, std::string_view name, std::string_view unnamed) {
    Prim& child = *root_->descendants_.emplace_back(std::make_unique<Prim>());
    child.kind_ = kind;
    child.root_ = root_;
    child.parent_ = this;
    (last_child_ ? last_child_->next_ : first_child_) = &child;
    last_child_ = &child;

    const std::string stem = identifier(name.empty() ? unnamed : name);
    child.name_ = stem;
    while (!child_names_.try_emplace(child.name_).second)
        child.name_ = stem + '_' + std::to_string(++child_names_[stem]);
    if (!name.empty() && child.name_ != name) child.set_metadata("displayName", string_literal(name));
    return child;
}

void Prim::apply(std::string_view schema) {
    if (schemas_.find(string_literal(schema)) == std::string::npos) add_to_list(schemas_, schema);
}

void Prim::set_token(std::string_view declaration, std::string_view token) {
    set(declaration, string_literal(token));
}

void Prim::add_line(std::string_view line) { (properties_ += '\n') += line; }

std::string& Prim::start_line(std::string& lines, std::string_view left) {
    return ((lines += '\n') += left) += " = ";
}

std::string Prim::declare_operation(std::string_view type, std::string_view name) {
    const std::string operation = std::string("xformOp:").append(name);
    add_to_list(operations_, operation);
    return std::string(type) + ' ' + operation;
}

std::string Prim::path(std::string_view property) const {
    std::vector<const Prim*> lineage;
    for (const Prim* prim = this; prim->parent_; prim = prim->parent_) lineage.push_back(prim);
    std::string path = "<";
    for (; !lineage.empty(); lineage.pop_back()) (path += '/') += lineage.back()->name_;
    return (path += property) += '>';
}

/// Each bracket and each value has its own line, as simple readers expect.
void Prim::write_head(std::string& text, std::size_t depth) const {
    text += '\n';
    append_indented(text, std::string("\n") + kind_ + " \"" + name_ + '"', depth);
    if (!metadata_.empty() || !schemas_.empty()) {
        text += " (";
        append_indented(text, metadata_, depth + 1);
        if (!schemas_.empty()) append_indented(text, "\nprepend apiSchemas = [" + schemas_ + ']', depth + 1);
        append_indented(text, "\n)", depth);
    }
    append_indented(text, "\n{", depth);
    append_indented(text, properties_, depth + 1);
    if (!operations_.empty())
        append_indented(text, "\nuniform token[] xformOpOrder = [" + operations_ + ']', depth + 1);
}

std::string Prim::text() const {
    std::string text = "#usda 1.0\n(";
    append_indented(text, metadata_, 1);
    text += "\n)";
    std::size_t depth = 0;
    for (const Prim* prim = first_child_; prim;) {
        prim->write_head(text, depth++);
        const Prim* next = prim->first_child_;
        for (; !next && prim != this; prim = prim->parent_) {
            append_indented(text, "\n}", --depth);
            next = prim->next_;
        }
        prim = next;
    }
    return text += '\n';
}

}  // namespace cairn::usda
