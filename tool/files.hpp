// What the tool asks of files that Linux and macOS answer differently.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <string>

namespace ecmath::tool {

using file_status = struct stat;

/// As stat(). A name of a standard stream stands for the file that is open there: macOS makes those
/// names no links, and gives them a device of their own.
inline int status_of(const std::string& name, file_status& file) {
    constexpr std::array streams{"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (name == streams.at(stream) || name == "/dev/fd/" + std::to_string(stream)) {
            return fstat(stream, &file);
        }
    }
    return stat(name.c_str(), &file);
}

/// A name by which the regular file that is open here can be opened for reading. On macOS, opening
/// /dev/fd/N only duplicates the descriptor, with its mode.
inline std::string name_to_read(int descriptor) {
#if defined(F_GETPATH)
    std::array<char, PATH_MAX> path{};
    if (fcntl(descriptor, F_GETPATH, path.data()) != -1) return path.data();
#endif
    return "/dev/fd/" + std::to_string(descriptor);
}

/// Whether the file's data reached the disk. On macOS, fsync() leaves them in the drive's cache.
inline bool flush_to_disk(int descriptor) {
#if defined(F_FULLFSYNC)
    if (fcntl(descriptor, F_FULLFSYNC) != -1) return true;  // not every file system has it
#endif
    return fsync(descriptor) == 0;
}

}  // namespace ecmath::tool
