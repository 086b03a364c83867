#define DOCTEST_CONFIG_IMPLEMENT
#include <csignal>
#include <cstdlib>
#include <string_view>

#include <doctest/doctest.h>
#include <unistd.h>

namespace {

/// The status that CTest reports as skipped.
constexpr int nothing_ran = 77;

constexpr unsigned seconds_for_a_case = 1800;

/// doctest catches the abort, and names the case that was running.
void give_up(int /*signal*/) {
    constexpr std::string_view message = "this test case has run past its time limit\n";
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, message.data(), message.size());
    std::abort();
}

/// Counts the test cases that start, and gives each its time limit. doctest makes the listener itself, so the
/// count has to be static.
struct CaseCounter final : doctest::IReporter {
    static inline int started = 0;

    explicit CaseCounter(const doctest::ContextOptions& /*options*/) {}

    void test_case_start(const doctest::TestCaseData& /*data*/) override {
        ++started;
        ::alarm(seconds_for_a_case);
    }

    void report_query(const doctest::QueryData& /*data*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*data*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*signature*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*data*/) override {}
    void log_message(const doctest::MessageData& /*data*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*data*/) override {}
};

}  // namespace

int main(int count, char** words) {
    std::signal(SIGALRM, give_up);
    doctest::registerReporter<CaseCounter>("counter", 0, false);
    const int status = doctest::Context(count, words).run();
    return status == 0 && CaseCounter::started == 0 ? nothing_ran : status;
}
