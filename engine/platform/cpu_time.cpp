#include "engine/platform/cpu_time.hpp"

#define BOOST_CHRONO_HEADER_ONLY
#include <boost/chrono/process_cpu_clocks.hpp>
#include <boost/chrono/thread_clock.hpp>

namespace outflank {

Seconds thread_cpu_time() {
    return std::chrono::nanoseconds(boost::chrono::thread_clock::now().time_since_epoch().count());
}

Seconds process_cpu_time() {
    const auto used = boost::chrono::process_cpu_clock::now().time_since_epoch().count();
    return std::chrono::nanoseconds(used.user + used.system);
}

}  // namespace outflank
