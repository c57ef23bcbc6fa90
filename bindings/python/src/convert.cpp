#include "convert.hpp"

namespace cairn::python {

namespace {

nb::object imported(const char* module, const char* name) { return nb::module_::import_(module).attr(name); }

}  // namespace

Mismatch::Mismatch(Kind what_is_wrong, const std::string& expected, nb::handle got) : kind(what_is_wrong) {
    PyErr_Clear();
    complaint = "expected " + expected + ", got " + nb::cast<std::string>(imported("reprlib", "repr")(got));
}

nb::handle PythonClass::get() {
    if (!class_) class_ = imported("cairn", name_).release();
    return class_;
}

nb::handle PythonClass::field(const char* names, std::size_t index) {
    if (!parts_) {
        nb::list fields;
        for (nb::handle name : nb::str(names).attr("split")(", "))
            fields.append(imported("sys", "intern")(name));
        parts_ = fields.release();
    }
    return PyList_GetItem(parts_.ptr(), Py_ssize_t(index));
}

nb::object PythonClass::blank() {
    PyObject* made = PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(get().ptr()), 0);
    if (!made) throw nb::python_error();
    return nb::steal(made);
}

nb::handle PythonClass::members() {
    if (!parts_) parts_ = nb::list(get()).release();
    return parts_;
}

nb::object PythonClass::member(std::size_t index) { return members()[index]; }

std::size_t PythonClass::index_of(nb::handle member) {
    const Py_ssize_t index = PySequence_Index(members().ptr(), member.ptr());
    if (index >= 0) return std::size_t(index);
    PyErr_Clear();
    std::string choices;
    for (nb::handle choice : members()) choices += std::string(", ") + nb::str(choice).c_str();
    throw Mismatch(Mismatch::Value, "a cairn." + std::string(name_) + " (" + choices.substr(2) + ")", member);
}

bool is_sequence(nb::handle value) {
    if (!PySequence_Check(value.ptr()) || nb::isinstance<nb::str>(value) ||
        nb::isinstance<nb::bytes>(value)) {
        return false;
    }
    // An array of no dimensions has no length.
    if (PySequence_Size(value.ptr()) >= 0) return true;
    PyErr_Clear();
    return false;
}

nb::tuple items_of(nb::handle sequence, std::optional<std::size_t> count) {
    const auto expected = [&] { return count ? "a sequence of " + std::to_string(*count) : "a sequence"; };
    if (!is_sequence(sequence)) throw Mismatch(Mismatch::Type, expected(), sequence);
    nb::tuple items(sequence);
    if (count && items.size() != *count) throw Mismatch(Mismatch::Value, expected(), sequence);
    return items;
}

double real_from(nb::handle value) {
    const double real = PyFloat_AsDouble(value.ptr());
    if (real == -1 && PyErr_Occurred()) throw Mismatch(Mismatch::Type, "a number", value);
    return real;
}

namespace {

nb::object index_from(nb::handle value) {
    // A mask that is given for a list of indices must not pass for zeros and ones.
    nb::object index = nb::steal(PyBool_Check(value.ptr()) ? nullptr : PyNumber_Index(value.ptr()));
    if (!index) throw Mismatch(Mismatch::Type, "an integer", value);
    return index;
}

}  // namespace

std::int64_t signed_integer_from(nb::handle value, std::int64_t most) {
    const std::int64_t integer = PyLong_AsLongLong(index_from(value).ptr());
    if (PyErr_Occurred() || integer > most || integer < -most)
        throw Mismatch(Mismatch::Value, "an integer within ±" + std::to_string(most), value);
    return integer;
}

std::uint64_t integer_from(nb::handle value, std::uint64_t most) {
    const std::uint64_t integer = PyLong_AsUnsignedLongLong(index_from(value).ptr());
    if (PyErr_Occurred() || integer > most) {
        throw Mismatch(Mismatch::Value, "an integer from 0 to " + std::to_string(most), value);
    }
    return integer;
}

bool flag_from(nb::handle value) {
    const int truth = PyNumber_Check(value.ptr()) ? PyObject_IsTrue(value.ptr()) : -1;
    if (truth < 0) throw Mismatch(Mismatch::Type, "True or False", value);
    return truth != 0;
}

std::string text_from(nb::handle value) {
    std::string text;
    if (!nb::try_cast(value, text)) throw Mismatch(Mismatch::Type, "text that UTF-8 can hold", value);
    return text;
}

nb::str text_of(const std::string& text) {
    PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "replace");
    if (!decoded) throw nb::python_error();
    return nb::steal<nb::str>(decoded);
}

}  // namespace cairn::python
