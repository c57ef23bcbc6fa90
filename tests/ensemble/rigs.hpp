/// What the tests of ensembles share.
#pragma once

#include "world/shapes.hpp"

namespace cairn::test {

class EnsembleTest : public WorldTest {
protected:
    static Ensemble copies(const World& prototype, int count, EnsembleOptions with = {}) {
        with.device = options();
        return {prototype, std::uint32_t(count), with};
    }
};

/// Ten cubes that fall into a heap, and a pendulum beside them.
struct Yard {
    explicit Yard(World& world);

    std::vector<Body> cubes;
    Body bob;
    Joint hinge;
};

void run(Ensemble& ensemble, int steps);
void run_steps(World& world, int steps);

/// A copy of a shared array on the host.
template <class T>
class Table {
public:
    Table(Ensemble& ensemble, Field field)
        : ensemble_(ensemble), field_(field), shape_(ensemble.array(field).shape) {
        std::size_t size = 1;
        for (const std::size_t extent : shape_) size *= extent;
        items_.resize(size);
        ensemble.read(field, std::as_writable_bytes(std::span(items_)));
    }

    T& at(std::size_t world) { return items_.at(world); }
    T& at(std::size_t world, Body body, std::size_t column) {
        return items_.at((world * shape_[1] + body.index) * shape_[2] + column);
    }
    T& at(std::size_t world, Joint joint, Coordinate coordinate, std::size_t column) {
        return items_.at(((world * shape_[1] + joint.index) * shape_[2] + std::size_t(coordinate)) * 3 +
                         column);
    }

    void write() { ensemble_.write(field_, std::as_bytes(std::span(items_))); }

private:
    Ensemble& ensemble_;
    Field field_;
    std::vector<std::size_t> shape_;
    std::vector<T> items_;
};

void reset_by_mask(Ensemble& ensemble, std::initializer_list<std::uint32_t> chosen);

}  // namespace cairn::test
