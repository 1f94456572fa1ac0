/* Preloaded, this makes every folder behave as network shares are documented to. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NFS gives an exclusive lock only on a file that is open for writing. */
int flock(int file, int operation) {
    if ((operation & LOCK_EX) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    return (int)syscall(SYS_flock, file, operation);
}

/* SMB on macOS rejects the standard library's sync. */
int fdatasync(int file) {
    (void)file;
    errno = ENOTSUP;
    return -1;
}
