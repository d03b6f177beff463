// What the process may use of the machine: its affinity, its resource limits and its cgroup's.
#pragma once

#include <ecmath/core/config.hpp>

#if defined(__APPLE__)
#include <mach/mach_init.h>
#include <mach/task.h>
#endif
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace ecmath::detail {

inline constexpr u64 no_limit = ~u64{0};

/// The start of a short system file; empty if there is no such file.
inline std::string system_text(const std::string& path) {
    std::string text(4096, '\0');
    std::FILE* file = std::fopen(path.c_str(), "re");
    if (file == nullptr) return {};
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    return text;
}

/// The limits that a control group and its ancestors set, in version 2 or version 1.
struct cgroup_limits {
    u64 cores = no_limit;  ///< the quota, rounded up
    u64 bytes = no_limit;

    /// `membership` is the text of /proc/self/cgroup: lines of "id:controllers:path".
    cgroup_limits(const std::string& mount, const std::string& membership) {
        for (std::size_t at = 0, end = 0; at < membership.size(); at = end + 1) {
            end = std::min(membership.find('\n', at), membership.size());
            const std::size_t first = membership.find(':', at) + 1;
            const std::size_t second = membership.find(':', first);
            if (second >= end) continue;
            const std::string top = mount + '/' + membership.substr(first, second - first);
            std::string path = membership.substr(second + 1, end - second - 1);
            for (; path.size() > 1; path.resize(std::min(path.rfind('/'), path.size() - 1))) {
                tighten(top + path);
            }
            tighten(top);
        }
    }

private:
    /// "max" and -1 stand for no limit, and read as 0 or less.
    void tighten(const std::string& group) {
        // Either "QUOTA PERIOD" in one file, or one number in each of two.
        const std::string cpu = system_text(group + "/cpu.max") +
                                system_text(group + "/cpu.cfs_quota_us") +
                                system_text(group + "/cpu.cfs_period_us");
        char* rest = nullptr;
        const i64 quota = std::strtoll(cpu.c_str(), &rest, 10);
        const i64 period = std::strtoll(rest, nullptr, 10);
        if (quota > 0 && period > 0) cores = std::min<u64>(cores, (quota - 1) / period + 1);

        const std::string memory =
            system_text(group + "/memory.max") + system_text(group + "/memory.limit_in_bytes");
        const i64 most = std::strtoll(memory.c_str(), nullptr, 10);
        if (most > 0) bytes = std::min<u64>(bytes, most);
    }
};

/// None where the files are missing, as on macOS.
inline const cgroup_limits& own_cgroup() {
    static const cgroup_limits limits{"/sys/fs/cgroup", system_text("/proc/self/cgroup")};
    return limits;
}

/// Linux can bind a process to some cores. macOS cannot.
inline u64 cores_in_affinity() {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::thread::hardware_concurrency();
}

inline unsigned usable_cores() {
    return static_cast<unsigned>(std::clamp<u64>(cores_in_affinity(), 1, own_cgroup().cores));
}

/// What limits apply to, numbered as the fields of /proc/self/statm.
enum class memory_use : u8 { mapped = 0, resident = 1, data = 5 };

/// 0 if the system does not tell.
inline u64 bytes_in_use(memory_use use) {
#if defined(__APPLE__)
    mach_task_basic_info info{};
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
    // Its kernel holds the whole map to the limit on data.
    return use == memory_use::resident ? info.resident_size : info.virtual_size;
#else
    std::string text = system_text("/proc/self/statm");
    char* next = text.data();
    u64 pages = 0;
    for (int i = 0; i <= static_cast<int>(use); ++i) pages = std::strtoull(next, &next, 10);
    return pages * static_cast<u64>(sysconf(_SC_PAGESIZE));
#endif
}

/// The bytes that the process may still take under a limit on this use.
inline u64 room_below(u64 limit, memory_use use) {
    if (limit >= u64{1} << 60) return no_limit;  // RLIM_INFINITY is 2^64 - 1 or 2^63 - 1
    return limit - std::min(limit, bytes_in_use(use));
}

/// The bytes that `ulimit -v` and `ulimit -d` still leave.
inline u64 address_space_left() {
    const auto room = [](auto resource, memory_use use) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 ? room_below(limit.rlim_cur, use) : no_limit;
    };
    return std::min(room(RLIMIT_AS, memory_use::mapped), room(RLIMIT_DATA, memory_use::data));
}

/// The bytes that the control group and the machine's own memory still leave to this process.
inline u64 resident_memory_left() {
    static const u64 installed =
        static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * static_cast<u64>(sysconf(_SC_PAGESIZE));
    return room_below(std::min(own_cgroup().bytes, installed), memory_use::resident);
}

}  // namespace ecmath::detail
