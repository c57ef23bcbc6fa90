#include <chrono>
#include <string>

#include "checks.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;

class Profiling : public test::OnEveryDevice {
protected:
    std::vector<std::string> stage_names() {
        std::vector<std::string> names;
        for (const StageTime& time : device().stage_times()) names.push_back(time.name);
        return names;
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Profiling);

TEST_P(Profiling, NamesStagesInOrderOfFirstUseAndOnlyWhileOn) {
    const Buffer<u32> words(device(), 1);
    const auto pass_of = [&](std::initializer_list<const char*> stages) {
        Pass pass;
        for (const char* stage : stages) {
            pass.stage(stage);
            pass.for_each(1, Stir{words.span(), 1, 1});
        }
        return pass;
    };
    const std::unique_ptr<Program> old_program = device().compile(pass_of({"b", "a", "a", "b"}));
    old_program->run();
    EXPECT_TRUE(stage_names().empty());

    device().set_profiling(true);
    old_program->run();
    device().run(pass_of({"a", "c"}));
    EXPECT_EQ(stage_names(), (std::vector<std::string>{"b", "a", "c"}));

    device().set_profiling(false);
    old_program->run();
    EXPECT_TRUE(stage_names().empty());

    // 14 times x ← 3 x + 1 gives (3¹⁴ - 1) / 2.
    EXPECT_EQ(words.read(), std::vector<u32>{2'391'484});
}

TEST_P(Profiling, GivesMoreTimeToMoreWorkAndNoMoreThanPassed) {
    const u32 count = kind() == DeviceKind::Cpu || software() ? 200'000 : 8'000'000;
    const Buffer<u32> words(device(), count);
    Pass pass;
    pass.stage("light");
    pass.for_each(1, Stir{words.span(), 1, 1});
    pass.stage("heavy");
    for (int i = 0; i < 50; ++i) pass.for_each(count, Stir{words.span(), count, 1});
    const std::unique_ptr<Program> program = device().compile(pass);
    program->run();
    device().read(words.handle(), 0, 4)->bytes();

    device().set_profiling(true);
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < 4; ++i) program->run();
    const std::vector<StageTime> times = device().stage_times();
    const std::chrono::duration<double, std::milli> passed = std::chrono::steady_clock::now() - start;

    ASSERT_EQ(times.size(), 2);
    EXPECT_GE(times[0].milliseconds, 0.0);
    EXPECT_GT(times[1].milliseconds, times[0].milliseconds);
    EXPECT_LE(times[0].milliseconds + times[1].milliseconds, passed.count());
}

TEST_P(Profiling, ChangesNoResult) {
    device().set_profiling(true);
    expect_dispatches_in_order(device(), 4'099, false);
    expect_dispatches_in_order(device(), 4'099, true);
}

}  // namespace
}  // namespace cairn::core
