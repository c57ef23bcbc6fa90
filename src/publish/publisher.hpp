#pragma once

#include <cairn/render.hpp>
#include <memory>
#include <vector>

#include "publish/layout.hpp"
#include "publish/visual_table.hpp"
#include "world/host.hpp"

namespace cairn::core {

/// Keeps the buffers that a renderer binds, for all the worlds of a host. Kernels pack them on the device
/// that simulates. If another draws, it gets a mirror.
class Publisher {
public:
    /// The host's own, which is made on first use.
    static Publisher& of(Host& host);
    /// Those of the host's device, and of the mirrors.
    static Transfers transfers_of(Host& host);

    explicit Publisher(Host& host) : host_(host), visuals_(host.device()), tenant_(host.tenant()) {}

    [[nodiscard]] VisualTable& visuals() { return visuals_; }
    /// The caller's buffers need no room for the rows from `rows_in_use` on.
    RenderPoses publish(const PublishOptions& options, u32 rows_in_use = none);

private:
    /// What a buffer's contents were made from.
    struct Source {
        std::uint64_t bodies = 0, visuals = 0;  ///< Their revisions.
        float alpha = 0;
        friend bool operator==(const Source&, const Source&) = default;
    };
    struct Buffer;

    /// The device of the mirror, or null if there is to be none.
    std::shared_ptr<Device> destination(const PublishOptions& options);
    void renew(std::shared_ptr<Buffer>& buffer, const RenderLayout& layout, std::shared_ptr<Device> device);
    void retire(std::shared_ptr<Buffer>& buffer);
    void pack(const Source& source);
    void fill_mirror();
    [[nodiscard]] RenderPoses lend(const std::shared_ptr<Buffer>& buffer) const;

    Host& host_;
    VisualTable visuals_;
    std::uint64_t tenant_;
    std::uint64_t revision_ = 0;
    Transfers mirrored_;
    std::shared_ptr<Buffer> packed_, mirror_;
    /// Those that may still be on loan. Only the thread that uses the world may free them.
    std::vector<std::shared_ptr<Buffer>> retired_;
};

}  // namespace cairn::core
