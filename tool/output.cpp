#include "output.hpp"

#include "files.hpp"
#include "messages.hpp"
#include "process.hpp"

#include <ecmath/io/read.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>

namespace ecmath::tool {
namespace {

bool same_file(const file_status& a, const file_status& b) {
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool is_writable(int descriptor) { return (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY; }

bool appends(int descriptor) { return (fcntl(descriptor, F_GETFL) & O_APPEND) != 0; }

/// The standard stream that is already open on this file, as with /dev/stdout.
std::optional<int> standard_stream_on(const file_status& file) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        file_status open{};
        if (is_writable(stream) && fstat(stream, &open) == 0 && same_file(open, file)) {
            return stream;
        }
    }
    return std::nullopt;
}

std::filesystem::path directory_of(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// Where a file would be made that does not exist yet, also behind links that lead nowhere.
std::filesystem::path future_path(std::filesystem::path name) {
    std::error_code ignored;
    for (int links = 0; links < 40 && is_symlink(name, ignored); ++links)
        name = directory_of(name) / read_symlink(name, ignored);
    return weakly_canonical(absolute(name, ignored), ignored);
}

/// Removes the last bytes written, if they are the end of a regular file. Pipes cannot take back.
void take_back(int descriptor, off_t bytes) {
    file_status file{};
    const off_t end = lseek(descriptor, 0, SEEK_CUR);
    if (bytes == 0 || fstat(descriptor, &file) != 0 || file.st_size != end) return;
    if (ftruncate(descriptor, end - bytes) == 0) lseek(descriptor, end - bytes, SEEK_SET);
}

}  // namespace

output::output(const arguments& args) {
    if (const std::string name = args.find("--output").value_or("-"); name == "-") {
        use_stream(STDOUT_FILENO);
    } else {
        choose_file(name, args.has("--append"));
    }
    for (const std::string& name : args.inputs) {
        if (mode_ == mode::replace && args.vet_replacement && is_same_file(name)) {
            vet_replacement_ = args.vet_replacement;
        } else {
            refuse_input(name);
        }
    }
    look_at_the_end(args.find("--format").value_or("text"));
}

void output::choose_file(const std::string& name, bool append) {
    if (name.empty()) throw invalid_input("the name of the output file is empty");
    label_ = name;
    target_ = name;

    file_status file{};
    if (status_of(name, file) != 0) {
        if (errno != ENOENT || access(directory_of(target_).c_str(), W_OK) != 0) fail();
        mode_ = mode::create;
    } else if (const auto stream = standard_stream_on(file)) {
        use_stream(*stream);
    } else if (S_ISREG(file.st_mode) && !append) {
        target_ = std::filesystem::canonical(target_);  // replace the file, not a link to it
        if (access(target_.c_str(), W_OK) != 0) fail();
        if (access(directory_of(target_).c_str(), W_OK) != 0) {
            label_ = "the directory of " + name;
            fail();
        }
        mode_ = mode::replace;
    } else {
        descriptor_ = open(name.c_str(), O_WRONLY | O_APPEND);
        if (descriptor_ < 0) fail();
    }
}

void output::use_stream(int descriptor) {
    errno = EBADF;
    if (!is_writable(descriptor)) fail();
    descriptor_ = dup(descriptor);
    file_status file{};
    if (descriptor_ < 0 || fstat(descriptor_, &file) != 0) fail();
    kind_ = S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode) ? destination::pipe
            : S_ISREG(file.st_mode) && !appends(descriptor_) ? destination::redirected_file
                                                             : destination::other;
}

bool output::is_same_file(const std::string& name) const {
    if (name.empty()) return false;
    if (mode_ == mode::create && descriptor_ < 0)
        return name != "-" && future_path(name) == future_path(target_);
    file_status own{}, other{};
    const int failed =
        mode_ == mode::stream ? fstat(descriptor_, &own) : stat(target_.c_str(), &own);
    const int missing = name == "-" ? fstat(STDIN_FILENO, &other) : status_of(name, other);
    return failed == 0 && missing == 0 && S_ISREG(own.st_mode) && same_file(own, other);
}

void output::refuse_input(const std::string& name) const {
    if (!is_same_file(name)) return;
    throw invalid_input("the output is the same file as the input, " +
                        (name == "-" ? "standard input" : name) +
                        (mode_ == mode::replace ? ", which the results would replace"
                                                : ", which would be read while it is written"));
}

// A crash may have left part of a result, and the next one must not be joined to it.
void output::look_at_the_end(const std::string& format) {
    file_status file{};
    if (mode_ != mode::stream || !appends(descriptor_) || fstat(descriptor_, &file) != 0 ||
        !S_ISREG(file.st_mode) || file.st_size == 0) {
        return;
    }
    // Text that a shell has begun on a line, such as a label, is no torn result.
    if (kind_ != destination::named_file && format == "text") return;
    std::ifstream old(name_to_read(descriptor_), std::ios::binary);
    if (!old) return;
    if (format != "der") {
        const auto last = old.seekg(-1, std::ios::end).get();
        ends_in_mid_line_ = old && last != '\n';
        return;
    }
    read_curves(old, [&](const curve_entry& entry) {
        if (entry.curve) return;
        throw invalid_input("DER that is added to " + label_ + " could not be read, after " +
                            entry.place() + ": " + entry.problem);
    });
}

output::~output() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!unfinished_.empty()) unlink(unfinished_.c_str());
    set_last_words({});
}

// Files are made at the first result, so that a run that is killed before it leaves nothing.
void output::open_file() {
    if (mode_ == mode::create) {
        descriptor_ = open(target_.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
        if (descriptor_ < 0) fail();
        unfinished_ = std::filesystem::canonical(target_);
        return;
    }
    std::string name = (directory_of(target_) / "ecmath-partial-XXXXXX").string();
    descriptor_ = mkstemp(name.data());
    if (descriptor_ < 0) fail();
    unfinished_ = name;
    set_last_words(label_ + " is unchanged; the results so far are in " + name);
    file_status old{};
    if (stat(target_.c_str(), &old) == 0) {
        // Only root may give a file away, and some file systems have no modes.
        std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
        fchmod(descriptor_, old.st_mode & 0777);
    }
}

void output::write(std::string_view result) {
    if (descriptor_ < 0) open_file();
    if (std::exchange(ends_in_mid_line_, false)) {
        say("warning: " + label_ + " ends in part of a line; the results start on a new one");
        write("\n");
    }
    clear_progress();
    for (std::size_t done = 0; done < result.size();) {
        const ssize_t written = ::write(descriptor_, result.data() + done, result.size() - done);
        if (written >= 0) {
            done += static_cast<std::size_t>(written);
        } else if (const int cause = errno; cause != EINTR) {
            take_back(descriptor_, static_cast<off_t>(done));
            errno = cause;
            fail();
        }
    }
    has_results_ = true;
    if (mode_ == mode::create) unfinished_.clear();  // whole results are worth keeping
}

void output::finish() {
    if (mode_ == mode::replace && !has_results_) {
        say("there is no result, so " + label_ + " is unchanged");
        return;
    }
    if (descriptor_ < 0) open_file();
    if (mode_ == mode::replace && !flush_to_disk(descriptor_)) fail();
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (vet_replacement_) vet_replacement_(target_, unfinished_);
    if (mode_ == mode::replace && std::rename(unfinished_.c_str(), target_.c_str()) != 0) fail();
    unfinished_.clear();
    set_last_words({});
}

std::optional<std::filesystem::path> output::keep_unfinished() {
    if (!has_results_ || unfinished_.empty()) return std::nullopt;
    return std::exchange(unfinished_, {});
}

void output::fail() {
    has_failed_ = true;
    const std::string cause = std::generic_category().message(errno);
    throw io_error("cannot write to " + label_ + ": " + cause);
}

}  // namespace ecmath::tool
