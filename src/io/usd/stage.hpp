/// Composes a stage. Nothing is ever saved, so these may edit its layers.
#pragma once

#include <pxr/base/tf/diagnosticMgr.h>

#include <cairn/load.hpp>

#include "io/usd/reading.hpp"

namespace cairn::usd {

/// Keeps what OpenUSD would print, for as long as it lives.
class Diagnostics : public TfDiagnosticMgr::Delegate {
public:
    Diagnostics() { TfDiagnosticMgr::GetInstance().AddDelegate(this); }
    ~Diagnostics() override { TfDiagnosticMgr::GetInstance().RemoveDelegate(this); }

    /// All since the last call, each on one line.
    std::vector<std::string> take() { return std::exchange(messages_, {}); }

private:
    void IssueError(const TfError& error) override { keep(error); }
    void IssueWarning(const TfWarning& warning) override { keep(warning); }
    void IssueStatus(const TfStatus& /*status*/) override {}
    [[noreturn]] void IssueFatalError(const TfCallContext& context, const std::string& message) override;
    void keep(const TfDiagnosticBase& diagnostic);

    std::vector<std::string> messages_;
};

/// With all payloads, the variants asked for, and a prim for each point instance.
Reading open_stage(const std::filesystem::path& path, const LoadOptions& options, Diagnostics& diagnostics);

void expand_instancers(Reading& in);

}  // namespace cairn::usd
